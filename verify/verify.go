// Package verify checks N-Queens solvers and their boards.
//
// [Solver] is the entry. It runs a solver on every small problem, on open boards, on random problems
// and in sequences of calls, and returns the first fault, shrunk. [Func], [ColumnsFunc], [FirstFunc],
// [CountFunc] and [SearchFunc] adapt a bare function for it.
//
// Its parts are open to other tests. [Problems] generates its kinds of problem for gopter, and [Case]
// runs its properties on one. [Board] judges one board, and [Published] gives the known counts.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/queens/queens/solvers"
)

const (
	defaultCases = 6
	maxSize      = 10_000 // the largest board that is ever planted
)

// Options choose the cases. The zero value is ready to use, and the same
// options give the same cases on every run and machine.
type Options struct {
	// Sizes are the boards to try, up to 10,000. The solver is asked about no other, and
	// those past its MaxN are left out. The default is every size from 0 to 65 and a few
	// larger ones, or 1 to 10 for a solver that takes open boards only. A size up to 12
	// that is named gets more problems with few constraints, even if the solver is slow.
	Sizes []int

	// Cases is how many problems with a planted solution to try at each size. The default
	// is 6, and the other random cases grow with it. Fewer make a quick run, which
	// leaves out the cases that try every square and line of a large board.
	Cases int

	// Seed picks the random problems.
	Seed int64

	// OpenUpTo is the largest size, up to 28, at which the open board is counted
	// too. The default is 13; it is 11 for a solver that says it is slow, and 15
	// for one that uses symmetry. A total that wraps at 32 bits shows only from 19.
	OpenUpTo int

	// Passed, if set, is called after each open or planted case that passes, with
	// the share of those that is done. It must not change p.
	Passed func(p solvers.Problem, done float64)
}

// Solver checks s, from the smallest size up, and returns nil if every case
// passes. It returns a *[Failure] for a wrong answer, an error from s or a panic
// in a call to s. It returns an error that matches [solvers.ErrUnsupported] if a size
// cannot be judged, or if the MaxN of s leaves no size, or only those below 4.
// If ctx ends, the error matches the context's, and names the problem that s was
// working on. A fault that was found before then is returned as far as it was shrunk.
//
// It calls s on the caller's goroutine, one call at a time. The adapters call
// their function on another, so that one which is still running when ctx ends
// can be left behind. That is a *[Failure], which also matches the context's error.
func Solver(ctx context.Context, s solvers.Solver, opts Options) error {
	sub, err := newSubject(ctx, s)
	if err != nil {
		return err
	}
	r := run{subject: sub, opts: opts, effort: effortFor(sub.info), open: map[int]*trial{}}
	if err := r.settleOptions(); err != nil {
		return err
	}
	if err := r.settleSizes(); err != nil {
		return err
	}
	return r.check()
}

// settleOptions checks the options, fills in their defaults and fits the effort to them.
func (r *run) settleOptions() error {
	switch o := r.opts; {
	case o.Cases < 0:
		return fmt.Errorf("verify: the number of cases, %d, is negative", o.Cases)
	case o.OpenUpTo < 0 || o.OpenUpTo > lastPublished:
		return fmt.Errorf("verify: open boards up to n = %d: counts are published for n = 0 to %d",
			o.OpenUpTo, lastPublished)
	}
	r.opts.Cases = cmp.Or(r.opts.Cases, defaultCases)
	e := &r.effort
	switch {
	case e.openOnly:
	case r.isQuick():
		e.firstCase = max(e.steps, e.firstCase/defaultCases*r.opts.Cases)
		e.triples, e.morePairs = false, false
	case len(r.opts.Sizes) > 0: // no other size is there to show what goes wrong at this one
		e.barePairs, e.nearlyOpen = e.nearlyOpen, maxNearlyOpen
	}
	if r.opts.OpenUpTo != 0 {
		e.countOpen = r.opts.OpenUpTo
		e.nearlyOpen = min(e.nearlyOpen, r.opts.OpenUpTo)
	}
	return nil
}

func (r *run) isQuick() bool { return r.opts.Cases < defaultCases }

// minTelling is the smallest size with two solutions. Below it, few faults show.
const minTelling = 4

// settleSizes chooses the sizes to try. It refuses a run whose pass would mean next
// to nothing, unless those very sizes were asked for.
func (r *run) settleSizes() error {
	info := r.subject.info
	wanted := slices.Compact(slices.Sorted(slices.Values(r.opts.Sizes)))
	if len(wanted) == 0 {
		wanted = r.effort.sizes(info.MaxN)
	} else if err := checkSizes(r.opts.Sizes); err != nil {
		return err
	}
	r.sizes = slices.DeleteFunc(slices.Clone(wanted), func(n int) bool { return n > info.MaxN })
	if reason := r.whyPointless(len(r.sizes) < len(wanted)); reason != "" {
		return unsupported("%s", reason)
	}
	return nil
}

// whyPointless returns the reason, if any, that the sizes cannot give a verdict. MaxN may have cut them down.
func (r *run) whyPointless(cutDown bool) string {
	info := r.subject.info
	name := cmp.Or(info.Name, "the solver")
	limit := fmt.Sprintf("%s has a MaxN of %d", name, info.MaxN)
	switch {
	case info.MaxN < 1:
		return fmt.Sprintf("nothing to check: %s: set that to the largest board that it takes", limit)
	case len(r.sizes) == 0:
		return fmt.Sprintf("no size to check: %s takes n up to %d", name, info.MaxN)
	}
	switch largest := slices.Max(r.sizes); {
	case largest < minTelling && cutDown:
		const format = "next to nothing to check: %s, which leaves the sizes %v, " +
			"and no board below n = %d has two solutions"
		return fmt.Sprintf(format, limit, r.sizes, minTelling)
	case info.OpenOnly && !info.FirstOnly && largest > lastPublished:
		const format = "n = %d cannot be checked: %s takes open boards only, and counts are published up to n = %d"
		return fmt.Sprintf(format, largest, name, lastPublished)
	}
	return ""
}

func unsupported(format string, args ...any) error {
	return fmt.Errorf("%w: %s", solvers.ErrUnsupported, fmt.Sprintf(format, args...))
}

// checkSizes takes at least one size.
func checkSizes(sizes []int) error {
	if slices.Min(sizes) < 0 || slices.Max(sizes) > maxSize {
		return fmt.Errorf("verify: sizes %v: want sizes from 0 to %d", sizes, maxSize)
	}
	return nil
}
