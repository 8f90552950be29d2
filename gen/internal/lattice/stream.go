package lattice

import (
	"context"
	"slices"
)

// maxChunk is the most placements in a chunk. Each adds at most 8 to a byte
// counter, so a chunk adds at most 248.
const maxChunk = 31

// A stream is the placements of a streamed lattice on one row set, in the order
// of their ranks, ready for the kernels.
type stream struct {
	layout
	rows    []int
	lookups int // of the layout

	// records has lookups+1 numbers for each placement. First come the offsets
	// of its table entries, in words. The last is its rank if the stream is for
	// booking hits, and else the offset of its chunk in the ring.
	records []uint16
	busy    []uint32 // each placement's busy diagonals, for booking hits

	// Each group is cut into chunks.
	chunkRank  []uint16
	chunkStart []int32 // the first placement of each, then the end of the last

	// The prefix join has these in place of the layout and the records.
	prefix  int // queens
	leaves  []leaf
	tails   []tailRecord
	recipes []recipe
}

// stride returns the length of a record.
func (s *stream) stride() int { return s.lookups + 1 }

func (s *stream) bytes() int64 {
	return int64(2*cap(s.records) + 4*cap(s.busy) + 2*cap(s.chunkRank) + 4*cap(s.chunkStart) +
		80*cap(s.leaves) + 8*cap(s.tails) + 4*cap(s.recipes))
}

// chunks returns the chunks whose ranks are wanted.
func (s *stream) chunks(wanted span) span {
	first, _ := slices.BinarySearch(s.chunkRank, uint16(wanted.first))
	end, _ := slices.BinarySearch(s.chunkRank, uint16(wanted.end))
	return span{first, end}
}

// fill makes s the stream of a colour whose odd rows have the rank ro.
// It is incomplete if ctx ends.
func (s *stream) fill(ctx context.Context, w *worker, c *class, colour, ro int) {
	on := c.colours[colour].streamed
	s.rows = on.rows(c.sets[odd][ro])
	s.layout = w.rules.layout(c, colour)
	s.lookups = s.layout.lookups()
	ranks := len(c.sets[on.colParity])
	list := w.lister.list(ctx, c, on, s.rows, span{0, ranks})
	if len(list) == 0 { // as on most rows of a board with few open squares
		s.cutChunks(nil)
		return
	}
	w.sizes = groupSizes(w.sizes, list, ranks)
	next := s.cutChunks(w.sizes)
	how := w.rules.join(c, colour)
	if how == byPrefix {
		s.leaves, s.recipes = s.leaves[:0], s.recipes[:0]
		s.fillLeaves(ctx, w, on, list, next)
		return
	}

	forHits := how == byHits
	stride := s.stride()
	resize(&s.records, len(list)*stride)
	resize(&s.busy, len(list)*oneIf(forHits))
	for _, piece := range pieces(ctx, list) {
		for _, p := range piece {
			at := int(next[p.rank])
			next[p.rank]++
			record := s.records[at*stride:][:stride]
			s.encode(record[:stride-1], p.columns)
			record[stride-1] = p.rank
			if forHits {
				s.busy[at] = p.busy
			}
		}
	}
	if !forHits {
		s.pointAtRing(ctx)
	}
}

// cutChunks lays out groups of the given sizes, and replaces each size with
// the start of its group.
func (s *stream) cutChunks(sizes []int32) []int32 {
	s.chunkRank, s.chunkStart = s.chunkRank[:0], s.chunkStart[:0]
	var start int32
	for rank, size := range sizes {
		for at := int32(0); at < size; at += maxChunk {
			s.chunkRank = append(s.chunkRank, uint16(rank))
			s.chunkStart = append(s.chunkStart, start+at)
		}
		sizes[rank] = start
		start += size
	}
	s.chunkStart = append(s.chunkStart, start)
	return sizes
}

func (s *stream) pointAtRing(ctx context.Context) {
	stride := s.stride()
	for chunk := 0; chunk < len(s.chunkRank) && ctx.Err() == nil; chunk++ {
		for at := int(s.chunkStart[chunk]); at < int(s.chunkStart[chunk+1]); at++ {
			s.records[at*stride+stride-1] = uint16(chunk % ringSize * blockWords)
		}
	}
}
