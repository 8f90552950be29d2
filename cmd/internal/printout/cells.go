package printout

import (
	"bytes"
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

// cutPacked takes a character for a square: ".Q..". Between two quotes or bars, a space is one too.
func cutPacked(p *page, n int, yield func(run)) {
	var cells []glyph
	for i := 0; i < len(p.tokens); {
		s := span{i, i + 1}
		var text []byte
		if k := p.tokens[i].kind; k&punctuation == 0 {
			s.end = chunkEnd(p, i)
			text = p.spanned(s)
		} else if k&(quote|bar) != 0 {
			text, s.end = enclosed(p, i, n)
		}
		if i = s.end; len(text) == 0 {
			continue
		}
		for cells = cells[:0]; len(text) > 0; {
			g, size := glyph(text[0]), 1
			if g >= utf8.RuneSelf {
				_, size = utf8.DecodeRune(text)
				g = glyphOf(text[:size])
			}
			cells, text = append(cells, g), text[size:]
		}
		yield(run{s, cells})
	}
}

// enclosed returns the text from token i to the next like it, if that has n characters.
func enclosed(p *page, i, n int) (text []byte, end int) {
	for j := i + 1; j <= i+n+1 && p.kind(j)&(newline|claimed) == 0; j++ {
		if p.tokens[j].kind == p.tokens[i].kind {
			if text = p.text[p.tokens[i].end:p.tokens[j].start]; utf8.RuneCount(text) == n {
				return text, j + 1
			}
			break
		}
	}
	return nil, i + 1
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

// isCell tells the content of a square from a word of prose.
func isCell(text []byte) bool {
	if len(text) < 3 || len(text) > maxGlyph {
		return len(text) < 3
	}
	letters := 0
	for _, c := range text {
		if isLetter(c) {
			letters++
		}
	}
	for _, known := range [...]string{"true", "false", "none", "null", "nil", "queen", "empty"} {
		if len(text) == len(known) && bytes.EqualFold(text, []byte(known)) {
			return true
		}
	}
	return letters < 3
}

// cutBetween takes what stands between rules for squares, blank ones too:
// "|   | Q |", "[ ][Q]" or " ,Q". What is before the first and after the last is a cell as well.
func cutBetween(rules kind) cutter {
	return func(p *page, _ int, yield func(run)) {
		var cells []glyph
		for line := range p.lines(p.all()) {
			if !p.has(line, rules) || p.has(line, claimed) {
				continue
			}
			start := p.tokens[line.first].start
			cell := func(end int32) glyph { return max(glyphOf(bytes.Trim(p.text[start:end], " \t[]")), space) }
			cells = cells[:0]
			for _, t := range p.tokens[line.first:line.end] {
				if t.kind&rules != 0 {
					cells, start = append(cells, cell(t.start)), t.end
				}
			}
			cells = append(cells, cell(p.tokens[line.end-1].end))
			yield(run{line, cells})
		}
	}
}

// A layout is one way to find rows of squares.
type layout struct {
	left, right int  // cells at each end of a run that are a label or a margin
	labelled    bool // they must be labels, which differ from row to row
	flat        bool // a run may hold any number of rows, not just one or n
}

// squares returns the rows of a run, end to end, or none if it does not divide into rows.
func (l layout) squares(p *page, r run, n int) []glyph {
	margin := l.left + l.right
	switch size := len(r.cells); {
	case size < n, n < 3 && inProse(p, r.span):
	case size == n+margin:
		return r.cells[l.left : l.left+n]
	case margin == 0 && n > 3 && size%n == 0 && (l.flat || size/n == n):
		return r.cells
	}
	return nil
}

// inProse reports whether a span is part of a sentence. That matters where a row is
// too short to show by itself.
func inProse(p *page, s span) bool {
	fullStop := string(p.spanned(s)) == "." && p.kind(s.first-1)&(comma|closer|claimed) != 0
	return fullStop || p.kind(s.first-1) == word || p.kind(s.end)&(word|label) != 0 || p.kind(s.first-1)&(closer|claimed) != 0 && p.glued(s.first)
}

// hasMargins reports whether the cells that l would drop are no squares.
func (l layout) hasMargins(cells []glyph) bool {
	isMargin := func(g glyph) bool {
		return g != 'Q' && (isLetter(byte(g)) || isDigit(byte(g))) || g == space && !l.labelled
	}
	return (l.left == 0 || isMargin(cells[0])) && (l.right == 0 || isMargin(cells[len(cells)-1]))
}
