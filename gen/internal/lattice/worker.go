package lattice

import "context"

// A worker is the memory in which one goroutine counts batches.
type worker struct {
	kernels *kernels
	rules   rules
	sum     wide
	class   *class // that the buffers below have grown to fit

	lister    lister
	sizes     []int32
	streams   [2]stream  // for those that are not on a shelf
	band      [][2]lanes // by even row set, then by colour
	sliced    band       // what band holds
	slicedFor joinKind   // and for which join of the crowded colour

	matrices  [2]matrix
	tables    *tables
	stages    *[2][maxWidth * maxWidth]block // tables of one and two rows, on their way to more
	ring      *ring
	strips    [layers]uint32
	chunkRows []uint32
	queue     *queue
	probed    [queueSize + slack]uint32
	everyPick []uint32
	levels    [33]level // each filter uses up at least one of 32 diagonals

	room       *prefixRoom
	byRank     []tailRecord
	leafStarts []int32

	meter
}

func newWorker(k *kernels) *worker {
	return &worker{kernels: k, rules: tunedRules(k), tables: new(tables), stages: new([2][maxWidth * maxWidth]block), ring: new(ring), queue: new(queue)}
}

// countBatch returns the weighted solutions of a batch, which are incomplete if ctx ends.
func (w *worker) countBatch(ctx context.Context, s *shelf, b batch) wide {
	c := b.class
	w.turnTo(c)
	w.sum = wide{}
	res, ros := c.rowSets[even][b.re.first:b.re.end], c.rowSets[odd][b.ro.first:b.ro.end]
	w.rules = w.rules.forBatch(b)
	if kind := w.rules.join(c, crowded); w.sliced != b.band || w.slicedFor != kind {
		w.sliced = band{}
		for len(w.band) < len(res) {
			w.band = append(w.band, [2]lanes{})
		}
		for i, re := range res {
			w.slice(ctx, c, re, &w.band[i])
		}
		if ctx.Err() != nil {
			return w.sum
		}
		w.sliced, w.slicedFor = b.band, kind
	}
	var wanted [bandSize]span // the odd rows of each even row set that has placements
	for i, re := range res {
		if len(w.band[i][crowded].ranks) > 0 {
			wanted[i] = c.widest(re)[odd]
		}
	}
	if wanted == [bandSize]span{} {
		return w.sum
	}
	// Threads that start together start at different odd rows, so that they
	// fill different parts of the shelf.
	const scatter = 37
	for step := range ros {
		ro := ros[(step+scatter*b.re.first)%len(ros)]
		var streams *[2]stream
		for i, re := range res {
			if !wanted[i].has(ro) {
				continue
			}
			if streams == nil {
				streams = s.streams(ctx, w, ro)
			}
			if len(streams[light].chunkRank) == 0 || len(streams[crowded].chunkRank) == 0 {
				break
			}
			if ctx.Err() != nil {
				return w.sum
			}
			w.startUnit(step*len(res)+i, len(ros)*len(res))
			w.countUnit(ctx, c, unit{re, ro}, &w.band[i], streams)
		}
	}
	return w.sum
}

// slice makes l the lanes of both colours on the even rows of rank re. If
// either colour has no placement there, the crowded one is left without groups.
func (w *worker) slice(ctx context.Context, c *class, re int, l *[2]lanes) {
	l[crowded].ranks = l[crowded].ranks[:0]
	for which, colour := range c.colours {
		on := colour.sliced
		rows := on.rows(c.sets[even][re])
		list := w.lister.list(ctx, c, on, rows, c.widest(re)[on.colParity])
		if len(list) == 0 {
			return
		}
		w.sizes = groupSizes(w.sizes, list, len(c.sets[on.colParity]))
		l[which].placeGroups(c, re, on.colParity, w.sizes)
		switch w.rules.join(c, which) {
		case byHits:
			l[which].layOutSplit(ctx, colour, rows, list, w.rules)
		case byPrefix:
			l[which].layOutMasks(ctx, on, rows, list, w.sizes)
		case byCounting:
			l[which].layOutLayers(ctx, on, rows, list, w.sizes)
		}
	}
	for which := range l {
		if w.rules.join(c, which) == byHits {
			l[which].pointAtMatrix(l[1-which].spare() + 1)
		}
	}
}

// A join is one colour of one unit.
type join struct {
	lanes    *lanes
	stream   *stream
	streamed *lattice
	ranks    span     // that are wanted of the stream
	chunks   span     // that hold those
	rows     []uint32 // each streamed group's row in the matrix, by rank
	matrix   *matrix
}

// countUnit adds a unit's weighted solutions to w.sum. Queens of different
// colours share no diagonal, so for each choice of columns the solutions are
// white's placements times black's.
func (w *worker) countUnit(ctx context.Context, c *class, u unit, l *[2]lanes, streams *[2]stream) {
	columns := c.columns(u)
	var joins [2]join
	for which, colour := range c.colours {
		s, other := &streams[which], &l[1-which]
		ranks := columns[colour.streamed.colParity]
		chunks := s.chunks(ranks)
		if !other.meets(s, chunks) {
			return
		}
		joins[which] = join{&l[which], s, colour.streamed, ranks, chunks, other.places, &w.matrices[which]}
	}
	empty := func(which int) { w.matrices[which].reset(ctx, &l[which], &l[1-which]) }
	empty(light)
	empty(crowded)
	// The light colour has at most maxCounted queens on a lattice, so its cells
	// stay in bounds. It must be whole before the crowded one can be settled.
	settle := [2]func(){crowded: func() {
		w.settle(ctx, c, u, l)
		empty(crowded)
	}}
	for which, j := range joins {
		w.join(ctx, w.rules.join(c, which), j, settle[which])
	}
	w.settle(ctx, c, u, l)
}

func (w *worker) join(ctx context.Context, kind joinKind, j join, settle func()) {
	w.startJoin()
	switch kind {
	case byHits:
		w.bookHits(ctx, j, settle)
	case byPrefix:
		w.joinByPrefix(ctx, j)
	default:
		w.count(ctx, j)
	}
}
