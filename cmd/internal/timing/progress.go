package timing

import (
	"math"
	"time"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
)

// tell reports that the entrant is about to run, and how far the contest has come: that is
// the time taken, against a forecast of the runs that are left.
func (s *scheduler) tell(name string) {
	if s.Progress == nil {
		return
	}
	const overhead = 0.05 // seconds that any run takes
	growth := 5.0         // for each step of n
	if s.Expect == judge.First {
		growth = 1
	}
	left := overhead
	for _, r := range s.records {
		last := point{s.Sizes[0] - 1, overhead / growth}
		if len(r.history) > 0 {
			last = r.history[len(r.history)-1]
		}
		left += float64(max(0, r.runs-len(r.samples))) * max(last.wall, overhead)
		for _, n := range s.Sizes {
			wall := last.wall * math.Pow(growth, float64(n-last.n))
			inTime := r.dropped == "" && r.refusal.Verdict == "" && (r.limit == 0 || wall < r.limit.Seconds())
			if n > last.n && n >= s.problem.N && inTime && r.Unfit(solvers.Problem{N: n}) == "" {
				left += float64(1+s.runsFor(wall)) * max(wall, overhead)
			}
		}
	}
	taken := time.Since(s.started).Seconds()
	s.done = max(s.done, taken/(taken+left))
	s.Progress(name, s.problem.N, s.done)
}
