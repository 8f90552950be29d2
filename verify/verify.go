// Package verify checks N-Queens solvers and their boards.
//
// [Solver] is the entry: it runs a solver on open boards and on random problems
// with a planted solution, and returns the first fault, shrunk. [Func],
// [ColumnsFunc], [FirstFunc] and [CountFunc] adapt a bare function for it. [Board] judges one board, and [Published]
// gives the known counts.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand"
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
	// ones, or 1 to 10 for a solver that takes open boards only.
	Sizes []int

	// Cases is how many random problems to try at each size. The default is 6.
	// Fewer make a quick run, without the cases that try every square and line.
	Cases int

	// Seed picks the random problems.
	Seed int64

	// OpenUpTo is the largest size, up to 28, at which the open board is counted
	// too. The default is 13; it is 11 for a solver that says it is slow, and 15
	// for one that uses symmetry. A total that wraps at 32 bits shows only from 19.
	OpenUpTo int

	// Passed, if set, is called after each open or random case that passes, with
	// the share of those that is done. It must not change p.
	Passed func(p solvers.Problem, done float64)
}

// Solver checks s, from the smallest size up, and returns nil if every case
// passes. It returns a *[Failure] for a wrong answer, an error from s or a panic
// in a call to s; the context's error if ctx ends; and an error that matches
// [solvers.ErrUnsupported] if s takes none of the sizes, or one cannot be judged.
//
// It calls s on the caller's goroutine, one call at a time. The adapters call
// their function on another, so that one which is still running when ctx ends
// can be left behind. That is a *[Failure], which also matches the context's error.
func Solver(ctx context.Context, s solvers.Solver, opts Options) error {
	sub, err := newSubject(ctx, s)
	if err != nil {
		return err
	}
	r := run{subject: sub, opts: opts, effort: effortFor(sub.info)}
	if r.sizes, err = r.settle(); err != nil {
		return err
	}
	for _, n := range r.sizes {
		r.total += r.casesAt(n)
	}
	for _, n := range r.sizes {
		if err := r.checkSize(n); err != nil {
			return err
		}
	}
	return r.recheckSmallerSizes()
}

// recheckSmallerSizes asks a solver of open boards for the small ones again, from the largest
// down, since what one call leaves behind may only spoil a smaller board.
func (r *run) recheckSmallerSizes() error {
	for _, n := range slices.Backward(r.sizes[:len(r.sizes)-1]) {
		if !r.effort.openOnly || n > maxOracle {
			continue
		}
		f := property{repeatProperty, counted, repeats}.judge(r.subject, openTrial(n, r.subject.info, r.effort))
		if err := r.conclude(f, r.sizes); err != nil {
			return err
		}
	}
	return nil
}

// conclude completes a failure that the given sizes replay. It returns nil if
// there is none and the context has not ended.
func (r *run) conclude(f *Failure, sizes []int) error {
	ended := r.subject.ctx.Err()
	if f == nil || ended != nil && !errors.Is(f.cause, errNoReturn) {
		return ended
	}
	f.Replay = Options{Sizes: sizes, Cases: r.opts.Cases, Seed: r.opts.Seed, OpenUpTo: r.opts.OpenUpTo}
	f.checked, f.Hints = r.subject.info, r.hints(f)
	return f
}

// A run is one call of Solver.
type run struct {
	subject     subject
	opts        Options
	effort      effort
	sizes       []int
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
	if n := sizes[len(sizes)-1]; info.OpenOnly && !info.FirstOnly && n >= len(published) {
		return nil, fmt.Errorf("%w: n = %d cannot be checked: %s takes open boards only, and counts are published up to n = %d",
			solvers.ErrUnsupported, n, info.Name, len(published)-1)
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
				failure = f
				return "interrupted"
			}
			if f != nil {
				// Shrinking keeps to this property, lest it drift to another fault.
				failure, pending = f, []property{p}
				return f.Got
			}
		}
		if failure == nil {
			if passed++; passed > r.casesAt(n) {
				return ""
			}
			r.done++
			if r.opts.Passed != nil {
				r.opts.Passed(c.problem, float64(r.done)/float64(r.total))
			}
		}
		return ""
	}

	seed := r.opts.Seed*(maxSize+1) + int64(n)
	var thorough []*trial
	if !r.effort.openOnly && r.opts.Cases >= defaultCases {
		thorough = thoroughTrials(rand.New(rand.NewSource(seed)), n, r.effort)
	}
	cases := r.casesAt(n) + len(thorough)
	params := gopter.DefaultTestParametersWithSeed(seed)
	params.MinSuccessfulTests, params.Workers = cases, 1
	result := prop.ForAll(condition, r.trials(n, thorough)).Check(params)
	if err := r.conclude(failure, []int{n}); err != nil {
		return err
	}
	if !result.Passed() || passed != cases {
		return errors.Join(fmt.Errorf("verify: only %d of %d cases ran at n = %d", passed, cases, n), result.Error)
	}
	return nil
}

// trials generates the cases of one size: the open board, if it is within
// reach, each kind of planted problem in turn, and then the thorough ones.
func (r *run) trials(n int, thorough []*trial) gopter.Gen {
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
			c := openTrial(n, r.subject.info, r.effort)
			c.smallest = n == r.sizes[0]
			return gopter.NewGenResult(c, shrinker)
		}
		if index++; index > r.opts.Cases {
			return gopter.NewGenResult(thorough[index-r.opts.Cases-1], shrinker)
		}
		return gopter.NewGenResult(plantedTrial(params.Rng, n, index-1, r.effort), shrinker)
	}
}
