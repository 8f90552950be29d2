package lattice

import "math"

// rules choose how a colour is joined. They change the time, never a count.
type rules struct {
	hitsFrom  int    // book hits for a colour of this many queens
	diagonals uint32 // the busy diagonals that lanes may be split by
	section   int    // see sectionSize
	maxHeld   uint64 // the most hits in a matrix at which one more queue is safe
}

func tunedRules(k *kernels) rules {
	return rules{
		hitsFrom:  11 - oneIf(k == &portableKernels), // Go is slow at counting bits by bytes
		diagonals: math.MaxUint32,
		section:   sectionSize,
		maxHeld:   math.MaxUint32 - queueSize*blockLanes,
	}
}

// booksHits reports whether a colour is joined by booking hits, not by counting.
// Fewer pairs agree the more queens it has, and the more of the board's those are.
func (r rules) booksHits(c *class, colour int) bool {
	queens := c.size(colour) + oneIf(c.size(colour) > c.size(light)+2)
	return queens >= r.hitsFrom || c.queens[colour][even] > maxCounted
}
