package printout

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/queens/queens/solvers"
)

// A joint is what makes two integers a pair: the text between them without its
// spaces, after the name, if any, of the bracket that holds them. "queen(1, 2)"
// has the joint "queen(,", and "row 1, column 2" has ",column".

// maxJoint is the most tokens in a joint.
const maxJoint = 12

// eachJoint calls yield for each two integers in a row, unless the same text joins
// either to a third. Only in brackets may they be on different lines.
func eachJoint(p *page, yield func(s span, joint []byte)) {
	var before, between, joint []byte
	var pending span
	previous, depth := -1, 0
	settle := func(isPair bool) {
		if pending.end > 0 && isPair {
			yield(pending, joint)
		}
		pending = span{}
	}
	for i, t := range p.tokens {
		switch {
		case t.kind == integer && previous >= 0 && i-previous <= maxJoint:
			repeats := before != nil && bytes.Equal(between, before[1:])
			settle(!repeats)
			if !repeats {
				pending, joint = span{previous, i + 1}, joint[:0]
				if p.kind(previous-1) == opener && p.kind(previous-2) == word && p.glued(previous-1) {
					joint = append(joint, p.spanned(span{previous - 2, previous})...)
				}
				joint = append(joint, between...)
			}
			before, between, previous = append(append(before[:0], ' '), between...), between[:0], i
		case t.kind&(number|claimed) != 0, t.kind == newline && (depth == 0 || p.kind(previous+1) == closer):
			settle(true)
			before, between, previous = nil, between[:0], -1
			if t.kind == integer {
				previous = i
			}
		case t.kind != newline && previous >= 0 && i-previous < maxJoint:
			between = append(between, p.token(i)...)
		}
		if t.kind == opener {
			depth++
		} else if t.kind == closer && depth > 0 {
			depth--
		}
	}
	settle(true)
}

func pairSpots(p *page, wanted string) (spots []spot) {
	eachJoint(p, func(s span, joint []byte) {
		if string(joint) == wanted && (len(spots) == 0 || spots[len(spots)-1].end <= s.first) {
			square := solvers.Square{Row: int(p.tokens[s.first].value), Col: int(p.tokens[s.end-1].value)}
			spots = append(spots, spot{s, square})
		}
	})
	return spots
}

// plainness ranks a joint. "Queen 1: row 1, column 2" has two, and a model has atoms besides its queens.
func plainness(joint string) int {
	joint = strings.ToLower(joint)
	switch {
	case strings.HasPrefix(joint, "q") && strings.HasSuffix(joint, "(,"):
		return 2
	case joint == ",", strings.Contains(joint, "col") && !strings.ContainsAny(joint, "}]"):
		return 1
	}
	return 0
}

// atomShape is 1 for a predicate that has a queen's shape: n squares in a line, not all on one diagonal.
func atomShape(p *page, joint string, n int) int {
	if !strings.HasSuffix(joint, "(,") {
		return 0
	}
	spots := pairSpots(p, joint)
	isOnLaterLine := func(s spot) bool { return p.line(s.first) != p.line(spots[0].first) }
	first := slices.DeleteFunc(slices.Clone(spots), isOnLaterLine)
	isOffDiagonal := func(s spot) bool { return s.Row-s.Col != first[0].Row-first[0].Col }
	if len(first) == n && slices.ContainsFunc(first, isOffDiagonal) {
		return 1
	}
	return 0
}

// showsAlone reports whether one pair can be told for a square with no other like it.
func showsAlone(p *page, s span, joint string) bool {
	before, after := p.kind(s.first-1), p.kind(s.end)
	isBracketed := before == opener && after == closer
	fillsLine := before&after == newline && joint != ":" && joint != "."
	isFirstItem := before&(newline|label) != 0 && after == comma && joint == "-"
	isBare := len(joint) <= 1 && !p.has(s, word) && (isBracketed || fillsLine || isFirstItem)
	namesRow := strings.Contains(strings.ToLower(joint), "row") && !strings.Contains(joint, "ueen")
	return isBare || namesRow || plainness(joint) > 0 && joint != ","
}

// otherJoint matches those of "step 3 of 8", "8x8" and "2 solutions for n = 4".
var otherJoint = anyOf(`^(of|x|×)$|^-?queens|solutions|ways|total|count`)

func proposePairs(q *Request, p *page) reader {
	counts := map[string]int{}
	eachJoint(p, func(s span, joint []byte) {
		isCount := p.kind(s.end) == word && namesCount(classOf(p.token(s.end)))
		if !isCount && (q.N > 1 || showsAlone(p, s, string(joint))) {
			counts[string(joint)]++
		}
	})
	maps.DeleteFunc(counts, func(joint string, count int) bool {
		otherAtom := p.beside && strings.Contains(joint, "(") && plainness(joint) == 0
		return count < min(q.N, 3) || otherAtom || otherJoint().MatchString(joint)
	})
	joints := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(
			atomShape(p, b, q.N)-atomShape(p, a, q.N),
			plainness(b)/2-plainness(a)/2,
			counts[b]-counts[a],
			plainness(b)-plainness(a),
			cmp.Compare(a, b),
		)
	})
	for _, joint := range joints[:min(len(joints), 3)] {
		r := fitSquares(q, p, pairSpots(p, joint))
		if r == nil {
			continue
		}
		order := "row and column"
		// "column 2, row 1" says which comes first.
		swapped := q.Form.transposed || q.Form.Auto() && strings.Contains(strings.ToLower(joint), "row")
		if swapped {
			order = "column and row"
		}
		r.description = func() string { return fmt.Sprintf("pairs of %s, counted from %d", order, r.base) }
		r.find = func(p *page) []spot {
			spots := pairSpots(p, joint)
			for i, s := range spots {
				if swapped {
					spots[i].Square = solvers.Square{Row: s.Col, Col: s.Row}
				}
			}
			return spots
		}
		return r
	}
	return nil
}
