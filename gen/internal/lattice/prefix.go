package lattice

import (
	"context"
	"slices"
)

// The prefix join is for large colours in which many pairs agree. The other joins
// meet a fixed share of all pairs. This one drops most lanes before they meet anything.
//
// A streamed placement's queens nearest the centre, all but tailQueens, are its
// prefix, and the placements that share one are a leaf. For a strip of 32 groups
// of lanes, the join goes through the leaves in order. Each queen of a prefix
// drops the lanes that she attacks, which leaves a few in a hundred. Those are
// sliced, a byte for each group in as many layers as the fullest needs. Each
// placement of the leaf then takes two lookups in each layer, and a count by bytes.
const (
	tailQueens = 4
	maxPrefix  = maxCounted - tailQueens

	// mostAlike is how many placements of a leaf can have the same columns: 4!.
	mostAlike = 24
)

// A prefixJoin is the prefix join of one colour.
type prefixJoin struct {
	*workspace
	method
	sets  []laneSet
	lanes []maskedLanes // of each set
}

// maskedLanes are the lanes of one set of even rows, each as a mask of its diagonals.
type maskedLanes struct {
	strips []prefixStrip
	masks  []uint64
}

// A prefixStrip is up to 32 groups of like size.
type prefixStrip struct {
	first, stride int // of its groups among the masks
	sizes         groupCounts
}

// A prefixRoom is the memory that a prefixJoin needs only during a call.
type prefixRoom struct {
	tables *[maxLayers]leafTable
	planes *[mostBlocks * planeCount]block

	// What the queens of the current prefix leave of a strip, one after another.
	queens [maxPrefix]uint64
	masks  [maxPrefix][]uint64
	sizes  [maxPrefix]groupCounts

	sums   []leafSums // by the rank of the streamed group
	wanted []span     // the records of each leaf

	// For sorting a stream into leaves.
	byRank     []tailRecord
	leafStarts []int32
}

func (j *prefixJoin) layOut(ctx context.Context, sets []laneSet) {
	j.sets = sets
	setLength(&j.lanes, len(sets))
	for i := range sets {
		list, sizes := j.listLanes(ctx, &sets[i])
		j.lanes[i].layOut(ctx, &sets[i].groups, list, sizes)
	}
}

// layOut takes a list whose groups have the given places and sizes. It uses up the sizes.
func (l *maskedLanes) layOut(ctx context.Context, g *groups, list []placement, sizes []int32) {
	l.strips = l.strips[:0]
	room := 0
	for ranks := range slices.Chunk(g.ranks, prefixGroups) {
		// An odd number of cache lines spreads the groups over the cache.
		cacheLines := (piecesOf(int(sizes[ranks[0]]), 8) + 1) | 1
		strip := prefixStrip{first: room, stride: 8 * cacheLines}
		for i, rank := range ranks {
			strip.sizes[i] = uint16(sizes[rank])
			sizes[rank] = int32(strip.first + i*strip.stride)
		}
		l.strips = append(l.strips, strip)
		room += prefixGroups * strip.stride
	}
	resize(&l.masks, room)
	masks, next := l.masks, sizes
	for _, piece := range pieces(ctx, list) {
		for i := range piece {
			p := &piece[i]
			masks[next[p.group]] = p.code
			next[p.group]++
		}
	}
	for _, strip := range l.strips {
		for i, size := range strip.sizes {
			copy(masks[strip.first+i*strip.stride+int(size):], deadLanes[:8])
		}
	}
}

func (j *prefixJoin) fill(ctx context.Context, s *stream, from source) {
	s.shape = shape{on: from.on, rows: centreFirst(from.on, from.on.rows(from.rows)), ranks: from.ranks}
	s.prefix = len(s.rows) - tailQueens
	s.leaves, s.recipes, s.unencoded = s.leaves[:0], s.recipes[:0], nil
	setLeafCodes(&j.lister.codes, len(s.rows))
	list, sizes := j.lister.sizeGroups(ctx, j.lister.list(ctx, from, s.rows), s.ranks)
	next := s.cutChunks(sizes)
	if len(list) > 0 {
		s.fillLeaves(ctx, &j.prefix, list, next)
	}
}

func (j *prefixJoin) meet(ctx context.Context, s *stream, requests []request, m *matrix, take func(int)) {
	const stripsAtOnce = prefixGroups / stripWidth
	room := &j.prefix
	if room.tables == nil {
		room.tables, room.planes = new([maxLayers]leafTable), new([mostBlocks * planeCount]block)
	}
	for i := range j.meter.each(len(requests)) {
		set, l, ranks := &j.sets[requests[i].set], &j.lanes[requests[i].set], requests[i].ranks
		m.reshape(set, stripsAtOnce)
		clearInPieces(ctx, m.cells)
		room.wanted = s.leafRecords(room.wanted[:0], ranks)
		resize(&room.sums, ranks.end)
		clear(room.sums[ranks.first:])
		for strip := range j.meter.each(len(l.strips)) {
			cells, rows := m.cells[strip*stripsAtOnce*m.rows:], set.streamed.places[ranks.first:ranks.end]
			spill := func() { j.kernels.spill(cells, m.rows, room.sums[ranks.first:], rows) }
			j.meetStrip(ctx, l.masks, &l.strips[strip], s, spill)
		}
		if ctx.Err() != nil {
			return
		}
		take(i)
	}
}

// meetStrip adds up the agreeing pairs of one strip, and calls spill to move them to the matrix.
//
// The sums have 16 bits, and none can overflow: a pass over a leaf adds at most 16 to
// each for every layer and every placement with the same columns, and they are
// spilled before such bounds add up to 2^16.
func (j *prefixJoin) meetStrip(ctx context.Context, masks []uint64, strip *prefixStrip, s *stream, spill func()) {
	room, layerLanes, bound := &j.prefix, j.kernels.groupLanes(), 0
	room.queens = [maxPrefix]uint64{}
	for depth := range s.prefix {
		resize(&room.masks[depth], prefixGroups*strip.stride)
	}
	for i := range s.leaves {
		leaf, records := &s.leaves[i], s.tails[room.wanted[i].first:room.wanted[i].end]
		if len(records) == 0 {
			continue
		}
		if ctx.Err() != nil {
			return
		}
		layers := piecesOf(j.sift(masks, strip, leaf.queens[:s.prefix]), layerLanes)
		for done := 0; done < layers; {
			now := (layers - done) / piecesOf(layers-done, maxLayers)
			added := layerLanes * now * mostAlike
			if bound+added > j.rules.maxSum {
				spill()
				bound = 0
			}
			j.fillLeafTables(s, leaf, strip, span{done, done + now})
			j.kernels.meet[now](room.sums, room.tables, records)
			bound += added
			done += now
		}
	}
	spill()
}

// sift drops the lanes that a prefix attacks, from the first queen in which it
// differs from the one before. It returns the size of the fullest group.
func (j *prefixJoin) sift(masks []uint64, strip *prefixStrip, prefix []uint64) (fullest int) {
	room := &j.prefix
	from, sizes, same := masks[strip.first:], &strip.sizes, true
	for depth, queen := range prefix {
		same = same && queen == room.queens[depth]
		if !same {
			fullest = j.kernels.sift(room.masks[depth], from, strip.stride, &room.sizes[depth], sizes, queen)
			room.queens[depth] = queen
		}
		from, sizes = room.masks[depth], &room.sizes[depth]
	}
	return fullest
}

// fillLeafTables makes a leaf's table for each of some layers of the lanes that its prefix leaves.
func (j *prefixJoin) fillLeafTables(s *stream, l *leaf, strip *prefixStrip, layers span) {
	room, recipes := &j.prefix, s.recipes[l.squares.first:l.entries.end]
	masks, sizes := room.masks[s.prefix-1], &room.sizes[s.prefix-1]
	for i := range layers.len() {
		first := j.kernels.groupLanes() * (layers.first + i)
		j.kernels.slice(room.planes[:], masks[first:], strip.stride)
		j.kernels.fill(room.tables[i][:], room.planes[:], sizes, first, recipes, l.squares.len())
	}
}
