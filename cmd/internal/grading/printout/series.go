package printout

import "math/big"

// A series is the values that one number of a phrase takes. How they go on can
// explain them where no word does.
type series struct {
	kept        []sample // the first that are no ordinals, and then the last
	lines, sum  int
	first, last int
	lastLine    int64
	stepping    bool // the last value is an ordinal
	falls       bool
	varies      bool
	beyond      bool // a value is no row or column
}

type sample struct {
	Claim
	ordinal bool // it is one of a run that counts up from the start
}

// maxKept is the most samples of a series. One that differs from the first is enough to contradict it.
const maxKept = 4

// add takes the next value. Only if the value is unexplained, and says something new, is claim called.
func (s *series) add(value, n int, line int64, unexplained bool, claim func() Claim) {
	// A prompt may share the line of the first ordinal, so that a run starts at 2.
	steps := s.lines > 0 && (value == s.last+1 && (s.stepping || s.last <= 2) || s.stepping && value <= 1)
	s.lines++
	if s.lines == 1 {
		s.first = value
	} else {
		s.falls, s.varies = s.falls || value < s.last, s.varies || value != s.last
	}
	repeats := s.lines > 1 && value == s.last && value != farOff && !s.stepping
	s.sum, s.last, s.lastLine, s.beyond = s.sum+value, value, line, s.beyond || value < 0 || value > n
	end := len(s.kept) - 1
	switch {
	case steps && s.stepping && end > 0 && s.kept[end].ordinal: // the usual case, which must be quick
		s.kept[end].Line, s.kept[end].Number = line, ""
		s.kept[end].Value.SetInt64(int64(value))
	case unexplained && (!repeats || end < 0):
		if steps && end >= 0 {
			s.kept[end].ordinal = true
		}
		next := claim()
		s.kept = append(s.kept[:min(end+1, maxKept-1)], sample{next, steps && next.Value != nil})
	}
	s.stepping = steps
}

// claims returns the samples that the course of the series does not explain. The
// boards are between the two lines, and total is the last that the text states.
func (s *series) claims(n int, firstBoard, lastBoard int64, total Claim) (claims []Claim) {
	first := s.kept[0]
	rises := s.varies && !s.falls
	addsUp := total.Value != nil && total.Value.Cmp(big.NewInt(int64(s.sum))) == 0
	switch {
	case s.lines > 1 && s.lastLine < total.Line && (rises || addsUp):
		return nil // progress, or the parts of that total
	case s.lines >= n && s.varies && !s.beyond && s.lastLine <= lastBoard && first.Rank < Total:
		return nil // the numbers of rows or queens, in any order
	case lastBoard == 0 && rises && s.first <= 1 && (first.Rank > Bare || s.stepping):
		s.kept = s.kept[len(s.kept)-1:] // a running count
	}
	for _, c := range s.kept {
		isFirst := c.Titles && c.Value != nil && c.Value.BitLen() <= 1
		follows := s.first == 0 && first.Line > firstBoard && lastBoard > 0 // each board, counted from 0
		if c.Line <= lastBoard && (c.ordinal || isFirst) || c.ordinal && follows {
			continue
		}
		c.Recurs = s.lines > 1
		if c.Number == "" {
			c.Number = c.Value.String()
		}
		claims = append(claims, c.Claim)
	}
	return claims
}
