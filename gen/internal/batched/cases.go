package batched

import (
	"fmt"
	"math/bits"
)

// A queensgenCase is a constrained board. A solution of the open board has up to
// eight images, under turns and mirrors. The cases of a size admit one of those, or
// a few, and the weights of the cases that do add up to the number of images.
type queensgenCase struct {
	weight     uint64
	queens     queensgenQueens
	rows, cols queensgenClosed
}

type (
	queensgenQueens []struct{ row, col uint8 }

	// queensgenClosed has the squares from first to last of some rows or columns.
	queensgenClosed []struct{ line, first, last uint8 }
)

// queensgenCount counts the open board of a generated size.
func queensgenCount(n int) (total uint64) {
	cases := queensgenCases[n]
	for i := range cases {
		open := cases[i].squares(n)
		total = cases[i].add(total, queensgenSearchSquares(n, &open, nil))
	}
	return total
}

// squares returns the open squares of the case.
func (c *queensgenCase) squares(n int) (open [32]uint32) {
	for row := range open[:n] {
		open[row] = uint32(uint64(1)<<n - 1)
	}
	for _, span := range c.rows {
		open[span.line] &^= 2<<span.last - 1<<span.first
	}
	for _, span := range c.cols {
		for row := span.first; row <= span.last; row++ {
			open[row] &^= 1 << span.line
		}
	}
	for _, queen := range c.queens {
		queensgenPlace(open[:n], int(queen.row), 1<<queen.col)
	}
	return open
}

// add adds what the solutions of the case stand for to a total.
func (c *queensgenCase) add(total, solutions uint64) uint64 {
	high, low := bits.Mul64(solutions, c.weight)
	sum, carry := bits.Add64(total, low, 0)
	if high != 0 || carry != 0 {
		panic(fmt.Sprintf("%d and %d times %d solutions do not fit in 64 bits", total, c.weight, solutions))
	}
	return sum
}

// queensgenPlace closes the squares that a queen attacks, in the rows above as well,
// so that a search need not reach the queen's row to find that there is no solution.
func queensgenPlace(open []uint32, row int, queen uint32) {
	open[row] &= queen
	for below, left, right := row+1, queen>>1, queen<<1; below < len(open); below++ {
		open[below] &^= left | queen | right
		left, right = left>>1, right<<1
	}
	for above, left, right := row-1, queen>>1, queen<<1; above >= 0; above-- {
		open[above] &^= left | queen | right
		left, right = left>>1, right<<1
	}
}
