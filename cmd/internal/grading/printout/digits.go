package printout

import "slices"

// A digitsReader reads lists that are run together into a number of n digits: "2413".
type digitsReader struct{ numbering }

// digitLists finds the numbers of n digits that end a line, or an item of a list,
// and that no word calls anything but a board.
func digitLists(p *page, n int) (lists []list) {
	for line := range p.lines(p.all()) {
		for i := line.first; i < line.end; i++ {
			if p.kind(i) == word && namesNoBoard(classOf(p.token(i)), n, len(lists) > 0) {
				break
			}
			if l, ok := digitList(p, i, n); ok {
				lists = append(lists, l)
			}
		}
	}
	// Of two digits at n = 1, a 1 counts the other.
	i := slices.IndexFunc(lists, func(l list) bool { return l.numbers[0] == 1 })
	if n == 1 && len(lists) > 1 && i >= 0 {
		return slices.Delete(lists, i, i+1)
	}
	return lists
}

// namesNoBoard reports whether a word of class c makes the rest of its line something other than a board.
func namesNoBoard(c class, n int, afterBoard bool) bool {
	if n == 1 { // one digit says so little that only "Solution 1:" may stand before it
		return c != "solution" && (c != outcome || afterBoard)
	}
	return namesCount(c) || c == "measure" || c == "index" || c == "size"
}

// digitList reads token i as a list of n digits.
func digitList(p *page, i, n int) (l list, ok bool) {
	text := p.token(i)
	hasShape := p.kind(i) == integer && len(text) == n && text[0] != '-'
	if !hasShape || isPartOfLabel(p, i) || p.kind(i+1)&(word|label|symbol) != 0 {
		return list{}, false
	}
	l = list{span: span{i, i + 1}, line: p.line(i)}
	for _, digit := range text {
		l.numbers = append(l.numbers, int(digit-'0'))
	}
	return l, n > 1 || l.numbers[0] <= 1 && p.kind(i+1) == newline && p.kind(i-1) != word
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
