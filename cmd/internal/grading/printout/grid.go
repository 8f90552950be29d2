package printout

import (
	"fmt"
	"slices"

	"github.com/queens/queens/solvers"
)

// A gridReader reads boards that are drawn row by row.
type gridReader struct {
	n   int
	cut cutter
	alphabet

	ruled      bool // lines that look like rows with no queen only set rows or boards apart
	sideBySide bool // the rows in one line belong to different boards

	stacks []stack // one for each board that stands side by side
	gap    gap     // since the last row
	line   int64   // of the last row
	inLine int     // the rows before it in that line
	rules  int     // in a row
}

// A stack is the rows of a board so far.
type stack struct {
	Board
	rows         int
	doubleSpaced bool // a blank line follows its first row
}

func (g *gridReader) describe() string {
	switch {
	case g.numbered:
		return "drawn boards, with a number for each queen"
	case len(g.queens) > 0:
		return fmt.Sprintf("drawn boards, with %q for a queen", g.queens[0])
	}
	return "drawn boards with no queen on them"
}

// eachRow calls yield with the queens' columns in each row of a page, and its width.
func (g *gridReader) eachRow(p *page, yield func(s span, cols []int, width int)) {
	var cols []int
	var ok bool
	g.cut(p, g.n, func(r run) {
		squares := r.squares(p, g.n)
		if width := len(r.cells); squares == nil && width != g.n {
			// A run that is drawn like a row is one, though too long or too short.
			alone := p.kind(r.first-1)&p.kind(r.end)&(newline|quote) != 0
			cols, ok = g.columns(cols[:0], r.cells)
			isSetApart := alone && !slices.ContainsFunc(g.queens, glyph.isNumber)
			isMostlyEmpty := width > g.n/2 && 2*len(cols) < width
			if ok && len(cols) > 0 && (isSetApart || isMostlyEmpty) {
				yield(r.span, cols, width)
			}
		}
		for ; len(squares) > 0; squares = squares[g.n:] {
			cols, ok = g.columns(cols[:0], squares[:g.n])
			if ok {
				yield(r.span, cols, g.n)
			}
		}
	})
}

func (g *gridReader) read(p *page, found *finds) {
	done := 0
	skipTo := func(i int, aboveRow bool) {
		if i > done {
			g.gap.add(p, span{done, i})
			claimRulers(p, span{done, i}, g.n, aboveRow, found)
		}
	}
	g.eachRow(p, func(s span, cols []int, width int) {
		skipTo(s.first, true)
		g.end(found, g.gap)
		g.gap, done = gap{}, s.end
		found.claim(s, g.n+min(g.n-1, 1))
		g.add(found, p.board(s), cols, width)
	})
	skipTo(len(p.tokens), !p.last)
	if p.last {
		g.end(found, gap{prose: true})
	}
}

func (g *gridReader) add(found *finds, row Board, cols []int, width int) {
	g.inLine++
	if row.Line != g.line || !g.sideBySide {
		g.line, g.inLine = row.Line, 0
	}
	if len(cols) == 0 && g.ruled {
		g.rules++
		if g.rules%max(g.n, 3) == 0 { // so many are a board with no queens
			found.add(row)
		}
		return
	}
	g.rules = 0
	for len(g.stacks) <= min(g.inLine, g.n) {
		g.stacks = append(g.stacks, stack{})
	}
	s := &g.stacks[min(g.inLine, g.n)]
	if s.rows == 0 {
		row.Queens = s.Queens[:0]
		if len(s.Queens) >= hugeBoard {
			row.Queens = nil
		}
		*s = stack{Board: row}
	}
	for _, col := range cols {
		s.Queens = append(s.Queens, solvers.Square{Row: s.rows, Col: col})
	}
	s.to = row.to
	if width != g.n && s.Defect == "" {
		s.Defect = fmt.Sprintf("row %d has %d squares, not %d", s.rows, width, g.n)
	}
	s.rows = (s.rows + 1) % g.n
	if s.rows == 0 {
		found.add(s.Board)
	}
}

// end closes the boards that a gap cuts short. Rows with no queen were only a rule.
func (g *gridReader) end(found *finds, between gap) {
	for i := 0; i < len(g.stacks) && between != (gap{}); i++ {
		s := &g.stacks[i]
		s.doubleSpaced = s.doubleSpaced || s.rows == 1 && len(s.Queens) > 0
		if s.doubleSpaced && !between.prose {
			continue
		}
		if s.rows > 0 && len(s.Queens) > 0 {
			s.Defect = fmt.Sprintf("the board ends after %d of its %d rows", s.rows, g.n)
			found.add(s.Board)
		}
		s.rows, g.rules = 0, 0
	}
}

// claimRulers claims the lines of a span that number the columns of a grid. Such a line is
// indented or stands just above a row, and has no brackets, nor commas unless it starts with one.
func claimRulers(p *page, s span, n int, aboveRow bool, found *finds) {
	for line := range p.lines(s) {
		isWhole := p.kind(line.first-1)&p.kind(line.end) == newline
		if line.end-line.first < n || !isWhole || p.has(line, ^(integer|bar|p.kind(line.first)&comma)) {
			continue
		}
		before := at(p.text, int(p.tokens[line.first].start)-1)
		isIndented := before == ' ' || before == '\t'
		if isRuler(p.spanned(line), n) && (isIndented || aboveRow && !p.has(span{line.end, s.end}, word|claimed)) {
			found.claim(line, n)
		}
	}
}

// proposeGrid chooses the cutter that finds the most rows, and one with queens before any without.
func proposeGrid(q *Request, p *page) reader {
	var best *gridReader
	most := 0
	for _, cut := range [...]cutter{cutPacked, cutSpaced, cutLabelled} {
		rows := stackedRows(p, cut, q.N)
		a, ok := alphabetOf(rows, q.N, q.Form.queen)
		if score := len(rows) + min(len(a.queens), 1)*len(p.text); ok && score > most {
			best, most = &gridReader{n: q.N, cut: cut, alphabet: a}, score
		}
	}
	if best == nil {
		return nil
	}
	best.measureSpacing(p)
	return best
}

// stackedRows returns what look like rows, where enough follow each other to make a board.
func stackedRows(p *page, cut cutter, n int) (rows [][]glyph) {
	kept, done := 0, 0
	cut(p, n, func(r run) {
		for squares := r.squares(p, n); len(squares) > 0; squares = squares[n:] {
			if !looksLikeRow(squares[:n]) {
				continue
			}
			if gapOf(p, span{min(done, r.first), r.first}).prose {
				if len(rows)-kept < n {
					rows = rows[:kept]
				}
				kept = len(rows)
			}
			rows, done = append(rows, slices.Clone(squares[:n])), r.end
		}
	})
	// A large board may go on in the next page.
	if size := len(rows) - kept; size < n && (p.last || size < 8 || size*n < 1<<14) {
		return rows[:kept]
	}
	return rows
}

// measureSpacing looks at what stands between the rows of a page.
func (g *gridReader) measureSpacing(p *page) {
	var full, empty, inLine, widest int
	var last span
	listed := false
	g.eachRow(p, func(s span, cols []int, _ int) {
		if len(cols) == 0 {
			empty++
			return
		}
		inLine++
		if full == 0 || p.line(s.first) != p.line(last.first) {
			inLine = 1
		}
		followsItem := inLine > 1 && p.has(span{min(last.end, s.first), s.first + 1}, opener|quote|comma|slash)
		opensMatrix := p.kind(s.first-1) == bar && p.kind(s.first-2) == opener
		listed = listed || followsItem || opensMatrix
		full, widest, last = full+1, max(widest, inLine), s
	})
	isRule := func(e glyph) bool { return e == space || e.isOneOf("- _ = * # + ~ -- ─") }
	hasWholeBoards := full >= g.n && (full%g.n == 0 || !p.last)
	g.ruled = hasWholeBoards && empty >= max(full/g.n-1, 1) && slices.ContainsFunc(g.empties, isRule)
	g.sideBySide = widest > 1 && widest < g.n && !listed
}
