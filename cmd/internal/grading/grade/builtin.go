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

// A Replayer gives the line that shows a built-in solver's failure again.
type Replayer func(*verify.Failure) string

// Solvers verifies each solver, several at a time, and tells progress the share of the work that is done.
func Solvers(
	ctx context.Context, all []solvers.Solver, opts verify.Options, replay Replayer, progress func(done float64),
) ([]Row, error) {
	// The last solvers take longest to verify, so they start first.
	fromTheEnd := func(ctx context.Context, i int, progress func(float64)) (Row, error) {
		return solverRow(ctx, all[len(all)-1-i], opts, replay, progress)
	}
	rows, err := inParallel(ctx, len(all), runtime.GOMAXPROCS(0), progress, fromTheEnd)
	slices.Reverse(rows)
	return rows, err
}

func solverRow(
	ctx context.Context, s solvers.Solver, opts verify.Options, replay Replayer, progress func(done float64),
) (Row, error) {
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
		row.setFailure(f)
		row.Detail, row.Replay = f.Error(), replay(f)
		// A failure may have been found at a larger size than the one that it shrank to.
		row.Passed = slices.DeleteFunc(row.Passed, func(n int) bool { return n >= f.Problem.N })
	case errors.Is(err, solvers.ErrUnsupported):
		row.Verdict, row.Reason = judge.Skipped, fmt.Sprintf("it takes n up to %d", s.Info().MaxN)
	case err != nil:
		return row, err
	}
	return row, nil
}

// setFailure fills in the row from what package verify found, but for its detail and its replay.
func (r *Row) setFailure(f *verify.Failure) {
	r.Verdict, r.N, r.Hints = judge.Wrong, &f.Problem.N, f.Hints
	r.Reason = fmt.Sprintf("%s: got %s; want %s", f.Property, f.Got, f.Want)
	if len(f.Board) <= maxBoard {
		r.Board = f.Board.Rows()
	}
}
