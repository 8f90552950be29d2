// Package batched is what the unrolled and sweep variants share: the start of a
// search, the sort of its solutions, and the count of an open board by cases. The
// generator copies every file here but this one and the tests.
//
// This file stands in for the table of cases and for the search, so that the package
// builds and is tested on its own. It also exports the rest, for the stand-ins of those variants.
package batched

import "github.com/queens/queens/gen/internal/plan"

// The names that the variants use.
var (
	Count    = queensgenCount
	InStages = queensgenInStages
	OneIf    = queensgenOneIf
	Place    = queensgenPlace
	Sort     = queensgenSort
)

var queensgenCases = func() (bySize [plan.MaxSize + 1][]queensgenCase) {
	closed := func(spans []plan.Span) (all queensgenClosed) {
		for _, s := range spans {
			all = append(all, queensgenClosed{{uint8(s.Line), uint8(s.First), uint8(s.Last)}}...)
		}
		return all
	}
	for n := 1; n < len(bySize); n++ {
		for _, c := range plan.UnrolledCases(n) {
			var queens queensgenQueens
			for _, q := range c.Queens {
				queens = append(queens, queensgenQueens{{uint8(q.Row), uint8(q.Col)}}...)
			}
			bySize[n] = append(bySize[n], queensgenCase{uint64(c.Weight), queens, closed(c.Rows), closed(c.Cols)})
		}
	}
	return bySize
}()

// queensgenSearchSquares only counts.
func queensgenSearchSquares(n int, open *[32]uint32, _ func(board []uint8) bool) (found uint64) {
	var b queensgenBacktracking
	for b.start(n, open); b.next(); {
		found++
	}
	return found
}
