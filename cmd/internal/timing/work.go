package timing

import (
	"context"

	"github.com/queens/queens/cmd/internal/trace"
	"github.com/queens/queens/solvers"
)

// AddWork gives each timed row of a solver that can be watched the totals of its steps.
// It takes them from a run of their own, so that no time includes the counting.
func (r *Results) AddWork(ctx context.Context, lookup func(name string) (solvers.Solver, error), starting func(name string, n int)) error {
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
			if _, err := (job{Task: r.Task, N: row.N}).call(ctx, solver, solvers.Options{Watch: work.Add}); err != nil {
				return err
			}
			row.Work = &work
		}
	}
	return nil
}
