package gen

import (
	"embed"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/kernels"
	"github.com/queens/queens/gen/internal/plan"
)

//go:embed internal/sweep/*.go internal/batched/*.go
var sweepDriver embed.FS

const sweepDoc = `counts and lists the solutions of N-Queens problems by backtracking
over a vector of boards at a time, in assembly where the processor has vectors for it.
Each size has a Count and a Solutions function for the open board, and a Problem
type for placed queens and blocked squares.`

func sweepFiles(sizes []int) ([]file, error) {
	d := newDeclarations()
	for _, n := range sizes {
		d.addListingEntries(n, "searchOpen", explainSweep(n))
	}
	d.addColumns(sizes)
	d.addCases(sizes, plan.SweepCases)
	d.addGeneratedFor("generatedFor", sizes)
	entries, err := d.into(file{name: "sizes.go", doc: sweepDoc})
	if err != nil {
		return nil, err
	}
	sweeps := plan.AllSweeps(sizes)
	table := func(path kernels.Path) jen.Code { return sweepTable(sweeps, path) }
	assembly, err := assemblyFiles(kernels.Sweep(sweeps), table)
	problem := file{name: fileName("problem.go"), parts: [][]byte{problemSource}}
	return slices.Concat(driverFiles(sweepDriver), []file{entries, problem}, assembly), err
}

// explainSweep says what the plan chose for a size, if there was a choice.
func explainSweep(n int) string {
	if sweeps := plan.Sweeps(n); len(sweeps) > 0 && sweeps[0].Narrow {
		return "A row fits 16 bits, so a vector holds twice as many boards as it does past n = 16."
	}
	return ""
}

// sweepTable returns a value of type kernels.
func sweepTable(sweeps []plan.Sweep, path kernels.Path) jen.Code {
	field := func(name, lane string, narrow bool) jen.Code {
		var entries []jen.Code
		for _, s := range sweeps {
			if s.Narrow == narrow {
				entries = append(entries, kernelOf(path, s.Name()))
			}
		}
		return id(name).Op(":").Id("rowKernels").Types(id(lane)).Values(entries...)
	}
	return id("kernels").Add(lines(field("narrow", "uint16", true), field("wide", "uint32", false)))
}
