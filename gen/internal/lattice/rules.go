package lattice

import "math"

// rules choose how a colour is joined. They change the time, never a count.
type rules struct {
	hitsFrom   int     // book hits for a colour of this sparseness
	tripleFrom float64 // placements that a block must meet for each table entry, with tables of three rows
	diagonals  uint32  // the busy diagonals that lanes may be split by
	section    int     // see sectionSize
	maxHeld    uint64  // the most hits in a matrix at which one more queue is safe
}

func tunedRules(k *kernels) rules {
	r := rules{
		hitsFrom:   14,
		tripleFrom: 2,
		diagonals:  math.MaxUint32,
		section:    sectionSize,
		maxHeld:    math.MaxUint32 - queueSize*blockLanes,
	}
	if k == &portableKernels {
		r.hitsFrom = 12 // plain Go is slow at counting bits byte by byte
	}
	return r
}

// booksHits reports whether a colour is joined by booking hits, not by counting.
// Fewer of its pairs agree the more queens it has, and the more of the board's those are.
func (r rules) booksHits(c *class, colour int) bool {
	sparseness := 2*c.size(colour) - c.size(light)
	return sparseness >= r.hitsFrom || c.queens[colour][even] > maxCounted
}

// layout returns the tables for a colour's streams. One table of three rows saves
// a lookup if the queens are odd in number, and two save one otherwise. That pays
// where a block meets many more placements than those tables have entries.
func (r rules) layout(c *class, colour int) layout {
	on, queens := c.colours[colour].streamed, c.queens[colour][odd]
	pairs := layout{width: c.width(on.colParity), queens: queens}
	triples := layout{pairs.width, queens, 2 - queens%2}
	met := c.listSize(on, queens)
	if r.booksHits(c, colour) {
		met *= c.passing(colour)
	}
	if 3*triples.triples > queens || triples.entries() > tableRoom || met < r.tripleFrom*float64(triples.entries()) {
		return pairs
	}
	return triples
}
