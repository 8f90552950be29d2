package verify

import (
	"fmt"
	"math/big"
	"slices"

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
	problem solvers.Problem
	depth   depth
	count   *big.Int

	// The boards are in lexicographic order, and may be shared with other trials.
	// An open board past maxOracle has none.
	boards []solvers.Board

	turn    turn
	pick    int  // chooses the row to sum over, the options and where to stop
	recount bool // a large open board is counted under other options too

	answered []request // rightly and in whole
}

// A request is what the solver can see of a call that is not cut short, besides the problem.
type request struct {
	lists bool
	with  settings
}

// newTrial returns the case that lists and counts p, which has the given solutions.
func newTrial(p solvers.Problem, boards []solvers.Board) *trial {
	return &trial{problem: p, depth: listed, boards: boards, count: big.NewInt(int64(len(boards)))}
}

// String spares gopter, which formats every case, from printing all the boards.
func (c *trial) String() string { return fmt.Sprintf("a problem of size %d", c.problem.N) }

func (c *trial) setBoards(boards []solvers.Board) {
	c.boards, c.count = boards, big.NewInt(int64(len(boards)))
}

func (c *trial) hasBoards() bool { return len(c.boards) > 0 || c.count != nil && c.count.Sign() == 0 }

// maxOracle is the largest open board whose listing is compared with the oracle's.
const maxOracle = 11

// openTrial returns the open board. Its count is the published one, not the oracle's.
func openTrial(n int, e effort) *trial {
	c := &trial{problem: solvers.Problem{N: n}, pick: n, recount: e.recount}
	c.count, _, _ = Published(n)
	if n <= e.listOpen {
		c.depth = listed
	}
	if c.depth == listed && n <= maxOracle {
		c.boards = openBoards[n]()
	}
	if n <= e.repeatOpen {
		c.depth = repeatable
	}
	return c
}

// A constraint is a placed queen or a blocked square.
type constraint struct {
	solvers.Square
	placed bool
}

func queenOn(s solvers.Square) constraint { return constraint{s, true} }

func blockOn(s solvers.Square) constraint { return constraint{s, false} }

func (k constraint) admits(b solvers.Board) bool { return (b[k.Row] == k.Col) == k.placed }

// constrained returns a copy of p with more constraints, which come after its own.
func constrained(p solvers.Problem, more ...constraint) solvers.Problem {
	p = cloneProblem(p)
	for _, k := range more {
		if k.placed {
			p.Placed = append(p.Placed, k.Square)
		} else {
			p.Blocked = append(p.Blocked, k.Square)
		}
	}
	return p
}

func cloneProblem(p solvers.Problem) solvers.Problem {
	return solvers.Problem{N: p.N, Placed: slices.Clone(p.Placed), Blocked: slices.Clone(p.Blocked)}
}

// narrowed returns c with one more constraint.
func (c *trial) narrowed(k constraint) *trial {
	var boards []solvers.Board
	for _, b := range c.boards {
		if k.admits(b) {
			boards = append(boards, b)
		}
	}
	next := newTrial(constrained(c.problem, k), boards)
	next.depth, next.turn, next.pick = c.depth, c.turn, c.pick
	return next
}
