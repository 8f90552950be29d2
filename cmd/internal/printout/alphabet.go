package printout

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A glyph is what a square shows, such as "Q", "♛" or "true": its bytes, in a word.
type glyph uint64

const (
	maxGlyph       = 8
	space    glyph = ' '
)

func glyphOf(text []byte) (g glyph) {
	for i, c := range text[:min(len(text), maxGlyph)] {
		g |= glyph(c) << (8 * i)
	}
	return g
}

func (g glyph) String() string {
	return strings.TrimRight(string(binary.LittleEndian.AppendUint64(nil, uint64(g))), "\x00")
}

const (
	knownQueens  = "Qq♛♕👑👸♚♔Ｑ"   // mean a queen wherever they are drawn
	likelyQueens = "Xx*@<#Oo●■█" // may mean one where nothing else is drawn
)

func (g glyph) isQueen() bool {
	text := g.String()
	return strings.ContainsAny(text, knownQueens) || strings.EqualFold(text, "true")
}

func (g glyph) isNumber() bool { return isDigit(byte(g)) || byte(g) == '-' && isDigit(byte(g>>8)) }

func (g glyph) isCapital() bool { return g >= 'A' && g <= 'Z' }

// suits reports whether g can be a square on a board of size n. A row of up to
// three is too short to be told from a word or a number by its repeats alone.
func (g glyph) suits(n int) bool {
	if g < 1<<8 && n > 3 || g.isCapital() {
		return true
	}
	text := g.String()
	if len(text) > 1 && strings.ContainsAny(text, ", ") {
		return false
	}
	return n > 3 || !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) ||
		slices.Contains([]string{"q", "q1", "q2", "q3", "x", "o", "0", "1", "0.", "1.", "true", "false"}, strings.ToLower(text))
}

// A mix holds the few glyphs of one row, and how often each occurs.
type mix struct {
	glyphs [3]glyph
	counts [3]int
	kinds  int
}

// mixOf fails if the cells are too varied to be squares: prose, or a list of columns.
func mixOf(row []glyph) (m mix, ok bool) {
	letters := 0
	for _, g := range row {
		i := slices.Index(m.glyphs[:m.kinds], g)
		if i < 0 {
			if m.kinds == len(m.glyphs) || !g.suits(len(row)) {
				return m, false
			}
			if isLetter(byte(g)) {
				letters++
			}
			i, m.glyphs[m.kinds] = m.kinds, g
			m.kinds++
		}
		m.counts[i]++
	}
	return m, letters < min(max(len(row), 2), 3) || slices.ContainsFunc(m.glyphs[:], func(g glyph) bool { return g == 'Q' || g == 'X' || g > '~' })
}

// An alphabet says which glyphs are queens and which are empty squares.
type alphabet struct {
	queens, empties []glyph
	numbered        bool // any other number is a queen too
}

// columns appends the places of the queens among cells. It fails if a cell is not of the alphabet.
func (a *alphabet) columns(cols []int, cells []glyph) ([]int, bool) {
	for col, g := range cells {
		switch {
		case slices.Contains(a.empties, g):
		case slices.Contains(a.queens, g), a.numbered && g.isNumber(), len(cells) > 3 && !isLetter(byte(g>>8)) && g.isQueen():
			cols = append(cols, col)
		default:
			return cols, false
		}
	}
	return cols, true
}

// A census counts the glyphs of some rows.
type census struct {
	rows     int
	cells    map[glyph]int
	rowsWith map[glyph]int
	glyphs   []glyph // the commonest first
}

func takeCensus(rows []mix, counts func(mix) bool) census {
	c := census{cells: map[glyph]int{}, rowsWith: map[glyph]int{}}
	for _, m := range rows {
		if counts(m) {
			c.rows++
			for i, g := range m.glyphs[:m.kinds] {
				c.cells[g] += m.counts[i]
				c.rowsWith[g]++
			}
		}
	}
	c.glyphs = slices.SortedFunc(maps.Keys(c.cells), func(a, b glyph) int { return cmp.Or(c.cells[b]-c.cells[a], cmp.Compare(a, b)) })
	return c
}

// alphabetOf decides which glyph is the queen: the one named, or a well-known one,
// or else the one that comes nearest to once in a row. It goes by the rows that have
// the commonest glyph, since the others may belong to boards in another style.
func alphabetOf(rows []mix, n int, named glyph) (a alphabet, ok bool) {
	c := takeCensus(rows, func(m mix) bool { return m.kinds > 1 })
	if c.rows == 0 {
		return bareAlphabet(rows, n, named)
	}
	commonest := c.glyphs[0]
	c = takeCensus(rows, func(m mix) bool { return m.kinds > 1 && (n < 4 || slices.Contains(m.glyphs[:], commonest)) })
	others := c.glyphs[1:]
	switch {
	case named != 0:
		a.queens = []glyph{named}
	case slices.ContainsFunc(c.glyphs, glyph.isQueen):
		a.queens = slices.DeleteFunc(slices.Clone(c.glyphs), func(g glyph) bool { return !g.isQueen() })
	case len(others) > 2 && allNumbers(others):
		return alphabet{queens: others[:1], empties: c.glyphs[:1], numbered: true}, true
	default:
		distance := func(g glyph) int { return max(c.cells[g]-c.rows, c.rows-c.cells[g]) }
		a.queens = []glyph{slices.MinFunc(others, func(a, b glyph) int { return distance(a) - distance(b) })}
		if 2*c.rowsWith[a.queens[0]] < c.rows || a.queens[0] == space {
			return a, false
		}
	}
	for _, g := range c.glyphs {
		// A glyph that few rows have belongs to a word that looked like a row.
		if !slices.Contains(a.queens, g) && 4*c.rowsWith[g] > c.rows && len(a.empties) < 4 {
			a.empties = append(a.empties, g)
		}
	}
	return a, len(a.empties) > 0
}

// bareAlphabet is the alphabet of boards whose every row is of one glyph.
func bareAlphabet(rows []mix, n int, named glyph) (a alphabet, ok bool) {
	c := takeCensus(rows, func(mix) bool { return true })
	for _, g := range c.glyphs {
		text := g.String()
		isRule := strings.ContainsAny(text, "=*#~─━═") || n < 4 && text != "." && text != "0" && text != "_" && !strings.EqualFold(text, "false")
		switch {
		case c.rowsWith[g] < n:
		case g == named, named == 0 && g.isQueen():
			a.queens = append(a.queens, g)
		case !isRule && (g == '0' && n > 1 || !g.isNumber() && (g < 1<<8 || !isLetter(byte(g)) || strings.EqualFold(text, "false"))):
			a.empties = append(a.empties, g)
		}
	}
	// A row of one square has no empty one to tell its queen from.
	if i := slices.IndexFunc(c.glyphs, func(g glyph) bool {
		return c.cells[g] == c.rowsWith[g] && (g.isCapital() || strings.Contains(likelyQueens, g.String()))
	}); i >= 0 && len(a.queens) == 0 {
		a = alphabet{queens: c.glyphs[i : i+1]}
	}
	return a, len(a.queens)+len(a.empties) > 0
}

func allNumbers(glyphs []glyph) bool {
	return !slices.ContainsFunc(glyphs, func(g glyph) bool { return !g.isNumber() })
}

// areLists tells lists of columns with many repeats from a matrix, which is mostly
// one number or has only two. varied is how many lists had too many for a row.
func areLists(rows []mix, n, varied int) bool {
	if !allNumbers(takeCensus(rows, func(mix) bool { return true }).glyphs) {
		return false
	}
	if n < 4 {
		return slices.ContainsFunc(rows, func(m mix) bool {
			zero := slices.Index(m.glyphs[:], '0')
			return n > 1 && (zero < 0 || m.counts[zero] < n-1)
		})
	}
	c := takeCensus(rows, func(m mix) bool { return m.kinds > 1 })
	return varied > len(rows)/n*2+2 || len(c.glyphs) > 2 && 10*c.cells[c.glyphs[0]] < 7*n*c.rows
}
