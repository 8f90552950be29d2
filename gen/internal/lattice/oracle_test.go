package lattice

import (
	"math/big"
	"math/bits"
)

// The oracle counts a batch term by term, by backtracking over each colour. It
// takes from the class only which terms count and their weights, and
// TestEveryTermIsWeighedOnce checks those.

// lines returns the lines of the board that an even and an odd set stand for.
func lines(sets [2]lineSet) (all uint32) {
	for line := range 32 {
		all |= uint32(sets[line%2]>>(line/2)&1) << line
	}
	return all
}

// setsOf undoes lines.
func setsOf(all uint32) (sets [2]lineSet) {
	for line := range 32 {
		sets[line%2] |= lineSet(all>>line&1) << (line / 2)
	}
	return sets
}

// colourByColumns counts the ways to put queens of one colour, white being 0, on
// the given rows, by the columns that they take.
func colourByColumns(b board, colour int, rows uint32) map[uint32]uint64 {
	ways := map[uint32]uint64{}
	var place func(rows, cols uint32, falling, rising uint64)
	place = func(rows, cols uint32, falling, rising uint64) {
		if rows == 0 {
			ways[cols]++
			return
		}
		row := bits.TrailingZeros32(rows)
		squares := b.open[row] & (0x55555555 << ((row + colour) % 2))
		for free := squares &^ (cols | uint32(falling>>(31-row)) | uint32(rising>>row)); free != 0; free &= free - 1 {
			queen := free & -free
			place(rows&(rows-1), cols|queen, falling|uint64(queen)<<(31-row), rising|uint64(queen)<<row)
		}
	}
	place(rows, 0, 0, 0)
	return ways
}

// backtrackBatch returns the value of a batch. It heeds the symmetry, but not the
// spread bound, whose terms must be zero anyway.
func backtrackBatch(b batch) *big.Int {
	c, sum := b.class, new(big.Int)
	all := uint32(uint64(1)<<c.n - 1)
	for _, re := range c.rowSets[even][b.evens.first:b.evens.end] {
		ends := c.ends(re)
		for _, ro := range c.rowSets[odd][b.odds.first:b.odds.end] {
			if ro >= ends[odd] {
				continue
			}
			rows := lines([2]lineSet{c.sets[even][re], c.sets[odd][ro]})
			black := colourByColumns(c.board, 1, all&^rows)
			for cols, white := range colourByColumns(c.board, 0, rows) {
				sets := setsOf(cols)
				ranks := [2]int{int(c.rank[even][sets[even]]), int(c.rank[odd][sets[odd]])}
				if (span{0, ends[even]}).has(ranks[even]) && (span{0, ends[odd]}).has(ranks[odd]) {
					sum.Add(sum, new(big.Int).SetUint64(white*black[all&^cols]*c.weight(unit{re, ro}, ranks)))
				}
			}
		}
	}
	return sum
}

// backtrackColour counts the ways to put queens of one colour on given rows and columns of an open board.
// It fills the central rows first, since their queens attack the most.
func backtrackColour(n, colour int, rows, cols uint32) uint64 {
	var order []int
	for step := range n {
		if row := n/2 + []int{step / 2, -1 - step/2}[step%2]; rows>>row&1 == 1 {
			order = append(order, row)
		}
	}
	var place func(order []int, cols uint32, falling, rising uint64) uint64
	place = func(order []int, cols uint32, falling, rising uint64) (ways uint64) {
		if len(order) == 0 {
			return 1
		}
		row := order[0]
		squares := cols & (0x55555555 << ((row + colour) % 2))
		for free := squares &^ uint32(falling>>(31-row)|rising>>row); free != 0; free &= free - 1 {
			queen := free & -free
			ways += place(order[1:], cols^queen, falling|uint64(queen)<<(31-row), rising|uint64(queen)<<row)
		}
		return ways
	}
	return place(order, cols, 0, 0)
}

// backtrackTerm counts the solutions of an open board in which white takes the given rows and columns.
func backtrackTerm(n int, rows, cols uint32) uint64 {
	all := uint32(uint64(1)<<n - 1)
	return backtrackColour(n, 0, rows, cols) * backtrackColour(n, 1, all&^rows, all&^cols)
}

// backtrackCycles returns the value of the rows of a batch with the columns of a region.
// It counts both colours of every term, and knows nothing of the mirrors.
func backtrackCycles(b batch, r region) *big.Int {
	c, sum := b.class, new(big.Int)
	key := c.bracelets[r.evens].key
	for odds := b.odds.first; odds < b.odds.end; odds++ {
		for _, one := range b.cyclesIn(odds) {
			for evenSet := range c.setsIn(r.columns[even]) {
				for oddSet := range c.setsIn(r.columns[odd]) {
					bracelets, cols := c.braceletsOf(choice{evenSet, oddSet}), lines(choice{evenSet, oddSet})
					weight := uint64(c.termWeight(one.weight, key.has(bracelets[even]) || key.has(bracelets[odd])))
					for _, rows := range one.choices {
						ways := backtrackTerm(c.n, lines(rows), cols)
						sum.Add(sum, new(big.Int).SetUint64(ways*weight))
					}
				}
			}
		}
	}
	return sum
}
