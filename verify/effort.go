package verify

import (
	"slices"

	"github.com/queens/queens/solvers"
)

// An effort bounds what a solver is asked to do. It counts work, not time, so that
// the cases are the same on every machine. A step is a queen that plain backtracking puts down.
type effort struct {
	steps     int     // in a planted case, a completion or a problem of a sequence
	firstCase int     // in the first planted case of each size
	ways      float64 // if not 0, the ways to pick an open square in each row
	together  int     // the solutions whose squares are open in one thorough case

	// The largest open boards that get every property, a listing and a count.
	repeatOpen, listOpen, countOpen int

	// The largest board that is tried with only a few constraints. Each such case costs as much as the open board.
	nearlyOpen int

	// The largest board that gets each relation between two constraints with no other constraint beside them.
	barePairs int

	triples   bool // the small problems go on to three constraints
	morePairs bool // and those with two go on to a larger size
	recount   bool // larger open boards are counted with threads and portable kernels too
	openOnly  bool // the solver takes nothing but a size
}

// maxListed is the largest open board whose solutions are all held and judged.
const maxListed = 16

// A fast solver has buffers and blocks of lanes that only a long search fills.
var (
	fullEffort = effort{
		steps: 8000, firstCase: 150_000, recount: true,
		repeatOpen: 10, listOpen: 11, countOpen: 13, nearlyOpen: maxNearlyOpen, barePairs: 8,
	}
	slowEffort = effort{
		steps: 2500, firstCase: 2500,
		repeatOpen: 8, listOpen: 10, countOpen: 11, nearlyOpen: 10, barePairs: 8,
	}
	bruteForceEffort = effort{
		steps: 2500, firstCase: 2500, ways: 20_000,
		repeatOpen: 6, listOpen: 10, countOpen: 11, nearlyOpen: 6, barePairs: 6,
	}
)

// effortFor gives the full effort to any solver that does not ask for less.
func effortFor(info solvers.Info) effort {
	e := fullEffort
	switch {
	case info.FirstOnly:
		return effort{openOnly: true, repeatOpen: -1, listOpen: maxSize}
	case info.OpenOnly:
		return effort{openOnly: true, steps: 2500, firstCase: 2500, repeatOpen: 8, listOpen: maxListed}
	case info.MaxN <= 8: // such a limit is the mark of brute force
		e = bruteForceEffort
	case info.Slow:
		e = slowEffort
	case info.Symmetry:
		e.countOpen = 15
	}
	// A solver that cannot list may not go row by row. Its work may then double with
	// each row that offers both colours, and it may set up much for the smallest problem.
	e.together = 1
	if info.Lists {
		e.together = 3
	}
	e.triples = info.Lists || info.Slow
	e.morePairs = info.Lists && !info.Slow && e.ways == 0
	return e
}

// sizes returns the default sizes for a solver that takes n up to maxN. Above 64
// they are those at which a column outgrows a word or a byte, and the limit.
func (e effort) sizes(maxN int) []int {
	first, last, large := 0, 64, []int{65, 128, 129, 256, 257, 1000, maxSize}
	if e.openOnly {
		first, last, large = 1, max(10, e.countOpen), nil
	} else if maxN > last {
		large = append(large, min(maxN, maxSize))
	}
	for n := first; n <= last; n++ {
		large = append(large, n)
	}
	slices.Sort(large)
	return slices.Compact(large)
}

// solve returns the solutions of p, or false if that takes more than the given steps, or the ways of the effort.
func (e effort) solve(p solvers.Problem, steps int) ([]solvers.Board, bool) {
	if countEmptyRows(p) > maxEmpty || e.ways > 0 && waysOf(p) > e.ways {
		return nil, false
	}
	return solveWithin(p, steps)
}

// waysOf returns the number of ways to pick an open square in each row that has no queen but has an open square.
func waysOf(p solvers.Problem) float64 {
	ways := 1.0
	for _, r := range emptyRows(p) {
		ways *= float64(max(1, len(r.cols)))
	}
	return ways
}

// solveAny is like solve, but also takes any problem of a size at which the open board is affordable.
func (e effort) solveAny(p solvers.Problem, steps int) ([]solvers.Board, bool) {
	switch {
	case e.openOnly && !p.IsOpen():
		return nil, false
	case p.N <= e.nearlyOpen:
		return solvedTrial(p).boards, true
	}
	return e.solve(p, steps)
}
