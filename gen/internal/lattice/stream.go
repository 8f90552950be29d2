package lattice

import (
	"context"
	"slices"
)

// maxChunk is the most placements in a chunk. Each adds at most 8 to a byte
// counter, so a chunk adds at most 248.
const maxChunk = 31

// A stream is the placements of a streamed lattice on one row set, in the order
// of their ranks, ready for the kernels of one join.
type stream struct {
	shape
	recipes []recipe // of its tables

	// Each group is cut into chunks.
	chunkRank  []uint16
	chunkStart []int32 // the first placement of each, then the end of the last
	firstChunk []int32 // by rank, and then the end of the last; empty if few ranks occur

	// For counting and for finding hits, records has lookups+1 numbers for each
	// placement. First come the offsets of its table entries, in words. The last is
	// its rank if the stream is for finding hits, and else the offset of its chunk in the ring.
	records []uint16
	lookups int // of the layout
	squares int // how many of the recipes are for squares

	// For counting, the placements off each of a few diagonals: see layers.go.
	parts []stream

	// For finding hits, each placement's busy diagonals.
	busy []uint32

	// A stream for finding hits may be too long to have records beside its list. It
	// then lasts only as long as that, and each section is encoded in its turn.
	unencoded []placement

	// For the prefix join: see leaves.go.
	prefix int // queens
	leaves []leaf
	tails  []tailRecord
}

// A shape is what a stream has in common with its parts and its sections.
type shape struct {
	layout
	on     *lattice
	rows   []int
	ranks  int
	blocks int // in an entry of its tables
}

// stride returns the length of a record.
func (s *stream) stride() int { return s.lookups + 1 }

func (s *stream) bytes() (sum int64) {
	for i := range s.parts {
		sum += s.parts[i].bytes()
	}
	chunks := 2*cap(s.chunkRank) + 4*cap(s.chunkStart) + 4*cap(s.firstChunk)
	records := 2*cap(s.records) + 4*cap(s.busy)
	leaves := 80*cap(s.leaves) + 8*cap(s.tails)
	return sum + int64(4*cap(s.recipes)+chunks+records+leaves)
}

// chunks returns the chunks whose ranks are wanted.
func (s *stream) chunks(wanted span) span {
	if len(s.firstChunk) > 0 {
		return span{int(s.firstChunk[wanted.first]), int(s.firstChunk[wanted.end])}
	}
	first, _ := slices.BinarySearch(s.chunkRank, uint16(wanted.first))
	end, _ := slices.BinarySearch(s.chunkRank, uint16(wanted.end))
	return span{first, end}
}

// list gives s the shape of a source, and returns the placements with their codes for tables.
func (s *stream) list(ctx context.Context, w *workspace, from source, l layout) []placement {
	s.shape = shape{l, from.on, from.on.rows(from.rows), from.ranks, w.kernels.blocks}
	s.unencoded = nil
	s.setCodes(&w.lister.codes)
	return w.lister.list(ctx, from, s.rows)
}

// An encoding says what a record has besides its table entries.
type encoding int

const (
	forCounting encoding = iota
	forHits
)

// encode writes the recipes and the records of a list, whose placements are all off
// the given busy diagonals. They are incomplete if ctx ends.
func (s *stream) encode(ctx context.Context, w *workspace, list []placement, off uint32, e encoding) {
	s.lookups = s.layout.lookups()
	list, sizes := w.lister.sizeGroups(ctx, list, s.ranks)
	if len(list) == 0 {
		s.cutChunks(nil)
		return
	}
	s.writeRecipes(off, w.offsets)
	resize(&s.records, len(list)*s.stride())
	resize(&s.busy, len(list)*oneIf(e == forHits))
	chunks := min(len(list), s.ranks+len(list)/maxChunk)
	s.chunkRank, s.chunkStart = slices.Grow(s.chunkRank[:0], chunks), slices.Grow(s.chunkStart[:0], chunks+1)
	next := s.cutChunks(sizes)
	for _, piece := range pieces(ctx, list) {
		s.writeRecords(piece, next, w.offsets)
	}
	if e == forCounting {
		s.pointAtRing(ctx)
	}
}

// writeRecords puts each placement at the next free place of its group.
func (s *stream) writeRecords(list []placement, next []int32, offsets *entryOffsets) {
	records, busy, tables, stride := s.records, s.busy, offsets[:s.lookups], s.stride()
	fieldBits := uint(s.fieldBits()) % 64
	field := (uint64(1)<<fieldBits - 1) % (1 << maxFieldBits)
	for i := range list {
		p := &list[i]
		at := int(next[p.group])
		next[p.group]++
		if uint(at) < uint(len(busy)) {
			busy[at] = p.busy
		}
		at *= stride
		records[at+len(tables)] = p.group
		code := p.code
		for table := range tables {
			records[at+table] = tables[table][code&field%(1<<maxFieldBits)]
			code >>= fieldBits
		}
	}
}

// cutChunks lays out groups of the given sizes, and replaces each size with
// the start of its group.
func (s *stream) cutChunks(sizes []int32) []int32 {
	s.chunkRank, s.chunkStart, s.firstChunk = s.chunkRank[:0], s.chunkStart[:0], s.firstChunk[:0]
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
	if 2*len(s.chunkRank) > len(sizes) {
		resize(&s.firstChunk, len(sizes)+1)
		chunk := 0
		for rank := range s.firstChunk {
			for chunk < len(s.chunkRank) && int(s.chunkRank[chunk]) < rank {
				chunk++
			}
			s.firstChunk[rank] = int32(chunk)
		}
	}
	return sizes
}

func (s *stream) pointAtRing(ctx context.Context) {
	records, stride, inRing := s.records, s.stride(), ringSize/s.blocks
	at, place := stride-1, 0
	for _, end := range s.chunkStart[1:] {
		if place == 0 && ctx.Err() != nil {
			return
		}
		for offset := uint16(place * s.blocks * blockWords); at < int(end)*stride; at += stride {
			records[at] = offset
		}
		place = (place + 1) & (inRing - 1)
	}
}
