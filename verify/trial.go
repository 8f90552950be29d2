package verify

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/leanovate/gopter"

	"github.com/queens/queens/solvers"
)

// A depth says how much of a case is checked.
type depth int

const (
	counted    depth = iota // only the count is known
	listed                  // the boards are judged too
	repeatable              // the case is small enough to be solved many times over
)

// A trial is one case: a problem, its answer, and the choices that the properties need.
type trial struct {
	problem  solvers.Problem
	depth    depth
	boards   []solvers.Board // in lexicographic order, unless the depth is counted or the board open and large
	count    *big.Int
	turn     turn
	pick     int  // chooses the row to sum over, the threads and where to stop
	recount  bool // a large open board is counted under other options too
	smallest bool // no smaller size is tried
}

// String spares gopter, which formats every case, from printing all the boards.
func (c *trial) String() string { return fmt.Sprintf("a problem of size %d", c.problem.N) }

func (c *trial) setBoards(boards []solvers.Board) {
	c.boards, c.count = boards, big.NewInt(int64(len(boards)))
}

// openTrial returns the open board. Its count is the published one, not the oracle's.
func openTrial(n int, info solvers.Info, e effort) *trial {
	c := &trial{problem: solvers.Problem{N: n}, pick: n, recount: e.recount}
	c.count, _, _ = Published(n)
	if n <= e.listOpen {
		c.depth = listed
	}
	if c.depth == listed && n <= maxOracle && !info.FirstOnly {
		c.boards, _ = solveWithin(c.problem, unbounded)
	}
	if n <= e.repeatOpen {
		c.depth = repeatable
	}
	return c
}

// smaller offers cases with fewer open squares: first with one more queen
// placed, then with one more square blocked. Each is part of c, so it is never
// more work, and its answer is part of the answer of c. Last comes c tidied.
func (c *trial) smaller(ctx context.Context) gopter.Shrink {
	if c.depth == counted {
		return gopter.NoShrink
	}
	type step struct {
		square solvers.Square
		place  bool
	}
	var steps, blocks []step
	_, colTaken := placedLines(c.problem)
	for _, r := range looseRows(c.problem) {
		for _, col := range r.cols {
			s := solvers.Square{Row: r.row, Col: col}
			if !colTaken[col] { // tidying would open it again
				blocks = append(blocks, step{s, false})
			}
			if len(r.cols) == 1 || slices.ContainsFunc(c.boards, func(b solvers.Board) bool { return b[s.Row] == col }) {
				steps = append(steps, step{s, true})
			}
		}
	}
	steps = append(steps, blocks...)
	ended := false
	return func() (any, bool) {
		if ended || ctx.Err() != nil {
			return nil, false
		}
		if ended = len(steps) == 0; ended {
			return c.tidied()
		}
		next := steps[0]
		steps = steps[1:]
		return c.narrowed(next.square, next.place), true
	}
}

// narrowed returns c with a queen placed on s, or with s blocked.
func (c *trial) narrowed(s solvers.Square, place bool) *trial {
	next := *c
	next.problem = cloneProblem(c.problem)
	if p := &next.problem; place {
		p.Placed = append(p.Placed, s)
	} else {
		p.Blocked = append(p.Blocked, s)
	}
	next.setBoards(slices.DeleteFunc(slices.Clone(c.boards), func(b solvers.Board) bool { return (b[s.Row] == s.Col) != place }))
	return &next
}

// tidied returns c without the blocked squares in the rows and columns of placed
// queens, which only clutter the drawing. It reports false if there are none,
// or if a plain search would be long without them.
func (c *trial) tidied() (*trial, bool) {
	next := *c
	next.problem = cloneProblem(c.problem)
	p := &next.problem
	rowTaken, colTaken := placedLines(*p)
	p.Blocked = slices.DeleteFunc(p.Blocked, func(s solvers.Square) bool {
		return (rowTaken[s.Row] || colTaken[s.Col]) && !slices.Contains(p.Placed, s)
	})
	const steps = 50_000
	_, quick := solveWithin(*p, steps)
	_, quickTurned := solveWithin(c.turn.problem(*p), steps)
	return &next, quick && quickTurned && len(p.Blocked) < len(c.problem.Blocked)
}
