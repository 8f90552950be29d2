package gen

import (
	"embed"
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/plan"
)

//go:embed internal/unrolled/packed.go
var packedDriver embed.FS

// unrolledFiles returns one file: as much of the drivers as the sizes need, the
// entries and any loops of each size, and the steps of each packing.
func unrolledFiles(sizes []int) ([]file, error) {
	d := newDeclarations()
	d.addRun(sizes, func(n int) jen.Code {
		if p := plan.Unrolled(n); len(p.Steps) > 0 {
			return callPacked(p)
		}
		return callLoops(n)
	})
	var (
		loops   bool
		packeds []plan.Size // the largest size of each packing, whose steps serve the others
	)
	for _, n := range sizes {
		p := plan.Unrolled(n)
		d.addPlainEntries(n, explain(p))
		if len(p.Steps) == 0 {
			d.addLoops(p.Loops)
			loops = true
			continue
		}
		packeds = slices.DeleteFunc(packeds, func(smaller plan.Size) bool { return smaller.Packing == p.Packing })
		packeds = append(packeds, p)
	}
	var added []plan.Step
	for _, p := range packeds {
		d.addPacking(p.Packing, p.Steps)
		steps := slices.DeleteFunc(p.Steps, func(s plan.Step) bool { return slices.ContainsFunc(added, s.Equal) })
		d.addSteps(steps)
		added = append(added, steps...)
	}
	parts := [][]byte{source(nestedDriver, "search.go")}
	if loops {
		parts = append(parts, source(nestedDriver, "show.go"))
	}
	if len(packeds) > 0 {
		parts = append(parts, source(packedDriver, "packed.go"))
	}
	f, err := d.into(file{name: "unrolled.go", parts: parts})
	return []file{f}, err
}

// explain says what the plan chose for a size, and why.
func explain(p plan.Size) string {
	if len(p.Steps) == 0 {
		return "A board this small is searched by nested loops, one for each row: the search is too short to repay packing boards and batching them."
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
	return fmt.Sprintf("%s, %d rows to a word. So a board starts as %d words and is one for its last %d rows, and a queen is placed with one AND for each word. %s See %s.",
		rows, p.Packing.RowsPerWord, first.Words, p.Packing.RowsPerWord, spare, packingName(p.Packing))
}
