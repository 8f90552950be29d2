package verify

import (
	"cmp"
	"math/rand"
	"slices"

	"github.com/queens/queens/solvers"
)

// A planted case is tight: most of its squares are closed. People pose loose problems, with
// some queens and at most a few blocked squares, and a solver may take a shortcut on those
// that holds only for the open board. So each size also gets two sets of loose cases:
//
//   - completions, with each number of placed queens that leaves a short search, and dead
//     ends, in which one more queen takes every solution away;
//   - nearly open boards, which cost as much as the open one, and so stop at a small size.
const (
	mostFree         = 12 // the most empty rows of a completion; a count by colours may double with each
	maxNearlyOpen    = 12
	maxRepeatedLoose = 8 // the largest loose case that gets every property
)

// queensOf returns the problem that has the queens of planted in the given rows.
func queensOf(planted solvers.Board, rows []int) solvers.Problem {
	p := solvers.Problem{N: len(planted)}
	for _, row := range rows {
		p.Placed = append(p.Placed, solvers.Square{Row: row, Col: planted[row]})
	}
	return p
}

// deepened gives a loose case every property, if it is small enough.
func (c *trial) deepened(rng *rand.Rand, e effort) *trial {
	if c.problem.N <= min(maxRepeatedLoose, e.repeatOpen) {
		c.depth, c.pick, c.turn = repeatable, rng.Intn(1<<20), turn(1+rng.Intn(7))
	}
	return c
}

// completions returns a case with only queens for each number of empty rows from 1 to most, as far as
// the effort goes, each followed by its dead end. Last comes the loosest again, with a few squares blocked.
func completions(rng *rand.Rand, n, most int, e effort) (trials []*trial) {
	if n > maxThorough {
		return nil
	}
	// A plain solver meets a queen only in her row, so an empty row above her multiplies its
	// work. As the cases get looser, fewer of their empty rows may lie among the queens.
	among := n
	var loosest *trial
	for free := 1; free <= min(most, n-1); {
		placed := n - free
		rows := rng.Perm(placed + min(among, free))[:placed]
		p := queensOf(plant(rng, n), rows)
		if boards, ok := e.solve(p, e.steps); ok {
			loosest = newTrial(p, boards).deepened(rng, e)
			trials = append(trials, loosest, loosest.deadEnd(rng, free%2 == 0))
			free++
		} else if among > 0 {
			among = min(among, free) / 2
		} else {
			break
		}
	}
	if loosest == nil {
		return nil
	}
	return append(trials, loosest.blocking(rng, 1+rng.Intn(3), 0))
}

// deadEnd returns c with one more queen, named first or last, on a square that no solution uses.
// Most queens of a completion follow from the others, so a solver could overlook one and
// still be right. It cannot overlook this one. She is at peace with the others if she can be.
func (c *trial) deadEnd(rng *rand.Rand, first bool) *trial {
	rows, others := emptyRows(c.problem), newOracle(c.problem, limit{})
	others.markPlaced(c.problem)
	var peaceful, attacked []solvers.Square
	for _, r := range rows {
		for _, col := range r.cols {
			switch s := (solvers.Square{Row: r.row, Col: col}); {
			case others.attacked(s.Row, s.Col):
				attacked = append(attacked, s)
			case !slices.ContainsFunc(c.boards, func(b solvers.Board) bool { return b[s.Row] == s.Col }):
				peaceful = append(peaceful, s)
			}
		}
	}
	squares := peaceful
	if len(squares) == 0 {
		squares = attacked // c has a queen, whose column crosses every empty row
	}
	dead := c.narrowed(queenOn(squares[rng.Intn(len(squares))]))
	if first {
		slices.Reverse(dead.problem.Placed)
	}
	return dead
}

// blocking returns c with up to count more squares blocked, each in another empty row,
// from the row first down. Each is a square of a solution, so that it changes the answer.
// The first two are of the same one, since they then take away less than the sum of their shares.
func (c *trial) blocking(rng *rand.Rand, count, first int) *trial {
	n, all := c.problem.N, c.boards
	if len(all) == 0 {
		all = []solvers.Board{rng.Perm(n)}
	}
	rowTaken, _ := placedLines(c.problem)
	rows := slices.DeleteFunc(rng.Perm(n), func(row int) bool { return rowTaken[row] || row < first })
	var lost solvers.Board
	for i, row := range rows[:min(count, len(rows))] {
		if i != 1 {
			lost = all[rng.Intn(len(all))]
		}
		c = c.narrowed(blockOn(solvers.Square{Row: row, Col: lost[row]}))
	}
	return c
}

// A nearlyOpenKind is a way to put a few constraints on the open board.
type nearlyOpenKind struct {
	placed, blocked int

	// One square of the top row is blocked besides. Shortcuts by symmetry halve that row,
	// and some look only there, so the other blocked squares lie below it.
	top bool

	// Each blocked square has its image under a half turn blocked too. That is a symmetry, but not the mirror.
	halfTurn bool
}

var nearlyOpenKinds = []nearlyOpenKind{
	{top: true},
	{blocked: 1},
	{blocked: 2},
	{top: true, blocked: 2},
	{placed: 1},
	{placed: 2},
	{placed: 3},
	{placed: 1, blocked: 1},
	{placed: 2, blocked: 3},
	{blocked: 1, halfTurn: true},
}

// nearlyOpenTrials returns a case of each of the kinds that suits the size.
func nearlyOpenTrials(rng *rand.Rand, n int, kinds []nearlyOpenKind, e effort) (trials []*trial) {
	const maxHalfTurn = 9
	for _, k := range kinds {
		if n > e.nearlyOpen || k.placed+k.blocked >= n || k.halfTurn && n > maxHalfTurn {
			continue
		}
		// A case that is as rich on the left as on the right would let the mirror pass.
		c := k.draw(rng, n, e)
		for draw := 1; draw < draws && c.isBalanced(); draw++ {
			c = k.draw(rng, n, e)
		}
		trials = append(trials, c)
	}
	return trials
}

func (k nearlyOpenKind) draw(rng *rand.Rand, n int, e effort) *trial {
	planted := plant(rng, n)
	c := solvedTrial(queensOf(planted, rng.Perm(n)[:k.placed])).deepened(rng, e).blocking(rng, k.blocked, 1)
	if k.top {
		c = c.narrowed(blockOn(solvers.Square{Col: planted[0]}))
	}
	if k.halfTurn {
		c = c.narrowed(blockOn((mirror | flip).square(n, c.problem.Blocked[0])))
	}
	return c
}

// isBalanced reports whether as many solutions start left of the middle as right of it.
func (c *trial) isBalanced() bool {
	lean := 0
	for _, b := range c.boards {
		lean += cmp.Compare(2*b[0], len(b)-1)
	}
	return lean == 0
}
