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

func avx512(table jen.Code) instructionSet {
	return instructionSet{"avx512", append(avx2(nil).features, "AVX512VL", "AVX512BITALG"), table}
}

// assemblyFiles returns the assembly of a variant, its declarations, and
// fastestKernels for builds with and without it. The fastest set comes first.
func assemblyFiles(assembly kernels.Assembly, sets ...instructionSet) ([]file, error) {
	fastest := func(body ...jen.Code) jen.Code {
		return jen.Func().Id("fastestKernels").Params().Op("*").Id("kernels").Block(
			append(body, jen.Return(jen.Op("&").Id("portableKernels")))...)
	}
	var choices []jen.Code
	for _, set := range sets {
		has := jen.Null()
		for i, feature := range set.features {
			if i > 0 {
				has.Op("&&")
			}
			has.Qual(cpuPackage, "X86").Dot("Has" + feature)
		}
		choices = append(choices, jen.If(has).Block(jen.Return(jen.Op("&").Id(set.name+"Kernels"))))
	}
	with := newDeclarations()
	with.add("", fastest(choices...))
	for _, set := range sets {
		with.add("", jen.Var().Id(set.name+"Kernels").Op("=").Add(set.table))
	}
	dispatch, err := with.named(file{name: "dispatch_amd64.go", constraint: kernels.Constraint})
	if err != nil {
		return nil, err
	}
	dispatch.text = append(append(dispatch.text, '\n'), assembly.Declarations...)

	without := newDeclarations()
	without.add("", fastest())
	fallback, err := without.named(file{name: "dispatch_other.go", constraint: "!(" + kernels.Constraint + ")"})
	text := file{name: fileName("kernels_amd64.s"), constraint: kernels.Constraint, text: assembly.Text}
	return []file{dispatch, fallback, text}, err
}
