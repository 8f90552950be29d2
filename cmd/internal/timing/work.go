package timing

import (
	"context"

	"github.com/queens/queens/cmd/internal/trace"
	"github.com/queens/queens/solvers"
)

// AddWork gives each timed row of a solver that can be watched the totals of its steps.
// It takes them from a run of their own, so that no time includes the counting.
func (r *Results) AddWork(ctx context.Context, lookup Lookup, starting func(name string, n int)) error {
	for _, row := range r.Rows {
		if row.Figures == nil || r.Entrant(row.Solver).IsOutside() {
			continue
		}
		solver, err := lookup(row.Solver)
		if err != nil {
			return err
		}
		if solver.Info().Watchable {
			starting(row.Solver, row.N)
			var work trace.Work
			task := job{Expect: Tasks[r.Task], Problem: r.Constraints.At(row.N)}
			s := search{job: task, solver: solver, options: solvers.Options{Watch: work.Add}}
			if _, _, err := s.call(ctx); err != nil {
				return err
			}
			row.Work = &work
		}
	}
	return nil
}
