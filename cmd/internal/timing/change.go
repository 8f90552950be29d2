package timing

import (
	"cmp"
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/queens/queens/cmd/internal/grading/judge"
)

// A Finding says what two comparisons show of one entrant at one size.
type Finding string

// The findings.
const (
	Faster     Finding = "faster"
	Slower     Finding = "slower"
	Same       Finding = "within noise"
	TooFewRuns Finding = "too few runs to tell"
	Failed     Finding = "failed"       // it has a fault now, or has become too slow to be timed
	OnlyOld    Finding = "not measured" // it had a time, and has not been tried again
	OnlyNew    Finding = "new"
)

// A Change sets an entrant's time at one size beside its earlier one. A time that is absent is 0.
type Change struct {
	N       int     `json:"n"`
	Solver  string  `json:"solver"`
	Finding Finding `json:"finding"`
	Reason  string  `json:"reason,omitempty"` // why it failed
	Old     float64 `json:"old_wall_seconds,omitempty"`
	New     float64 `json:"new_wall_seconds,omitempty"`
	OldRuns int     `json:"old_runs"`
	NewRuns int     `json:"new_runs"`
	P       float64 `json:"p,omitempty"` // the chance of such a difference from noise alone
}

// Slowdown returns the share by which the time grew. Both times must be there.
func (c Change) Slowdown() float64 { return c.New/c.Old - 1 }

// Changes compares each row that has a time or a fault in r with the same row of old,
// which must be of the same work.
func (r *Results) Changes(old *Results) []Change {
	moved := r.MovedFrom(old)
	earlier := slices.Clone(old.Rows)
	for i, row := range earlier {
		earlier[i].Solver = cmp.Or(moved[row.Solver], row.Solver)
	}
	var changes []Change
	for _, before := range earlier {
		if before.Figures != nil {
			changes = append(changes, changeOf(before, rowLike(r.Rows, before)))
		}
	}
	for _, now := range r.Rows {
		before := rowLike(earlier, now)
		if before.Figures == nil && (now.Figures != nil || now.Status.IsFault()) {
			changes = append(changes, changeOf(before, now))
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.N, b.N) })
	return changes
}

// rowLike returns the row of the same entrant and size, which is empty if there is none.
func rowLike(rows []Row, like Row) Row {
	for _, row := range rows {
		if row.N == like.N && row.Solver == like.Solver {
			return row
		}
	}
	return Row{N: like.N, Solver: like.Solver}
}

func changeOf(before, now Row) Change {
	c := Change{N: now.N, Solver: now.Solver}
	if before.Figures != nil {
		c.Old, c.OldRuns = summarize(before.Samples).Wall, len(before.Samples)
	}
	if now.Figures != nil {
		c.New, c.NewRuns = summarize(now.Samples).Wall, len(now.Samples)
	}
	switch {
	case now.Status.IsFault(), now.Status == judge.Dropped, now.Status == judge.Unreadable:
		c.Finding, c.Reason = Failed, string(now.Status)+": "+now.Reason
	case now.Figures == nil:
		c.Finding = OnlyOld
	case before.Figures == nil:
		c.Finding = OnlyNew
	default:
		test := benchmath.AssumeNothing.Compare(values(before.Samples, wallOf), values(now.Samples, wallOf))
		significant := test.P < benchmath.DefaultThresholds.CompareAlpha
		c.P = test.P
		switch {
		case significant && c.New > c.Old:
			c.Finding = Slower
		case significant:
			c.Finding = Faster
		case min(c.OldRuns, c.NewRuns) < RunsForNoise:
			c.Finding = TooFewRuns
		default:
			c.Finding = Same
		}
	}
	return c
}
