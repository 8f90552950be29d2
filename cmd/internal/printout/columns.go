package printout

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/queens/queens/solvers"
)

// A listReader reads lists that give the column of the queen in each row.
type listReader struct {
	listScanner
	text     *text
	shapes   []shape // in which the sample has boards
	numbered bool    // each list starts with its own number, or with an unused slot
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
	if len(numbers) == 2*n && n > 3 {
		numbers = withoutRows(numbers)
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

// withoutRows gives the columns of "0 1 1 3 2 0 3 2", where each follows its
// row. It leaves other lists as they are.
func withoutRows(numbers []int) []int {
	var columns []int
	for i := 0; i < len(numbers); i += 2 {
		if numbers[i] != numbers[0]+i/2 || numbers[0] > 1 {
			return numbers
		}
		columns = append(columns, numbers[i+1])
	}
	return columns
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

// isNumbered reports whether the lists of n + 1 numbers start with 1, 2, 3 and
// so on, or are arrays whose slot 0 is never used. One list alone shows neither.
func isNumbered(s listScanner, sample []line) bool {
	count, first, rising, unused, worded := 0, 0, true, true, true
	s.survey(sample, func(l *list) {
		if len(l.numbers) == s.n+1 {
			if count == 0 {
				first = l.numbers[0]
			}
			rising = rising && l.opener == 0 && l.numbers[0] == first+count
			unused = unused && l.numbers[0] == first && !slices.Contains(l.numbers[1:], 0)
			worded = worded && l.worded
			count++
		}
	})
	return unused && count > 1 && (first == 0 || first == -1) || rising && (first == 0 || first == 1) && (count > 1 || count == 1 && worded)
}

// arePairs tells, at n = 2, the squares "(0, 0) (1, 1)" from two lists of columns.
func arePairs(sample []line) bool {
	var firsts []int
	listScanner{n: 2}.survey(sample, func(l *list) {
		if l.opener != 0 && len(l.numbers) == 2 {
			firsts = append(firsts, l.numbers[0])
		}
	})
	for rows := range slices.Chunk(firsts, 2) {
		if len(rows) < 2 || rows[1] != rows[0]+1 {
			return false
		}
	}
	return len(firsts) > 2 || len(firsts) == 2 && slices.ContainsFunc(sample, func(l line) bool {
		return bytes.Contains(l.text, []byte(") (")) || bytes.Contains(l.text, []byte("[[[")) || bytes.Contains(l.text, []byte("[[("))
	})
}

func inferLists(t *text, sample []line) reader {
	if t.N == 2 && t.Form.Auto() && arePairs(sample) {
		return nil
	}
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
