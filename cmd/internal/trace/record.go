package trace

import (
	"context"

	"github.com/queens/queens/solvers"
)

// The limits of a trace.
const (
	MaxN     = 10
	MaxSteps = 200_000 // that are kept of each solver
)

// A Search is the record of one solver on one problem.
type Search struct {
	Solver solvers.Info
	Steps  []Step // the first MaxSteps
	Work   Work   // of the whole search
}

// A Step is a solver's step, with what follows from the steps before it.
type Step struct {
	solvers.Step
	Finding Finding
	Queen   solvers.Square // that the finding speaks of
	Board   solvers.Board  // of a solution
}

// IsCut reports whether the search has more steps than were kept.
func (s Search) IsCut() bool { return s.Work.Steps() > int64(len(s.Steps)) }

// Record watches a solver list every solution of p.
func Record(ctx context.Context, solver solvers.Solver, p solvers.Problem) (Search, error) {
	search := Search{Solver: solver.Info()}
	board := newFollower(p)
	watch := func(s solvers.Step) {
		search.Work.Add(s)
		if len(search.Steps) < MaxSteps {
			search.Steps = append(search.Steps, board.follow(s))
		}
	}
	for _, err := range solver.Solutions(ctx, p, solvers.Options{Watch: watch}) {
		if err != nil {
			return search, err
		}
	}
	return search, nil
}
