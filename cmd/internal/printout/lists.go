package printout

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/queens/queens/solvers"
)

// A list is a series of numbers with only punctuation between them.
type list struct {
	shape
	numbers []int
	line    int64
}

// A shape is how a list is set in the text.
type shape struct {
	opener byte // the bracket just before it, or 0
	worded bool // words stand between it and the last list or the start of the line
}

// A listScanner finds lists. One in brackets may run over several lines.
type listScanner struct {
	n      int
	tall   bool             // so may any other, up to a blank line or a word
	digits bool             // a word of n digits is a list
	found  func(*list) bool // reports whether the list was a board
	known  func(shape) bool // reports whether boards come in this shape

	list
	firstGap, gap uint8 // the kinds of punctuation after the first number, and after the last
}

// gapKinds gives a bit for each byte that may stand between the numbers of a list.
var gapKinds = [256]uint8{' ': spaceGap, '\t': spaceGap, '-': dashGap, '>': dashGap, ',': 4, ';': 8, '"': 16, '\'': 16, '|': 32}

const (
	spaceGap = 1
	dashGap  = 2
)

func (s *listScanner) scan(l line) {
	const numpyInteger = "np.int64("
	text, start, end, wrapped := l.text, 0, 0, false
	stop := func(next shape) {
		if len(s.numbers) > 0 && s.found(&s.list) {
			take(text[start:end])
		}
		s.numbers, s.shape, s.gap = s.numbers[:0], next, 0
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case isDigit(c):
			value, next, whole := integerAt(text, i)
			switch {
			case !whole || isLetter(at(text, i-1)) || isLetter(at(text, next)) || at(text, next) == ':':
				stop(shape{worded: true})
			case s.digits && next-i == s.n:
				stop(s.shape)
				for _, digit := range text[i:next] {
					s.numbers = append(s.numbers, int(digit-'0'))
				}
				s.line, start, end = l.number, i, next
				stop(s.shape)
			case !s.digits:
				if s.gap &^= spaceGap; value < 0 {
					s.gap &^= dashGap
				}
				switch size := len(s.numbers); {
				case size == s.n && s.gap&^s.firstGap != 0: // between two boards: "1 3 0 2; 2 0 3 1"
					stop(s.shape)
				case size == 2 && s.gap != s.firstGap: // after a label, or in pairs: "7 - 1 3 0 2", "0,1 1,3"
					s.numbers = slices.Delete(s.numbers, 0, 1)
				}
				if len(s.numbers) == 0 {
					s.line, start = l.number, i
				} else if len(s.numbers) == 1 {
					s.firstGap = s.gap
				}
				s.numbers, s.gap, end = append(s.numbers, value), 0, next
				s.spill()
			}
			i = next - 1
		case gapKinds[c] != 0:
			s.gap |= gapKinds[c]
		case isOpener(c):
			stop(shape{c, s.worded && len(s.numbers) == 0})
		case c == '.' && isDigit(at(text, i-1)) && s.opener != 0: // numpy writes 2.0 as "2."
		case c == 'n' && bytes.HasPrefix(text[i:], []byte(numpyInteger)):
			i, wrapped = i+len(numpyInteger)-1, true
		case c == ')' && wrapped:
			wrapped = false
		default:
			if isCloser(c) && s.opener != 0 && len(s.numbers) == 0 && isOpener(at(text, i-1)) && s.known(s.shape) {
				s.line = l.number
				s.found(&s.list)
			}
			stop(shape{worded: isLetter(c) || c > '~' || s.worded && len(s.numbers) == 0})
		}
	}
	switch {
	case !l.cut && s.opener == 0 && (!s.tall || end == 0):
		stop(shape{})
	case s.known(s.shape):
		take(text[start:end])
	}
}

// spill keeps an endless list from filling the memory.
func (s *listScanner) spill() {
	if size := len(s.numbers); size >= 1<<20 && size >= 2*s.n && size%s.n == 0 {
		s.found(&s.list)
		s.numbers = s.numbers[:0]
	}
}

func (s *listScanner) finish() {
	if len(s.numbers) > 0 {
		s.found(&s.list)
	}
	s.numbers = s.numbers[:0]
}

// survey calls found for each list of the sample, and changes nothing.
func (s listScanner) survey(sample []line, found func(*list)) {
	s.found = func(l *list) bool { found(l); return false }
	s.known = func(shape) bool { return false }
	for _, l := range sample {
		s.scan(l)
	}
	s.finish()
}

// A listReader reads lists that give the column of the queen in each row.
type listReader struct {
	listScanner
	text     *text
	shapes   []shape // in which the sample has boards
	numbered bool    // each list starts with its own number
	base     int
	emit     func(Board)
	queens   []solvers.Square
}

func (r *listReader) read(l line) { r.scan(l) }

// columns gives the numbers of the boards in l, if it holds whole boards.
func (r *listReader) columns(l *list) []int {
	numbers, n := l.numbers, r.n
	if r.numbered && len(numbers) == n+1 {
		numbers = numbers[1:]
	}
	switch {
	case len(numbers) == 0, len(numbers)%n != 0, len(numbers) > n && (l.opener != 0 || n < 4):
	case r.text.drawn && isRuler(numbers[:n]):
	case r.text.WantCount && n < 5 && l.opener == 0: // more likely n, the count and a time
	case n < 4 && l.opener == 0 && numbers[0] == n && numbers[1] == 0 && !r.known(l.shape): // n, then the count
	case r.known(l.shape), nearBoard(n, numbers), n > 3 && !r.digits && (l.opener != 0 || !l.worded):
		return numbers
	}
	return nil
}

func isRuler(numbers []int) bool {
	for i := range numbers[1:] {
		if step := numbers[i+1] - numbers[i]; step*step != 1 || step != numbers[1]-numbers[0] {
			return false
		}
	}
	return true
}

func (r *listReader) board(l *list) bool {
	if numbers := r.columns(l); numbers != nil {
		for columns := range slices.Chunk(numbers, r.n) {
			r.send(l.line, columns, "")
		}
		return true
	}
	// A list that is set like the boards is a board, even if its length is wrong.
	size := len(l.numbers)
	remark := l.opener == 0 && (size < 3 || size <= r.n/2) || !nearBoard(max(size, r.n), l.numbers)
	if !r.known(l.shape) || size == r.n || remark || r.text.drawn && size > 1 && isRuler(l.numbers) {
		return false
	}
	if size == 0 {
		r.send(l.line, nil, "")
	} else {
		r.send(l.line, l.numbers, fmt.Sprintf("the list has a length of %d, not %d", size, r.n))
	}
	return true
}

func (r *listReader) send(line int64, numbers []int, defect string) {
	r.queens = slices.Grow(r.queens[:0], len(numbers))
	for i, number := range numbers {
		square := solvers.Square{Row: i, Col: number - r.base}
		if r.text.Form.transposed {
			square = solvers.Square{Row: square.Col, Col: i}
		}
		r.queens = append(r.queens, square)
	}
	r.emit(Board{line, r.queens, defect})
}

// newListReader returns a reader for the lists of the sample that boardIn takes for boards.
func newListReader(t *text, s listScanner, sample []line, boardIn func(*listReader, *list) []int) reader {
	r := &listReader{listScanner: s, text: t}
	r.found, r.known = r.board, func(s shape) bool { return slices.Contains(r.shapes, s) }
	r.numbered = !s.digits && t.N <= maxDrawn && isNumbered(s, sample)
	var vote baseVote
	s.survey(sample, func(l *list) {
		if numbers := boardIn(r, l); numbers != nil {
			vote.add(t.N, numbers...)
			if !r.known(l.shape) {
				r.shapes = append(r.shapes, l.shape)
			}
		}
	})
	if len(r.shapes) == 0 {
		return nil
	}
	r.base = vote.decide(t.Form)
	what := "the column in each row"
	if t.Form.transposed {
		what = "the row in each column"
	}
	r.emit = t.sink("columns", fmt.Sprintf("lists of %s, counted from %d", what, r.base))
	return r
}

// isNumbered reports whether the lists of n + 1 numbers start with 1, 2, 3 and so on.
func isNumbered(s listScanner, sample []line) bool {
	count, first, rising, worded := 0, 0, true, true
	s.survey(sample, func(l *list) {
		if len(l.numbers) == s.n+1 {
			if count == 0 {
				first = l.numbers[0]
			}
			rising = rising && l.opener == 0 && l.numbers[0] == first+count
			worded = worded && l.worded
			count++
		}
	})
	return rising && (first == 0 || first == 1) && (count > 1 || count == 1 && worded)
}

func inferLists(t *text, sample []line) reader {
	return newListReader(t, listScanner{n: t.N}, sample, (*listReader).columns)
}

// inferLooseLists is the last resort, for text in which nothing else found a
// board: digits run together, a number on each line, or lists of the wrong length.
func inferLooseLists(t *text, sample []line) reader {
	if len(t.readers) > 0 || t.WantCount {
		return nil
	}
	varied := func(r *listReader, l *list) []int {
		if numbers := r.columns(l); nearBoard(t.N, numbers) && len(slices.Compact(slices.Clone(numbers))) > t.N/2 {
			return numbers
		}
		return nil
	}
	if t.N > 3 && t.N <= 10 {
		if r := newListReader(t, listScanner{n: t.N, digits: true}, sample, varied); r != nil {
			return r
		}
	}
	if t.N > 3 {
		if r := newListReader(t, listScanner{n: t.N, tall: true}, sample, varied); r != nil {
			return r
		}
	}
	if r := inferEmptyLists(t, sample); r != nil {
		return r
	}
	return newListReader(t, listScanner{n: t.N}, sample, func(_ *listReader, l *list) []int {
		size := len(l.numbers)
		if size > 2 && size > t.N/2 && size != t.N && (l.opener != 0 || !l.worded) && nearBoard(max(size, t.N), l.numbers) &&
			len(slices.Compact(slices.Sorted(slices.Values(l.numbers)))) >= min(size-1, max(t.N, 3)) {
			return l.numbers
		}
		return nil
	})
}
