package printout

import "slices"

// A digitsReader reads lists that are run together into a number of n digits: "2413".
type digitsReader struct{ numbering }

// digitLists finds the numbers of n digits that end a line, or an item of a list, and that no word calls anything but a board.
func digitLists(p *page, n int) (lists []list) {
	for line := range p.lines(p.all()) {
		named := false
		for i := line.first; i < line.end && !named; i++ {
			text := p.token(i)
			if p.kind(i) == word {
				// One digit says so little that only "Solution 1:" may stand before it.
				c := classOf(text)
				named = namesCount(c) || c == "measure" || c == "index" || c == "size" || n == 1 && c != "solution" && (c != outcome || len(lists) > 0)
			}
			if p.kind(i) != integer || len(text) != n || text[0] == '-' || isPartOfLabel(p, i) || p.kind(i+1)&(word|label|symbol) != 0 {
				continue
			}
			l := list{span: span{i, i + 1}, line: p.line(i)}
			for _, digit := range text {
				l.numbers = append(l.numbers, int(digit-'0'))
			}
			if n > 1 || l.numbers[0] <= 1 && p.kind(i+1) == newline && p.kind(i-1) != word {
				lists = append(lists, l)
			}
		}
	}
	// Of two digits at n = 1, a 1 counts the other.
	if i := slices.IndexFunc(lists, func(l list) bool { return l.numbers[0] == 1 }); n == 1 && len(lists) > 1 && i >= 0 {
		return slices.Delete(lists, i, i+1)
	}
	return lists
}

func (r *digitsReader) read(p *page, found *finds) {
	for _, l := range digitLists(p, r.n) {
		found.add(r.fill(p, &l, l.numbers))
		found.claim(l.span, r.n-1)
	}
}

func proposeDigits(q *Request, p *page) reader {
	if q.N == 2 || q.N == 3 || p.beside && q.N < 5 { // such a number is more likely a count
		return nil
	}
	var likely []int
	for _, l := range digitLists(p, q.N) {
		if isVaried(q.N, l.numbers) && (!p.beside || p.kind(l.first-1)&p.kind(l.end) == newline) {
			likely = append(likely, l.numbers...)
		}
	}
	if len(likely) == 0 {
		return nil
	}
	return &digitsReader{numbering{n: q.N, base: q.base(likely), transposed: q.Form.transposed}}
}
