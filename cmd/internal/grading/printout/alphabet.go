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

	knownQueens  = "Qq♛♕👑👸♚♔"    // mean a queen wherever they are drawn
	likelyQueens = "Xx*@<#Oo●■█" // may mean one where nothing else is drawn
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

// isOneOf reports whether g is among some words, in either case.
func (g glyph) isOneOf(words string) bool {
	return slices.Contains(strings.Fields(words), strings.ToLower(g.String()))
}

func (g glyph) isQueen() bool {
	return strings.ContainsAny(g.String(), knownQueens) || g.isOneOf("true")
}

func (g glyph) isNumber() bool { return isDigit(byte(g)) || byte(g) == '-' && isDigit(byte(g>>8)) }

func (g glyph) isCapital() bool { return g >= 'A' && g <= 'Z' }

func (g glyph) isAlphanumeric() bool {
	return strings.ContainsFunc(g.String(), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// mayBeProse reports whether a few such glyphs are more likely a word or a number than a row.
func (g glyph) mayBeProse() bool {
	return !g.isCapital() && !g.isOneOf("q q1 q2 q3 x o 0 1 0. 1. true false") && g.isAlphanumeric()
}

// looksLikeRow tells a row of squares from prose, and from a list of columns. A row
// of up to three is too short to be told from a word or a number by its repeats alone.
func looksLikeRow(row []glyph) bool {
	kinds := make([]glyph, 0, 3)
	letters, numbers := 0, 0
	for _, g := range row {
		if slices.Contains(kinds, g) {
			continue
		}
		if len(kinds) == cap(kinds) || len(row) < 4 && g.mayBeProse() {
			return false
		}
		kinds = append(kinds, g)
		if isLetter(byte(g)) {
			letters++
		} else if g.isNumber() {
			numbers++
		}
	}
	hasFewLetters := letters < min(max(len(row), 2), 3)
	isDrawn := func(g glyph) bool { return g == 'Q' || g == 'X' || g > '~' }
	return numbers < 3 && (hasFewLetters || slices.ContainsFunc(kinds, isDrawn))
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
		case len(a.empties) > 0 && g == a.empties[0], slices.Contains(a.empties, g): // the commonest first
		case slices.Contains(a.queens, g), a.numbered && g.isNumber():
			cols = append(cols, col)
		case len(cells) > 3 && !isLetter(byte(g>>8)) && g.isQueen(): // such as Q7
			cols = append(cols, col)
		default:
			return cols, false
		}
	}
	return cols, true
}

// census counts the glyphs of some rows, and lists them with the commonest first.
func census(rows [][]glyph) (glyphs []glyph, cells, rowsWith map[glyph]int) {
	cells, rowsWith = map[glyph]int{}, map[glyph]int{}
	for _, row := range rows {
		for i, g := range row {
			cells[g]++
			if slices.Index(row, g) == i {
				rowsWith[g]++
			}
		}
	}
	commonestFirst := func(a, b glyph) int { return cmp.Or(cells[b]-cells[a], cmp.Compare(a, b)) }
	return slices.SortedFunc(maps.Keys(cells), commonestFirst), cells, rowsWith
}

// alphabetOf decides which glyph is the queen: the one named, or a well-known one,
// or else the one that comes nearest to once in a row. It goes by the rows that have
// the commonest glyph, since the others may belong to boards in another style.
func alphabetOf(all [][]glyph, n int, named glyph) (a alphabet, ok bool) {
	rows := slices.DeleteFunc(slices.Clone(all), func(row []glyph) bool { return slices.Min(row) == slices.Max(row) })
	if len(rows) == 0 {
		return bareAlphabet(all, n, named)
	}
	glyphs, _, _ := census(rows)
	rows = slices.DeleteFunc(rows, func(row []glyph) bool { return n > 3 && !slices.Contains(row, glyphs[0]) })
	glyphs, cells, rowsWith := census(rows)
	others := glyphs[1:]
	switch {
	case named != 0:
		a.queens = []glyph{named}
	case slices.ContainsFunc(glyphs, glyph.isQueen):
		a.queens = slices.DeleteFunc(slices.Clone(glyphs), func(g glyph) bool { return !g.isQueen() })
	case len(others) > 2 && !slices.ContainsFunc(others, func(g glyph) bool { return !g.isNumber() }):
		return alphabet{queens: others[:1], empties: glyphs[:1], numbered: true}, cells[glyphs[0]] > (n-2)*len(rows)
	default:
		distance := func(g glyph) int { return max(cells[g]-len(rows), len(rows)-cells[g]) }
		a.queens = []glyph{slices.MinFunc(others, func(a, b glyph) int { return distance(a) - distance(b) })}
		if 2*rowsWith[a.queens[0]] < len(rows) || a.queens[0] == space {
			return a, false
		}
	}
	// A glyph that few rows have belongs to a word that looked like a row.
	isRare := func(g glyph) bool { return 4*rowsWith[g] <= len(rows) }
	a.empties = slices.DeleteFunc(glyphs, func(g glyph) bool { return slices.Contains(a.queens, g) || isRare(g) })
	return a, len(a.empties) > 0
}

// bareAlphabet is the alphabet of boards whose every row is of one glyph.
func bareAlphabet(rows [][]glyph, n int, named glyph) (a alphabet, ok bool) {
	glyphs, _, rowsWith := census(rows)
	glyphs = slices.DeleteFunc(glyphs, func(g glyph) bool { return rowsWith[g] < n })
	for _, isQueen := range [...]func(glyph) bool{
		func(g glyph) bool { return g == named || named == 0 && g.isQueen() },
		func(g glyph) bool { return n == 1 && (g.isCapital() || strings.Contains(likelyQueens, g.String())) },
	} {
		if i := slices.IndexFunc(glyphs, isQueen); i >= 0 {
			return alphabet{queens: glyphs[i : i+1]}, true
		}
	}
	a.empties = slices.DeleteFunc(glyphs, func(g glyph) bool {
		return !g.isOneOf(". _ false") && (n < 2 || g != '0') && (n < 4 || !g.isOneOf("- x o · □") && g != space)
	})
	return a, len(a.empties) > 0
}
