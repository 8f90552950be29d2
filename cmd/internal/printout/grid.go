package printout

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/queens/queens/solvers"
)

// A layout is one way to find rows of squares in lines.
type layout struct {
	splitter    func() splitter
	left, right int  // cells at each end of a run that are a label or a margin
	flat        bool // a run may hold any number of rows, not just one or n
	labelled    bool // those cells must be labels, which differ from row to row
}

func layouts(n int) []layout {
	all := []layout{{splitter: func() splitter { return &packed{n: n} }}}
	margins := [...][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	for _, m := range margins {
		all = append(all, layout{func() splitter { return &spaced{n: n} }, m[0], m[1], n > 3, m[0]+m[1] > 0})
	}
	for _, rule := range []byte("|,\t") {
		for _, m := range margins {
			all = append(all, layout{func() splitter { return &ruled{rule: rule} }, m[0], m[1], false, false})
		}
	}
	return all
}

// rows splits a run into rows of n squares. It gives none if the run does not divide.
func (l layout) rows(cells []glyph, n int) (squares []glyph, count int) {
	margin := l.left + l.right
	switch {
	case len(cells) == n+margin:
		return cells[l.left : l.left+n], 1
	case margin == 0 && len(cells)%n == 0 && (l.flat || len(cells)/n == n && n > 3):
		return cells, len(cells) / n
	}
	return nil, 0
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
		case slices.Contains(a.queens, g), a.numbered && g.isNumber(), g.isQueen() && len(cells) > 3 && !isLetter(byte(g>>8)):
			cols = append(cols, col)
		default:
			return cols, false
		}
	}
	return cols, true
}

// A stack gathers rows into boards.
type stack struct {
	n     int
	emit  func(Board)
	board Board
	rows  int
}

// add takes a row, width squares wide, with queens in the given columns.
func (s *stack) add(number int64, cols []int, width int) {
	if s.rows == 0 {
		s.board = Board{Line: number, Queens: s.board.Queens[:0]}
	}
	for _, col := range cols {
		s.board.Queens = append(s.board.Queens, solvers.Square{Row: s.rows, Col: col})
	}
	if width != s.n && s.board.Defect == "" {
		s.board.Defect = fmt.Sprintf("row %d has %d squares, not %d", s.rows, width, s.n)
	}
	if s.rows++; s.rows == s.n {
		s.emit(s.board)
		s.rows = 0
	}
}

// end closes a board that has too few rows. Rows with no queen are only a ruler.
func (s *stack) end() {
	if s.rows > 0 && len(s.board.Queens) > 0 {
		s.board.Defect = fmt.Sprintf("the board ends after %d of its %d rows", s.rows, s.n)
		s.emit(s.board)
	}
	s.rows = 0
}

// spacing is how rows and boards are set apart.
type spacing struct {
	airy       bool // blank lines stand between the rows of a board
	rulers     bool // lines that look like rows with no queen only set rows or boards apart
	sideBySide bool // the rows in one line belong to different boards
}

// A gridReader reads boards that are drawn square by square.
type gridReader struct {
	layout
	alphabet
	spacing
	n      int
	cutter splitter
	onRun  func(cellRun) // run, bound once
	step   int
	cols   []int
	lanes  []stack // one for each board that stands side by side
	emit   func(Board)

	bare    int  // rulers in a row
	current line // the line being read
	seen    int  // rows in it
}

func (g *gridReader) read(l line) {
	g.current, g.seen = l, 0
	if !g.inBrackets() && g.plainRow(l.text) {
		g.row(g.n)
		take(l.text)
		return
	}
	g.cutter.split(l.text, g.onRun)
	if g.seen > 0 || g.wrapped() {
		return
	}
	if slices.ContainsFunc(l.text, isAlnum) || !g.airy && isBlank(l.text) {
		g.finish()
	}
}

// plainRow is a short cut for the commonest lines, ".Q.." and ". Q . . ". It sets g.cols.
func (g *gridReader) plainRow(text []byte) bool {
	if g.step == 0 || len(text) < g.step*(g.n-1)+1 || len(text) > g.step*g.n {
		return false
	}
	queen, empty := byte(g.queens[0]), byte(g.empties[0])
	g.cols = g.cols[:0]
	for i, col := 0, 0; i < len(text); i, col = i+g.step, col+1 {
		if text[i] == queen {
			g.cols = append(g.cols, col)
		} else if text[i] != empty {
			return false
		}
		if g.step > 1 && i+1 < len(text) && text[i+1] != ' ' {
			return false
		}
	}
	return true
}

// plainStep gives the width of a square in the lines that plainRow takes, or 0 if there are none.
func (g *gridReader) plainStep() int {
	if len(g.queens) == 0 || len(g.empties) == 0 || g.queens[0] > '~' || g.empties[0] > '~' || g.empties[0] == space || g.left+g.right > 0 {
		return 0
	}
	switch g.cutter.(type) {
	case *packed:
		return 1
	case *spaced:
		return 2
	}
	return 0
}

func (g *gridReader) inBrackets() bool {
	s, ok := g.cutter.(*spaced)
	return ok && s.bracketed
}

// wrapped reports whether a row is under way that goes on in the next line.
func (g *gridReader) wrapped() bool {
	s, ok := g.cutter.(*spaced)
	if ok && len(s.cells) > 0 {
		if _, ok = g.columns(g.cols[:0], s.cells); ok {
			take(g.current.text)
		}
		return ok
	}
	return false
}

func (g *gridReader) run(r cellRun) {
	squares, count := g.rows(r.cells, g.n)
	if count == 0 {
		g.misfit(r)
		return
	}
	for row := range slices.Chunk(squares, g.n) {
		var ok bool
		if g.cols, ok = g.columns(g.cols[:0], row); !ok {
			return
		}
		g.row(g.n)
	}
	take(g.current.text[r.start:r.end])
}

// misfit takes a run that is drawn like a row but is too long or too short.
func (g *gridReader) misfit(r cellRun) {
	width := len(r.cells) - g.left - g.right
	if width < 3 || width <= g.n/2 {
		return
	}
	var ok bool
	if g.cols, ok = g.columns(g.cols[:0], r.cells[g.left:g.left+width]); ok && len(g.cols) > 0 && 2*len(g.cols) < width {
		g.row(width)
		take(g.current.text[r.start:r.end])
	}
}

func (g *gridReader) row(width int) {
	lane := 0
	if g.sideBySide {
		lane = min(g.seen, g.n)
	}
	for len(g.lanes) <= lane {
		g.lanes = append(g.lanes, stack{n: g.n, emit: g.emit})
	}
	g.seen++
	switch {
	case len(g.cols) > 0 || !g.rulers:
		g.bare = 0
		g.lanes[lane].add(g.current.number, g.cols, width)
	case g.bare+1 < max(g.n, 3):
		g.bare++
	default:
		g.bare = 0
		g.emit(Board{Line: g.current.number})
	}
}

func (g *gridReader) finish() {
	g.bare = 0
	for i := range g.lanes {
		g.lanes[i].end()
	}
}

// inferGrid chooses the layout that finds the most rows in the sample.
func inferGrid(t *text, sample []line) reader {
	if t.N > maxDrawn {
		return nil
	}
	var best census
	for _, l := range layouts(t.N) {
		if c := takeCensus(t, l, sample); c.better(best) {
			best = c
		}
	}
	if best.rows == 0 {
		return nil
	}
	g := &gridReader{layout: best.layout, alphabet: best.alphabet, n: t.N, cutter: best.splitter()}
	g.onRun, g.step = g.run, g.plainStep()
	g.spacing = inferSpacing(g, sample)
	description := "drawn boards with no queen on them"
	switch {
	case g.numbered:
		description = "drawn boards, with a number for each queen"
	case len(g.queens) > 0:
		description = fmt.Sprintf("drawn boards, with %q for a queen", g.queens[0])
	}
	g.emit, t.drawn = t.sink("grid", description), true
	return g
}

// maxDrawn is the largest board whose squares fit in a gigabyte.
const maxDrawn = 1 << 15

// inferSpacing looks at what stands between the rows of the sample.
func inferSpacing(g *gridReader, sample []line) spacing {
	var full, afterBlank, inner, outer, widest int
	var blank, listed bool
	cutter := g.splitter()
	for _, l := range sample {
		inLine := 0
		cutter.split(l.text, func(r cellRun) {
			squares, _ := g.rows(r.cells, g.n)
			for row := range slices.Chunk(squares, g.n) {
				cols, ok := g.columns(nil, row)
				switch {
				case !ok:
					return
				case len(cols) > 0:
					if blank && full%g.n != 0 {
						afterBlank++
					}
					full, blank = full+1, false
					inLine++
				case full%g.n == 0:
					outer++
				default:
					inner++
				}
			}
		})
		blank = blank || isBlank(l.text)
		widest = max(widest, inLine)
		listed = listed || inLine > 1 && bytes.ContainsAny(l.text, `[("',`)
	}
	boards := full / g.n
	gaps := full - (full+g.n-1)/g.n // between the rows of a board
	return spacing{
		airy:       afterBlank > 0 && afterBlank >= gaps,
		rulers:     boards > 0 && (inner >= gaps || inner == 0 && outer >= boards-1 && outer > 0),
		sideBySide: widest > 1 && widest < g.n && !listed,
	}
}
