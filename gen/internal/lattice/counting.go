package lattice

import "context"

// Counting joins a colour in which many pairs agree, by population counts.
//
// The groups of a strip lie side by side, each in a byte of its own, in as many
// layers as the largest needs. A layer's eight byte counters then add straight
// into eight cells, with no sums across a vector. Groups are placed by size, so
// little of a layer is padding.
//
// A cell cannot overflow. A lattice that is counted has at most maxCounted
// queens, so a group has at most 8! placements and a cell at most 8!^2 < 2^31.
const maxCounted = 8

// layOutLayers slices a list for counting. It uses up sizes.
func (l *lanes) layOutLayers(ctx context.Context, on *lattice, rows []int, list []placement, sizes []int32) {
	l.strips = l.strips[:0]
	layer := 0
	for strip := range l.stripCount() {
		ranks := l.ranks[strip*stripWidth : min((strip+1)*stripWidth, len(l.ranks))]
		depth := (int(sizes[ranks[0]]) + 7) / 8
		for _, rank := range ranks {
			sizes[rank] = int32(8 * layer) // from here on, the group's next bit down its layers
		}
		for range depth {
			if layer%layers == 0 {
				l.strips = append(l.strips, [layers]uint32{})
			}
			l.strips[layer/layers][layer%layers] = uint32(strip)
			layer++
		}
	}
	s := l.newSlicer(ctx, on, rows, len(l.strips))
	for _, piece := range pieces(ctx, list) {
		for _, p := range piece {
			// Each 32 bits of a block hold one group's four layers.
			bit := uint32(sizes[p.rank])
			sizes[p.rank]++
			s.put(int(bit/32), uint8(l.places[p.rank]%stripWidth*32+bit%32), p.columns)
		}
	}
	s.finish(ctx)
}

// count adds the agreeing pairs of a colour to its matrix.
//
// The kernel never stops at the end of a group, where a mispredicted branch
// would cost as much as eight placements. It runs on, storing its sums after
// every placement, and the last store of each chunk is the one that stays.
func (w *worker) count(ctx context.Context, j join) {
	s, m := j.stream, j.matrix
	resize(&w.chunkRows, len(s.chunkRank))
	for chunk := j.chunks.first; chunk < j.chunks.end; chunk++ {
		w.chunkRows[chunk] = j.rows[s.chunkRank[chunk]]
	}
	stride := s.stride()
	for b, strips := range j.lanes.strips {
		if ctx.Err() != nil {
			return
		}
		for i := range strips {
			w.strips[i] = strips[i] * uint32(m.rows)
		}
		w.fillTables(j.lanes.block(b), j.streamed, s)
		for first := j.chunks.first; first < j.chunks.end; {
			end := min(first-first%ringSize+ringSize, j.chunks.end)
			w.kernels.count[s.lookups](w.ring, w.tables, s.records[int(s.chunkStart[first])*stride:int(s.chunkStart[end])*stride])
			w.kernels.tally(m.cells, &w.strips, w.ring[first%ringSize:], w.chunkRows[first:end])
			first = end
		}
	}
}
