package verify

import (
	"math/rand"
	"slices"

	"github.com/queens/queens/solvers"
)

// A kind is a way to make a problem of a planted solution. All kinds keep most
// of its queens and open the crossings of the other rows and columns, which
// gives several solutions where squares opened at random would give one.
type kind struct {
	free     int     // the most rows that offer a choice, up to n = 32
	decoys   float64 // the chance that a square which a kept queen attacks stays open
	byBlocks float64 // the chance that a kept queen is held by blocked squares, not placed
	thin     float64 // the chance that a crossing is blocked

	// Each row has one colour open. That is one unit of the lattice count, which
	// can then run its kernels on many free rows at any size.
	oneColour bool

	bottom  bool // the free rows are the last ones
	doubled bool // every square is named twice, so that there are more queens than rows
}

// kinds are taken in turn.
var kinds = [...]kind{
	{free: 18, oneColour: true},
	{free: 12, decoys: 0.04, byBlocks: 0.2},
	{free: 12, decoys: 1, bottom: true},
	{free: 12, decoys: 0.02, byBlocks: 1, thin: 0.1},
	{free: 18, decoys: 0.02, byBlocks: 0.5, oneColour: true},
	{free: 10, decoys: 0.02, doubled: true},
}

// A problem with fewer than several solutions is drawn again, and the richest of the draws is kept.
const several, draws = 4, 8

// plantedTrial returns the case of the given index at size n, which is at least 1.
func plantedTrial(rng *rand.Rand, n, index int, e effort) *trial {
	k, steps := kinds[index%len(kinds)], e.steps
	if index%len(kinds) == 0 {
		steps = e.firstCase
	}
	c := &trial{depth: repeatable, pick: rng.Intn(1 << 20), turn: turn(1 + rng.Intn(7))}
	switch {
	case k.bottom:
		c.turn = mirror // the free rows stay last, where they cost little
	case k.oneColour:
		c.turn = turn(1 + rng.Intn(3)) // rows stay rows, so it stays one unit
	}
	free := min(k.free, n)
	if n > 32 {
		free = k.free + 6 // more of the crossings are attacked
	}
	most := free
	var planted solvers.Board
	for draw := 0; draw < draws && len(c.boards) < several; draw++ {
		if draw == 0 || n <= maxEmpty {
			planted = plant(rng, n)
		}
		for free = min(free+1, most); ; free-- {
			p := k.around(rng, planted, free)
			boards, ok := e.solve(p, steps)
			if ok {
				_, ok = e.solve(c.turn.problem(p), 2*steps)
			}
			if !ok {
				continue // with no free row, any problem is within the bound
			}
			if draw == 0 || len(boards) > len(c.boards) {
				c.problem = p
				c.setBoards(boards)
			}
			break
		}
	}
	if k.doubled {
		c.problem.Placed, c.problem.Blocked = slices.Repeat(c.problem.Placed, 2), slices.Repeat(c.problem.Blocked, 2)
	}
	return c
}

// around makes a problem that planted solves, with the given number of free rows.
func (k kind) around(rng *rand.Rand, planted solvers.Board, free int) solvers.Problem {
	n := len(planted)
	rows := rng.Perm(n)
	if k.bottom {
		slices.SortFunc(rows, func(a, b int) int { return b - a })
	}
	p := solvers.Problem{N: n}
	kept := newTakenLines(n)
	empty := slices.Clone(rows[:free])
	for _, row := range rows[free:] {
		kept.mark(row, planted[row], true)
		if len(empty) < maxEmpty && rng.Float64() < k.byBlocks {
			empty = append(empty, row)
		} else {
			p.Placed = append(p.Placed, solvers.Square{Row: row, Col: planted[row]})
		}
	}
	// On a large board, the columns of placed queens are too many to block.
	cols := planted
	if n > maxEmpty {
		cols = nil
		for _, row := range empty {
			cols = append(cols, planted[row])
		}
	}
	for i, row := range empty {
		for _, col := range cols {
			var open bool
			switch {
			case col == planted[row]:
				open = true
			case i >= free, k.oneColour && (col-planted[row])%2 != 0:
			case kept.attacked(row, col):
				open = rng.Float64() < k.decoys
			default:
				open = rng.Float64() >= k.thin
			}
			if !open {
				p.Blocked = append(p.Blocked, solvers.Square{Row: row, Col: col})
			}
		}
		// Her column is blocked like her row, or the transposed problem would be far more work.
		for _, q := range p.Placed {
			if n <= maxEmpty && rng.Float64() >= k.decoys {
				p.Blocked = append(p.Blocked, solvers.Square{Row: q.Row, Col: planted[row]})
			}
		}
	}
	return p
}
