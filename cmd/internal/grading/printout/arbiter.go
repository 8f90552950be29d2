package printout

import "github.com/queens/queens/solvers"

// A reader finds the boards that are written in one way. It is given each page in
// turn, so a board may go on from one to the next. It changes no page.
type reader interface {
	read(p *page, found *finds)
	describe() string
}

// finds is what a reader makes of a page.
type finds struct {
	spans     []span // that it claims, in order
	explained int    // the squares and the coordinates that it read there
	boards    []Board
	queens    []solvers.Square // of those boards
}

func (f *finds) claim(s span, explained int) {
	f.explained += explained
	if s.end > s.first {
		f.spans = append(f.spans, s)
	}
}

// add keeps a copy of b. It takes the queens of a huge board as they are, so a
// reader must give each such board memory of its own.
func (f *finds) add(b Board) {
	if len(b.Queens) >= hugeBoard {
		f.boards = append(f.boards, b)
		return
	}
	start := len(f.queens)
	f.queens = append(f.queens, b.Queens...)
	b.Queens = f.queens[start:]
	f.boards = append(f.boards, b)
}

// A reading is a reader, and what it made of the last page.
type reading struct {
	reader
	form string
	finds
	rest *page
	take func(Board)
}

func (r *reading) apply(p *page) {
	r.finds = finds{spans: r.spans[:0], boards: r.boards[:0], queens: r.queens[:0]}
	r.read(p, &r.finds)
	r.rest = p.without(r.spans, r.rest.tokens)
}

// An arbiter decides which readers get which tokens.
type arbiter struct {
	Request
	accepted []*reading
}

// maxReadings bounds the work on a text in which every line is written differently.
const maxReadings = 12

// read hands on the boards of a page, and returns what no reader claims. The
// readers of earlier pages go first. What they leave may call for another. If
// that is one too many, overflow is its line.
func (a *arbiter) read(p *page) (rest *page, overflow int64) {
	for _, r := range a.accepted {
		r.apply(p)
		p = a.handOn(r)
	}
	for r := a.best(p); r != nil; r = a.best(p) {
		if len(a.accepted) == maxReadings {
			return p, p.line(r.spans[0].first)
		}
		a.accepted = append(a.accepted, r)
		p = a.handOn(r)
	}
	return p, 0
}

// handOn passes a reading's boards on. One whose form was ruled out still claims
// its tokens, or their numbers would pass for counts.
func (a *arbiter) handOn(r *reading) *page {
	if len(r.boards) > 0 && (a.Form.family == "" || a.Form.family == r.form) {
		if r.take == nil {
			r.take = a.Found(r.form, r.describe())
		}
		for _, b := range r.boards {
			b.page = r.rest
			r.take(b)
		}
	}
	return r.rest
}

// best returns the proposal that explains the most. Of equals it takes the first,
// and before all a form that was asked for.
func (a *arbiter) best(p *page) (best *reading) {
	isAskedFor := func(r *reading) bool { return r != nil && r.form == a.Form.family }
	for _, f := range forms {
		fitsSize := f.smallest <= a.N && a.N <= f.largest
		looksLikeCount := a.WantCount && a.N < f.unlikeCount
		if !fitsSize || looksLikeCount || isAskedFor(best) && f.name != best.form {
			continue
		}
		r := &reading{reader: f.propose(&a.Request, p), form: f.name, rest: &page{}}
		if r.reader == nil {
			continue
		}
		r.apply(p)
		isBetter := best == nil || r.explained > best.explained || isAskedFor(r) && !isAskedFor(best)
		if len(r.spans) > 0 && isBetter {
			best = r
		}
	}
	return best
}
