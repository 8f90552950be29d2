package lattice

import (
	"math"
	"math/bits"
	"slices"
)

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

func openBoard(n int) board { return board{n, slices.Repeat([]uint32{uint32(uint64(1)<<n - 1)}, n)} }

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

// busyOf returns those of some diagonals that are busy: the sixteen longest each
// way, which are the ones worth splitting on.
func (b board) busyOf(diagonals uint64) uint32 {
	first, longest := uint(max(0, (b.n-16)/2))%64, uint32(1)<<min(uint(b.n), 16)-1
	return uint32(diagonals>>first)&longest | uint32(diagonals>>((uint(b.n)+first)%64))&longest<<16
}

// A lattice is the squares with one parity of row and one of column. Within it,
// queens attack as on an ordinary board of half the size.
type lattice struct {
	board
	rowParity, colParity int
	free                 [maxWidth]uint32           // the open columns of each row
	first                [maxWidth][2]uint8         // see firstDiagonals
	diagonals            [maxWidth][maxWidth]uint64 // those through each square, as a mask
	busy                 [maxWidth][maxWidth]uint32 // the busy ones among those of each square
	onBusy               [32]int                    // the open squares on each busy diagonal
	squares              int                        // that are open
}

func newLattice(b board, rowParity, colParity int) *lattice {
	l := &lattice{board: b, rowParity: rowParity, colParity: colParity}
	for i := range b.width(rowParity) {
		row := 2*i + rowParity
		l.first[i] = [2]uint8{uint8(b.falling(row, colParity)), uint8(b.rising(row, colParity))}
		for j := range b.width(colParity) {
			col := 2*j + colParity
			l.free[i] |= (b.open[row] >> col & 1) << j
			l.diagonals[i][j] = 1<<b.falling(row, col) | 1<<b.rising(row, col)
			l.busy[i][j] = b.busyOf(l.diagonals[i][j])
			if l.free[i]>>j&1 == 1 {
				l.squares++
				for busy := l.busy[i][j]; busy != 0; busy &= busy - 1 {
					l.onBusy[bits.TrailingZeros32(busy)]++
				}
			}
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
func (l *lattice) firstDiagonals(row int) (falling, rising int) {
	return int(l.first[row][0]), int(l.first[row][1])
}

// attacks are the lines that some queens of one lattice stand on.
type attacks struct {
	cols      uint32
	diagonals uint64
}

// with returns the lines once a queen is added.
func (l *lattice) with(a attacks, row, col int) attacks {
	return attacks{a.cols | 1<<(col&(maxWidth-1)), a.diagonals | l.diagonals[row][col]}
}

// spared returns the open squares of a row that are on none of the lines.
func (l *lattice) spared(row int, a attacks) uint32 {
	falling, rising := l.firstDiagonals(row)
	return l.free[row] &^ (a.cols | uint32(a.diagonals>>(falling&63)|a.diagonals>>(rising&63)))
}

// A colour is two lattices that share no row or column, only diagonals. The one
// on even rows is sliced into bit planes, and the other is streamed past it.
type colour struct {
	sliced, streamed *lattice
	busiest          [maxParts]uint32 // the busy diagonals on which most pairs of their open squares meet
}

func newColour(b board, slicedCols int) colour {
	c := colour{sliced: newLattice(b, even, slicedCols), streamed: newLattice(b, odd, 1-slicedCols)}
	var pairs [32]float64
	for d := range pairs {
		pairs[d] = float64(c.sliced.onBusy[d] * c.streamed.onBusy[d])
	}
	rest := uint32(math.MaxUint32)
	for i := range c.busiest {
		c.busiest[i] = best(pairs, rest)
		rest &^= c.busiest[i]
	}
	return c
}
