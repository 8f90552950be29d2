package gen

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/kernels"
)

const sweepDoc = `lists the solutions of N-Queens problems in order, by
backtracking over eight boards at a time in AVX2 where the processor has it.`

func renderSweep(s Spec) ([]file, error) {
	files, err := driverFiles("sweep")
	if err != nil {
		return nil, err
	}
	d := newDeclarations()
	for _, n := range s.Sizes {
		search := func(visit jen.Code) jen.Code { return jen.Id("searchOpen").Call(jen.Lit(n), visit) }
		d.addCount(n, "It runs on the calling goroutine.", jen.Uint64(), search(jen.Nil()))
		d.addSolutions(n, jen.Qual("iter", "Seq"), search)
	}
	d.addGeneratedFor(s.Sizes)
	sizes, err := d.named(file{name: "sizes.go", doc: sweepDoc})
	if err != nil {
		return nil, err
	}
	assembly, err := kernels.Sweep()
	if err != nil {
		return nil, err
	}
	var sweeps []jen.Code
	for words := range kernels.PathWords + 1 {
		sweeps = append(sweeps, jen.Id(fmt.Sprintf("sweep%dAVX2", words)))
	}
	fast, err := assemblyFiles(assembly, avx2(jen.Id("kernels").Values(sweeps...)))
	return append(append(files, sizes), fast...), err
}
