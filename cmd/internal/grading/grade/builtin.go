package grade

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// maxBoard is the largest board that a row spells out.
const maxBoard = 64

// Solvers verifies each solver, several at a time, and tells progress the share
// of the work that is done. Replay gives the line that shows a failure again.
func Solvers(ctx context.Context, all []solvers.Solver, opts verify.Options, replay func(*verify.Failure) string, progress func(done float64)) ([]Row, error) {
	// The last solvers take longest to verify, so they start first.
	rows, err := inParallel(ctx, len(all), runtime.GOMAXPROCS(0), progress, func(ctx context.Context, i int, progress func(float64)) (Row, error) {
		return solver(ctx, all[len(all)-1-i], opts, replay, progress)
	})
	slices.Reverse(rows)
	return rows, err
}

func solver(ctx context.Context, s solvers.Solver, opts verify.Options, replay func(*verify.Failure) string, progress func(done float64)) (Row, error) {
	row := Row{Name: s.Info().Name, Verdict: judge.OK, Passed: []int{}}
	opts.Passed = func(p solvers.Problem, done float64) {
		row.Cases++
		row.Passed = slices.Compact(append(row.Passed, p.N))
		progress(done)
	}
	err := verify.Solver(ctx, s, opts)
	f, failed := errors.AsType[*verify.Failure](err)
	switch {
	case failed:
		row.Verdict, row.N, row.Hints, row.Detail = judge.Wrong, &f.Problem.N, f.Hints, f.Error()
		row.Passed = slices.DeleteFunc(row.Passed, func(n int) bool { return n == f.Problem.N })
		row.Reason = fmt.Sprintf("%s: got %s; want %s", f.Property, f.Got, f.Want)
		row.Replay = replay(f)
		if len(f.Board) <= maxBoard {
			row.Board = f.Board.Rows()
		}
	case errors.Is(err, solvers.ErrUnsupported):
		row.Verdict, row.Reason = judge.Skipped, fmt.Sprintf("it takes n up to %d", s.Info().MaxN)
	case err != nil:
		return row, err
	}
	return row, nil
}
