package exam

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/verify"
)

// A sighting is the value of a claim in one run.
type sighting struct {
	value, solutions float64
	boards           float64       // that the run printed
	rank             printout.Rank // how plainly its words call it a total
}

// WithClaims returns h with what several sizes show of the numbers in an output that no role explains.
// The counts at those sizes rise, fall and rise again: 2, 10, 4, 40 and 92.
// A total follows them, even a wrong one, and a measure of the search does not.
func (h Habits) WithClaims(ctx context.Context, run Runner) (Habits, error) {
	seen := map[string][]sighting{}
	for _, n := range []int{5, 6, 4, 7, 8} {
		if n == 4 && len(seen) == 0 {
			break
		}
		r, err := run(n)
		if err != nil {
			return h, err
		}
		result, err := r.With(h).Judge(ctx, judge.First)
		if err != nil {
			return h, err
		}
		if result.Verdict == judge.TimeOut {
			break
		}
		last := map[string]judge.Claim{}
		for _, claim := range result.Claims {
			if claim.Value != nil {
				last[claim.Label] = claim
			}
		}
		for label, claim := range last {
			value, _ := claim.Value.Float64()
			seen[label] = append(seen[label], sighting{value, solutionsAt(n), float64(result.Boards), claim.Rank})
		}
	}
	maps.DeleteFunc(seen, func(_ string, all []sighting) bool { return len(all) < 3 || countsWhatIsPrinted(all) })
	// Words that may name a total are overruled only if another number is the total. With no
	// boards, any number may be the answer, so only unknown words are, and only beside a named total.
	plainest, named := printout.Bare, false
	for label, all := range seen {
		if isTotal(all) && all[0].boards > 0 {
			h.totals, plainest = append(h.totals, label), printout.Likely
		}
		named = named || isTotal(all) && all[0].rank >= printout.Likely
	}
	for label, all := range seen {
		mayGo := all[0].boards > 0 && all[0].rank <= plainest || named && all[0].rank == printout.Vague
		if mayGo && !isTotal(all) && isStatistic(all) {
			h.statistics = append(h.statistics, label)
		}
	}
	return h, nil
}

func solutionsAt(n int) float64 {
	count, _, _ := verify.Published(n)
	return float64(count.Int64())
}

// countsWhatIsPrinted reports whether the number is that of the boards, of which some are left out.
// Its words alone can tell "showing 3" from a total of 3.
func countsWhatIsPrinted(all []sighting) bool {
	isShort := func(s sighting) bool { return s.value < s.solutions }
	return every(all, func(s sighting) bool { return s.value == s.boards }) && slices.ContainsFunc(all, isShort)
}

// isTotal reports whether the number is the count at three sizes, or else lies on one
// rising line through the counts, as a total does that is doubled or off by one. A
// small statistic may well meet the count once or twice.
func isTotal(all []sighting) bool {
	slope := func(s sighting) float64 { return (s.value - all[0].value) / (s.solutions - all[0].solutions) }
	onLine := func(s sighting) bool { return slope(s) == slope(all[1]) }
	return timesTrue(all) >= 3 || slope(all[1]) > 0 && every(all[2:], onLine)
}

func timesTrue(all []sighting) (times int) {
	for _, s := range all {
		if s.value == s.solutions {
			times++
		}
	}
	return times
}

// isStatistic reports whether the number moves against the count, or never moves, like that of an exercise.
func isStatistic(all []sighting) bool {
	if first := all[0].value; every(all, func(s sighting) bool { return s.value == first }) {
		// A total that is never raised is 0 or 1, and one that is written into the program is that of n = 8.
		return math.Abs(first) > 1 && first != solutionsAt(8)
	}
	// A total that is right at two sizes could be out of order at the others.
	return timesTrue(all) < 2 && slices.ContainsFunc(all, func(a sighting) bool {
		return slices.ContainsFunc(all, func(b sighting) bool { return a.solutions < b.solutions && a.value > b.value })
	})
}
