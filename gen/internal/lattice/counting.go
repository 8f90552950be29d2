package lattice

import "context"

// maxCounted is the most queens on a lattice that is counted. A group then has at
// most 8! placements, and a cell at most 8!^2 < 2^31, so it cannot overflow.
const maxCounted = 8

// A countingJoin is for a colour in which many pairs agree, and works by population
// counts. Each byte of a block has lanes of one group (see layers.go), so a layer's
// eight byte counters add straight into eight cells, with no sums across a vector.
type countingJoin struct {
	*workspace
	method
	sets  []laneSet
	lanes []layeredLanes // of each set
}

// A countingRoom is the memory that a countingJoin needs only during a call.
type countingRoom struct {
	layerRoom
	ring      *ring
	strips    [mostBlocks]blockStrips
	chunkRows []uint32
}

// partDiagonals returns a diagonal for each part of a stream.
func (j *countingJoin) partDiagonals() []uint32 { return j.colour.busiest[:j.parts] }

func (j *countingJoin) layOut(ctx context.Context, sets []laneSet) {
	j.sets = sets
	setLength(&j.lanes, len(sets))
	for i := range sets {
		list, sizes := j.listLanes(ctx, &sets[i])
		j.layOutLayers(ctx, &j.lanes[i], &sets[i].groups, list, sizes)
	}
}

func (j *countingJoin) fill(ctx context.Context, s *stream, from source) {
	list := s.list(ctx, j.workspace, from, j.layout)
	s.encode(ctx, j.workspace, list, 0, forCounting)
	setLength(&s.parts, j.parts*oneIf(len(list) > 0))
	for i, diagonal := range j.partDiagonals()[:len(s.parts)] {
		offDiagonal := list[bringForward(list, diagonal):]
		s.parts[i].shape = s.shape
		s.parts[i].encode(ctx, j.workspace, offDiagonal, diagonal, forCounting)
	}
}

func (j *countingJoin) meet(ctx context.Context, s *stream, requests []request, m *matrix, take func(int)) {
	for i := range j.meter.each(len(requests)) {
		set := &j.sets[requests[i].set]
		m.reshape(set, 1)
		clearInPieces(ctx, m.cells)
		j.count(ctx, &j.lanes[requests[i].set], s, requests[i].ranks, set.streamed, m)
		if ctx.Err() != nil {
			return
		}
		take(i)
	}
}

// count adds the agreeing pairs of some lanes and some groups of a stream to a matrix.
func (j *countingJoin) count(ctx context.Context, l *layeredLanes, s *stream, ranks span, rows *groups, m *matrix) {
	first := 0
	for part, end := range l.partEnds {
		from := s
		if part < len(s.parts) {
			from = &s.parts[part]
		}
		if chunks := from.chunks(ranks); first < end && chunks.len() > 0 {
			j.counting.findRows(from, chunks, rows)
			for b := first; b < end && ctx.Err() == nil; b += s.blocks {
				j.fillTables(l.planes[b*planeCount:], from)
				j.countBlocks(l.strips[b:][:s.blocks], from, chunks, m)
			}
		}
		first = end
	}
}

// findRows looks up the row of the matrix for each of some chunks.
func (r *countingRoom) findRows(s *stream, chunks span, rows *groups) {
	if r.ring == nil {
		r.ring = new(ring)
	}
	resize(&r.chunkRows, len(s.chunkRank))
	chunkRows, places := r.chunkRows[chunks.first:chunks.end], rows.places
	for i, rank := range s.chunkRank[chunks.first:][:len(chunkRows)] {
		chunkRows[i] = places[rank]
	}
}

// countBlocks meets the blocks that the tables are for with some chunks of a stream.
//
// The kernel never stops at the end of a group, where a mispredicted branch
// would cost as much as eight placements. It runs on, storing its sums after
// every placement, and the last store of each chunk is the one that stays.
func (j *countingJoin) countBlocks(strips []blockStrips, s *stream, chunks span, m *matrix) {
	room, count, stride := &j.counting, j.kernels.count[s.lookups], s.stride()
	if strips[len(strips)-1] == noStrips {
		strips = strips[:len(strips)-1]
	}
	for b := range strips {
		for i, strip := range &strips[b] {
			room.strips[b][i] = strip * uint32(m.rows)
		}
	}
	inRing := ringSize / s.blocks
	for first := chunks.first; first < chunks.end; {
		place := first & (inRing - 1)
		end := min(first-place+inRing, chunks.end)
		count(room.ring, j.tables, s.records[int(s.chunkStart[first])*stride:int(s.chunkStart[end])*stride])
		for b := range strips {
			j.kernels.tally(m.cells, &room.strips[b], room.ring[place*s.blocks+b:], s.blocks, room.chunkRows[first:end])
		}
		first = end
	}
}
