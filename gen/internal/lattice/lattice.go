package lattice

import "math/bits"

// Parities of rows and columns.
const (
	even = iota
	odd
)

// maxWidth is the most lines of one parity: a column then fits in a nibble.
const maxWidth = 16

// A lineSet has a bit for each line of one parity: bit i is line 2i or 2i+1.
type lineSet uint16

// A board is a size and its open squares: bit col of open[row].
type board struct {
	n    int
	open []uint32
}

// width returns how many lines have the given parity.
func (b board) width(parity int) int { return (b.n + 1 - parity) / 2 }

func (b board) allLines(parity int) lineSet { return lineSet(1<<b.width(parity) - 1) }

func (b board) reversed(set lineSet, parity int) lineSet {
	return lineSet(bits.Reverse16(uint16(set)) >> (16 - b.width(parity)))
}

// Within one colour, falling and rising number the diagonals through a square,
// from 0 to 2n-1 together. Both grow by one from a column to the next of the
// same parity, so a row of a lattice meets two runs of diagonals.
func (b board) falling(row, col int) int { return (col - row + b.n - 1) / 2 }
func (b board) rising(row, col int) int  { return b.n + (row+col)/2 }

// busyBits returns a square's bits in a mask of the sixteen longest diagonals
// each way, which are the ones worth splitting on.
func (b board) busyBits(row, col int) (mask uint32) {
	first := max(0, (b.n-16)/2)
	if i := b.falling(row, col) - first; i >= 0 && i < 16 {
		mask |= 1 << i
	}
	if i := b.rising(row, col) - b.n - first; i >= 0 && i < 16 {
		mask |= 1 << (16 + i)
	}
	return mask
}

// A lattice is the squares with one parity of row and one of column. Within it,
// queens attack as on an ordinary board of half the size.
type lattice struct {
	board
	rowParity, colParity int
	free                 [maxWidth]uint32           // the open columns of each row
	busy                 [maxWidth][maxWidth]uint32 // busyBits of each square
}

func newLattice(b board, rowParity, colParity int) *lattice {
	l := &lattice{board: b, rowParity: rowParity, colParity: colParity}
	for i := range b.width(rowParity) {
		for j := range b.width(colParity) {
			row, col := 2*i+rowParity, 2*j+colParity
			l.free[i] |= (b.open[row] >> col & 1) << j
			l.busy[i][j] = b.busyBits(row, col)
		}
	}
	return l
}

// own turns the lines that white takes into those of this lattice's colour, and back.
func (l *lattice) own(white lineSet, parity int) lineSet {
	if l.rowParity == l.colParity {
		return white
	}
	return white ^ l.allLines(parity)
}

// rows returns the lattice's own numbers of its rows with a queen, given white's rows.
func (l *lattice) rows(white lineSet) []int {
	rows := make([]int, 0, maxWidth)
	for set := l.own(white, l.rowParity); set != 0; set &= set - 1 {
		rows = append(rows, bits.TrailingZeros16(uint16(set)))
	}
	return rows
}

// usableRows returns the rows that have an open square.
func (l *lattice) usableRows() (set lineSet) {
	for i, free := range l.free {
		if free != 0 {
			set |= 1 << i
		}
	}
	return set
}

// firstDiagonals returns the diagonals through the first square of a row.
func (l *lattice) firstDiagonals(i int) (falling, rising int) {
	row := 2*i + l.rowParity
	return l.falling(row, l.colParity), l.rising(row, l.colParity)
}

// diagonals returns those through each square of a row, as a mask.
func (l *lattice) diagonals(i int) (masks [maxWidth]uint64) {
	falling, rising := l.firstDiagonals(i)
	for col := range masks {
		masks[col] = (1<<falling | 1<<rising) << col
	}
	return masks
}

// A colour is two lattices that share no row or column, only diagonals. The one
// on even rows is sliced into bit planes, and the other is streamed past it.
type colour struct{ sliced, streamed *lattice }

func newColour(b board, slicedCols int) colour {
	return colour{newLattice(b, even, slicedCols), newLattice(b, odd, 1-slicedCols)}
}
