package lattice

import (
	"context"
	"iter"
)

// A multiplier adds up the terms of eight choices of rows at once.
//
// For one choice of rows, a term is a cell of the light sheet times a cell of the
// crowded one, and the cells of neighbouring terms lie far apart. But they lie at the
// same places in every pair of sheets. So the multiplier interleaves the sheets of
// eight pairs, a tile at a time. A term then is one product of two vectors.
type multiplier struct {
	kernels *kernels
	layouts [2]sheetLayout // by colour
	tiles   []tile
	terms   []term
	room    [2][]cells // for a tile of each colour
	zeros   sheet      // which stands in for the light sheet of a missing pair
}

// A tile is the choices of columns whose even set lies in one panel, and whose odd
// set lies in another. A panel is a span of bracelets, so a tile holds whole cycles.
type tile struct {
	panels [2]int  // by parity
	terms  [2]span // those whose key is before the rows', and those whose key ties
}

// setsIn yields the sets of some bracelets.
func (c *class) setsIn(bracelets span) iter.Seq[lineSet] {
	return func(yield func(lineSet) bool) {
		for _, b := range c.bracelets[bracelets.first:bracelets.end] {
			for _, set := range b.sets {
				if !yield(set) {
					return
				}
			}
		}
	}
}

func (c *class) countSets(bracelets span) (sets int) {
	for _, b := range c.bracelets[bracelets.first:bracelets.end] {
		sets += len(b.sets)
	}
	return sets
}

// panelsOf cuts some bracelets into panels of about equal size, none with more than mostSets.
func (c *class) panelsOf(bracelets span, mostSets int) (panels []span) {
	for left := c.countSets(bracelets); left > 0; {
		wanted := piecesOf(left, piecesOf(left, mostSets))
		panel, sets := span{bracelets.first, bracelets.first}, 0
		for sets < wanted && (sets == 0 || sets+len(c.bracelets[panel.end].sets) <= mostSets) {
			sets += len(c.bracelets[panel.end].sets)
			panel.end++
		}
		panels = append(panels, panel)
		bracelets.first = panel.end
		left -= sets
	}
	return panels
}

// arrange gets ready for some bracelets of columns, by parity. Those from firstTie on
// have the rows' key. It stops short if ctx ends.
func (m *multiplier) arrange(ctx context.Context, c *class, columns [2]span, firstTie, panelSets int) {
	panels := [2][]span{c.panelsOf(columns[even], panelSets), c.panelsOf(columns[odd], panelSets)}
	for colour := range m.layouts {
		m.layouts[colour].arrange(c, panels)
	}
	if len(m.zeros) < m.layouts[light].size {
		m.zeros = make(sheet, m.layouts[light].size)
	}
	resize(&m.terms, c.countSets(columns[even])*c.countSets(columns[odd]))
	m.tiles, m.terms = m.tiles[:0], m.terms[:0]
	for i, evens := range panels[even] {
		for j := 0; j < len(panels[odd]) && ctx.Err() == nil; j++ {
			m.addTile(c, [2]int{i, j}, [2]span{evens, panels[odd][j]}, firstTie)
		}
	}
}

func (m *multiplier) addTile(c *class, panels [2]int, bracelets [2]span, firstTie int) {
	t, cells := tile{panels: panels}, [2]tileCells{m.layouts[light].tile(panels), m.layouts[crowded].tile(panels)}
	for ties := range t.terms {
		t.terms[ties].first = len(m.terms)
		for evens := bracelets[even].first; evens < bracelets[even].end; evens++ {
			for odds := bracelets[odd].first; odds < bracelets[odd].end; odds++ {
				if oneIf(max(evens, odds) >= firstTie) == ties {
					m.addTerms(&cells, c.bracelets[evens].sets, c.bracelets[odds].sets)
				}
			}
		}
		t.terms[ties].end = len(m.terms)
	}
	m.tiles = append(m.tiles, t)
	for colour := range cells {
		resize(&m.room[colour], max(len(m.room[colour]), cells[colour].size))
	}
}

func (m *multiplier) addTerms(cells *[2]tileCells, evens, odds []lineSet) {
	for _, evenSet := range evens {
		for _, oddSet := range odds {
			columns := choice{evenSet, oddSet}
			m.terms = append(m.terms, term{cells[light].offset(columns), cells[crowded].offset(columns)})
		}
	}
}

// tileCells says where the cells of one colour are, once a tile is interleaved.
type tileCells struct {
	*sheetLayout
	pieces [2]struct {
		rows, columns span // of the rectangle
		first         int  // in the tile
	}
	size int
}

func (l *sheetLayout) tile(panels [2]int) (t tileCells) {
	t.sheetLayout = l
	for i := range t.pieces {
		r, p := &l.rectangles[i], &t.pieces[i]
		p.rows = span{r.rows[panels[l.sliced]], r.rows[panels[l.sliced]+1]}
		p.columns = span{r.columns[panels[1-l.sliced]], r.columns[panels[1-l.sliced]+1]}
		p.first = t.size
		t.size += p.rows.len() * p.columns.len()
	}
	return t
}

// offset returns the place of a choice's count, in words.
func (t *tileCells) offset(columns choice) uint16 {
	columns = t.guide.representative(columns)
	number := t.guide.need(columns[t.guide.parity])
	r, p := &t.rectangles[number], &t.pieces[number]
	row := int(r.laneRank[columns[t.sliced]]) - p.rows.first
	column := int(r.streamed.places[t.streamRank[columns[1-t.sliced]]]) - p.columns.first
	return uint16((p.first + row*p.columns.len() + column) * blockWords)
}

// multiply returns the weighted terms of up to eight pairs of sheets, whose cycles have the same weight.
func (m *multiplier) multiply(ctx context.Context, c *class, pairs [][2]sheet, cycleWeight int) (sum uint128) {
	var sheets [2][stripWidth]sheet
	for i := range stripWidth {
		pair := [2]sheet{light: m.zeros, crowded: pairs[0][crowded]}
		if i < len(pairs) {
			pair = pairs[i]
		}
		sheets[light][i], sheets[crowded][i] = pair[light], pair[crowded]
	}
	for i := 0; i < len(m.tiles) && ctx.Err() == nil; i++ {
		t := &m.tiles[i]
		for colour := range sheets {
			m.interleave(m.room[colour], &sheets[colour], m.layouts[colour].tile(t.panels))
		}
		for ties, terms := range t.terms {
			low, upper := m.kernels.product(m.room[light], m.room[crowded], m.terms[terms.first:terms.end])
			sum.addHalves(halves{low, upper}, c.termWeight(cycleWeight, ties == 1))
		}
	}
	return sum
}

func (m *multiplier) interleave(to []cells, s *[stripWidth]sheet, t tileCells) {
	for i, p := range t.pieces {
		r := &t.rectangles[i]
		if size := p.rows.len() * p.columns.len(); size > 0 {
			first, width := r.first+p.rows.first*r.width()+p.columns.first/stripWidth, p.columns.len()/stripWidth
			piece := to[p.first:][:size]
			m.kernels.interleave(piece, s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], first, width, r.width())
		}
	}
}
