// Package solvers counts and lists the solutions of N-Queens problems.
//
// [Count] and [Solutions] choose the fastest solver that fits a [Problem].
// [All] and [Lookup] give the solvers themselves. Rows and columns count from 0,
// with row 0 on top.
package solvers

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"runtime"
)

// A Solver counts the solutions of a problem, and may list them.
//
// Every solver must keep these rules, which package verify checks. They hold for one call
// at a time, about a valid problem that the solver's [Info] admits:
//
//   - The answer is exact, whatever the [Options] are and whatever was asked before.
//   - A call whose context ends gives the whole answer or that context's error.
//   - An answer belongs to the caller, unless [Options.ReuseBoard] is set. No later call changes it.
//   - No call changes the squares of its problem.
//   - Listings that are stopped early do not leave ever more goroutines behind.
//
// The solvers of this package promise more. Another solver need not, and verify does not ask it to:
//
//   - They are safe for concurrent use.
//   - They return the context's error within 100 ms of its end.
//   - They refuse an invalid problem with an error that matches [ErrInvalid].
//   - They refuse what their Info rules out with an error that matches [ErrUnsupported].
type Solver interface {
	// Info states what the solver can do.
	Info() Info

	// Count returns the exact number of solutions.
	Count(ctx context.Context, p Problem, opts Options) (*big.Int, error)

	// Solutions yields each solution once. The caller may keep and change the
	// boards, and may stop early. An error comes last, with a nil board.
	// The caller may range over the listing again, and gets the solutions anew.
	Solutions(ctx context.Context, p Problem, opts Options) iter.Seq2[Board, error]
}

// Info describes a solver.
type Info struct {
	Name     string // one word, as --solver takes it
	Summary  string // how it works, in a line
	MaxN     int    // the largest board that it takes
	Lists    bool   // it lists boards, besides counting them
	Ordered  bool   // it lists them in lexicographic order of their columns
	Symmetry bool   // it counts an open board from a fraction of the solutions

	Watchable bool // it calls Options.Watch

	// These tell package verify what not to ask of it.
	OpenOnly  bool // it takes no placed queen and no blocked square
	FirstOnly bool // it lists one solution of an open board, and cannot count
	Slow      bool // it looks at one square at a time, and should get shorter searches
}

// Options change how a solver works, never the solutions of a problem. The zero value is ready
// to use.
type Options struct {
	// Threads is how many goroutines search. Below 1, there is one for each processor.
	Threads int

	// Portable forces the plain Go kernels where assembly would run.
	Portable bool

	// ReuseBoard lets a listing write each board over the one before, and so
	// allocate none. The caller must then clone any board that it keeps.
	ReuseBoard bool

	// Progress, if set, is told the estimated share of the work that is done,
	// from 0 to 1. Calls never overlap, may be frequent, and must be quick.
	Progress func(done float64)

	// Watch, if set, is told each step of a solver whose Info says Watchable. That
	// solver then searches on one thread, and takes the same steps in every run.
	Watch func(Step)

	// Seed, if set, makes [Any] give a solution that looks random, but is the same for
	// the same seed and problem on every machine. Solutions are not equally likely.
	Seed *int64
}

func (o Options) threads() int {
	if o.Threads < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return o.Threads
}

func (o Options) report(done float64) {
	if o.Progress != nil {
		o.Progress(min(done, 1))
	}
}

var (
	// ErrInvalid marks a problem that makes no sense: its size is negative, or
	// a square is off the board.
	ErrInvalid = errors.New("invalid problem")

	// ErrUnsupported marks a request past a solver's limits.
	ErrUnsupported = errors.New("unsupported")
)

func invalidf(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrInvalid, fmt.Errorf(format, args...))
}

func unsupportedf(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrUnsupported, fmt.Errorf(format, args...))
}

// tooLarge refuses a board of size n. The limit reads as in "naive takes n up to".
func tooLarge(n int, limit string, most int) error {
	return unsupportedf("n = %d is too large: %s %d", n, limit, most)
}

// admit returns the reason, if any, that the solver cannot take p.
func (info Info) admit(p Problem) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if p.N > info.MaxN {
		return tooLarge(p.N, info.Name+" takes n up to", info.MaxN)
	}
	return nil
}

// A listFunc lists boards until yield tells it to stop.
type listFunc func(ctx context.Context, yield func(Board) bool) error

// sequence makes an iterator of list.
func sequence(ctx context.Context, opts Options, list listFunc) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		wanted := true
		err := list(ctx, func(b Board) bool {
			wanted = yield(b, nil)
			return wanted && ctx.Err() == nil
		})
		if wanted {
			endListing(ctx, opts, err, yield)
		}
	}
}

// endListing ends a listing that the caller has not stopped. One whose context
// has ended never passes for a whole one.
func endListing(ctx context.Context, opts Options, err error, yield func(Board, error) bool) {
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		yield(nil, err)
		return
	}
	opts.report(1)
}

// failure is a listing that yields only an error.
func failure(err error) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) { yield(nil, err) }
}
