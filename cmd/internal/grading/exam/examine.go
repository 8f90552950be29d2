package exam

import (
	"context"
	"fmt"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// bare stands in the place of a size for the run with no argument and no input.
const bare = -1

// Examine runs the candidate until the decision needs no more. It tells progress, unless
// that is nil, the share of the sizes that have a result.
func (c Candidate) Examine(ctx context.Context, stated Stated, progress func(done float64)) (Decision, error) {
	return examine(rules, c.subject(), stated, func(d Decision, n int) (Observation, error) {
		if progress != nil {
			progress(float64(len(d.Results)) / float64(max(1, len(d.Sizes))))
		}
		o, err := c.observeAt(ctx, n, d.sizeBefore(n), stated.Task)
		if err != nil && n != bare {
			err = fmt.Errorf("at n = %d: %w", n, err)
		}
		return o, err
	})
}

func examine(rules []rule, s Subject, stated Stated, run func(Decision, int) (Observation, error)) (Decision, error) {
	seen := Observations{BySize: map[int]Observation{}}
	for {
		d := decide(rules, s, stated, seen)
		n, isNeeded := d.nextRun()
		if !isNeeded {
			return d, nil
		}
		o, err := run(d, n)
		if err != nil {
			return Decision{}, err
		}
		if n == bare {
			seen.Bare = &o
		} else {
			seen.BySize[n] = o
		}
	}
}

// nextRun returns the size of the next run, or bare. It reports false if the decision is final.
func (d Decision) nextRun() (n int, isNeeded bool) {
	if d.subject.Kind == Command {
		return d.nextRunOfCommand()
	}
	onlyTaskIsAsked := len(d.stated.Sizes) == 0
	if onlyTaskIsAsked && d.subject.Returns != "" {
		return 0, false
	}
	if n, isNeeded := d.nextProbe(); isNeeded {
		return n, true
	}
	if len(d.fixed.sizes) > 0 && !d.sizesAreNamed() && d.seen.Bare == nil {
		return bare, true
	}
	for _, n := range d.Sizes {
		if _, hasResult := d.resultAt(n); !hasResult && !slices.Contains(d.NotTried, n) {
			return n, true
		}
	}
	return 0, false
}

// nextRunOfCommand goes through the sizes until one fails. The user has stated the task
// and the sizes, so the probes are needed only to explain a text that is not right.
func (d Decision) nextRunOfCommand() (n int, isNeeded bool) {
	for _, n := range d.Sizes {
		switch result, hasResult := d.resultAt(n); {
		case !hasResult:
			return n, true
		case result.Verdict == judge.Wrong || result.Verdict == judge.Unreadable:
			return d.nextProbe()
		case !result.OK():
			return 0, false
		}
	}
	return 0, false
}

func (d Decision) nextProbe() (n int, isNeeded bool) {
	order := probes
	// A program may fall back on a default for small sizes, so a large one must confirm that n is fixed.
	if d.fixed.agreeing == leastAgreeing-1 {
		order = slices.Concat([]int{slices.Max(probes)}, probes)
	}
	for _, n := range order {
		if _, ran := d.seen.BySize[n]; !ran && !d.isGivenUp(n, probes) && len(d.fixed.sizes) == 0 {
			return n, true
		}
	}
	return 0, false
}

// sizeBefore returns the size at which a function is called before n in the same process, so that state which
// it keeps between calls shows. That is a smaller one at which it is right, or else n itself.
func (d Decision) sizeBefore(n int) int {
	for size := min(n-1, slices.Max(probes)); size >= 1 && d.subject.Kind == Function; size-- {
		if result, hasResult := d.resultAt(size); hasResult && result.OK() && IsSolvable(size) {
			return size
		}
	}
	return n
}

func (c Candidate) observeAt(ctx context.Context, n, before int, task judge.Expect) (Observation, error) {
	var r *Run
	var err error
	switch {
	case n == bare:
		r, err = c.Limited(smallest).runWhole(ctx, smallest, false)
	case c.IsFunction():
		r, err = c.Limited(n).Call(ctx, []int{before, n}, 0)
	default:
		r, err = c.Limited(n).Run(ctx, n)
	}
	if err != nil {
		return Observation{}, err
	}
	defer r.Close()
	o, err := r.observeInFull(ctx, task)
	o.Before = before
	return o, err
}

// Limited returns the candidate with a limit on its output at size n. That leaves room for 64 MB of
// chatter, and for every solution at 64 bytes a square. A program that prints without end on a small
// board then gets its verdict at once, not a time-out while a gigabyte is read.
func (c Candidate) Limited(n int) Candidate {
	const megabyte = 1 << 20
	c.MaxOutput = program.OutputLimit
	if all, _, ok := verify.Published(n); ok && all.BitLen() <= 30 {
		boards := all.Int64() * int64(n*n) * 64
		c.MaxOutput = min(program.OutputLimit, (64+boards/megabyte)*megabyte)
	}
	return c
}

// Judge gives the result of one more run, by the candidate's decision.
func (r *Run) Judge(ctx context.Context, task judge.Expect) (judge.Result, error) {
	return r.JudgeAs(ctx, solvers.Problem{N: r.N}, task)
}

// JudgeAs is like Judge, but takes the run for an answer to p. Its errors are those of [judge.Check].
func (r *Run) JudgeAs(ctx context.Context, p solvers.Problem, task judge.Expect) (judge.Result, error) {
	if err := judge.Admit(p, task); err != nil && r.ending != Failed {
		return judge.Result{}, err
	}
	o, err := r.observe(ctx, p, task)
	if err != nil {
		return judge.Result{}, err
	}
	f := r.candidate.Decision.facts
	f.rules, f.task = rules, task
	// At the size that the user asks for, a fixed n is in no doubt, and a count is simply right or wrong.
	f.fixed = fixedness{sizes: r.candidate.Decision.Fixed, ignoresN: f.fixed.ignoresN}
	return f.resultOf(o), nil
}
