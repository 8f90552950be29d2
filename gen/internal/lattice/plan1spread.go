package lattice

import (
	"math/bits"
	"slices"
)

// A spreadBound rules out terms whose crowded colour sits too near the centre.
//
// Let a line's spread be (2*line - n + 1)^2. A queen's row and column then have
// twice the summed squares of her two diagonals' distances from the centre.
// The m queens of a colour lie on different diagonals, two apart, so in each
// direction those squares sum to at least m(m^2-1)/3. A term is therefore zero
// unless the spreads of its four line sets reach 4m(m^2-1)/3.
//
// Sets are ranked by spread, so the bound cuts off the lowest ranks.
type spreadBound struct {
	need   int
	spread [2][]int // by parity, then by rank; rising
}

// newSpreadBound returns a bound that rules out nothing for a balanced class,
// whose order serves its symmetry and whose terms nearly all pass anyway.
func newSpreadBound(c *class) (b spreadBound) {
	if c.symmetry == balanced {
		return b
	}
	m := c.size(crowded)
	b.need = 4 * m * (m*m - 1) / 3
	for parity, sets := range c.sets {
		b.spread[parity] = make([]int, len(sets))
		for rank, set := range sets {
			b.spread[parity][rank] = c.spread(set, parity)
		}
	}
	return b
}

// spread returns the spread of the crowded colour's lines, given white's.
func (c *class) spread(white lineSet, parity int) (sum int) {
	for set := c.colours[crowded].sliced.own(white, parity); set != 0; set &= set - 1 {
		offset := 2*(2*bits.TrailingZeros16(uint16(set))+parity) - c.n + 1
		sum += offset * offset
	}
	return sum
}

// narrow returns the column sets below ends that can meet the bound in a unit,
// with the set of the other parity that has the most spread.
func (b spreadBound) narrow(u unit, ends [2]int) (columns [2]span) {
	for parity, end := range ends {
		columns[parity].end = end
		if b.need > 0 {
			others := b.spread[even][u.re] + b.spread[odd][u.ro] + b.spread[1-parity][ends[1-parity]-1]
			columns[parity].first, _ = slices.BinarySearch(b.spread[parity][:end], b.need-others)
		}
	}
	return columns
}
