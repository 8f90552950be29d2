package printout

import (
	"maps"
	"slices"

	"github.com/queens/queens/solvers"
)

// A spot is a square as a text names it, and where.
type spot struct {
	span
	solvers.Square
}

// A squareReader reads boards that are given as the squares of their queens. A board
// ends with the list that holds it, at a line with other text, or after n squares.
type squareReader struct {
	n           int
	find        func(*page) []spot
	description func() string
	base        int                     // the number of the first row and column
	lateBase    func(numbers []int) int // as in a numbering
	perLine     bool                    // each line ends a board

	queens     []solvers.Square
	boards     []Board // where each n of them are printed
	lastLine   int64
	gap        gap // since the last square
	depth, low int // of brackets: now, and the least since the last square
	listDepth  int // the least depth between two squares of this board
}

func (r *squareReader) describe() string { return r.description() }

func (r *squareReader) read(p *page, found *finds) {
	done := 0
	spots := r.find(p)
	for i, s := range spots {
		r.skip(p, span{done, s.first})
		line := p.line(s.first)
		// A board may have a blank line after each square.
		doubleSpaced := len(r.queens)%r.n != 0 && line-r.boards[0].Line >= 2*int64(len(r.queens))
		followsGap := r.low == 0 && (r.gap.prose || r.gap.blank && !doubleSpaced)
		followsList := len(r.queens) > 1 && r.low < r.listDepth
		if r.perLine && line != r.lastLine || followsGap || followsList {
			r.end(found)
		}
		alone := i+1 == len(spots) || p.line(spots[i+1].first) != line
		isCorner := r.n > 1 && s.Row == s.Col && s.Row-r.base >= r.n-1
		isSetApart := r.perLine || p.kind(s.first-1)&(word|label) != 0
		if len(r.queens) == 0 && alone && isCorner && isSetApart { // "size 8,8"
			done = s.first
			continue
		}
		r.add(found, p.board(s.span), s.Square)
		found.claim(s.span, 2)
		r.skip(p, s.span)
		r.gap, r.low, r.lastLine, done = gap{}, r.depth, p.line(s.end-1), s.end
	}
	r.skip(p, span{done, len(p.tokens)})
	if p.last {
		r.end(found)
	}
}

func (r *squareReader) skip(p *page, s span) {
	r.gap.add(p, s)
	for _, t := range p.tokens[s.first:s.end] {
		if t.kind == opener {
			r.depth++
		} else if t.kind == closer && r.depth > 0 {
			r.depth--
			r.low = min(r.low, r.depth)
		}
	}
}

func (r *squareReader) add(found *finds, at Board, s solvers.Square) {
	if len(r.queens) == 1 {
		r.listDepth = r.low
	}
	if len(r.queens) == 2*r.n {
		r.handOn(found, r.n)
	}
	if len(r.queens)%r.n == 0 {
		r.boards = append(r.boards, at)
	}
	r.queens, r.boards[len(r.boards)-1].to = append(withRoom(r.queens, r.n), s), at.to
}

// handOn makes a board of the first so many queens.
func (r *squareReader) handOn(found *finds, queens int) {
	b, used := r.boards[0], (queens+r.n-1)/r.n
	b.Queens, b.to = r.queens[:queens], r.boards[used-1].to
	if r.lateBase != nil && queens > r.n/2 {
		r.base, r.lateBase = r.lateBase(outerCoordinates(b.Queens, r.n)), nil
	}
	for i, s := range b.Queens {
		b.Queens[i] = solvers.Square{Row: s.Row - r.base, Col: s.Col - r.base}
	}
	found.add(b)
	r.boards = slices.Delete(r.boards, 0, used)
	if queens >= hugeBoard {
		r.queens = slices.Clone(r.queens[queens:])
	} else {
		r.queens = slices.Delete(r.queens, 0, queens)
	}
}

// outerCoordinates returns the rows and columns that are 0 or n, which alone show the base.
func outerCoordinates(queens []solvers.Square, n int) (numbers []int) {
	for _, s := range queens {
		for _, number := range [...]int{s.Row, s.Col} {
			if number == 0 || number == n {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}

func (r *squareReader) end(found *finds) {
	if len(r.queens) == 2*r.n {
		r.handOn(found, r.n)
	}
	if len(r.queens) > 0 {
		r.handOn(found, len(r.queens))
	}
}

// fitSquares returns a reader for the given spots of a page, with nothing to find
// them by. It gives nil if they make no board.
func fitSquares(q *Request, p *page, spots []spot) *squareReader {
	if len(spots) < min(q.N, 3) {
		return nil
	}
	inLine := map[int64]int{}
	for _, s := range spots {
		inLine[p.line(s.first)]++
	}
	maps.DeleteFunc(inLine, func(_ int64, count int) bool { return count == 1 })
	lines := len(inLine) // with several squares
	maps.DeleteFunc(inLine, func(_ int64, count int) bool { return count%q.N != 0 })
	r := squareReader{n: q.N, perLine: 2*len(inLine) > lines}
	trial, found := r, finds{}
	trial.find = func(*page) []spot { return spots }
	trial.read(p, &found)
	trial.end(&found)
	var numbers, fitting []int
	for _, b := range found.boards {
		numbers = numbers[:0]
		for _, s := range b.Queens {
			numbers = append(numbers, s.Row, s.Col)
		}
		if size := len(b.Queens); (size >= q.N || size > max(q.N/2, 2)) && nearBoard(q.N, numbers) {
			fitting = append(fitting, numbers...)
		}
	}
	if len(fitting) == 0 && q.startsHugeBoard(p, numbers) {
		r.lateBase = q.base
	}
	isTable := q.WantCount && lines == 0 // of counts, with a pair in each line
	if len(fitting) == 0 && r.lateBase == nil || isTable {
		return nil
	}
	r.base = q.base(fitting)
	return &r
}
