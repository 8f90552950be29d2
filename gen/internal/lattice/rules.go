package lattice

import (
	"math"
	"math/bits"
)

// A joinKind is a way to find the agreeing pairs of a colour.
type joinKind int

const (
	byRule     joinKind = iota // whichever is fastest
	byCounting                 // see counting.go
	byHits                     // see hits.go
	byPrefix                   // see prefix.go
)

// rules choose how a colour is joined. They change the time, never a count.
type rules struct {
	prefer       joinKind // the join to use wherever it can be
	hitsFrom     int      // book hits for a colour of this sparseness
	prefixFrom   float64  // but join by prefix if it has this many pairs,
	prefixMargin int      // and its sparseness is this far below 5n/4
	outlying     float64  // if known, the spread of the crowded colour's rows over their half of the bound
	tripleFrom   float64  // placements that a block must meet for each table entry, with tables of three rows
	diagonals    uint32   // the busy diagonals that lanes may be split by
	coverFrom    int      // the lanes from which a cover takes the place of a tree of splits
	section      int      // see sectionSize
	maxHeld      uint64   // the most hits in a matrix at which one more queue is safe
	maxSum       int      // the most that a sum of the prefix join can hold
}

func tunedRules(k *kernels) rules {
	r := rules{
		hitsFrom:     14,
		prefixFrom:   2e8,
		prefixMargin: 12,
		tripleFrom:   2,
		diagonals:    math.MaxUint32,
		coverFrom:    1 << 16,
		section:      sectionSize,
		maxHeld:      math.MaxUint32 - queueSize*blockLanes,
		maxSum:       math.MaxUint16,
	}
	if k == &portableKernels {
		// Plain Go is slow at counting bits byte by byte.
		r.hitsFrom, r.prefixFrom, r.prefixMargin = 12, 6e8, 18
	}
	return r
}

// join chooses for a colour. Fewer of its pairs agree the more queens it has, and
// the more of the board's those are.
func (r rules) join(c *class, colour int) joinKind {
	queens := c.queens[colour]
	sparseness := 2*c.size(colour) - c.size(light)
	switch {
	case queens[even] > maxCounted: // only booking hits guards its cells
		return byHits
	case r.prefer == byPrefix && queens[odd] > tailQueens:
		return byPrefix
	case r.prefer == byCounting, r.prefer == byHits:
		return r.prefer
	case r.prefer == byRule && queens[odd] > tailQueens && r.prefixPays(c, colour, sparseness):
		return byPrefix
	case sparseness >= r.hitsFrom:
		return byHits
	}
	return byCounting
}

// prefixPays is fitted to BenchmarkJoins at n = 19 to 27. On short lists the prefix
// join spends too long on each leaf. In a sparse colour it spends too long on
// dropping lanes, though less so the larger the board.
func (r rules) prefixPays(c *class, colour, sparseness int) bool {
	pairs := c.placements(colour, even) * c.placements(colour, odd)
	room := 5*c.n/4 - r.prefixMargin - sparseness
	if r.outlying > 0 && colour == crowded && room >= -2 && room <= 3 {
		// On the border the rows decide, since queens on outlying ones agree far more often.
		return pairs >= r.prefixFrom && r.outlying >= 1.62-0.04*float64(c.n-24)
	}
	return pairs >= r.prefixFrom && room >= 0
}

// forBatch returns the rules for one batch. They differ from batch to batch only
// where no stream is kept on a shelf for another.
func (r rules) forBatch(b batch) rules {
	c := b.class
	if r.outlying = 0; c.bound.need > 0 && shelfRoom(c) == 0 {
		re, ro := c.rowSets[even][(b.re.first+b.re.end)/2], c.rowSets[odd][(b.ro.first+b.ro.end)/2]
		r.outlying = 2 * float64(c.bound.spread[even][re]+c.bound.spread[odd][ro]) / float64(c.bound.need)
	}
	return r
}

// placements estimates the length of a list. Unlike the costs, it sees that rows
// with no open square leave the others no less open.
func (c *class) placements(colour, parity int) float64 {
	on, queens := c.onRows(colour, parity), c.queens[colour][parity]
	usable := max(bits.OnesCount16(uint16(on.usableRows())), 1)
	return c.listSize(on, queens) * math.Pow(float64(on.width(parity))/float64(usable), float64(queens))
}

// covers reports whether a list repays the search for a cover. Up to maxShelved
// the units are too short for that, unless every list is to have one.
func (r rules) covers(n, lanes int) bool {
	return r.coverFrom == 0 || n > maxShelved && lanes >= r.coverFrom
}

// layout returns the tables for a colour's streams. One table of three rows saves
// a lookup if the queens are odd in number, and two save one otherwise. That pays
// where a block meets many more placements than those tables have entries.
func (r rules) layout(c *class, colour int) layout {
	met := c.placements(colour, odd)
	if r.join(c, colour) == byHits {
		met *= c.passing(colour)
	}
	return r.layoutFor(c, colour, met)
}

// layoutFor returns the tables for a block that meets the given number of placements.
func (r rules) layoutFor(c *class, colour int, met float64) layout {
	queens := c.queens[colour][odd]
	pairs := layout{width: c.width(c.colours[colour].streamed.colParity), queens: queens}
	triples := layout{pairs.width, queens, 2 - queens%2}
	if 3*triples.triples > queens || triples.entries() > tableRoom || met < r.tripleFrom*float64(triples.entries()) {
		return pairs
	}
	return triples
}
