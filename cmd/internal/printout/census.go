package printout

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A census counts what one layout finds in a sample.
type census struct {
	layout
	alphabet
	rows int // in stretches of n or more
}

func (c census) better(other census) bool {
	if hasQueens := len(c.queens) > 0; c.rows > 0 && hasQueens != (len(other.queens) > 0) {
		return hasQueens
	}
	return c.rows > other.rows
}

// A tally counts the glyphs of some rows.
type tally struct {
	rows        int
	mixed       int           // rows with more than one glyph
	cells       map[glyph]int // in mixed rows
	rowsWith    map[glyph]int // mixed rows that have the glyph
	uniform     map[glyph]int // rows of the glyph alone
	twoNonZeros bool          // some row has more than one glyph other than "0"
}

func newTally() *tally {
	return &tally{cells: map[glyph]int{}, rowsWith: map[glyph]int{}, uniform: map[glyph]int{}}
}

// A rowGlyphs holds the few glyphs of one row, and how often each occurs.
type rowGlyphs struct {
	glyphs [4]glyph
	counts [4]int
	kinds  int
}

// glyphsOf fails if the cells are too varied to be squares: prose, or a list of columns.
func glyphsOf(row []glyph) (r rowGlyphs, ok bool) {
	letters := 0
	for _, g := range row {
		i := slices.Index(r.glyphs[:r.kinds], g)
		if i < 0 {
			if r.kinds == 3 || !g.suits(len(row)) {
				return r, false
			}
			if isLetter(byte(g)) {
				letters++
			}
			i, r.glyphs[r.kinds] = r.kinds, g
			r.kinds++
		}
		r.counts[i]++
	}
	return r, letters < min(len(row), 3) || slices.ContainsFunc(r.glyphs[:], func(g glyph) bool { return g == 'Q' || g == 'X' || g > '~' })
}

// suits reports whether g can be a square on a board of size n. A row of two or
// three is too short to be told from a word or a number by its repeats alone.
func (g glyph) suits(n int) bool {
	if g < 1<<8 && n > 3 || g >= 'A' && g <= 'Z' {
		return true
	}
	text := g.String()
	if len(text) > 1 && strings.ContainsAny(text, ", ") {
		return false
	}
	return n > 3 || !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) ||
		slices.Contains([]string{"q", "q1", "q2", "q3", "x", "o", "0", "1", "0.", "1.", "true", "false"}, strings.ToLower(text))
}

func (t *tally) add(r rowGlyphs) {
	t.rows++
	if r.kinds == 1 {
		t.uniform[r.glyphs[0]]++
	} else {
		t.mixed++
	}
	nonZeros := 0
	for i, g := range r.glyphs[:r.kinds] {
		if r.kinds > 1 {
			t.cells[g] += r.counts[i]
			t.rowsWith[g]++
		}
		if g != '0' {
			nonZeros += r.counts[i]
		}
	}
	t.twoNonZeros = t.twoNonZeros || nonZeros > 1
}

// takeCensus counts the rows that l finds, where enough follow each other to make a board.
func takeCensus(t *text, l layout, sample []line) census {
	total := newTally()
	var stretch []rowGlyphs
	var labels []glyph
	varied := 0               // runs of n numbers that are no row of a grid
	ragged := map[glyph]int{} // runs of another length that have the glyph
	end := func(atEdge bool) {
		enough := len(stretch) >= t.N || atEdge && len(stretch) >= 8
		labelled := enough && l.left+l.right > 0 && labels[len(labels)-1] != space
		if enough && (!labelled || len(slices.Compact(labels)) >= max(len(stretch)*3/4, 2)) {
			for _, r := range stretch {
				total.add(r)
			}
		}
		stretch, labels = stretch[:0], labels[:0]
	}
	cutter := l.splitter()
	for _, line := range sample {
		before := len(stretch)
		cutter.split(line.text, func(r cellRun) {
			squares, _ := l.rows(r.cells, t.N)
			if len(squares) == 0 || !l.hasMargins(r.cells) {
				if glyphs, ok := glyphsOf(r.cells); ok && glyphs.kinds > 1 {
					for _, g := range glyphs.glyphs[:glyphs.kinds] {
						ragged[g]++
					}
				}
				return
			}
			for row := range slices.Chunk(squares, t.N) {
				if glyphs, ok := glyphsOf(row); ok {
					stretch, labels = append(stretch, glyphs), append(labels, r.cells[(1-l.left)*(len(r.cells)-1)])
				} else if row[0].isNumber() {
					varied++
				}
			}
		})
		s, isSpaced := cutter.(*spaced)
		if len(stretch) == before && slices.ContainsFunc(line.text, isAlnum) && (!isSpaced || len(s.cells) == 0) {
			end(false)
		}
	}
	end(t.partial)
	a, ok := total.alphabet(t.N, t.Form.queen)
	if !ok || t.Form.family == "" && total.looksLikeLists(t.N, varied) {
		return census{}
	}
	if len(a.queens) > 0 && ragged[a.queens[0]] > total.rows/2 {
		return census{} // the rows that fit do so by chance, as where tabs only indent
	}
	return census{l, a, total.rows}
}

// hasMargins reports whether the cells that l would drop are no squares.
func (l layout) hasMargins(cells []glyph) bool {
	for _, g := range slices.Concat(cells[:l.left], cells[len(cells)-l.right:]) {
		if l.labelled && (!isAlnum(byte(g)) || g == 'Q') || !l.labelled && g != space && (g == 'Q' || !isAlnum(byte(g))) {
			return false
		}
	}
	return true
}

// looksLikeLists tells lists of columns with many repeats from a matrix, which
// is mostly one number or has only two.
func (t *tally) looksLikeLists(n, varied int) bool {
	most, all := 0, 0
	for g, count := range t.cells {
		if !g.isNumber() {
			return false
		}
		most, all = max(most, count), all+count
	}
	for g := range t.uniform {
		if !g.isNumber() {
			return false
		}
	}
	if n < 4 {
		return t.twoNonZeros
	}
	return varied > t.rows/n*2+2 || len(t.cells) > 2 && 10*most < 7*all
}

// alphabet decides which glyph is the queen: the one named, or a well-known
// one, or else the one that comes nearest to once in a row.
func (t *tally) alphabet(n int, named glyph) (a alphabet, ok bool) {
	if t.mixed == 0 {
		return t.bareAlphabet(n, named)
	}
	glyphs := slices.SortedFunc(maps.Keys(t.cells), func(a, b glyph) int {
		return cmp.Or(t.cells[b]-t.cells[a], cmp.Compare(a, b))
	})
	others := glyphs[1:]
	switch {
	case named != 0:
		a.queens = []glyph{named}
	case slices.ContainsFunc(glyphs, glyph.isQueen):
		a.queens = slices.DeleteFunc(slices.Clone(glyphs), func(g glyph) bool { return !g.isQueen() })
	case len(others) > 2 && !slices.ContainsFunc(others, func(g glyph) bool { return !g.isNumber() }):
		return alphabet{queens: others[:1], empties: glyphs[:1], numbered: true}, true
	default:
		distance := func(g glyph) int { return max(t.cells[g]-t.mixed, t.mixed-t.cells[g]) }
		a.queens = []glyph{slices.MinFunc(others, func(a, b glyph) int { return distance(a) - distance(b) })}
		if 2*t.rowsWith[a.queens[0]] < t.mixed || a.queens[0] == space {
			return a, false
		}
	}
	for _, g := range glyphs {
		// A glyph that few rows have belongs to a word that looked like a row.
		if !slices.Contains(a.queens, g) && 4*t.rowsWith[g] > t.mixed && len(a.empties) < 4 {
			a.empties = append(a.empties, g)
		}
	}
	return a, len(a.empties) > 0
}

// bareAlphabet is the alphabet of boards whose every row is of one glyph.
func (t *tally) bareAlphabet(n int, named glyph) (a alphabet, ok bool) {
	for _, g := range slices.Sorted(maps.Keys(t.uniform)) {
		switch text := g.String(); {
		case t.uniform[g] < n:
		case g == named, named == 0 && g.isQueen():
			a.queens = append(a.queens, g)
		case text == "." || text == "0" || text == "_" || n > 3 && !g.isNumber() && (g < 1<<8 || !isLetter(byte(g)) || strings.EqualFold(text, "false")) && !strings.ContainsAny(text, "=*#~─━═"):
			a.empties = append(a.empties, g)
		}
	}
	return a, len(a.queens)+len(a.empties) > 0
}
