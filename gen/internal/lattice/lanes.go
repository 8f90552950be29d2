package lattice

import (
	"cmp"
	"context"
	"slices"
)

// lanes is the placements of a sliced lattice on one row set, turned sideways.
type lanes struct {
	// planes has, for each block, the live lanes that are off each diagonal,
	// and then all the live lanes.
	planes   []block
	perBlock int

	// Only the groups that occur get a place in the matrices, the largest first.
	ranks   []int    // by place
	places  []uint32 // by rank; a group that does not occur has the spare place
	unusual []int    // the places of groups with a weight of their own

	strips [][layers]uint32 // for counting: where in the matrix each block's layers go
	steps  []step           // for booking hits: the splits and the blocks
	cells  []laneCells      // for booking hits: where in the matrix each block's lanes go
	wide   []wideStrip      // for the prefix join, which has no planes
	masks  []uint64         // for the prefix join: the lanes of those strips
}

func livePlane(n int) int { return 2 * n }

func (l *lanes) block(i int) []block { return l.planes[i*l.perBlock:][:l.perBlock] }

// stripCount returns how many strips the groups fill.
func (l *lanes) stripCount() int { return (len(l.ranks) + stripWidth - 1) / stripWidth }

// spare returns the place after all strips. Counts for streamed groups that
// these lanes lack go to that row of the other colour's matrix, which nothing reads.
func (l *lanes) spare() int { return l.stripCount() * stripWidth }

// placeGroups gives a place to each group that has a size.
func (l *lanes) placeGroups(c *class, re, parity int, sizes []int32) {
	l.ranks, l.unusual = l.ranks[:0], l.unusual[:0]
	for rank, size := range sizes {
		if size > 0 {
			l.ranks = append(l.ranks, rank)
		}
	}
	slices.SortFunc(l.ranks, func(a, b int) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b)) })
	resize(&l.places, len(sizes))
	spare := uint32(l.spare())
	for rank := range l.places {
		l.places[rank] = spare
	}
	for place, rank := range l.ranks {
		l.places[rank] = uint32(place)
		if c.unusual(re, parity, rank) {
			l.unusual = append(l.unusual, place)
		}
	}
}

// meets reports whether any of the wanted groups of s occurs among the lanes.
func (l *lanes) meets(s *stream, chunks span) bool {
	spare := uint32(l.spare())
	return slices.ContainsFunc(s.chunkRank[chunks.first:chunks.end], func(rank uint16) bool { return l.places[rank] != spare })
}

// A slicer writes placements into the planes of a lanes.
type slicer struct {
	*lanes
	live  int
	first [][2]int // each queen's diagonals, were she in her row's first column
}

func (l *lanes) newSlicer(ctx context.Context, on *lattice, rows []int, blocks int) slicer {
	s := slicer{lanes: l, live: livePlane(on.n), first: make([][2]int, len(rows))}
	for i, row := range rows {
		s.first[i][0], s.first[i][1] = on.firstDiagonals(row)
	}
	l.perBlock = s.live + 1
	resize(&l.planes, blocks*l.perBlock)
	for i := 0; i < blocks && ctx.Err() == nil; i++ {
		clear(l.block(i))
	}
	return s
}

// put marks the diagonals of a placement in a lane.
func (s *slicer) put(blockIndex int, lane uint8, columns uint64) {
	planes := s.block(blockIndex)
	word, bit := lane/64, uint64(1)<<(lane%64)
	planes[s.live][word] |= bit
	for _, first := range s.first {
		col := int(columns & 15)
		columns >>= 4
		planes[first[0]+col][word] |= bit
		planes[first[1]+col][word] |= bit
	}
}

// finish turns the lanes on each diagonal into the live lanes off it.
func (s *slicer) finish(ctx context.Context) {
	for i := 0; i < len(s.planes)/s.perBlock && ctx.Err() == nil; i++ {
		planes := s.block(i)
		live := planes[s.live]
		for d := range s.live {
			p := &planes[d]
			p[0], p[1], p[2], p[3] = p[0]^live[0], p[1]^live[1], p[2]^live[2], p[3]^live[3]
		}
	}
}
