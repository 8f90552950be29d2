package verify

import (
	"iter"

	"github.com/queens/queens/solvers"
)

// Most faults in the handling of constraints show on a tiny board with two of them, and there are few
// enough such problems to try them all. They are the same for every seed, and come with the fewest
// constraints first, so that what they find is already as small as it gets.
//
//	n     constraints                         problems
//	1-5   up to two, in both orders           3,052
//	1-4   three, in one order                 7,248
//	6     up to two, in both orders           3,961
//	7, 8  one                                 226
//
// The first line is for every solver, before any random case. The others are for an effort that affords them.
const (
	maxAllPairs   = 5
	maxAllTriples = 4
	maxMorePairs  = 6
	maxAllSingles = 8
)

// mostConstraints returns the number of constraints up to which every problem of size n is tried.
func (e effort) mostConstraints(n int) int {
	switch {
	case e.openOnly:
		return 0
	case n <= maxAllTriples && e.triples:
		return 3
	case n <= maxAllPairs, n <= maxMorePairs && e.morePairs && n <= e.nearlyOpen:
		return 2
	case n <= min(maxAllSingles, e.nearlyOpen):
		return 1
	}
	return 0
}

// allConstraints returns the queen and the block for each square. The queens come first.
func allConstraints(n int) (all []constraint) {
	for _, placed := range []bool{true, false} {
		for i := range n * n {
			all = append(all, constraint{solvers.Square{Row: i / n, Col: i % n}, placed})
		}
	}
	return all
}

// smallProblems yields the problems of size n with exactly so many constraints, which may repeat.
func smallProblems(n, constraints int) iter.Seq[*trial] {
	all := allConstraints(n)
	return func(yield func(*trial) bool) {
		var extend func(c *trial, from, left int) bool
		extend = func(c *trial, from, left int) bool {
			if left == 0 {
				return yield(c)
			}
			for i := from; i < len(all); i++ {
				next := i
				if constraints <= 2 {
					// Either order, but a problem has no order between a queen and a block.
					next = i - i%(n*n)
				}
				if !extend(c.narrowed(all[i]), next, left-1) {
					return false
				}
			}
			return true
		}
		extend(newTrial(solvers.Problem{N: n}, openBoards[n]()), 0, constraints)
	}
}

// checkSmallProblems lists and counts each small problem of size n. Those with
// up to two constraints also get one of the other ways to ask, each in turn.
func (r *run) checkSmallProblems(n int) *Failure {
	if r.effort.mostConstraints(n) == 0 {
		return nil
	}
	ways, turn := r.subject.variations(r.openTrial(n)), 0
	for constraints := 1; constraints <= r.effort.mostConstraints(n); constraints++ {
		for c := range smallProblems(n, constraints) {
			calls := []call{listing(c), counting(c)}
			if constraints <= 2 && len(c.boards) > 0 {
				varied := ways[turn%len(ways)]
				varied.about = c
				calls = append(calls, varied)
				turn++
			}
			if f := r.subject.ask(calls...); f != nil || r.subject.ctx.Err() != nil {
				return f
			}
		}
	}
	return nil
}
