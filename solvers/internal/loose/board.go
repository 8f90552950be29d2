// Package loose works on constrained boards of any size, in memory that is linear in
// the size and the constraints. It never lists the open squares, which may be 10^12.
//
// [Board.Narrow] proves the easy cases of no solution, and a [Walk] finds a solution
// where there are many. Both count their work in looks at a square, never in time, so
// that they do the same on every machine.
package loose

import (
	"iter"
	"slices"
)

// A Board is a problem, and the queens that stand on it.
type Board struct {
	n          int32
	rows, cols []int32 // those without a fixed queen

	// The column of each row's queen, and the row of the queen on each other line.
	queens, column, rising, falling []int32

	blocked []int32  // the blocked columns of each row in turn, rising
	starts  []int32  // where each row's are, and where the last ends
	bits    []uint32 // the same squares, for a quicker look, if this takes no more memory

	groupings []grouping // what Narrow has dropped: at most one for each pairing
}

// What a line may hold in place of a queen that can move.
const (
	nobody = -1
	fixed  = -2 // not in queens, which needs the column
)

// New returns the board of size n with the given rows and columns of squares, or false
// if a placed queen cannot stand. It goes through each sequence up to twice.
func New(n int, placed, blocked iter.Seq2[int, int]) (*Board, bool) {
	empty := func(lines int) []int32 { return slices.Repeat([]int32{nobody}, lines) }
	b := &Board{n: int32(n), queens: empty(n), column: empty(n), rising: empty(2 * n), falling: empty(2 * n)}
	b.block(blocked)
	for r, c := range placed {
		if row, col := int32(r), int32(c); b.queens[row] != col {
			if !b.isOpen(row, col) {
				return nil, false
			}
			b.fix(row, col)
		}
	}
	b.listLines()
	return b, true
}

// block records the blocked squares, by a counting sort on their rows.
func (b *Board) block(blocked iter.Seq2[int, int]) {
	n := int(b.n)
	b.starts = make([]int32, n+2)
	for row := range blocked {
		b.starts[row+2]++
	}
	for row := range n {
		b.starts[row+2] += b.starts[row+1]
	}
	b.blocked = make([]int32, b.starts[n+1])
	if int64(n)*int64(n) <= 32*int64(len(b.blocked)) {
		b.bits = make([]uint32, n*n/32+1)
	}
	for row, col := range blocked {
		if b.bits != nil {
			b.bits[(row*n+col)/32] |= 1 << ((row*n + col) % 32)
		}
		b.blocked[b.starts[row+1]] = int32(col)
		b.starts[row+1]++
	}
	for row := range b.n {
		slices.Sort(b.blockedIn(row))
	}
}

func (b *Board) listLines() {
	b.rows, b.cols = b.rows[:0], b.cols[:0]
	for line := range b.n {
		if b.queens[line] == nobody {
			b.rows = append(b.rows, line)
		}
		if b.column[line] == nobody {
			b.cols = append(b.cols, line)
		}
	}
}

// Lacking returns the number of rows without a fixed queen.
func (b *Board) Lacking() int { return len(b.rows) }

// LackingLines returns the rows and the columns without a fixed queen, in rising order.
func (b *Board) LackingLines() (rows, cols []int) { return ints(b.rows), ints(b.cols) }

// Queens returns the column of each row's queen, or -1.
func (b *Board) Queens() []int { return ints(b.queens) }

func ints(lines []int32) []int {
	converted := make([]int, len(lines))
	for i, line := range lines {
		converted[i] = int(line)
	}
	return converted
}

func (b *Board) blockedIn(row int32) []int32 { return b.blocked[b.starts[row]:b.starts[row+1]] }

func (b *Board) isBlocked(row, col int32) bool {
	if b.bits != nil {
		at := uint(row)*uint(b.n) + uint(col)
		return b.bits[at/32]>>(at%32)&1 == 1
	}
	return len(b.blocked) > 0 && b.isListed(row, col)
}

func (b *Board) isListed(row, col int32) bool {
	_, found := slices.BinarySearch(b.blockedIn(row), col)
	return found
}

// isRuledOut reports whether a square is blocked, or was dropped by Narrow.
func (b *Board) isRuledOut(row, col int32) bool {
	for i := range b.groupings {
		if b.groupings[i].separates(b.n, row, col) {
			return true
		}
	}
	return b.isBlocked(row, col)
}

// IsOpen reports whether a queen can be added on a square.
func (b *Board) IsOpen(row, col int) bool { return b.isOpen(int32(row), int32(col)) }

func (b *Board) isOpen(row, col int32) bool {
	return b.rising[row+col] == nobody && b.falling[b.n+row-col] == nobody &&
		b.queens[row] == nobody && b.column[col] == nobody && !b.isRuledOut(row, col)
}

func (b *Board) fix(row, col int32) {
	b.queens[row] = col
	b.mark(row, col, fixed)
}

func (b *Board) mark(row, col, holder int32) {
	b.column[col], b.rising[row+col], b.falling[b.n+row-col] = holder, holder, holder
}
