package printout

import "slices"

// These forms are for what looks like a board but cannot be one of size n. They
// explain nothing, so they get only what every other form leaves.

// An emptyReader reads lists with nothing in them.
type emptyReader struct{}

func (emptyReader) describe() string { return "empty lists" }

func isEmptyList(p *page, i int) bool {
	return p.kind(i) == opener && p.kind(i+1) == closer && (p.kind(i-1) != word || !p.glued(i)) // not a call
}

func (emptyReader) read(p *page, found *finds) {
	for i := range p.tokens {
		if isEmptyList(p, i) {
			found.add(Board{Line: p.line(i)})
			found.claim(span{i, i + 2}, 0)
		}
	}
}

// proposeEmptyLists finds "[[], []]". One "[]" alone is a list of no boards instead.
func proposeEmptyLists(q *Request, p *page) reader {
	count, nested := 0, false
	for i := range p.tokens {
		if isEmptyList(p, i) {
			before := i - 1
			if before > 0 && p.kind(before) == newline {
				before--
			}
			count, nested = count+1, nested || p.kind(before)&(opener|comma) != 0
		}
	}
	if nested || count > 1 && q.N > 3 || count > 0 && (p.beside || q.N == 0 && !q.Form.Auto()) {
		return emptyReader{}
	}
	return nil
}

// A misfitReader reads lists of the wrong length.
type misfitReader struct{ numbering }

// isMisfit tells such a list from a date or a row of a table.
func (r *misfitReader) isMisfit(l *list) bool {
	size := len(l.numbers)
	return size > max(r.n/2, 2) && size != r.n && (l.opener != 0 || !l.worded) && nearBoard(max(size, r.n), l.numbers) &&
		len(slices.Compact(slices.Sorted(slices.Values(l.numbers)))) >= min(size-1, max(r.n, 3))
}

func (r *misfitReader) read(p *page, found *finds) {
	eachList(p, r.n, func(l *list) {
		if r.isMisfit(l) {
			found.add(r.board(l.line, l.numbers))
			found.claim(l.span, 0)
		}
	})
}

func proposeMisfitLists(q *Request, p *page) reader {
	r := &misfitReader{numbering{n: q.N}}
	var vote baseVote
	eachList(p, q.N, func(l *list) {
		if r.isMisfit(l) {
			vote.add(q.N, l.numbers...)
		}
	})
	r.numbering = newNumbering(q, vote)
	return r
}
