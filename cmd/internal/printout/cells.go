package printout

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf8"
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

// queenRunes mean a queen wherever they are drawn.
const queenRunes = "Qq♛♕👑👸♚♔Ｑ"

func (g glyph) isQueen() bool {
	text := g.String()
	return strings.ContainsAny(text, queenRunes) || strings.EqualFold(text, "true")
}

func (g glyph) isNumber() bool { return isDigit(byte(g)) || byte(g) == '-' && isDigit(byte(g>>8)) }

// A cellRun is a series of cells in a line, which may be a row.
type cellRun struct {
	cells      []glyph
	start, end int
}

// A splitter cuts lines into runs of cells. A run is valid during the call of yield.
type splitter interface {
	split(text []byte, yield func(cellRun))
}

// barAt gives the length of the upright rule at text[i], or 0.
func barAt(text []byte, i int) int {
	switch text[i] {
	case '|':
		return 1
	case 0xe2:
		if r, size := utf8.DecodeRune(text[i:]); strings.ContainsRune("│┃║┆┊", r) {
			return size
		}
	}
	return 0
}

// endsLabel reports whether text[i] closes a label or a prompt, as in "Row 1:" or "n?".
func endsLabel(text []byte, i int) bool {
	c := text[i]
	if c != ':' && c != '?' && c != '=' && c != '>' {
		return false
	}
	before := at(text, i-1)
	if isDigit(before) && isDigit(at(text, i+1)) && isDigit(at(text, i+2)) && !isDigit(at(text, i+3)) {
		return false // a time of day
	}
	if before == ' ' {
		padded := bytes.TrimRight(text[max(i-maxGlyph*4, 0):i], " ")
		before = at(padded, len(padded)-1)
		return isAlnum(before) && before != 'Q' || isCloser(before)
	}
	return isAlnum(before) && before != 'Q' || isCloser(before) || c == '>' && (before == '-' || before == '=')
}

// gapBytes holds the bytes that may end a cell. The others are skipped quickly.
var gapBytes = [256]bool{
	' ': true, '\t': true, ',': true, ';': true, '"': true, '\'': true, '/': true, '\\': true, '|': true, 0xe2: true,
	'[': true, ']': true, '(': true, ')': true, '{': true, '}': true, ':': true, '?': true, '=': true, '>': true,
}

// gapAt gives the length of the punctuation at text[i], or 0 within a cell.
func gapAt(text []byte, i int) int {
	switch c := text[i]; {
	case !gapBytes[c]:
		return 0
	case c == '\\':
		if at(text, i+1) != 'n' {
			return 0
		}
		return 2 // a line break in a quoted string
	case c == '|', c == 0xe2:
		return barAt(text, i)
	case c == ':', c == '?', c == '=', c == '>':
		if !endsLabel(text, i) {
			return 0
		}
	}
	return 1
}

func wordEnd(text []byte, i int) int {
	for i < len(text) && (!gapBytes[text[i]] || gapAt(text, i) == 0) {
		i++
	}
	return i
}

// packed reads each word as a row, with a character for a square: ".Q..".
type packed struct {
	n     int
	cells []glyph
}

func (p *packed) split(text []byte, yield func(cellRun)) {
	for i := 0; i < len(text); {
		start, end := i, wordEnd(text, i)
		i = end
		if gap := 0; start == end {
			gap = gapAt(text, start)
			start, i = start+gap, start+gap
			if end = p.enclosed(text, text[start-gap:start], start); end == start {
				continue
			}
			i = end + gap
		}
		p.cells = p.cells[:0]
		for j := start; j < end; {
			if text[j] < utf8.RuneSelf {
				p.cells = append(p.cells, glyph(text[j]))
				j++
				continue
			}
			_, size := utf8.DecodeRune(text[j:end])
			p.cells = append(p.cells, glyphOf(text[j:j+size]))
			j += size
		}
		yield(cellRun{p.cells, start, end})
	}
}

// enclosed finds the end of a row that may hold spaces, because it stands
// between two quotes or rules. It gives start if there is none.
func (p *packed) enclosed(text, mark []byte, start int) int {
	if !isQuote(mark[0]) && barAt(mark, 0) == 0 {
		return start
	}
	size := bytes.Index(text[start:], mark)
	if size < 0 || utf8.RuneCount(text[start:start+size]) != p.n {
		return start
	}
	return start + size
}

// spaced reads each short word as a square: ". Q . ." or "[0, 1, 0, 0]". A row
// in brackets may run over several lines.
type spaced struct {
	n         int
	cells     []glyph
	bracketed bool
}

func (s *spaced) split(text []byte, yield func(cellRun)) {
	start, end := 0, 0
	stop := func(opens bool) {
		if len(s.cells) > 0 {
			yield(cellRun{s.cells, start, end})
		}
		s.cells, s.bracketed = s.cells[:0], opens
	}
	for i := 0; i < len(text); {
		c, next, cell := text[i], wordEnd(text, i), glyph(0)
		switch {
		case next > i && isCell(text[i:next]):
			cell = glyphOf(text[i:next])
		case next > i:
			stop(false)
		case isQuote(c) && at(text, i+1) == ' ' && at(text, i+2) == c && !afterCell(text, i):
			cell, next = space, i+3
		case isQuote(c) && at(text, i+1) == c:
			cell, next = space, i+2
		default:
			next += gapAt(text, i)
			if isOpener(c) || isCloser(c) || endsLabel(text, i) {
				stop(isOpener(c))
			}
		}
		if cell != 0 {
			if len(s.cells) == 0 {
				start = i
			}
			s.cells, end = append(s.cells, cell), next
		}
		i = next
	}
	if !s.bracketed || len(s.cells) > s.n {
		stop(false)
	}
}

// afterCell reports whether the quote at text[i] closes a cell.
func afterCell(text []byte, i int) bool { return i > 0 && !gapBytes[text[i-1]] }

// isCell tells the content of a square from a word of prose.
func isCell(word []byte) bool {
	if len(word) == 1 {
		return true
	}
	if len(word) > maxGlyph {
		return false
	}
	letters := 0
	for _, c := range word {
		if isLetter(c) {
			letters++
		}
	}
	if letters < 3 {
		return true
	}
	for _, known := range [...]string{"true", "false", "none", "null", "nil", "queen", "empty"} {
		if strings.EqualFold(string(word), known) {
			return true
		}
	}
	return false
}

// ruled reads what stands between rules as squares, blank ones too: "|   | Q |",
// "[ ][Q]" or " ,Q".
type ruled struct {
	rule  byte // '|' for upright rules and brackets, or ',' or '\t'
	cells []glyph
}

func (r *ruled) split(text []byte, yield func(cellRun)) {
	r.cells = r.cells[:0]
	start := 0
	for i := 0; i <= len(text); i++ {
		size := 1
		if i < len(text) {
			if size = r.ruleAt(text, i); size == 0 {
				continue
			}
		}
		cell := bytes.Trim(text[start:i], " \t[]")
		r.cells = append(r.cells, max(glyphOf(cell), space))
		start, i = i+size, i+size-1
	}
	if len(r.cells) > 1 {
		yield(cellRun{r.cells, 0, len(text)})
	}
}

func (r *ruled) ruleAt(text []byte, i int) int {
	switch {
	case r.rule == '|' && text[i] == '[':
		return 1
	case r.rule == '|':
		return barAt(text, i)
	case text[i] == r.rule:
		return 1
	}
	return 0
}
