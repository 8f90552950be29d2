package printout

import (
	"bytes"
	"slices"

	"github.com/queens/queens/solvers"
)

// A spot is a square as a text names it, and where.
type spot struct {
	first, second int
	start, end    int // in the current line
}

// A squareFinder finds the squares that a line names.
type squareFinder interface {
	find(text []byte, yield func(spot))
}

// A squareReader reads boards that are given as the squares of their queens.
// A board ends with the list that holds it, at a line with other text, or after
// n squares.
type squareReader struct {
	n       int
	finder  squareFinder
	place   func(spot) solvers.Square
	emit    func(Board)
	perLine bool // each line ends a board
	keep    bool // leave the text as it is

	queens     []solvers.Square
	lines      []int64 // of every nth queen
	depth, low int     // of brackets: now, and the least since the last square
	listDepth  int     // the least depth between two squares of this board
}

func (r *squareReader) read(l line) {
	done, seen := 0, 0
	r.finder.find(l.text, func(s spot) {
		r.nest(l.text[done:s.start])
		r.add(l.number, r.place(s))
		r.nest(l.text[s.start:s.end])
		if !r.keep {
			take(l.text[s.start:s.end])
		}
		done, seen = s.end, seen+1
	})
	r.nest(l.text[done:])
	switch {
	case r.perLine && !l.cut:
		r.finish()
	case r.depth > 0:
		if !r.keep && !slices.ContainsFunc(l.text, isLetter) {
			take(l.text) // the half of a pair is no count
		}
	case seen == 0 && slices.ContainsFunc(l.text, isAlnum), isBlank(l.text) && !r.airy(l):
		r.finish()
	}
}

// airy reports whether a board is under way that has a blank line, such as l, after each square.
func (r *squareReader) airy(l line) bool {
	return len(r.queens)%r.n != 0 && l.number-r.lines[0] >= 2*int64(len(r.queens))-1
}

func (r *squareReader) nest(text []byte) {
	for _, c := range text {
		if isOpener(c) {
			r.depth++
		} else if isCloser(c) && r.depth > 0 {
			r.depth--
			r.low = min(r.low, r.depth)
		}
	}
}

func (r *squareReader) add(line int64, s solvers.Square) {
	if len(r.queens) > 1 && r.low < r.listDepth {
		r.finish()
	}
	if len(r.queens) == 1 {
		r.listDepth = r.low
	}
	if len(r.queens) == 2*r.n {
		r.emit(Board{Line: r.lines[0], Queens: r.queens[:r.n]})
		r.queens, r.lines = slices.Delete(r.queens, 0, r.n), slices.Delete(r.lines, 0, 1)
	}
	if len(r.queens)%r.n == 0 {
		r.lines = append(r.lines, line)
	}
	r.queens, r.low = append(r.queens, s), r.depth
}

func (r *squareReader) finish() {
	switch size := len(r.queens); {
	case size == 2*r.n:
		r.emit(Board{Line: r.lines[0], Queens: r.queens[:r.n]})
		r.emit(Board{Line: r.lines[1], Queens: r.queens[r.n:]})
	case size > 1: // one square alone is a remark, such as the size "8,8"
		r.emit(Board{Line: r.lines[0], Queens: r.queens})
	}
	r.queens, r.lines = r.queens[:0], r.lines[:0]
}

// fitSquares returns a reader with no emit function, and the vote on its base,
// or nil if the squares that newFinder finds in the sample make no board.
func fitSquares(t *text, sample []line, newFinder func() squareFinder) (*squareReader, baseVote) {
	finder, lines, whole := newFinder(), 0, 0
	for _, l := range sample {
		count := 0
		finder.find(l.text, func(spot) { count++ })
		if count > 1 {
			lines++
		}
		if count > 1 && count%t.N == 0 && !l.cut {
			whole++
		}
	}
	var vote baseVote
	var numbers []int
	found := false
	trial := &squareReader{
		n: t.N, finder: newFinder(), perLine: 2*whole > lines, keep: true,
		place: func(s spot) solvers.Square { return solvers.Square{Row: s.first, Col: s.second} },
		emit: func(b Board) {
			numbers = numbers[:0]
			for _, s := range b.Queens {
				numbers = append(numbers, s.Row, s.Col)
			}
			if size := len(b.Queens); (size >= t.N || size > 2 && size > t.N/2) && nearBoard(t.N, numbers) {
				found = true
				vote.add(t.N, numbers...)
			}
		},
	}
	for _, l := range sample {
		trial.read(l)
	}
	trial.finish()
	if !found || t.WantCount && lines == 0 { // a pair in each line is a table of counts
		return nil, vote
	}
	return &squareReader{n: t.N, finder: newFinder(), perLine: trial.perLine}, vote
}

// chessFinder finds squares such as "b1", "Qb1", "1b" and "('B', 1)".
// A spot holds the rank, then the file, from 1.
type chessFinder struct{}

func (chessFinder) find(text []byte, yield func(spot)) {
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		rank, end, whole := integerAt(text, i)
		file, start := i-1, i-1
		switch before := bytes.TrimRight(text[max(i-4, 0):i], `'", `); {
		case isLetter(at(text, file)):
			if at(text, start-1) == 'Q' {
				start--
			}
		case isLetter(at(text, end)):
			file, start, end = end, i, end+1
		case at(text, end) == ')':
			file = max(i-4, 0) + len(before) - 1
			start = file
		}
		if c := at(text, file); whole && isLetter(c) && c != 'Q' && !isAlnum(at(text, start-1)) && !isAlnum(at(text, end)) {
			yield(spot{rank, int(c|0x20-'a') + 1, start, end})
		}
		i = end - 1
	}
}

func inferChess(t *text, sample []line) reader {
	if t.N > 26 {
		return nil
	}
	r, _ := fitSquares(t, sample, func() squareFinder { return chessFinder{} })
	if r == nil {
		return nil
	}
	r.place = func(s spot) solvers.Square { return solvers.Square{Row: t.N - s.first, Col: s.second - 1} }
	r.emit = t.sink("chess", "chess squares, with a1 at the bottom left")
	return r
}
