package printout

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// marks are the offsets of what a line shows, in characters.
type marks struct {
	queens             []int
	first, last, count int // of anything but spaces, borders and labels
}

// find measures a line, and reports whether it is a row with a queen in it.
func (m *marks) find(p *page, line span, queen rune) bool {
	text := p.spanned(line)
	if !bytes.ContainsRune(text, queen) || p.has(line, claimed|label) || hasRanks(p, line) {
		return false
	}
	border, _ := utf8.DecodeRune(text)
	if last, _ := utf8.DecodeLastRune(text); last != border || bytes.Count(text, []byte(string(border))) != 2 {
		border = '|'
	}
	offset := int(p.tokens[line.first].start) - p.start
	if line.first > 0 {
		offset = int(p.tokens[line.first].start - p.tokens[line.first-1].end)
	}
	*m = marks{queens: m.queens[:0], first: -1}
	for _, r := range string(text) {
		offset++
		switch {
		case r == queen:
			m.queens = append(m.queens, offset)
		case unicode.IsLetter(r) && !strings.ContainsRune("XxOo", r):
			return false
		case r == border, strings.ContainsRune("|│┃║[]\"', \t123456789", r):
			continue
		}
		m.last, m.count = offset, m.count+1
		if m.first < 0 {
			m.first = offset
		}
	}
	return true
}

// hasRanks reports whether a line has a number against a slash, as FEN does. A drawing has numbers only as labels.
func hasRanks(p *page, line span) bool {
	for i := line.first + 1; i < line.end-1; i++ {
		if p.kind(i) == slash && p.glued(i) && p.glued(i+1) && (p.kind(i-1)|p.kind(i+1))&integer != 0 {
			return true
		}
	}
	return false
}

// proposeIndented reads boards whose squares cannot be told apart, because
// some or all are spaces. It goes by how far along its line each queen stands.
func proposeIndented(q *Request, p *page) reader {
	queens := knownQueens
	if q.Form.queen != 0 {
		queens = q.Form.queen.String()
	} else if q.N > 3 && !p.beside {
		queens += likelyQueens + "DRK"
	}
	for _, queen := range queens {
		if !bytes.ContainsRune(p.text, queen) {
			continue
		}
		if c := fitIndented(q.N, queen, p); c.stride > 0 {
			drawn := alphabet{queens: []glyph{glyphOf([]byte(string(queen)))}, empties: []glyph{space}}
			return &gridReader{n: q.N, alphabet: drawn, cut: c.cut}
		}
	}
	return nil
}

// An indentation says where the squares of a row stand in its line.
type indentation struct {
	queen          rune
	origin, stride int // the offset of column 0, and the width of a square
	least          int // squares in a row: n if a row may end in spaces, and else 0
}

// cut is a [cutter].
func (c indentation) cut(p *page, n int, yield func(run)) {
	var m marks
	var cells []glyph
	drawn := glyphOf([]byte(string(c.queen)))
	for line := range p.lines(p.all()) {
		if !m.find(p, line, c.queen) {
			continue
		}
		left := max(c.origin-m.first, 0) / c.stride
		width := left + max(c.least, (m.last-c.origin)/c.stride+1)
		if m.count == n && left == 0 { // a space may follow the queen alone
			width = max(n, (slices.Max(m.queens)-c.origin)/c.stride+1)
		}
		cells = cells[:0]
		for range width {
			cells = append(cells, space)
		}
		for _, offset := range m.queens {
			cells[left+(offset-c.origin)/c.stride] = drawn
		}
		yield(run{line, cells})
	}
}

// fitIndented gives a stride of 0 unless enough lines in a row have one queen each.
func fitIndented(n int, queen rune, p *page) indentation {
	var m marks
	var offsets []int
	var stretch, longest, done int
	full := map[int]int{} // the lines that show n squares, by how far the last is from the first
	for line := range p.lines(p.all()) {
		if m.find(p, line, queen) && len(m.queens) == 1 {
			if gapOf(p, span{done, line.first}).prose {
				stretch = 0
			}
			stretch, longest, done = stretch+1, max(longest, stretch+1), line.end
			offsets = append(offsets, m.queens[0])
			if m.count == n {
				full[m.last-m.first]++
			}
		}
	}
	if longest < n && (!strings.ContainsRune(knownQueens, queen) || longest < min(max(n-1, 2), 3)) {
		return indentation{}
	}
	origin, stride, least := slices.Min(offsets), 0, 0
	for _, offset := range offsets {
		for step := offset - origin; step != 0; {
			stride, step = step, stride%step
		}
	}
	if 2*(full[(n-1)*stride]+full[n]) <= len(offsets) {
		least = n
	}
	// The stride stays 0 for a list with bullets, or a square on each line.
	return indentation{queen, origin, max(stride, 2-longest), least}
}
