package exam

import (
	"maps"
	"math"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/verify"
)

// A point is the value of a number at one size.
type point struct {
	value, solutions float64
	boards           float64       // that the run printed
	rank             printout.Rank // how plainly its words call it a total
}

// A course is the points of one number at the probes.
type course []point

// followNumbers says what the numbers are that no words explain. A total follows
// the rise and fall of the count, even a wrong total, and a measure of the search does not.
func followNumbers(f *facts) (m judge.Meanings) {
	if len(f.fixed.sizes) > 0 {
		return m
	}
	courses := f.courses()
	// Words that may name a total are overruled only if another number is the total. With no
	// boards, any number may be the answer, so only unknown words are, and only beside a named total.
	plainestToGo, hasNamedTotal := printout.Bare, false
	for label, c := range courses {
		if c.isTotal() && c[0].boards > 0 {
			m.Totals, plainestToGo = append(m.Totals, label), printout.Likely
		}
		hasNamedTotal = hasNamedTotal || c.isTotal() && c[0].rank >= printout.Likely
	}
	for label, c := range courses {
		mayGo := c[0].boards > 0 && c[0].rank <= plainestToGo || hasNamedTotal && c[0].rank == printout.Vague
		if mayGo && !c.isTotal() && c.isStatistic() {
			m.Statistics = append(m.Statistics, label)
		}
	}
	return m
}

// courses returns, by its label, each number whose course can tell what it is.
func (f *facts) courses() map[string]course {
	const leastPoints = 3
	courses := map[string]course{}
	for _, o := range f.probed() {
		found := o.answer()
		boards := float64(found.Judge(judge.First).Boards)
		last := map[string]judge.Claim{}
		for _, claim := range found.Claims() {
			if claim.Value != nil {
				last[claim.Label] = claim
			}
		}
		for label, claim := range last {
			value, _ := claim.Value.Float64()
			courses[label] = append(courses[label], point{value, solutionsAt(o.Problem.N), boards, claim.Rank})
		}
	}
	maps.DeleteFunc(courses, func(_ string, c course) bool { return len(c) < leastPoints || c.countsWhatIsPrinted() })
	return courses
}

func solutionsAt(n int) float64 {
	count, _, _ := verify.Published(n)
	return float64(count.Int64())
}

// countsWhatIsPrinted reports whether the number is that of the boards, of which some are left out.
// Its words alone can tell "showing 3" from a total of 3.
func (c course) countsWhatIsPrinted() bool {
	isShort := func(p point) bool { return p.value < p.solutions }
	return every(c, func(p point) bool { return p.value == p.boards }) && slices.ContainsFunc(c, isShort)
}

// isTotal reports whether the number is the count at three sizes, or else lies on one
// rising line through the counts, as a total does that is doubled or off by one. A
// small statistic may well meet the count once or twice.
func (c course) isTotal() bool {
	slope := func(p point) float64 { return (p.value - c[0].value) / (p.solutions - c[0].solutions) }
	onLine := func(p point) bool { return slope(p) == slope(c[1]) }
	return c.timesTrue() >= 3 || slope(c[1]) > 0 && every(c[2:], onLine)
}

func (c course) timesTrue() (times int) {
	for _, p := range c {
		if p.value == p.solutions {
			times++
		}
	}
	return times
}

// isStatistic reports whether the number moves against the count, or never moves, like that of an exercise.
func (c course) isStatistic() bool {
	first := c[0].value
	if every(c, func(p point) bool { return p.value == first }) {
		// A total that is never raised is 0 or 1, and one that is written into the program is that of n = 8.
		return math.Abs(first) > 1 && first != solutionsAt(classic)
	}
	isOutOfOrder := func(a point) bool {
		return slices.ContainsFunc(c, func(b point) bool { return a.solutions < b.solutions && a.value > b.value })
	}
	// A total that is right at two sizes could be out of order at the others.
	return c.timesTrue() < 2 && slices.ContainsFunc(c, isOutOfOrder)
}
