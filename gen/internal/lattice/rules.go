package lattice

import "math"

// rules choose how a colour is joined. They change the time, never a count.
type rules struct {
	hitsFrom  int    // book hits where the crowded colour has this many queens more
	diagonals uint32 // the busy diagonals that lanes may be split by
	section   int    // see sectionSize
	maxHeld   uint64 // the most hits in a matrix at which one more queue is safe
}

func tunedRules() rules {
	return rules{
		hitsFrom:  2,
		diagonals: math.MaxUint32,
		section:   sectionSize,
		maxHeld:   math.MaxUint32 - queueSize*blockLanes,
	}
}

// booksHits reports whether a colour is joined by booking hits, not by counting.
// The light colour has at most 16 queens, so it can always be counted.
func (r rules) booksHits(c *class, colour int) bool {
	return colour == crowded && (c.size(crowded)-c.size(light) >= r.hitsFrom || c.queens[crowded][even] > maxCounted)
}
