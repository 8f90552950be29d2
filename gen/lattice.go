package gen

import (
	"embed"
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/kernels"
	"github.com/queens/queens/gen/internal/plan"
)

const latticeDoc = `counts the solutions of N-Queens problems without visiting
them. It splits the board into four lattices by the parity of row and column,
lists the placements on each, and joins those hundreds of pairs at a time.`

//go:embed internal/lattice/*.go
var latticeDriver embed.FS

// latticePlan emits the kernels of a plan.
type latticePlan struct{ plan.Lattice }

func latticeFiles(sizes []int) ([]file, error) {
	p := latticePlan{plan.Lattices(sizes)}
	entries, err := latticeSizes(sizes).into(file{name: "sizes.go", doc: latticeDoc})
	if err != nil {
		return nil, err
	}
	plain, err := p.portableKernels().into(file{name: "lookups.go"})
	if err != nil {
		return nil, err
	}
	fast, err := assemblyFiles(kernels.Lattice(p.Assembly), p.table)
	return append(append(driverFiles(latticeDriver), entries, plain), fast...), err
}

func latticeSizes(sizes []int) declarations {
	const how = "It runs on all processors."
	d := newDeclarations()
	for _, n := range sizes {
		count := jen.Id("countOpen").Call(jen.Lit(n))
		if n <= lastUint64 {
			d.addCount(n, how, jen.Uint64(), count.Dot("Uint64").Call())
		} else {
			d.addCount(n, how+" The number does not fit in 64 bits.", jen.Op("*").Qual("math/big", "Int"), count)
		}
	}
	d.addGeneratedFor("generatedFor", sizes)
	return d
}

// table returns a value of type kernels.
func (p latticePlan) table(path kernels.Path) jen.Code {
	need := p.Assembly
	if path.Name == portablePath.Name {
		need = p.Portable
	}
	fields := []jen.Code{id("path").Op(":").Lit(path.Name), id("blocks").Op(":").Lit(path.Blocks)}
	single := func(names ...string) {
		for _, name := range names {
			fields = append(fields, id(name).Op(":").Add(kernelOf(path, name)))
		}
	}
	family := func(name, last string, numbers []int) {
		var entries []jen.Code
		for _, number := range numbers {
			entries = append(entries, jen.Lit(number).Op(":").Add(latticeKernel(path, name, number)))
		}
		array := jen.Index(id(last).Op("+").Lit(1)).Id(name + "Kernel")
		fields = append(fields, id(name).Op(":").Add(array).Add(lines(entries...)))
	}
	family("count", "maxLookups", need.Counting)
	family("probe", "maxLookups", need.Hits)
	family("gather", "maxLookups", need.Hits)
	single("filter", "scatter", "widen", "tally", "dot", "slice", "fill")
	single("unstrip", "interleave", "product")
	if need.Prefix {
		var layers []int
		for i := range kernels.MaxLayers {
			layers = append(layers, i+1)
		}
		family("meet", "maxLayers", layers)
		single("sift", "spill")
	}
	return id("kernels").Add(lines(fields...))
}

// latticeKernel returns one of a family. In plain Go, one loop serves all that meet.
func latticeKernel(path kernels.Path, family string, number int) jen.Code {
	if path.Name == portablePath.Name && family == "meet" {
		return kernelOf(path, family).Call(jen.Lit(number))
	}
	return kernelOf(path, fmt.Sprint(family, number))
}
