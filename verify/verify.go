// Package verify checks N-Queens solvers and their boards.
//
// [Solver] is the entry: it runs a solver on open boards and on random problems
// with a planted solution, and returns the first fault, shrunk. [Func] adapts a
// bare func(n int) [][]string for it. [Board] judges one board, and [Published]
// gives the known counts.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/queens/queens/solvers"
)

const (
	defaultCases = 6
	maxSize      = 10_000 // the largest board that is ever planted
)

// Options choose the cases. The zero value is ready to use, and the same
// options give the same cases on every run and machine.
type Options struct {
	// Sizes are the boards to try, up to 10,000; those past the solver's MaxN
	// are left out. The default is every size from 0 to 64 and a few larger
	// ones, or 1 to 10 for a [Func].
	Sizes []int

	// Cases is how many random problems to try at each size. The default is 6.
	Cases int

	// Seed picks the random problems.
	Seed int64

	// OpenUpTo is the largest size, up to 27, at which the open board is counted
	// too. The default is 11; it is 13 for the faster built-in solvers, and 15 for
	// any that uses symmetry. A total that wraps at 32 bits shows only from 19.
	OpenUpTo int

	// Passed, if set, is called after each case that passes, with the share of
	// all cases that is done. It must not change p.
	Passed func(p solvers.Problem, done float64)
}

// Solver checks s, from the smallest size up, and returns nil if every case
// passes. It returns a *[Failure] for a wrong answer, an error from s or a panic
// in a call to s; the context's error if ctx ends; and an error that matches
// [solvers.ErrUnsupported] if s takes none of the sizes.
//
// It calls s on the caller's goroutine, one call at a time.
func Solver(ctx context.Context, s solvers.Solver, opts Options) error {
	sub, err := newSubject(ctx, s)
	if err != nil {
		return err
	}
	r := run{subject: sub, opts: opts, effort: effortFor(s, sub.info)}
	sizes, err := r.settle()
	if err != nil {
		return err
	}
	for _, n := range sizes {
		r.total += r.casesAt(n)
	}
	for _, n := range sizes {
		if err := r.checkSize(n); err != nil {
			return err
		}
	}
	return nil
}

// A run is one call of Solver.
type run struct {
	subject     subject
	opts        Options
	effort      effort
	done, total int // cases
}

// settle checks the options, fills in their defaults and returns the sizes to try.
func (r *run) settle() ([]int, error) {
	switch o := r.opts; {
	case o.Cases < 0:
		return nil, fmt.Errorf("verify: the number of cases, %d, is negative", o.Cases)
	case o.OpenUpTo < 0 || o.OpenUpTo >= len(published):
		return nil, fmt.Errorf("verify: open boards up to n = %d: counts are published for n = 0 to %d", o.OpenUpTo, len(published)-1)
	}
	r.opts.Cases = cmp.Or(r.opts.Cases, defaultCases)
	if r.opts.Cases < defaultCases { // a quick run is quick in its largest case too
		r.effort.firstCase = max(r.effort.steps, r.effort.firstCase/defaultCases*r.opts.Cases)
	}
	r.effort.countOpen = cmp.Or(r.opts.OpenUpTo, r.effort.countOpen)

	sizes := slices.Compact(slices.Sorted(slices.Values(r.opts.Sizes)))
	if len(sizes) == 0 {
		sizes = r.effort.sizes(r.subject.info.MaxN)
	} else if sizes[0] < 0 || sizes[len(sizes)-1] > maxSize {
		return nil, fmt.Errorf("verify: sizes %v: want sizes from 0 to %d", r.opts.Sizes, maxSize)
	}
	info := r.subject.info
	sizes = slices.DeleteFunc(sizes, func(n int) bool { return n > info.MaxN })
	if len(sizes) == 0 {
		return nil, fmt.Errorf("%w: no size to check: %s takes n up to %d", solvers.ErrUnsupported, info.Name, info.MaxN)
	}
	return sizes, nil
}

func (r *run) triesOpen(n int) bool { return r.effort.openOnly || n <= r.effort.countOpen }

func (r *run) casesAt(n int) int {
	switch {
	case r.effort.openOnly, n == 0:
		return 1
	case r.triesOpen(n):
		return r.opts.Cases + 1
	}
	return r.opts.Cases
}

// checkSize runs the cases of one size. They depend on the seed and the size,
// not on the sizes before, so that a failure replays at its size alone.
func (r *run) checkSize(n int) error {
	ctx := r.subject.ctx
	var failure *Failure
	pending, passed := properties(), 0
	condition := func(c *trial) string {
		for _, p := range pending {
			f := p.judge(r.subject, c)
			if ctx.Err() != nil {
				return "interrupted"
			}
			if f != nil {
				// Shrinking keeps to this property, lest it drift to another fault.
				failure, pending = f, []property{p}
				return f.Got
			}
		}
		if failure == nil {
			passed++
			r.done++
			if r.opts.Passed != nil {
				r.opts.Passed(c.problem, float64(r.done)/float64(r.total))
			}
		}
		return ""
	}

	params := gopter.DefaultTestParametersWithSeed(r.opts.Seed*(maxSize+1) + int64(n))
	params.MinSuccessfulTests, params.Workers = r.casesAt(n), 1
	result := prop.ForAll(condition, r.trials(n)).Check(params)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case failure != nil:
		failure.Replay = Options{Sizes: []int{n}, Cases: r.opts.Cases, Seed: r.opts.Seed, OpenUpTo: r.opts.OpenUpTo}
		failure.checked = r.subject.info
		return failure
	case !result.Passed() || passed != r.casesAt(n):
		return errors.Join(fmt.Errorf("verify: only %d of %d cases ran at n = %d", passed, r.casesAt(n), n), result.Error)
	}
	return nil
}

// trials generates the cases of one size: the open board, if it is within
// reach, and then each kind of planted problem in turn.
func (r *run) trials(n int) gopter.Gen {
	open, index := r.triesOpen(n), 0
	shrinker := func(value any) gopter.Shrink {
		if r.effort.openOnly {
			return gopter.NoShrink
		}
		return value.(*trial).smaller(r.subject.ctx)
	}
	return func(params *gopter.GenParameters) *gopter.GenResult {
		if open {
			open = false
			return gopter.NewGenResult(openTrial(n, r.effort), shrinker)
		}
		index++
		return gopter.NewGenResult(plantedTrial(params.Rng, n, index-1, r.effort), shrinker)
	}
}
