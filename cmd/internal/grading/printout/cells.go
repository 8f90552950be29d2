package printout

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// A run is a series of cells, which may be a row of a grid.
type run struct {
	span
	cells []glyph
}

// A cutter finds the runs of a page. A run is valid during the call of yield.
type cutter func(p *page, n int, yield func(run))

// chunkEnd finds the end of what is written without a space or punctuation from token i on.
func chunkEnd(p *page, i int) int {
	for i++; p.glued(i) && p.tokens[i].kind&punctuation == 0; {
		i++
	}
	return i
}

// cutPacked takes a character for a square: ".Q..". Between two quotes, a space is one too.
func cutPacked(p *page, n int, yield func(run)) {
	var cells []glyph
	for i := 0; i < len(p.tokens); i++ {
		s, text := span{i, i + 1}, []byte(nil)
		switch k := p.tokens[i].kind; {
		case k&punctuation == 0 && !isEndOfCounter(p, i):
			s.end = chunkEnd(p, i)
			text = p.spanned(s)
		case k == quote:
			s, text = quotedRow(p, i, n)
		}
		if text == nil {
			continue
		}
		cells = appendCharacters(cells[:0], text)
		yield(run{s, cells})
		i = s.end - 1
	}
}

// isEndOfCounter reports whether token i is the 1000 of "7/1000" or "7 of 1000", and not a row of digits.
// Rows that stand apart by slashes are all as long.
func isEndOfCounter(p *page, i int) bool {
	isSecondNumber := p.tokens[i].kind == integer && p.kind(i-1)&(slash|word) != 0 && p.kind(i-2) == integer
	return isSecondNumber && p.token(i)[0] != '0' && len(p.token(i-2)) < len(p.token(i))
}

// quotedRow returns the n bytes between the quote at token i and another like it, or nil.
func quotedRow(p *page, i, n int) (span, []byte) {
	t := p.tokens[i]
	mark, end := p.text[t.start], int(t.end)+n
	if at(p.text, end) != mark || bytes.IndexByte(p.text[t.end:end], mark) >= 0 || p.kind(i+1) == comma {
		return span{}, nil
	}
	s := span{i, i + 1}
	for p.kind(s.end) != newline && int(p.tokens[s.end].start) <= end {
		s.end++
	}
	return s, p.text[t.end:end]
}

func appendCharacters(cells []glyph, text []byte) []glyph {
	for k := 0; k < len(text); {
		if text[k] < utf8.RuneSelf {
			cells, k = append(cells, glyph(text[k])), k+1
			continue
		}
		_, size := utf8.DecodeRune(text[k:])
		cells, k = append(cells, glyphOf(text[k:k+size])), k+size
	}
	return cells
}

// cutSpaced takes a short word for a square: ". Q . ." or "[0, 1, 0, 0]". A row in
// brackets may run over several lines.
func cutSpaced(p *page, n int, yield func(run)) {
	var r run
	bracketed := false
	stop := func(opens bool) {
		if len(r.cells) > 0 {
			yield(r)
		}
		r.cells, bracketed = r.cells[:0], opens
	}
	for i := 0; i < len(p.tokens); {
		k, end, cell := p.tokens[i].kind, i+1, glyph(0)
		switch {
		case k&punctuation == 0:
			end = chunkEnd(p, i)
			if text := p.spanned(span{i, end}); isCell(text) {
				cell = glyphOf(text)
			} else {
				stop(false)
			}
		case k == quote && p.kind(end) == quote && p.kind(i-1)&punctuation != 0:
			cell, end = space, i+2
		case k == bar && p.kind(end) == bar && !p.glued(end):
			cell = space
		case n > 3 && k&p.kind(i+3) == closer && p.kind(i-2)&p.kind(end) == opener: // "[0][1]"
			end++
		case k&(opener|closer|label|claimed) != 0, k == newline && (!bracketed || len(r.cells) > n):
			stop(k == opener)
		}
		if cell != 0 {
			if len(r.cells) == 0 {
				r.first = i
			}
			r.cells, r.end = append(r.cells, cell), end
		}
		i = end
	}
	stop(false)
}

var cellWords = []string{"true", "false", "none", "null", "nil", "queen", "empty"}

// isCell tells the content of a square from a word of prose.
func isCell(text []byte) bool {
	if len(text) < 3 || len(text) > maxGlyph {
		return len(text) < 3
	}
	isWord := func(word string) bool { return len(text) == len(word) && bytes.EqualFold(text, []byte(word)) }
	return !isLetter(text[1]) || !isLetter(text[2]) || slices.ContainsFunc(cellWords, isWord)
}

// cutLabelled is cutSpaced for rows with a label at one end or both, which differs from that of the row before.
func cutLabelled(p *page, n int, yield func(run)) {
	isLabel := func(g glyph) bool { return g != 'Q' && (isLetter(byte(g)) || isDigit(byte(g))) }
	var before glyph
	cutSpaced(p, n, func(r run) {
		switch first, last, extra := r.cells[0], r.cells[len(r.cells)-1], len(r.cells)-n; {
		case isLabel(first) && first != before && (extra == 1 || extra == 2 && last == first):
			r.cells, before = r.cells[1:n+1], first
		case isLabel(last) && last != before && extra == 1 && !isLabel(first):
			r.cells, before = r.cells[:n], last
		case extra == 0:
			return
		}
		yield(r)
	})
}

// squares returns the rows of a run, end to end, or none if it does not divide into rows.
func (r run) squares(p *page, n int) []glyph {
	if len(r.cells) != n && len(r.cells)%n != 0 || len(r.cells) > n && n < 4 || n < 3 && inProse(p, r.span) {
		return nil
	}
	// Of several rows, each must have a queen, or they are one row of a larger board.
	for i := 0; i < len(r.cells) && len(r.cells) > n; i += n {
		row := r.cells[i : i+n]
		if slices.Min(row) == slices.Max(row) || slices.Min(row) == space || i == 0 && !looksLikeRow(r.cells) {
			return nil
		}
	}
	return r.cells
}

// inProse reports whether a span is part of a sentence. That matters where a row is
// too short to show by itself.
func inProse(p *page, s span) bool {
	fullStop := string(p.spanned(s)) == "." && p.kind(s.first-1)&(comma|closer|claimed) != 0
	endsList := p.kind(s.first-1)&(closer|claimed) != 0 && p.glued(s.first)
	return fullStop || endsList || p.kind(s.first-1) == word || p.kind(s.end)&(word|label) != 0
}
