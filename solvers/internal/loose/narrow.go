package loose

import (
	"context"
	"slices"
)

// Narrow fixes every queen that is forced, and reports false if it has proved that there is
// no solution: a line has no open square, or the rows cannot all get different lines.
// Its answer means nothing once ctx has ended.
func (b *Board) Narrow(ctx context.Context) bool {
	if !b.force(ctx) || !b.match(ctx, b.cols, func(_, col int32) int32 { return col }) {
		return false
	}
	// Most diagonals miss any one row, so this takes time for every square.
	const mostRows = 2048
	if len(b.rows) > mostRows {
		return true
	}
	var rising, falling []int32
	seen := make([][2]bool, 2*b.n)
	for _, row := range b.rows {
		for _, col := range b.cols {
			if up, down := &seen[row+col][0], &seen[b.n+row-col][1]; (!*up || !*down) && b.isOpen(row, col) {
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
	return b.match(ctx, rising, func(row, sum int32) int32 { return sum - row }) &&
		b.match(ctx, falling, func(row, difference int32) int32 { return row - difference })
}

// A cursor goes once round the squares of a line, and rests on two that are open.
type cursor struct{ first, second int32 }

// force places the queen of each line that has one open square, until there is none such.
// A square that has closed never opens, so no cursor goes back.
func (b *Board) force(ctx context.Context) bool {
	size := int32(len(b.rows))
	cursors := make([][2]cursor, size)
	for changed := true; changed && ctx.Err() == nil; {
		changed = false
		for i := int32(0); i < size && (i%1024 != 0 || ctx.Err() == nil); i++ {
			for side := range cursors[i] {
				square := func(step int32) (row, col int32) {
					if step += i; step >= size {
						step -= size
					}
					if side == 0 {
						return b.rows[i], b.cols[step]
					}
					return b.rows[step], b.cols[i]
				}
				if row, col := square(0); side == 0 && b.queens[row] != nobody || side == 1 && b.column[col] != nobody {
					continue
				}
				next := func(step int32) int32 {
					for step < size && !b.isOpen(square(step)) {
						step++
					}
					return step
				}
				c := &cursors[i][side]
				if c.first = next(c.first); c.first == size {
					return false
				}
				if c.second = next(max(c.second, c.first+1)); c.second == size {
					b.fix(square(c.first))
					changed = true
				}
			}
		}
	}
	b.listLines()
	return true
}

// A matching gives rows lines of their own. Lines are known by their place in a list.
type matching struct {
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
func (b *Board) match(ctx context.Context, lines []int32, column func(row, line int32) int32) bool {
	m := matching{holder: make([]int32, len(lines)), crosses: func(row, line int32) bool {
		col := column(row, lines[line])
		return col >= 0 && col < b.n && b.isOpen(row, col)
	}}
	for line := range int32(len(lines)) {
		m.free = append(m.free, line)
	}
	// Rows and lines come in the same order, which spares a long search on a band.
	slices.Reverse(m.free)
	for i, row := range b.rows {
		if i%1024 == 0 && ctx.Err() != nil || !m.add(ctx, row) {
			return false
		}
	}
	return true
}

// add finds a line for a row, breadth first, by moving other rows on. A line that has been
// reached leaves the list, so a search costs one look for each line and each closed square.
func (m *matching) add(ctx context.Context, row int32) bool {
	m.reached = append(m.reached[:0], reach{row, nobody, nobody})
	if m.settle() {
		return true
	}
	unreached := len(m.taken)
	for at := 0; at < len(m.reached) && ctx.Err() == nil; at++ {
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
	for i, line := range slices.Backward(m.free) {
		if m.crosses(m.reached[at].row, line) {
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
