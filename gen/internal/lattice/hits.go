package lattice

import (
	"context"
	"slices"
)

// Booking hits joins a colour in which few pairs agree. It finds each such
// pair, a hit, and adds 1 to its cell. Lanes then need no padding and may come
// in any order, which lets them be split by diagonals.

// layOutSplit slices a list for booking hits. pointAtMatrix must follow.
func (l *lanes) layOutSplit(ctx context.Context, c colour, rows []int, list []placement, r rules) {
	l.steps = split(ctx, l.steps, list, c.streamed, len(rows), r.diagonals, r.covers(c.sliced.n, len(list)))
	blocks := (len(list) + blockLanes - 1) / blockLanes
	resize(&l.cells, blocks)
	s := l.newSlicer(ctx, c.sliced, rows, blocks)
	for offset, piece := range pieces(ctx, list) {
		for i, p := range piece {
			// Neighbours in the list are alike, and so tend to hit together. They
			// are dealt out to different words, so that a queue needs few passes.
			b, lane := (offset+i)/blockLanes, uint8(i%8*32+i%blockLanes/8)
			s.put(b, lane, p.columns)
			l.cells[b][lane] = l.places[p.rank]
		}
	}
	s.finish(ctx)
}

// pointAtMatrix turns each lane's place into its cell, once the other colour
// has settled how many rows the matrix has.
func (l *lanes) pointAtMatrix(rows int) {
	for b := range l.cells {
		for lane, place := range &l.cells[b] {
			l.cells[b][lane] = place/stripWidth*stripWidth*uint32(rows) + place%stripWidth
		}
	}
}

// A level is the placements of a section that have passed some filters.
type level struct{ busy, picks []uint32 }

// sectionSize is how many placements go down the tree together. More would
// share each block's tables better, but would fall out of the cache.
const sectionSize = 1 << 17

// bookHits adds the agreeing pairs of a colour to its matrix. No cell can
// overflow: it calls settle, which must empty the matrix, before the hits in all
// cells together could. settle may be nil if the groups are too small for that.
func (w *worker) bookHits(ctx context.Context, j join, settle func()) {
	s := j.stream
	var held uint64
	start, end := int(s.chunkStart[j.chunks.first]), int(s.chunkStart[j.chunks.end])
	for first := start; first < end; first += w.rules.section {
		records := s.records[first*s.stride():]
		w.startSection(s.busy[first:min(first+w.rules.section, end)], s.stride())
		b := -1
		for _, step := range j.lanes.steps {
			from := &w.levels[step.depth]
			if step.diagonals != 0 {
				w.filter(&w.levels[step.depth+1], from, step.diagonals)
				continue
			}
			if b++; len(from.picks) == 0 {
				continue
			}
			if ctx.Err() != nil {
				return
			}
			w.fillTables(j.lanes.block(b), j.streamed, s)
			// A probe is a cheap way to drop picks with no hit, while most have none.
			dense := false
			for picks := range slices.Chunk(from.picks, queueSize) {
				probed := len(picks)
				if !dense {
					picks = w.probed[:w.kernels.probe[s.lookups](w.probed[:], w.tables, records, picks)]
				}
				words := w.kernels.gather[s.lookups](w.queue, w.tables, records, picks, j.rows)
				dense = words > probed
				held += uint64(w.kernels.book(w.queue, words, &j.lanes.cells[b], j.matrix.cells))
				if held > w.rules.maxHeld && settle != nil {
					settle()
					held = 0
				}
			}
		}
		w.advance(min(first+w.rules.section, end)-start, end-start)
	}
}

// startSection makes level 0 all the placements of a section.
func (w *worker) startSection(busy []uint32, stride int) {
	if len(w.everyPick) < max(len(busy), 2) || int(w.everyPick[1]) != stride {
		resize(&w.everyPick, max(len(busy), 2))
		for i := range w.everyPick {
			w.everyPick[i] = uint32(i * stride)
		}
	}
	w.levels[0] = level{busy, w.everyPick[:len(busy)]}
}

func (w *worker) filter(to, from *level, diagonals uint32) {
	resize(&to.busy, len(from.busy))
	resize(&to.picks, len(from.busy))
	kept := w.kernels.filter(to.busy, to.picks, from.busy, from.picks, diagonals)
	to.busy, to.picks = to.busy[:kept], to.picks[:kept]
}
