package lattice

import (
	"context"
	"slices"
)

// A hitJoin is for a crowded colour, in which few pairs agree. It finds each such
// pair, a hit, and adds 1 to its counter. Lanes then need no padding and may come
// in any order, which lets them be split by diagonals: see split.go.
//
// Whether two placements agree depends on their diagonals alone. So the lanes of
// all its sets go into one tree, and one pass of a stream serves every request.
// The more lanes a tree has, the less of a stream meets each block.
//
// A stream goes down the tree a section at a time. A pick is a placement of it that
// has passed the filters so far. To settle is to hand the counters over as matrices.
type hitJoin struct {
	*workspace
	method
	sets  []laneSet
	lanes []treeLanes // of each set
	tree  tree
}

// A hitRoom is the memory that a hitJoin needs only during a call.
type hitRoom struct {
	merged   []placement
	splitter splitter

	section   stream // of one that is unencoded
	everyPick []uint32
	levels    [33]level // each filter uses up at least one of 32 diagonals
	probed    [queueSize + slack]uint32
	manyHits  bool // in the last picks that met a block
	queue     *queue

	// A counter is a byte, so that those of many lane sets stay in the cache. Each
	// time that it wraps, its number is added to carries.
	counters            []counterRow
	carries, newCarries []uint32
	placeOfRow          []uint32
}

// A level is the placements of a section that have passed some filters.
type level struct {
	busy, picks []uint32
	records     []uint16 // that the picks are in
	copies      []uint16 // room for records of its own
}

func (j *hitJoin) fill(ctx context.Context, s *stream, from source) {
	list := s.list(ctx, j.workspace, from, j.layout)
	if len(list) <= j.rules.maxSection {
		s.encode(ctx, j.workspace, list, 0, forHits)
		return
	}
	list, sizes := j.lister.sizeGroups(ctx, list, s.ranks)
	s.cutChunks(sizes)
	s.unencoded = list
}

// meet settles early, and starts afresh, before the carries could add up to 2^32.
// So no cell of a matrix can overflow.
func (j *hitJoin) meet(ctx context.Context, s *stream, requests []request, m *matrix, take func(int)) {
	settle := func() {
		for i := 0; i < len(requests) && ctx.Err() == nil; i++ {
			j.takeHits(ctx, requests[i].set, m)
			take(i)
		}
	}
	var ranks span
	for _, r := range requests {
		ranks = ranks.with(r.ranks)
	}
	j.clearCounters(ctx)
	if len(j.tree.steps) > 0 {
		j.findHits(ctx, s, ranks, settle)
	}
	settle()
}

// findHits counts the hits between the tree and some groups of a stream.
func (j *hitJoin) findHits(ctx context.Context, s *stream, ranks span, settle func()) {
	chunks := s.chunks(ranks)
	wanted := span{int(s.chunkStart[chunks.first]), int(s.chunkStart[chunks.end])}
	if s.unencoded != nil {
		wanted = span{0, wanted.len()}
		if wanted.len() < len(s.unencoded) {
			bringRanksForward(ctx, s.unencoded, ranks)
		}
	}
	sections := piecesOf(wanted.len(), j.tree.section)
	for i := range j.meter.each(sections) {
		from, section := s, wanted.piece(i, sections)
		if s.unencoded != nil {
			from = &j.hits.section
			from.shape = s.shape
			from.encode(ctx, j.workspace, s.unencoded[section.first:section.end], 0, forHits)
			section = span{0, section.len()}
		}
		if ctx.Err() != nil {
			return
		}
		j.descend(ctx, from, section, settle)
	}
}

// bringRanksForward moves the placements of some groups to the front, in their order.
func bringRanksForward(ctx context.Context, list []placement, ranks span) {
	front := 0
	for _, piece := range pieces(ctx, list) {
		for i, p := range piece {
			piece[i], list[front] = list[front], p
			front += oneIf(uint(int(p.group)-ranks.first) < uint(ranks.len()))
		}
	}
}

// descend takes one section of a stream down the tree.
func (j *hitJoin) descend(ctx context.Context, s *stream, section span, settle func()) {
	t, room, b := &j.tree, &j.hits, -1
	room.startSection(s.busy[section.first:section.end], s.stride())
	room.levels[0].records = s.records[section.first*s.stride() : section.end*s.stride()]
	for _, step := range t.steps {
		from := &room.levels[step.depth]
		if step.diagonals != 0 {
			to := &room.levels[step.depth+1]
			j.filter(to, from, step.diagonals)
			if step.reused && len(to.records) > max(j.rules.cachedRecords, 8*len(to.picks)*s.stride()) {
				to.copyRecords(s.stride())
			}
			continue
		}
		b++
		if len(from.picks) == 0 {
			continue
		}
		if ctx.Err() != nil {
			return
		}
		planes, cells := t.planes[b*j.kernels.blocks*planeCount:], t.cells[b*j.kernels.lanes():]
		j.fillTables(planes, s)
		for picks := range slices.Chunk(from.picks, queueSize/j.kernels.blocks) {
			j.meetBlock(s, from.records, picks, cells)
			if len(room.carries) > j.rules.maxCarries {
				settle()
				j.clearCounters(ctx)
				j.fillTables(planes, s) // settling may have used the tables
			}
		}
		if b%64 == 0 {
			j.meter.advance(b, len(t.cells)/j.kernels.lanes())
		}
	}
}

// meetBlock counts the hits of some picks in the block that the tables are for.
func (j *hitJoin) meetBlock(s *stream, records []uint16, picks []uint32, cells []uint32) {
	room, all := &j.hits, len(picks)
	if !room.manyHits { // a probe is a cheap way to drop picks with no hit, while most have none
		picks = room.probed[:j.kernels.probe[s.lookups](room.probed[:], j.tables, records, picks)]
	}
	words := j.kernels.gather[s.lookups](room.queue, j.tables, records, picks, j.tree.rowOf)
	room.manyHits = words > all
	resize(&room.newCarries, min(64*words, len(picks)*j.kernels.lanes())) // room for every hit
	carried := j.kernels.scatter(room.queue, words, cells, room.counters, room.newCarries)
	room.carries = append(room.carries, room.newCarries[:carried]...)
}

func (j *hitJoin) clearCounters(ctx context.Context) {
	room := &j.hits
	if room.queue == nil {
		room.queue = new(queue)
	}
	resize(&room.counters, j.tree.strips*j.tree.rows)
	clearInPieces(ctx, room.counters)
	room.carries = room.carries[:0]
}

// takeHits makes the matrix of one lane set from its counters. It leaves the rows
// that only pad a strip as they were.
func (j *hitJoin) takeHits(ctx context.Context, number int, m *matrix) {
	set, l, room := &j.sets[number], &j.lanes[number], &j.hits
	m.reshape(set, 1)
	strips := set.stripCount()
	for strip := 0; strip < strips && ctx.Err() == nil; strip++ {
		j.kernels.widen(m.cells[strip*m.rows:], room.counters[(l.firstStrip+strip)*j.tree.rows:], l.counterRows)
	}
	if len(room.carries) == 0 {
		return
	}
	resize(&room.placeOfRow, j.tree.rows)
	for row := range room.placeOfRow {
		room.placeOfRow[row] = uint32(set.streamed.spare())
	}
	for place, row := range slices.Backward(l.counterRows) {
		room.placeOfRow[row] = uint32(place)
	}
	rows := uint32(j.tree.rows)
	for _, counter := range room.carries {
		if at := counter/stripWidth - uint32(l.firstStrip)*rows; at < uint32(strips)*rows {
			m.cells[at/rows*uint32(m.rows)+room.placeOfRow[at%rows]][counter%stripWidth] += 1 << 8
		}
	}
}

// startSection makes level 0 all the placements of a section.
func (r *hitRoom) startSection(busy []uint32, stride int) {
	if len(r.everyPick) < max(len(busy), 2) || int(r.everyPick[1]) != stride {
		resize(&r.everyPick, max(len(busy)+len(busy)/8, 2))
		for i := range r.everyPick {
			r.everyPick[i] = uint32(i * stride)
		}
	}
	r.levels[0] = level{busy: busy, picks: r.everyPick[:len(busy)]}
}

func (j *hitJoin) filter(to, from *level, diagonals uint32) {
	resize(&to.busy, len(from.busy))
	resize(&to.picks, len(from.busy))
	kept := j.kernels.filter(to.busy, to.picks, from.busy, from.picks, diagonals)
	to.busy, to.picks, to.records = to.busy[:kept], to.picks[:kept], from.records
}

// copyRecords brings a level's records together. Where they lie far apart in a long
// stream, each that meets a block would miss the cache and the table of pages.
func (l *level) copyRecords(stride int) {
	resize(&l.copies, len(l.picks)*stride)
	type piece = [8]uint16 // which one instruction copies
	from, to := l.records[:len(l.records)+slack], l.copies[:len(l.copies)+slack]
	for i, pick := range l.picks {
		for at := 0; at < stride; at += len(piece{}) {
			*(*piece)(to[i*stride+at:]) = piece(from[int(pick)+at:])
		}
		l.picks[i] = uint32(i * stride)
	}
	l.records = l.copies
}
