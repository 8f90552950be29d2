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
}

// Narrow fixes every queen that is forced, and reports false if it has proved that there is
// no solution: a line has no open square, or the rows cannot all get different lines.
// It gives up, with true, after so many looks or when ctx ends.
func (b *Board) Narrow(ctx context.Context, looks int64) bool {
	p := &prover{b, ctx, rand.New(rand.NewPCG(1, 1)), looks}
	return p.prove() || p.left <= 0
}

// look reports whether a square is open.
func (p *prover) look(row, col int32) bool {
	if p.left--; p.left%(1<<16) == 0 && p.ctx.Err() != nil {
		p.left = 0
	}
	return p.isOpen(row, col)
}

func (p *prover) shuffled(lines []int32) []int32 {
	lines = slices.Clone(lines)
	p.random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return lines
}

func (p *prover) prove() bool {
	if !p.force() || !p.match(p.cols, func(_, col int32) int32 { return col }) {
		return false
	}
	// Most diagonals miss any one row, so this takes time for every square.
	const mostRows = 2048
	if len(p.rows) > mostRows {
		return true
	}
	var rising, falling []int32
	seen := make([][2]bool, 2*p.n)
	for _, row := range p.rows {
		for _, col := range p.cols {
			if up, down := &seen[row+col][0], &seen[p.n+row-col][1]; (!*up || !*down) && p.isOpen(row, col) {
				if !*up {
					rising = append(rising, row+col)
				}
				if !*down {
					falling = append(falling, row-col)
				}
				*up, *down = true, true
			}
		}
	}
	return p.match(rising, func(row, sum int32) int32 { return sum - row }) &&
		p.match(falling, func(row, difference int32) int32 { return row - difference })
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
					if step += i; step >= size {
						step -= size
					}
					if side == 0 {
						return rows[i], cols[step]
					}
					return rows[step], cols[i]
				}
				if row, col := square(0); side == 0 && p.queens[row] != nobody || side == 1 && p.column[col] != nobody {
					continue
				}
				next := func(step int32) int32 {
					for step < size && !p.look(square(step)) {
						step++
					}
					return step
				}
				c := &cursors[i][side]
				if c.first = next(c.first); c.first == size {
					return false
				}
				if c.second = next(max(c.second, c.first+1)); c.second == size {
					p.fix(square(c.first))
					changed = true
				}
			}
		}
	}
	return true
}

// A matching gives rows lines of their own. Lines are known by their place in a list.
type matching struct {
	*prover
	crosses func(row, line int32) bool // at an open square
	free    []int32                    // the lines that no row has
	taken   []int32                    // the others, of which a search has yet to reach the first few
	holder  []int32                    // the row that has each line
	reached []reach
}

// A reach is a row that a search could move to another line, and how it came there.
type reach struct {
	row, line int32 // the line that the row has
	from      int32 // the reach whose row would take that line
}

// match reports whether each row can have a different one of lines, which it crosses at an
// open square. The function column says where that is.
func (p *prover) match(lines []int32, column func(row, line int32) int32) bool {
	m := matching{prover: p, holder: make([]int32, len(lines)), crosses: func(row, line int32) bool {
		col := column(row, lines[line])
		return col >= 0 && col < p.n && p.look(row, col)
	}}
	for line := range int32(len(lines)) {
		m.free = append(m.free, line)
	}
	m.free = p.shuffled(m.free)
	for _, row := range p.shuffled(p.rows) {
		if p.left <= 0 || !m.add(row) {
			return false
		}
	}
	return true
}

// add finds a line for a row, breadth first, by moving other rows on. A line that has been
// reached leaves the list, so a search costs one look for each line and each closed square.
func (m *matching) add(row int32) bool {
	m.reached = append(m.reached[:0], reach{row, nobody, nobody})
	if m.settle() {
		return true
	}
	unreached := len(m.taken)
	for at := 0; at < len(m.reached) && m.left > 0; at++ {
		for i := unreached - 1; i >= 0; i-- {
			if line := m.taken[i]; m.crosses(m.reached[at].row, line) {
				unreached--
				m.taken[i], m.taken[unreached] = m.taken[unreached], line
				if m.reached = append(m.reached, reach{m.holder[line], line, int32(at)}); m.settle() {
					return true
				}
			}
		}
	}
	return false
}

// settle gives the last row that was reached a free line, if it crosses one, and moves up
// the rows that led to it.
func (m *matching) settle() bool {
	at := int32(len(m.reached) - 1)
	i := m.random.IntN(len(m.free) + 1)
	for range m.free {
		if i++; i >= len(m.free) {
			i = 0
		}
		if line := m.free[i]; m.crosses(m.reached[at].row, line) {
			last := len(m.free) - 1
			m.free[i], m.free, m.taken = m.free[last], m.free[:last], append(m.taken, line)
			for ; at != nobody; at = m.reached[at].from {
				m.holder[line], line = m.reached[at].row, m.reached[at].line
			}
			return true
		}
	}
	return false
}
