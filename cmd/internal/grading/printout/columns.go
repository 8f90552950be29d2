package printout

import (
	"fmt"
	"slices"

	"github.com/queens/queens/solvers"
)

// A numbering turns a list into a board.
type numbering struct {
	n, base    int
	transposed bool
	queens     []solvers.Square

	// lateBase finds the base from the first board, if no page could hold one. It is nil once the base is known.
	lateBase func(numbers []int) int
}

func (m *numbering) describe() string {
	if m.transposed {
		return fmt.Sprintf("lists of the row in each column, counted from %d", m.base)
	}
	return fmt.Sprintf("lists of the column in each row, counted from %d", m.base)
}

// fill returns the board of some numbers of l, which is valid until the next call.
func (m *numbering) fill(p *page, l *list, numbers []int) Board {
	if m.lateBase != nil && len(numbers) > m.n/2 {
		m.base, m.lateBase = m.lateBase(numbers), nil
	}
	queens := slices.Grow(m.queens[:0], len(numbers))
	for i, number := range numbers {
		square := solvers.Square{Row: i, Col: number - m.base}
		if m.transposed {
			square = solvers.Square{Row: square.Col, Col: i}
		}
		queens = append(queens, square)
	}
	m.queens = queens
	if len(queens) >= hugeBoard {
		m.queens = nil
	}
	b := p.board(l.span)
	b.Line, b.Queens = l.line, queens
	if len(numbers) != m.n && len(numbers) > 0 {
		b.Defect = fmt.Sprintf("the list has a length of %d, not %d", len(numbers), m.n)
	}
	return b
}

// A columnsReader reads lists that give the column of the queen in each row.
type columnsReader struct {
	numbering
	scanner   listScanner
	wantCount bool
	numbered  bool    // each list starts with its own number, or with an unused slot
	shapes    []shape // in which the first page has boards
}

// columns gives the numbers of the boards in l, if it holds whole boards.
func (r *columnsReader) columns(l *list) []int {
	numbers, n := l.numbers, r.n
	if r.numbered && len(numbers) == n+1 {
		numbers = numbers[1:]
	}
	known := slices.Contains(r.shapes, l.shape)
	switch {
	case len(numbers) == 0, n == 0, len(numbers)%n != 0, len(numbers) > n && (l.opener != 0 || n < 4):
	case len(numbers) == 1 && (l.opener == 0 || l.call || r.wantCount && numbers[0] > 1): // a number is no list
	case l.opener == 0 && n < 5 && r.wantCount: // more likely n, the count and a time
	case l.opener == 0 && n < 4 && numbers[0] == n && numbers[1] == 0 && !known: // n, then the count
	case len(numbers) > n && !known && distinct(numbers[:n]) < n: // more likely a matrix, or pairs
	case known, nearBoard(n, numbers), n > 3 && (l.opener != 0 || !l.worded):
		return numbers
	}
	return nil
}

// isMisfit reports whether l is set like the boards, and so is one, though of the wrong length.
func (r *columnsReader) isMisfit(p *page, l *list) bool {
	size := len(l.numbers)
	switch {
	case size == r.n && size > 0, !slices.Contains(r.shapes, l.shape), !nearBoard(max(size, r.n), l.numbers):
		return false
	case l.opener != 0: // unless it numbers the list after it
		return size != 1 || !l.call && p.kind(l.end+1) != opener
	}
	// A short one must not be a count, or n and a count.
	return size > max(r.n/2, 2) || size > 1 && l.numbers[0] != r.n && p.kind(l.end) == newline
}

func (r *columnsReader) read(p *page, found *finds) {
	open := r.scanner.scan(p, func(l *list) {
		if numbers := r.columns(l); numbers != nil {
			for columns := range slices.Chunk(numbers, r.n) {
				found.add(r.fill(p, l, columns))
			}
			found.claim(l.span, len(l.numbers))
		} else if r.isMisfit(p, l) || l.line < p.firstLine {
			found.add(r.fill(p, l, l.numbers))
			found.claim(l.span, 0)
		}
	})
	found.claim(open, 0)
}

func proposeColumns(q *Request, p *page) reader {
	return fitColumns(q, p, false, (*columnsReader).columns)
}

// proposeTallLists takes a number on each line. A table of counts has those too, but more repeats.
func proposeTallLists(q *Request, p *page) reader {
	return fitColumns(q, p, true, func(r *columnsReader, l *list) []int {
		numbers := r.columns(l)
		if p.beside || !isVaried(q.N, numbers) {
			return nil
		}
		if lines := int(p.line(l.end-1) - l.line + 1); lines >= 2*len(numbers)/q.N {
			return numbers
		}
		return nil
	})
}

// proposeMisfitLists takes lists that look like boards, though all are empty or of the wrong
// length. They explain nothing, so they get only what every other form leaves.
func proposeMisfitLists(q *Request, p *page) reader {
	empties := 0
	return fitColumns(q, p, false, func(_ *columnsReader, l *list) []int {
		size := len(l.numbers)
		if size == 0 { // one "[]" alone is a list of no boards
			inList := p.kind(l.first-1) == newline && p.kind(l.first-2) == opener
			nested := inList || p.kind(l.first-1)&(opener|comma) != 0
			empties++
			if nested || empties > 1 && q.N > 3 || p.beside || q.N == 0 && !q.Form.Auto() {
				return []int{}
			}
		}
		if size <= q.N/2 || size == q.N || l.call {
			return nil
		}
		different, widest := distinct(l.numbers), max(size, q.N)
		isUnlikeBoard := l.worded || q.WantCount || different < size || slices.Max(l.numbers) > widest
		mayBeTable := l.opener == 0 && isUnlikeBoard
		if mayBeTable || !nearBoard(widest, l.numbers) || different < max(size/2, 3) {
			return nil
		}
		return l.numbers
	})
}

// isVaried reports whether numbers name more than half of the columns, as no matrix of 0 and 1 does.
func isVaried(n int, numbers []int) bool {
	return nearBoard(n, numbers) && distinct(numbers) > n/2
}

func distinct(numbers []int) int { return len(slices.Compact(slices.Sorted(slices.Values(numbers)))) }

// fitColumns returns a reader for the lists that are set like those in which sure finds boards.
func fitColumns(q *Request, p *page, tall bool, sure func(*columnsReader, *list) []int) reader {
	r := &columnsReader{numbering: numbering{n: q.N}, wantCount: q.WantCount}
	r.scanner = listScanner{n: q.N, tall: tall}
	r.numbered = q.N > 1 && isNumbered(p, q.N)
	var columns []int
	sample := func(l *list) {
		if numbers := sure(r, l); numbers != nil {
			columns = append(columns, numbers...)
			if !slices.Contains(r.shapes, l.shape) {
				r.shapes = append(r.shapes, l.shape)
			}
		}
	}
	s := r.scanner
	s.scan(p, sample)
	if q.N > 0 && len(s.numbers) > 2*q.N { // it goes on in the next page
		s.numbers = s.numbers[:len(s.numbers)/q.N*q.N]
		sample(&s.list)
	}
	if len(r.shapes) == 0 && q.startsHugeBoard(p, s.numbers) {
		r.shapes, r.lateBase = []shape{s.shape}, q.base
	}
	if len(r.shapes) == 0 {
		return nil
	}
	r.base, r.transposed = q.base(columns), q.Form.transposed
	return r
}

// isNumbered reports whether the lists of n + 1 numbers start with 1, 2, 3 and
// so on, or are arrays whose slot 0 is never used. One list alone shows neither.
func isNumbered(p *page, n int) bool {
	count, first, rising, unused, worded := 0, 0, true, true, true
	(&listScanner{n: n}).scan(p, func(l *list) {
		if len(l.numbers) == n+1 {
			if count == 0 {
				first = l.numbers[0]
			}
			rising = rising && l.opener == 0 && l.numbers[0] == first+count
			unused = unused && l.numbers[0] == first && !slices.Contains(l.numbers[1:], 0)
			worded = worded && l.worded
			count++
		}
	})
	hasUnusedSlot := unused && count > 1 && (first == 0 || first == -1)
	hasOwnNumber := rising && (first == 0 || first == 1) && (count > 1 || count == 1 && worded)
	return hasUnusedSlot || hasOwnNumber
}
