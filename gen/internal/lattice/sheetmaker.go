package lattice

import (
	"context"
	"slices"
)

// A sheetMaker makes the sheets of one colour.
type sheetMaker struct {
	*workspace
	method
	class  *class
	number int    // of the colour
	rows   *guide // by the odd rows, so that some streams are never needed
	layout *sheetLayout

	keepsLanes    bool // or else it lays each set out when it needs it
	ranksAsCached bool // it ranks streamed groups as the streams in the cache do

	// Where hits are found, a stream meets a whole tree, wanted or not. So there is
	// a smaller tree of the even rows that own their edge. Other joins need only all.
	all, owners rowLanes

	stream   stream // for those that are not in a cache
	matrix   matrix
	requests []request
	free     []sheet
}

// rowLanes are the lanes of some sets of even rows, in a join for each rectangle.
type rowLanes struct {
	evens []lineSet
	sets  [2][]laneSet
	joins [2]join
}

func (m *sheetMaker) layOut(ctx context.Context, evens []lineSet) {
	if !m.keepsLanes {
		evens = nil
	}
	m.layOutRows(ctx, &m.all, evens)
	if m.kind == byHits {
		lacksEdge := func(set lineSet) bool { return !m.rows.owns(set, even) }
		m.layOutRows(ctx, &m.owners, slices.DeleteFunc(slices.Clone(evens), lacksEdge))
	}
}

func (m *sheetMaker) layOutRows(ctx context.Context, l *rowLanes, evens []lineSet) {
	l.evens = evens
	for rectangle := range l.joins {
		setLength(&l.sets[rectangle], len(evens))
		for i, rows := range evens {
			m.layout.laneSet(&l.sets[rectangle][i], rectangle, m.colour.sliced, rows)
		}
		l.joins[rectangle] = m.joinBy(m.method, l.joins[rectangle])
		l.joins[rectangle].layOut(ctx, l.sets[rectangle])
	}
}

// makeSheets makes some counts that have the same odd rows. They are incomplete if ctx ends.
func (m *sheetMaker) makeSheets(ctx context.Context, cache *streamCache, counts []*count) {
	if len(counts) > 0 {
		m.joinStream(ctx, m.streamOf(ctx, cache, counts[0].rows[odd]), counts)
	}
}

func (m *sheetMaker) streamOf(ctx context.Context, cache *streamCache, oddRows lineSet) *stream {
	from := source{m.colour.streamed, oddRows, m.layout.streamRank, m.layout.ranks, m.layout.wanted}
	if m.ranksAsCached {
		return cache.stream(ctx, m.all.joins[0], m.number, from, &m.stream)
	}
	m.all.joins[0].fill(ctx, &m.stream, from)
	return &m.stream
}

// joinStream makes some counts from the stream of their odd rows.
func (m *sheetMaker) joinStream(ctx context.Context, s *stream, counts []*count) {
	switch {
	case m.kind == byHits && m.rows.need(counts[0].rows[odd]) == ifOwned:
		m.join(ctx, &m.owners, s, counts)
	case m.keepsLanes:
		m.join(ctx, &m.all, s, counts)
	default:
		for i := range m.meter.each(len(counts)) {
			m.layOutRows(ctx, &m.all, []lineSet{counts[i].rows[even]})
			m.join(ctx, &m.all, s, counts[i:i+1])
		}
	}
}

// join makes some counts from lanes that have their even rows.
func (m *sheetMaker) join(ctx context.Context, l *rowLanes, s *stream, counts []*count) {
	for rectangle := range m.meter.each(len(l.joins)) {
		if ctx.Err() != nil {
			return
		}
		m.requests = m.requests[:0]
		for _, c := range counts {
			set := slices.Index(l.evens, c.rows[even])
			m.requests = append(m.requests, request{set, m.layout.rectangles[rectangle].wanted})
		}
		var taken [2 * maxWidth]int // how many matrices each request has had
		l.joins[rectangle].meet(ctx, s, m.requests, &m.matrix, func(i int) {
			lanes := &l.sets[rectangle][m.requests[i].set].groups
			m.layout.store(ctx, m.kernels, m.sheetOf(ctx, counts[i], taken[i]), rectangle, lanes, &m.matrix)
			taken[i]++
		})
	}
}

// sheetOf returns a sheet of a count, and adds it if it is the next. Each rectangle of
// the first sheet gets a matrix. One of a later sheet may get none, so those start empty.
func (m *sheetMaker) sheetOf(ctx context.Context, c *count, number int) sheet {
	if number < len(c.sheets) {
		return c.sheets[number]
	}
	var s sheet
	if last := len(m.free) - 1; last >= 0 {
		s, m.free = m.free[last], m.free[:last]
	}
	resize(&s, m.layout.size)
	if number > 0 {
		clearInPieces(ctx, s)
	}
	c.sheets = append(c.sheets, s)
	return s
}

// release takes the sheets of a count back. They keep their cells until the next sheet is made.
func (m *sheetMaker) release(c *count) {
	m.free = append(m.free, c.sheets...)
	c.sheets = c.sheets[:0]
}
