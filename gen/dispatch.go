package gen

import (
	"github.com/dave/jennifer/jen"

	// Generated code imports this package. Importing it here too makes
	// "go get -tool" record it, so that the code builds with no further step.
	_ "golang.org/x/sys/cpu"

	"github.com/queens/queens/gen/internal/kernels"
)

const cpuPackage = "golang.org/x/sys/cpu"

// assemblyFiles returns the assembly of a variant, its declarations, and
// fastestKernels for builds with and without it. table is the value of type
// kernels that holds the assembly.
func assemblyFiles(assembly kernels.Assembly, table jen.Code) ([]file, error) {
	fastest := func(body ...jen.Code) jen.Code {
		return jen.Func().Id("fastestKernels").Params().Op("*").Id("kernels").Block(
			append(body, jen.Return(jen.Op("&").Id("portableKernels")))...)
	}
	has := func(feature string) *jen.Statement { return jen.Qual(cpuPackage, "X86").Dot("Has" + feature) }

	with := newDeclarations()
	with.add("", fastest(
		jen.If(has("AVX2").Op("&&").Add(has("BMI1")).Op("&&").Add(has("BMI2")).Op("&&").Add(has("POPCNT"))).Block(
			jen.Return(jen.Op("&").Id("avx2Kernels")))))
	with.add("", jen.Var().Id("avx2Kernels").Op("=").Add(table))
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
