package gen

import (
	"strings"

	"github.com/dave/jennifer/jen"

	// Generated code imports this package. Importing it here too makes
	// "go get -tool" record it, so that the code builds with no further step.
	_ "golang.org/x/sys/cpu"

	"github.com/queens/queens/gen/internal/kernels"
	"github.com/queens/queens/gen/internal/vec"
	"github.com/queens/queens/gen/internal/vec/amd64"
	"github.com/queens/queens/gen/internal/vec/arm64"
)

const cpuPackage = "golang.org/x/sys/cpu"

// architectures is the one table of back ends.
var architectures = []vec.Architecture{amd64.Architecture, arm64.Architecture}

// portablePath is the kernels in plain Go, whose names end in portable.
var portablePath = kernels.Path{Name: "portable", Blocks: 1}

const portable = "Portable"

// kernelOf returns the function that a path has for a kernel.
func kernelOf(path kernels.Path, kernel string) *jen.Statement {
	if path.Name == portablePath.Name {
		return id(kernel + portable)
	}
	return id(path.Functions[kernel])
}

// assemblyFiles returns a variant's assembly and its declarations for each
// architecture, and kernelPaths for every build. table makes a value of type kernels.
func assemblyFiles(all []kernels.Kernel, table func(kernels.Path) jen.Code) (files []file, err error) {
	var names []string
	for _, arch := range architectures {
		assembly, err := kernels.Assemble(arch, all)
		if err != nil {
			return nil, err
		}
		constraint := arch.Name + " && !purego"
		d := kernelPaths(arch, assembly.Paths)
		for _, path := range assembly.Paths {
			d.add("", variable(path.Name+"Kernels", table(path)))
		}
		dispatch, err := d.into(file{name: "dispatch_" + arch.Name + ".go", constraint: constraint})
		if err != nil {
			return nil, err
		}
		dispatch.parts = append(dispatch.parts, assembly.Declarations)
		files = append(files, dispatch, file{
			name:       fileName("kernels_" + arch.Name + ".s"),
			constraint: constraint,
			parts:      [][]byte{assembly.Text},
		})
		names = append(names, arch.Name)
	}
	elsewhere := "(purego || !(" + strings.Join(names, " || ") + "))"
	fallback, err := kernelPaths(vec.Architecture{}, nil).into(file{name: "dispatch_other.go", constraint: elsewhere})
	return append(files, fallback), err
}

// kernelPaths declares the given paths, and after them the portable one.
func kernelPaths(arch vec.Architecture, paths []kernels.Path) declarations {
	d := newDeclarations()
	var rows []jen.Code
	row := func(path kernels.Path, usable jen.Code) {
		rows = append(rows, jen.Values(jen.Lit(path.Name), usable, jen.Op("&").Id(path.Name+"Kernels")))
	}
	for _, path := range paths {
		const featuresPerLine = 4
		var features []jen.Code
		for _, feature := range path.Features {
			features = append(features, jen.Qual(cpuPackage, arch.CPU).Dot("Has"+feature))
		}
		usable := path.Name + "Usable"
		d.add("", variable(usable, inGroups("&&", featuresPerLine, features)))
		row(path, id(usable))
	}
	row(portablePath, jen.True())
	table := jen.Index().Id("kernelPath").Add(lines(rows...))
	d.add("kernelPaths has the fastest first.", variable("kernelPaths", table))
	return d
}
