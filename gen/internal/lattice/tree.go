package lattice

import (
	"context"
	"math/bits"
)

// A tree is the lanes of several sets of even rows, split by diagonals: see split.go.
type tree struct {
	steps   []step
	planes  []block
	cells   []uint32 // the counter of each lane in row 0
	section int      // how many placements of a stream go down it together

	// The counters are laid out like a matrix, with the strips of each lane set in turn.
	strips, rows int
	rowOf        []uint32 // by streamed rank; the last row is for groups that no set wants
}

// treeLanes says where the counters of one lane set are.
type treeLanes struct {
	firstStrip  int
	counterRows []uint32 // for each row of its matrix
}

func (j *hitJoin) layOut(ctx context.Context, sets []laneSet) {
	j.sets, j.tree.strips, j.tree.steps = sets, 0, j.tree.steps[:0]
	setLength(&j.lanes, len(sets))
	var merged []placement
	for i := range sets {
		list, _ := j.listLanes(ctx, &sets[i])
		j.giveCounters(ctx, i, list)
		merged = j.hits.merge(ctx, merged, list, len(sets)-1-i)
	}
	if len(merged) > 0 && ctx.Err() == nil {
		j.grow(ctx, merged)
	}
}

// giveCounters gives a lane set the next strips of counters. From then on, the group
// of each placement in its list is the placement's column among the counters.
func (j *hitJoin) giveCounters(ctx context.Context, set int, list []placement) {
	first, places := uint32(j.tree.strips*stripWidth), j.sets[set].places
	j.lanes[set].firstStrip = j.tree.strips
	j.tree.strips += j.sets[set].stripCount()
	for _, piece := range pieces(ctx, list) {
		for i := range piece {
			piece[i].group = uint16(first + places[piece[i].group])
		}
	}
}

// merge appends a list to the merged ones. The given number of lists is still to come.
func (r *hitRoom) merge(ctx context.Context, merged, list []placement, toCome int) []placement {
	if len(merged) == 0 && toCome == 0 { // a list alone needs no copy, and may be too long for one
		return list
	}
	if length := len(merged) + len(list); length > cap(r.merged) {
		r.merged = make([]placement, 0, length+toCome*len(list)*9/8) // later row sets may have longer lists
		merged = appendInPieces(ctx, r.merged, merged)
	}
	return appendInPieces(ctx, r.merged[:len(merged)], list)
}

func appendInPieces(ctx context.Context, to, list []placement) []placement {
	for _, piece := range pieces(ctx, list) {
		to = append(to, piece...)
	}
	return to
}

// grow splits and slices the merged lanes.
func (j *hitJoin) grow(ctx context.Context, list []placement) {
	t, splitter := &j.tree, &j.hits.splitter
	j.numberRows()
	t.section = j.rules.section(splitter.split(ctx, list, j.kernels.lanes(), j.method, j.rules))
	t.steps = append(t.steps, splitter.steps...)

	lanes, planes := j.kernels.lanes(), j.kernels.blocks*planeCount
	resize(&t.planes, len(splitter.blocks)*planes)
	resize(&t.cells, len(splitter.blocks)*lanes)
	for b := 0; b < len(splitter.blocks) && ctx.Err() == nil; b++ {
		first := splitter.blocks[b].first
		j.deal(list[first:min(first+lanes, len(list))], t.cells[b*lanes:][:lanes])
		j.slice(t.planes[b*planes:])
	}
}

// deal gives each of some placements a lane in j.masks, and a counter in cells.
//
// Neighbours in the list are alike, and so tend to hit together. They are dealt
// out to different words of 32 lanes, so that a queue needs few passes.
func (j *hitJoin) deal(some []placement, cells []uint32) {
	masks, stripCells := j.masks[:len(cells)], uint32(j.tree.rows*stripWidth)
	for first := 0; first < len(masks) && len(some) < len(masks); first += blockLanes {
		copy(masks[first:], deadLanes[:])
	}
	wordBits := uint(bits.TrailingZeros(uint(len(cells)/32))) % 8
	for i := range some {
		lane, column := (i<<5|i>>wordBits)&(len(cells)-1), uint32(some[i].group)
		masks[lane], cells[lane] = some[i].code, column/stripWidth*stripCells+column%stripWidth
	}
}

// numberRows gives a row of counters to each streamed group that some lane set wants.
func (j *hitJoin) numberRows() {
	const wanted = 1
	t, ranks := &j.tree, 0
	for i := range j.sets {
		ranks = max(ranks, len(j.sets[i].streamed.places))
	}
	resize(&t.rowOf, ranks)
	clear(t.rowOf)
	for i := range j.sets {
		for _, rank := range j.sets[i].streamed.ranks {
			t.rowOf[rank] = wanted
		}
	}
	var next, last uint32
	for _, mark := range t.rowOf {
		last += mark
	}
	for rank, mark := range t.rowOf {
		t.rowOf[rank] = last
		if mark == wanted {
			t.rowOf[rank] = next
			next++
		}
	}
	t.rows = int(last) + 1
	for i := range j.lanes {
		l := &j.lanes[i]
		l.counterRows = l.counterRows[:0]
		for _, rank := range j.sets[i].streamed.ranks {
			l.counterRows = append(l.counterRows, t.rowOf[rank])
		}
	}
}
