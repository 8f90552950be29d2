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
	if !bytes.ContainsRune(text, queen) || p.has(line, claimed|label) {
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
		switch offset++; {
		case r == queen:
			m.queens = append(m.queens, offset)
		case unicode.IsLetter(r) && !strings.ContainsRune("XxOo", r):
			return false
		case r == border, strings.ContainsRune("|│┃║[]\"', \t123456789", r):
			continue
		}
		if m.last, m.count = offset, m.count+1; m.first < 0 {
			m.first = offset
		}
	}
	return true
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
		origin, stride, least := fitIndented(q.N, queen, p)
		if stride == 0 {
			continue
		}
		var m marks
		var cells []glyph
		drawn := glyphOf([]byte(string(queen)))
		return &gridReader{n: q.N, alphabet: alphabet{queens: []glyph{drawn}, empties: []glyph{space}}, cut: func(p *page, _ int, yield func(run)) {
			for line := range p.lines(p.all()) {
				if !m.find(p, line, queen) {
					continue
				}
				left := max(origin-m.first, 0) / stride
				width := left + max(least, (m.last-origin)/stride+1)
				if m.count == q.N && left == 0 { // a space may follow the queen alone
					width = max(q.N, (slices.Max(m.queens)-origin)/stride+1)
				}
				for cells = cells[:0]; len(cells) < width; {
					cells = append(cells, space)
				}
				for _, offset := range m.queens {
					cells[left+(offset-origin)/stride] = drawn
				}
				yield(run{line, cells})
			}
		}}
	}
	return nil
}

// fitIndented finds where column 0 is and the width of a square, if enough lines in a row have one queen each.
// least is n if a row may end in spaces, and else 0.
func fitIndented(n int, queen rune, p *page) (origin, stride, least int) {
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
			if offsets = append(offsets, m.queens[0]); m.count == n {
				full[m.last-m.first]++
			}
		}
	}
	if longest < n && (!strings.ContainsRune(knownQueens, queen) || longest < min(max(n-1, 2), 3)) {
		return 0, 0, 0
	}
	origin = slices.Min(offsets)
	for _, offset := range offsets {
		for step := offset - origin; step != 0; {
			stride, step = step, stride%step
		}
	}
	if 2*(full[(n-1)*stride]+full[n]) <= len(offsets) {
		least = n
	}
	// The stride stays 0 for a list with bullets, or a square on each line.
	return origin, max(stride, 2-longest), least
}
