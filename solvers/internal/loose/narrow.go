package loose

import (
	"context"
	"math/rand/v2"
	"slices"
)

// A prover looks for the easy proofs. It takes rows and columns in a random order, since
// a board with a pattern has long runs of closed squares.
type prover struct {
	*Board
	ctx    context.Context
	random *rand.Rand
	left   int64 // the looks that it may still take

	diagonals map[direction][]int32 // those that had an open square when they were first needed
}

// Narrow fixes every queen that is forced, and drops each square that lies in no matching of
// the rows to the columns, or of either to the diagonals of one direction. It repeats that
// until nothing changes, so the outcome is the same however the board is turned.
//
// It reports false if it has proved that there is no solution: a line has no open square, or
// there is no such matching. It gives up, with true, after so many looks or when ctx ends.
func (b *Board) Narrow(ctx context.Context, looks int64) bool {
	p := &prover{Board: b, ctx: ctx, random: rand.New(rand.NewPCG(1, 1)), left: looks}
	return p.prove() || p.left <= 0
}

// look reports whether a square is open.
func (p *prover) look(row, col int32) bool {
	p.left--
	if p.left%(1<<16) == 0 && p.ctx.Err() != nil {
		p.left = 0
	}
	return p.isOpen(row, col)
}

func (p *prover) shuffled(lines []int32) []int32 {
	lines = slices.Clone(lines)
	p.random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return lines
}

// maxDiagonalRows is the most rows that are matched to diagonals. Most diagonals miss
// any one row, so that takes time for every square.
const maxDiagonalRows = 2048

func (p *prover) prove() bool {
	for changed := true; changed && p.left > 0; {
		if !p.force() {
			return false
		}
		changed = false
		for _, pair := range pairings {
			if pair.partners != down && len(p.rows) > maxDiagonalRows {
				break
			}
			m := p.newMatching(pair)
			if !m.complete() {
				return false
			}
			changed = m.dropUnmatchable() || changed
		}
	}
	return true
}

// partnersOf returns the lines of one direction that may still get a queen.
func (p *prover) partnersOf(d direction) []int32 {
	if d == down {
		return p.cols
	}
	if p.diagonals == nil {
		p.listDiagonals()
	}
	return p.diagonals[d]
}

func (p *prover) listDiagonals() {
	hasRising, hasFalling := make([]bool, 2*p.n), make([]bool, 2*p.n)
	for _, row := range p.rows {
		for _, col := range p.cols {
			sum, difference := row+col, p.n+row-col
			if (!hasRising[sum] || !hasFalling[difference]) && p.isOpen(row, col) {
				hasRising[sum], hasFalling[difference] = true, true
			}
		}
	}
	p.diagonals = map[direction][]int32{}
	for line := range 2 * p.n {
		if hasRising[line] {
			p.diagonals[rising] = append(p.diagonals[rising], line)
		}
		if hasFalling[line] {
			p.diagonals[falling] = append(p.diagonals[falling], line)
		}
	}
}

// A cursor goes once round the squares of a line, and rests on two that are open.
type cursor struct{ first, second int32 }

// force places the queen of each line that has one open square, until there is none such.
// A square that has closed never opens, so no cursor goes back.
func (p *prover) force() bool {
	defer p.listLines()
	rows, cols, size := p.shuffled(p.rows), p.shuffled(p.cols), int32(len(p.rows))
	cursors := make([][2]cursor, size)
	for changed := true; changed; {
		changed = false
		for i := int32(0); i < size && p.left > 0; i++ {
			for side := range cursors[i] {
				square := func(step int32) (row, col int32) {
					step += i
					if step >= size {
						step -= size
					}
					if side == 0 {
						return rows[i], cols[step]
					}
					return rows[step], cols[i]
				}
				row, col := square(0)
				hasQueen := side == 0 && p.queens[row] != nobody || side == 1 && p.column[col] != nobody
				if hasQueen {
					continue
				}
				next := func(step int32) int32 {
					for step < size && !p.look(square(step)) {
						step++
					}
					return step
				}
				c := &cursors[i][side]
				c.first = next(c.first)
				if c.first == size {
					return false
				}
				c.second = next(max(c.second, c.first+1))
				if c.second == size {
					p.fix(square(c.first))
					changed = true
				}
			}
		}
	}
	return true
}
