package printout

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/queens/queens/solvers"
)

// A joint is what makes two numbers a pair: the text between them without its
// spaces, after the name, if any, of the bracket that holds them. "queen(1, 2)"
// has the joint "queen(,", and "row 1, column 2" has ",column".
type joint string

// A pairFinder finds two numbers with the same joint between them, where it
// does not join either to a third.
type pairFinder struct {
	want  joint
	count map[joint]int // if not nil, every joint is counted here instead

	depth     int
	gap, last []byte // the text after the last number, and before it
	name      []byte // of the bracket before the last number
	key       []byte // the joint of pending
	previous  int
	start     int
	started   bool // previous is set
	pending   spot
	waiting   bool // pending is a pair, unless the same gap follows
}

const maxJoint = 32

func (p *pairFinder) find(text []byte, yield func(spot)) {
	p.start, p.pending.start, p.pending.end = 0, 0, 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		if isOpener(c) {
			p.depth++
		} else if isCloser(c) && p.depth > 0 {
			p.depth--
		}
		if !isDigit(c) {
			if c != ' ' && c != '\t' && len(p.gap) < maxJoint && (c != '-' || !isDigit(at(text, i+1)) || isDigit(at(text, i-1))) {
				p.gap = append(p.gap, c)
			}
			continue
		}
		value, end, whole := integerAt(text, i)
		repeats := p.started && bytes.Equal(p.gap, p.last)
		p.settle(!repeats, yield)
		if p.waiting = p.started && whole && !repeats && !bytes.Contains(p.gap, []byte{taken}); p.waiting {
			p.pending, p.key = spot{p.previous, value, p.start, end}, append(append(p.key[:0], p.name...), p.gap...)
		}
		p.last = append(p.last[:0], p.gap...)
		if !p.started {
			p.last = append(p.last, '\n') // the start of a line is like no gap
		}
		p.name = append(p.name[:0], bracketName(text[:i])...)
		p.previous, p.start, p.started, p.gap, i = value, i, whole, p.gap[:0], end-1
	}
	if p.depth == 0 || len(p.gap) > 0 && isCloser(p.gap[0]) {
		p.settle(true, yield)
		p.started, p.gap = false, p.gap[:0]
	}
}

func (p *pairFinder) settle(isPair bool, yield func(spot)) {
	switch {
	case !p.waiting || !isPair:
	case p.count != nil:
		p.count[joint(p.key)]++
	case string(p.key) == string(p.want):
		yield(p.pending)
		p.started = false
	}
	p.waiting = false
}

// bracketName gives "queen(" if text ends so.
func bracketName(text []byte) []byte {
	start := len(text) - 1
	if at(text, start) != '(' {
		return nil
	}
	for len(text)-start < maxJoint && isLetter(at(text, start-1)) {
		start--
	}
	if start == len(text)-1 {
		return nil
	}
	return text[start:]
}

func inferPairs(t *text, sample []line) reader {
	if t.WantCount && t.N < 4 {
		return nil // a row of a table has as many numbers as these boards
	}
	survey := pairFinder{count: map[joint]int{}}
	for _, l := range sample {
		survey.find(l.text, nil)
	}
	delete(survey.count, "of") // "step 3 of 8"
	// "Queen 1: row 1, column 2" has two joints, and a model has atoms besides its queens.
	rank := func(j joint) int {
		lower := bytes.ToLower([]byte(j))
		switch {
		case bytes.HasPrefix(lower, []byte("q")) && bytes.HasSuffix(lower, []byte("(,")):
			return 2
		case j == ",", bytes.Contains(lower, []byte("col")) && !bytes.ContainsAny(lower, "}]\n"):
			return 1
		}
		return 0
	}
	joints := slices.SortedFunc(maps.Keys(survey.count), func(a, b joint) int {
		return cmp.Or(rank(b)/2-rank(a)/2, survey.count[b]-survey.count[a], rank(b)-rank(a), cmp.Compare(a, b))
	})
	for _, j := range joints[:min(len(joints), 3)] {
		r, vote := fitSquares(t, sample, func() squareFinder { return &pairFinder{want: j} })
		if r == nil {
			continue
		}
		base, order := vote.decide(t.Form), "row and column"
		// "column 2, row 1" says which comes first.
		swapped := t.Form.transposed || t.Form.Auto() && bytes.Contains(bytes.ToLower([]byte(j)), []byte("row"))
		if swapped {
			order = "column and row"
		}
		r.place = func(s spot) solvers.Square {
			if swapped {
				s.first, s.second = s.second, s.first
			}
			return solvers.Square{Row: s.first - base, Col: s.second - base}
		}
		r.emit = t.sink("pairs", fmt.Sprintf("pairs of %s, counted from %d", order, base))
		return r
	}
	return nil
}
