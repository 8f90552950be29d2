package gen

import (
	"embed"
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/plan"
)

// unrolledDriver has the entries of nested, and what unrolled shares with sweep.
//
//go:embed internal/nested/*.go internal/batched/*.go
var unrolledDriver embed.FS

//go:embed internal/unrolled/*.go
var packedDriver embed.FS

const unrolledDoc = `counts and lists the solutions of N-Queens problems in plain Go.
Each size has a Count and a Solutions function for the open board, and a Problem
type for placed queens and blocked squares. It packs the rows of a board into a
few words, and counts an open board by its eight symmetries.`

// unrolledFiles returns one file: as much of the drivers as the sizes need, the
// entries and any loops of each size, their cases, and the steps of each packing.
func unrolledFiles(sizes []int) ([]file, error) {
	d := newDeclarations()
	d.addRun(sizes, func(n int) jen.Code {
		if p := plan.Unrolled(n); p.Packs() {
			return callPacked(p)
		}
		return callLoops(n)
	})
	d.addColumns(sizes)
	for _, n := range sizes {
		p := plan.Unrolled(n)
		d.addListingEntries(n, "queensgenSearchOpen", explainUnrolled(p))
		if !p.Packs() {
			d.addLoops(p.Loops)
		}
	}
	d.addCases(sizes, plan.UnrolledCases)
	packed := largestOfEachPacking(sizes)
	for _, p := range packed {
		d.addPacking(p.Packing, p.Steps)
	}
	d.addSteps(shapesOf(packed))

	parts := [][]byte{source(unrolledDriver, "search.go"), problemSource, source(unrolledDriver, "cases.go")}
	if !plan.Unrolled(sizes[0]).Packs() { // it is the smallest sizes that have loops
		parts = append(parts, source(unrolledDriver, "show.go"))
	}
	if len(packed) > 0 {
		parts = append(parts, source(unrolledDriver, "stages.go"))
		parts = append(parts, sources(packedDriver, "packed.go", "order.go", "tables.go", "paths.go")...)
		parts = append(parts, source(unrolledDriver, "sort.go"))
	}
	f, err := d.into(file{name: "unrolled.go", doc: unrolledDoc, shared: true, parts: parts})
	return []file{f}, err
}

// largestOfEachPacking returns a plan for each packing that rising sizes need.
// The steps of the largest size serve the others.
func largestOfEachPacking(sizes []int) (largest []plan.Size) {
	add := func(p plan.Size) {
		largest = slices.DeleteFunc(largest, func(smaller plan.Size) bool { return smaller.Packing == p.Packing })
		largest = append(largest, p)
	}
	for _, n := range sizes {
		p := plan.Unrolled(n)
		if !p.Packs() {
			continue
		}
		if narrower, ok := p.Packing.Narrower(); ok {
			add(plan.Unrolled(narrower.MaxN))
		}
		add(p)
	}
	return largest
}

// shapesOf returns the shapes of all the steps, each once.
func shapesOf(plans []plan.Size) (shapes []plan.Shape) {
	for _, p := range plans {
		for _, step := range p.Steps {
			if !slices.Contains(shapes, step.Shape()) {
				shapes = append(shapes, step.Shape())
			}
		}
	}
	return shapes
}

const (
	loopsExplanation = `A board this small is searched by nested loops, one for each row:
the search is too short to repay packing boards and batching them.`

	packingExplanation = `%[1]s, %[2]d rows to a word. So a board starts as %[3]d words and is one
for its last %[2]d rows, and a queen is placed with one AND for each word. %[4]s See %[5]s.`
)

// explainUnrolled says what the plan chose for a size, and why.
func explainUnrolled(p plan.Size) string {
	if !p.Packs() {
		return loopsExplanation
	}
	first := p.Steps[0]
	rows := fmt.Sprintf("The last %d rows, where most of the search lies, are packed", first.Left)
	if first.Left == p.N {
		rows = "The free squares of all rows are packed"
	}
	spare := "A row fills its field, so an empty one shows as a borrow when 1 is taken from each."
	if p.Packing.Guarded() {
		spare = "Each row has a spare bit, so one subtraction shows whether any is empty."
	}
	return fmt.Sprintf(packingExplanation, rows, p.Packing.RowsPerWord, first.Words, spare, packingName(p.Packing))
}
