package lattice

import (
	"math"
	"slices"
)

// Until it is sliced into planes, a lane is a mask of its diagonals.
const (
	// deadLane pads a group or a block. It stands on every diagonal, so any queen drops it.
	deadLane = math.MaxUint64

	// emptyPlane has only the dead lanes: no diagonal through an even row has its number.
	emptyPlane = 63
)

var (
	deadLanes  = [blockLanes]uint64(slices.Repeat([]uint64{deadLane}, blockLanes))
	wholeBlock = groupCounts(slices.Repeat([]uint16{8 * mostBlocks}, prefixGroups))
)

// groups gives some groups their places along one side of a matrix.
type groups struct {
	ranks  []int    // by place
	places []uint32 // by rank; a group that does not occur has the spare place
}

// stripCount returns how many strips the groups fill.
func (g *groups) stripCount() int { return piecesOf(len(g.ranks), stripWidth) }

// spare returns the place after all strips. Counts for a streamed group that has
// no place go to that row of the matrix, which nothing reads.
func (g *groups) spare() int { return g.stripCount() * stripWidth }

// place gives a place to each group that has a size, the largest first.
func (g *groups) place(sizes []int32) {
	const rankBits = 16
	order := make([]int64, 0, 256) // which stays on the stack up to n = 20
	for rank, size := range sizes {
		if size > 0 {
			order = append(order, -int64(size)<<rankBits|int64(rank))
		}
	}
	slices.Sort(order)
	g.ranks = g.ranks[:0]
	for _, key := range order {
		g.ranks = append(g.ranks, int(uint16(key)))
	}
	g.findPlaces(len(sizes))
}

// findPlaces makes g.places agree with g.ranks. A rank that is there twice gets its first place.
func (g *groups) findPlaces(ranks int) {
	resize(&g.places, ranks)
	spare := uint32(g.spare())
	for rank := range g.places {
		g.places[rank] = spare
	}
	for place, rank := range slices.Backward(g.ranks) {
		g.places[rank] = uint32(place)
	}
}

// hasAny reports whether any of the wanted groups of s has a place.
func (g *groups) hasAny(s *stream, wanted span) bool {
	spare, chunks := uint32(g.spare()), s.chunks(wanted)
	hasPlace := func(rank uint16) bool { return g.places[rank] != spare }
	return slices.ContainsFunc(s.chunkRank[chunks.first:chunks.end], hasPlace)
}
