package lattice

import (
	"context"
	"slices"
)

// A sheet holds one colour's counts for one choice of rows: a cell for each
// representative among the choices of columns. Matrices order their groups by size,
// but all the sheets of a colour have one layout, so they can be multiplied together.
type sheet = []cells

// A sheetLayout is that layout.
//
// The representatives make two rectangles. The first has the guiding sets that are
// always needed, with every other set. The second has those that are needed if the
// colour owns the other edge, with the other sets that give it that edge.
type sheetLayout struct {
	guide  *guide // of the columns
	sliced int    // the parity of the lanes' columns

	// A stream has its groups in an order that makes those of each rectangle a span.
	streamRank []int16
	ranks      int
	wanted     span // by either rectangle

	rectangles [2]rectangle
	size       int // of a sheet, whose last row is spare
}

// A rectangle has a row for each group of lanes, and a column for each streamed
// group. Both go by panel, and the columns of each panel are padded to whole cells.
type rectangle struct {
	laneRank []int16 // by set: its row, or -1
	rows     []int   // the first of each panel, and then the end of the last

	streamed groups // its places are the columns
	wanted   span   // the ranks of those groups
	columns  []int  // the first of each panel, and then the end of the last

	first int // in a sheet
}

func (r *rectangle) height() int { return r.rows[len(r.rows)-1] }

// width returns the length of a row, in cells.
func (r *rectangle) width() int { return r.streamed.stripCount() }

// has reports whether a set of columns of the given parity belongs to a rectangle.
func (l *sheetLayout) has(rectangle int, set lineSet, parity int) bool {
	if parity == l.guide.parity {
		return l.guide.need(set) == need(rectangle)
	}
	return need(rectangle) == always || l.guide.owns(set, parity)
}

// arrange lays the sheets out for some panels of bracelets, which are given by parity.
func (l *sheetLayout) arrange(c *class, panels [2][]span) {
	streamed := 1 - l.sliced
	l.rankStream(c.bracelets[panels[streamed][0].first:])
	l.size, l.wanted = 0, span{}
	for i := range l.rectangles {
		r := &l.rectangles[i]
		l.arrangeRows(i, c, panels[l.sliced])
		l.arrangeColumns(i, c, panels[streamed])
		r.first = l.size
		l.size += r.height() * r.width()
		l.wanted = l.wanted.with(r.wanted)
	}
	l.size += max(l.rectangles[0].width(), l.rectangles[1].width())
}

// rankStream ranks the streamed sets of some bracelets. Those of the second rectangle
// rise from the middle by bracelet, and those of the first alone fall towards it. So
// each rectangle of any number of the first bracelets is a span, and one stream serves all keys.
func (l *sheetLayout) rankStream(bracelets []bracelet) {
	l.streamRank, l.ranks = unranked(l.streamRank, len(l.guide.exit)), 0
	add := func(b bracelet, ofSecond bool) {
		for _, set := range b.sets {
			first, second := l.has(0, set, 1-l.sliced), l.has(1, set, 1-l.sliced)
			if second == ofSecond && (first || second) {
				l.streamRank[set] = int16(l.ranks)
				l.ranks++
			}
		}
	}
	for _, b := range slices.Backward(bracelets) {
		add(b, false)
	}
	for _, b := range bracelets {
		add(b, true)
	}
}

// unranked returns ranks for so many sets that are all -1.
func unranked(ranks []int16, sets int) []int16 {
	resize(&ranks, sets)
	for set := range ranks {
		ranks[set] = -1
	}
	return ranks
}

func (l *sheetLayout) arrangeRows(number int, c *class, panels []span) {
	r, rows := &l.rectangles[number], 0
	r.laneRank, r.rows = unranked(r.laneRank, len(l.guide.exit)), append(r.rows[:0], 0)
	for _, panel := range panels {
		for set := range c.setsIn(panel) {
			if l.has(number, set, l.sliced) {
				r.laneRank[set] = int16(rows)
				rows++
			}
		}
		r.rows = append(r.rows, rows)
	}
}

func (l *sheetLayout) arrangeColumns(number int, c *class, panels []span) {
	r := &l.rectangles[number]
	ranks := r.streamed.ranks[:0]
	r.wanted, r.columns = span{}, append(r.columns[:0], 0)
	for _, panel := range panels {
		for set := range c.setsIn(panel) {
			if rank := int(l.streamRank[set]); l.has(number, set, 1-l.sliced) {
				ranks = append(ranks, rank)
				r.wanted = r.wanted.with(span{rank, rank + 1})
			}
		}
		for len(ranks)%stripWidth != 0 {
			ranks = append(ranks, ranks[len(ranks)-1])
		}
		r.columns = append(r.columns, len(ranks))
	}
	r.streamed.ranks = ranks
	r.streamed.findPlaces(l.ranks)
}

// laneSet describes the lanes of a rectangle on some even rows.
func (l *sheetLayout) laneSet(set *laneSet, rectangle int, on *lattice, rows lineSet) {
	r := &l.rectangles[rectangle]
	set.source = source{on, rows, r.laneRank, r.height(), span{0, r.height() * oneIf(r.width() > 0)}}
	set.streamed = &r.streamed
}

// store copies the matrix of a lane set into a rectangle of a sheet.
func (l *sheetLayout) store(ctx context.Context, k *kernels, to sheet, rectangle int, lanes *groups, m *matrix) {
	r := &l.rectangles[rectangle]
	width := r.width()
	if len(lanes.ranks) < r.height() { // some group has no placement
		clearInPieces(ctx, to[r.first:][:r.height()*width])
	}
	for strip := 0; strip < lanes.stripCount() && ctx.Err() == nil; strip++ {
		var starts [stripWidth]uint32
		for i := range starts {
			starts[i] = uint32(l.size - width)
			if place := strip*stripWidth + i; place < len(lanes.ranks) {
				starts[i] = uint32(r.first + lanes.ranks[place]*width)
			}
		}
		k.unstrip(to, &starts, m.cells[strip*m.rows:][:width*stripWidth])
	}
}
