package grade

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// maxBoard is the largest board that a row spells out.
const maxBoard = 64

// Solvers verifies each solver, several at a time, and tells progress the share
// of the work that is done.
func Solvers(ctx context.Context, all []solvers.Solver, opts verify.Options, progress func(done float64)) ([]Row, error) {
	var mu sync.Mutex // guards total
	total := 0.0
	rows := make([]Row, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	// The last solvers take longest to verify, so they start first.
	for i, s := range slices.Backward(all) {
		group.Go(func() (err error) {
			before := 0.0
			rows[i], err = solver(ctx, s, opts, func(done float64) {
				mu.Lock()
				defer mu.Unlock()
				total, before = total+done-before, done
				progress(total / float64(len(all)))
			})
			return err
		})
	}
	return rows, group.Wait()
}

func solver(ctx context.Context, s solvers.Solver, opts verify.Options, progress func(done float64)) (Row, error) {
	defer progress(1)
	row := Row{Name: s.Info().Name, Verdict: OK, Passed: []int{}}
	opts.Passed = func(p solvers.Problem, done float64) {
		row.Cases++
		row.Passed = slices.Compact(append(row.Passed, p.N))
		progress(done)
	}
	err := verify.Solver(ctx, s, opts)
	f, failed := errors.AsType[*verify.Failure](err)
	switch {
	case failed:
		row.Verdict, row.N, row.Hints, row.Detail = Wrong, &f.Problem.N, f.Hints, f.Error()
		row.Passed = slices.DeleteFunc(row.Passed, func(n int) bool { return n == f.Problem.N })
		row.Reason = fmt.Sprintf("%s: got %s; want %s", f.Property, f.Got, f.Want)
		_, row.Replay, _ = strings.Cut(row.Detail, "\nreplay: ")
		row.Replay, _, _ = strings.Cut(row.Replay, "\n")
		if len(f.Board) <= maxBoard {
			row.Board = f.Board.Rows()
		}
	case errors.Is(err, solvers.ErrUnsupported):
		row.Verdict, row.Reason = Skipped, fmt.Sprintf("it takes n up to %d", s.Info().MaxN)
	case err != nil:
		return row, err
	}
	return row, nil
}
