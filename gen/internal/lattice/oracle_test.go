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
	for _, re := range c.rowSets[even][b.re.first:b.re.end] {
		ends := c.ends(re)
		for _, ro := range c.rowSets[odd][b.ro.first:b.ro.end] {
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
