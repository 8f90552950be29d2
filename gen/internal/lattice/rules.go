package lattice

import "math"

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
	prefer     joinKind // the join to use wherever it can be
	hitsFrom   int      // book hits for a colour of this sparseness
	prefixFrom float64  // but join by prefix if a group times a leaf is this many pairs
	tripleFrom float64  // placements that a block must meet for each table entry, with tables of three rows
	diagonals  uint32   // the busy diagonals that lanes may be split by
	section    int      // see sectionSize
	maxHeld    uint64   // the most hits in a matrix at which one more queue is safe
	maxSum     int      // the most that a sum of the prefix join can hold
}

func tunedRules(k *kernels) rules {
	r := rules{
		hitsFrom:   14,
		prefixFrom: 1e4,
		tripleFrom: 2,
		diagonals:  math.MaxUint32,
		section:    sectionSize,
		maxHeld:    math.MaxUint32 - queueSize*blockLanes,
		maxSum:     math.MaxUint16,
	}
	if k == &portableKernels {
		r.hitsFrom = 12 // plain Go is slow at counting bits byte by byte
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

func (r rules) prefixPays(c *class, colour, sparseness int) bool {
	return r.prefixFrom < 1e9 && c.n >= 22 && sparseness < 20
}

// layout returns the tables for a colour's streams. One table of three rows saves
// a lookup if the queens are odd in number, and two save one otherwise. That pays
// where a block meets many more placements than those tables have entries.
func (r rules) layout(c *class, colour int) layout {
	on, queens := c.colours[colour].streamed, c.queens[colour][odd]
	pairs := layout{width: c.width(on.colParity), queens: queens}
	triples := layout{pairs.width, queens, 2 - queens%2}
	met := c.listSize(on, queens)
	if r.join(c, colour) == byHits {
		met *= c.passing(colour)
	}
	if 3*triples.triples > queens || triples.entries() > tableRoom || met < r.tripleFrom*float64(triples.entries()) {
		return pairs
	}
	return triples
}
