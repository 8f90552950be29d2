package gen

import (
	"github.com/dave/jennifer/jen"

	// Generated code imports this package. Importing it here too makes
	// "go get -tool" record it, so that the code builds with no further step.
	_ "golang.org/x/sys/cpu"

	"github.com/queens/queens/gen/internal/kernels"
)

const cpuPackage = "golang.org/x/sys/cpu"

// An instructionSet is a table of kernels and the processor features that it needs.
type instructionSet struct {
	name     string
	features []string // as x/sys/cpu names them
	table    jen.Code // a value of type kernels
}

func avx2(table jen.Code) instructionSet {
	return instructionSet{"avx2", []string{"AVX2", "BMI1", "BMI2", "POPCNT"}, table}
}

// avx512 always needs AVX512VL, so that one GODEBUG setting turns it off in every variant.
func avx512(table jen.Code, more ...string) instructionSet {
	return instructionSet{"avx512", append(append(avx2(nil).features, "AVX512VL"), more...), table}
}

// assemblyFiles returns the assembly of a variant, its declarations, and
// kernelPaths for builds with and without it. The fastest set comes first.
func assemblyFiles(assembly kernels.Assembly, sets ...instructionSet) ([]file, error) {
	const comment = "kernelPaths has the fastest first."
	paths := func(fast ...jen.Code) jen.Code {
		plain := jen.Values(jen.Lit("portable"), jen.True(), jen.Op("&").Id("portableKernels"))
		return jen.Var().Id("kernelPaths").Op("=").Index().Id("kernelPath").Add(lines(append(fast, plain)...))
	}
	var fast []jen.Code
	for _, set := range sets {
		var features []jen.Code
		for _, feature := range set.features {
			features = append(features, jen.Qual(cpuPackage, "X86").Dot("Has"+feature))
		}
		fast = append(fast, jen.Values(jen.Lit(set.name), joined("&&", features...), jen.Op("&").Id(set.name+"Kernels")))
	}
	with := newDeclarations()
	with.add(comment, paths(fast...))
	for _, set := range sets {
		with.add("", jen.Var().Id(set.name+"Kernels").Op("=").Add(set.table))
	}
	dispatch, err := with.into(file{name: "dispatch_amd64.go", constraint: kernels.Constraint})
	if err != nil {
		return nil, err
	}
	dispatch.parts = append(dispatch.parts, assembly.Declarations)

	without := newDeclarations()
	without.add(comment, paths())
	fallback, err := without.into(file{name: "dispatch_other.go", constraint: "!(" + kernels.Constraint + ")"})
	text := file{name: fileName("kernels_amd64.s"), constraint: kernels.Constraint, parts: [][]byte{assembly.Text}}
	return []file{dispatch, fallback, text}, err
}
