package printout

import (
	"fmt"
	"slices"
)

// A digitsReader reads lists that are run together into a number of n digits: "2413".
type digitsReader struct {
	numbering
	likely func(numbers []int) bool
}

// eachDigits calls yield for each number of n digits that ends its line, or an item
// of a list, and is not called a count or a measure.
func eachDigits(p *page, n int, yield func(i int, digits []int)) {
	var digits []int
	for line := range p.lines(p.all()) {
		for i := line.first; i < line.end; i++ {
			text := p.token(i)
			if p.kind(i) != integer || len(text) != n || text[0] == '-' || isPartOfLabel(p, i) || p.kind(i+1)&(word|label|symbol) != 0 {
				continue
			}
			// One digit says so little that it must be all of an answer.
			if !titlesBoard(p, span{line.first, i}, n == 1) || n == 1 && p.kind(i+1) != newline {
				continue
			}
			digits = digits[:0]
			for _, digit := range text {
				digits = append(digits, int(digit-'0'))
			}
			yield(i, digits)
		}
	}
}

// titlesBoard reports whether the start of a line may stand before a board: it
// has no word that names another number. If it has words, strict asks for a label.
func titlesBoard(p *page, s span, strict bool) bool {
	var last meaning
	for i := max(s.first, s.end-16); i < s.end; i++ {
		if p.kind(i) == word {
			if m := meaningOf(p.token(i)); m != unknown && m != filler && m != link && last != prompt {
				last = m
			}
		}
	}
	if strict && p.has(s, word) {
		return p.kind(s.end-1) == label && (last == prompt || last == singular || p.token(s.end - 1)[0] == '?')
	}
	return last == unknown || last == prompt || last == singular || last == queens
}

func (r *digitsReader) read(p *page, found *finds) {
	var boards []Board
	var spans []span
	eachDigits(p, r.n, func(i int, digits []int) {
		if r.likely(digits) {
			b := r.board(p.line(i), digits)
			b.Queens = slices.Clone(b.Queens)
			boards, spans = append(boards, b), append(spans, span{i, i + 1})
		}
	})
	count := countAmong(p, spans)
	for i, b := range boards {
		if i != count {
			found.add(b)
			found.claim(spans[i], r.n-1)
		}
		if i+1 < len(spans) && r.n > 3 {
			r.readMisfits(p, span{spans[i].end, spans[i+1].first}, found)
		}
	}
}

// readMisfits takes a number that is alone in a line between two boards, and has a digit too many or too few.
func (r *digitsReader) readMisfits(p *page, between span, found *finds) {
	for i := between.first; i < between.end; i++ {
		if size := len(p.token(i)); p.kind(i) == integer && p.kind(i-1)&p.kind(i+1) == newline && (size == r.n-1 || size == r.n+1) {
			found.add(Board{Line: p.line(i), Defect: fmt.Sprintf("the list has a length of %d, not %d", size, r.n)})
			found.claim(span{i, i + 1}, 0)
		}
	}
}

// countAmong returns which of two numbers is a 1 that counts the other, or else -1.
func countAmong(p *page, numbers []span) int {
	for i := len(numbers) - 1; i >= 0 && len(numbers) > 1; i-- {
		if string(p.spanned(numbers[i])) == "1" {
			return i
		}
	}
	return -1
}

func proposeDigits(q *Request, p *page) reader {
	if q.N == 2 || q.N == 3 || p.beside && q.N < 5 { // such a number is more likely a count
		return nil
	}
	var vote baseVote
	var spans []span
	var all [][]int
	eachDigits(p, q.N, func(i int, digits []int) {
		if isVaried(q.N, digits) && (!p.beside || p.kind(i-1)&p.kind(i+1) == newline) {
			spans, all = append(spans, span{i, i + 1}), append(all, slices.Clone(digits))
		}
	})
	if len(all) == 0 {
		return nil
	}
	count := countAmong(p, spans)
	for i, digits := range all {
		if i != count {
			vote.add(q.N, digits...)
		}
	}
	return &digitsReader{newNumbering(q, vote), func(digits []int) bool { return q.N > 3 || nearBoard(q.N, digits) }}
}
