package lattice

import (
	"context"
	"math/big"
	"math/bits"
)

// A matrix holds one colour's agreeing pairs for each two column sets: a row
// for each streamed group, and a column for each group of lanes. It is stored
// strip by strip. The other colour's lanes have the same column sets as this
// colour's stream, so their places number the rows.
type matrix struct {
	cells []cells
	rows  int // in a strip, with the spare one
}

func (m *matrix) reset(ctx context.Context, own, other *lanes) {
	m.rows = other.spare() + 1
	const together = wideGroups / stripWidth // strips that the prefix join writes at once
	resize(&m.cells, (own.stripCount()+together-1)/together*together*m.rows)
	for rest := m.cells; len(rest) > 0 && ctx.Err() == nil; rest = rest[min(pieceSize, len(rest)):] {
		clear(rest[:min(pieceSize, len(rest))])
	}
}

func (m *matrix) at(lanePlace, row int) *uint32 {
	return &m.cells[lanePlace/stripWidth*m.rows+row][lanePlace%stripWidth]
}

// settle adds the weighted products of the two colours' cells to w.sum. It
// spoils the crowded colour's matrix.
func (w *worker) settle(ctx context.Context, c *class, u unit, l *[2]lanes) {
	x, y := &w.matrices[light], &w.matrices[crowded]
	lightParity := c.colours[light].sliced.colParity
	weight := func(i, j int) uint64 {
		columns := [2]int{ordinary, ordinary}
		if i != ordinary {
			columns[lightParity] = l[light].ranks[i]
		}
		if j != ordinary {
			columns[1-lightParity] = l[crowded].ranks[j]
		}
		return c.weight(u, columns)
	}
	// Cells with a weight of their own are taken out first: where two unusual
	// groups cross, and then the rest of each such group.
	for _, i := range l[light].unusual {
		for _, j := range l[crowded].unusual {
			w.sum.addProduct(uint64(*x.at(i, j))*uint64(*y.at(j, i)), weight(i, j))
			*y.at(j, i) = 0
		}
		w.sum.addHalves(crossProduct(x, y, i), weight(i, ordinary))
		for strip := range l[crowded].stripCount() {
			y.cells[strip*y.rows+i] = cells{}
		}
	}
	for _, j := range l[crowded].unusual {
		w.sum.addHalves(crossProduct(y, x, j), weight(ordinary, j))
		column := y.cells[j/stripWidth*y.rows:][:y.rows]
		for row := range column {
			column[row][j%stripWidth] = 0
		}
	}
	usual := weight(ordinary, ordinary)
	for strip := 0; strip < l[light].stripCount() && ctx.Err() == nil; strip++ {
		sum, upper := w.kernels.dot(x.cells[strip*x.rows:][:x.rows-1], y.cells[strip*stripWidth:], y.rows)
		w.sum.addHalves(halves{sum, upper}, usual)
	}
}

// halves is an exact sum of 64-bit numbers, kept without carries: their sum
// modulo 2^64, and the sum of their upper 32 bits. A light cell is below 2^31, so
// two products fit in one such number, and a strip has under 2^16 of those.
type halves struct{ sum, upper uint64 }

// crossProduct multiplies the column of one group in a with its row in b.
func crossProduct(a, b *matrix, place int) (h halves) {
	column, slot := a.cells[place/stripWidth*a.rows:][:a.rows-1], uint(place)%stripWidth
	for at := place; len(column) > 0; at, column = at+b.rows, column[stripWidth:] {
		row, tile := &b.cells[at], (*[stripWidth]cells)(column)
		for i := 0; i < stripWidth; i += 2 {
			pair := uint64(tile[i][slot])*uint64(row[i]) + uint64(tile[i+1][slot])*uint64(row[i+1])
			h.sum, h.upper = h.sum+pair, h.upper+pair>>32
		}
	}
	return h
}

// A wide is a sum of weighted solutions. It cannot overflow: there are fewer
// than 32! solutions, no weight is over 96, and 96 * 32! < 2^128.
type wide struct{ high, low uint64 }

func (w *wide) addProduct(a, b uint64) {
	high, low := bits.Mul64(a, b)
	var carry uint64
	w.low, carry = bits.Add64(w.low, low, 0)
	w.high += high + carry
}

func (w *wide) addHalves(h halves, weight uint64) {
	w.addProduct(h.sum-h.upper<<32, weight)
	w.addProduct(h.upper, weight<<32)
}

func (w wide) big() *big.Int {
	sum := new(big.Int).SetUint64(w.high)
	return sum.Lsh(sum, 64).Add(sum, new(big.Int).SetUint64(w.low))
}
