package printout

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An indentedReader reads boards whose squares cannot be told apart, because
// some or all are spaces. It goes by how far along its line each queen stands.
type indentedReader struct {
	stack
	queen          rune
	origin, stride int // where column 0 is, and the width of a square
	airy           bool
	marks          marks
}

// marks are the offsets of what a line shows, in characters.
type marks struct {
	queens      []int
	first, last int // of anything but spaces, frames and labels
}

// find fails if text is not a row with a queen in it.
func (m *marks) find(text []byte, queen rune) bool {
	if !bytes.ContainsRune(text, queen) {
		return false
	}
	if i := bytes.LastIndexAny(text, ":?"); i > 0 && endsLabel(text, i) && !bytes.ContainsRune(text[:i], queen) {
		text = bytes.TrimPrefix(text[i+1:], []byte(" "))
	}
	frame, _ := utf8.DecodeRune(bytes.TrimSpace(text))
	if last, _ := utf8.DecodeLastRune(bytes.TrimSpace(text)); last != frame || bytes.Count(text, []byte(string(frame))) != 2 {
		frame = '|'
	}
	*m = marks{queens: m.queens[:0], first: -1}
	for offset := 0; len(text) > 0; offset++ {
		r, size := utf8.DecodeRune(text)
		isFrame := r == frame || barAt(text, 0) > 0 || strings.ContainsRune("[]\"',", r)
		text = text[size:]
		switch {
		case r == queen:
			m.queens = append(m.queens, offset)
		case r == taken, unicode.IsLetter(r) && !strings.ContainsRune("XxOo", r):
			return false
		case isFrame, unicode.IsSpace(r), unicode.IsDigit(r) && r != '0':
			continue
		}
		if m.last = offset; m.first < 0 {
			m.first = offset
		}
	}
	return len(m.queens) > 0
}

func (r *indentedReader) read(l line) {
	m := &r.marks
	if !m.find(l.text, r.queen) {
		if slices.ContainsFunc(l.text, isAlnum) || !r.airy && isBlank(l.text) {
			r.end()
		}
		return
	}
	for i, offset := range m.queens {
		if m.queens[i] = (offset - r.origin) / r.stride; offset < r.origin {
			m.queens[i] = -1
		}
	}
	width := max(r.n, (m.last-r.origin)/r.stride+1) + max(r.origin-m.first, 0)/r.stride
	r.add(l.number, m.queens, width)
	take(l.text)
}

func (r *indentedReader) finish() { r.end() }

func inferIndented(t *text, sample []line) reader {
	queens := queenRunes
	switch {
	case t.N > maxDrawn:
		return nil
	case t.Form.queen != 0:
		queens = t.Form.queen.String()
	case t.N > 3 && len(t.readers) == 0:
		queens += "Xx*@<#Oo●"
	}
	for _, queen := range queens {
		if r := fitIndented(t.N, queen, sample); r != nil {
			r.emit = t.sink("grid", fmt.Sprintf("drawn boards, by how far along its line each %q stands", string(queen)))
			return r
		}
	}
	return nil
}

// fitIndented measures the squares, if enough lines in a row have one queen each.
func fitIndented(n int, queen rune, sample []line) *indentedReader {
	var m marks
	var offsets []int
	var stretch, longest, afterBlank int
	var blank bool
	for _, l := range sample {
		switch {
		case m.find(l.text, queen) && len(m.queens) == 1:
			offsets = append(offsets, m.queens[0])
			if blank && stretch > 0 {
				afterBlank++
			}
			stretch, blank = stretch+1, false
			longest = max(longest, stretch)
		case isBlank(l.text):
			blank = true
		case slices.ContainsFunc(l.text, isAlnum):
			stretch = 0
		}
	}
	known := strings.ContainsRune(queenRunes, queen)
	if longest < n && (!known || longest < min(max(n-1, 2), 3)) {
		return nil
	}
	r := &indentedReader{stack: stack{n: n}, queen: queen, origin: slices.Min(offsets), airy: 3*afterBlank > 2*len(offsets)}
	for _, offset := range offsets {
		for step := offset - r.origin; step != 0; {
			r.stride, step = step, r.stride%step
		}
	}
	if r.stride == 0 && !known {
		return nil // a list with bullets
	}
	r.stride = max(r.stride, 1)
	return r
}
