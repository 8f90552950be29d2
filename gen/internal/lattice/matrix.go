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
	resize(&m.cells, own.stripCount()*m.rows)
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
	// Cells with a weight of their own are taken out one by one.
	takeOut := func(i, j int) {
		cell := y.at(j, i)
		if product := uint64(*x.at(i, j)) * uint64(*cell); product != 0 {
			var columns [2]int
			columns[lightParity], columns[1-lightParity] = l[light].ranks[i], l[crowded].ranks[j]
			w.sum.addProduct(product, c.weight(u, columns))
			*cell = 0
		}
	}
	for _, i := range l[light].unusual {
		for j := range l[crowded].ranks {
			takeOut(i, j)
		}
	}
	for _, j := range l[crowded].unusual {
		for i := range l[light].ranks {
			takeOut(i, j)
		}
	}
	// A light cell is below 2^31, so a pair of products fits in 64 bits. A strip
	// has under 2^16 pairs, so the sums of their halves do too.
	weight := c.weight(u, [2]int{ordinary, ordinary})
	for strip := 0; strip < l[light].stripCount() && ctx.Err() == nil; strip++ {
		sum, upper := w.kernels.dot(x.cells[strip*x.rows:][:x.rows-1], y.cells[strip*stripWidth:], y.rows)
		w.sum.addProduct(sum-upper<<32, weight)
		w.sum.addProduct(upper, weight<<32)
	}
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

func (w wide) big() *big.Int {
	sum := new(big.Int).SetUint64(w.high)
	return sum.Lsh(sum, 64).Add(sum, new(big.Int).SetUint64(w.low))
}
