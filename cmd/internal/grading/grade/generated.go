package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

const (
	// largestInstant is the largest size that every variant counts and lists in a blink.
	// Up to it, a run that passes a limit is at fault. Past it, the size is only too large.
	largestInstant = 12

	// leastGrowth is the least factor in time from one size to the next.
	leastGrowth = 5
)

// A packageGrader takes what queensgen wrote through its sizes.
type packageGrader struct {
	*grader
	pkg     *source.Package
	tooSlow map[judge.Expect]bool // the calls that would pass a limit at a larger size
}

// gradePackage judges what queensgen wrote at its generated sizes, as far as the time goes.
func (g *grader) gradePackage(ctx context.Context, pkg *source.Package) (_ Row, err error) {
	p := packageGrader{grader: g, pkg: pkg, tooSlow: map[judge.Expect]bool{}}
	calls := p.calls()
	if len(calls) == 0 {
		return p.skipped("a package of %s cannot be held to %s", pkg.Variant, heldTo[g.Expect]), nil
	}
	sizes := pkg.Sizes
	if g.SizesNamed {
		isGenerated := func(n int) bool { return slices.Contains(pkg.Sizes, n) }
		sizes = slices.DeleteFunc(slices.Clone(g.Sizes), func(n int) bool { return !isGenerated(n) })
		if len(sizes) == 0 {
			return p.skipped("it was generated for n = %s", ranges.Format(pkg.Sizes)), nil
		}
		p.noteSizes("n = %s was not generated, and is left out", slices.DeleteFunc(slices.Clone(g.Sizes), isGenerated))
	}
	if g.candidate.Build, err = pkg.Compile(ctx, source.Options{Sandbox: g.Sandbox}); err != nil {
		return Row{}, err
	}
	defer g.candidate.Build.Close()
	if err := p.trySizes(ctx, sizes, calls); err != nil {
		return Row{}, err
	}
	if len(g.results) == 0 {
		reason := strings.Join(g.marks.Notes, "; ")
		g.marks.Notes = nil
		return p.skipped("%s", reason), nil
	}
	return g.fileRow(func(judge.Result) []judge.Advice { return nil }), nil
}

// calls returns the calls that the request asks for, each by what it must give. A size passes only if the first could be made.
func (p packageGrader) calls() []judge.Expect {
	switch expect := p.Expect; {
	case expect == judge.Count || expect == "" && !p.pkg.Lists:
		return []judge.Expect{judge.Count}
	case expect == judge.Unique || !p.pkg.Lists:
		return nil
	case expect == judge.All:
		return []judge.Expect{judge.All}
	case expect.OneIsEnough():
		return []judge.Expect{judge.First}
	}
	return []judge.Expect{judge.Count, judge.All}
}

func (p packageGrader) trySizes(ctx context.Context, sizes []int, calls []judge.Expect) error {
	var unpublished, tooLarge, unlisted []int
	for i, n := range sizes {
		p.progress(float64(i) / float64(len(sizes)))
		result, err := p.call(ctx, calls[0], n)
		if err == nil && result.OK() && len(calls) > 1 {
			if result, err = p.call(ctx, judge.All, n); err == nil && result.Verdict == judge.Dropped {
				unlisted = append(unlisted, n)
				result, err = p.call(ctx, judge.First, n)
			}
		}
		switch {
		case err != nil:
			return err
		case result.Verdict != judge.Dropped:
			p.results = append(p.results, result)
		case n > totals.LastPublished && calls[0] != judge.First:
			unpublished = append(unpublished, n)
		default:
			tooLarge = append(tooLarge, n)
		}
	}
	p.marks.Expect = calls[len(calls)-1]
	if len(calls) > 1 && len(p.results) > 0 {
		p.note("both CountN and SolutionsN are judged")
	}
	p.noteSizes("at n = %s, only the first board of SolutionsN is judged", unlisted)
	p.noteSizes("n = %s is too large for the limits of a run, and is left out (see "+p.Spell(judge.Setting{Option: judge.TimeLimit})+")", tooLarge)
	p.noteSizes("n = %s has no published count, and is left out", unpublished)
	return nil
}

// call judges one call. Its verdict is [judge.Dropped] at a size that is too large for it.
func (p packageGrader) call(ctx context.Context, call judge.Expect, n int) (judge.Result, error) {
	dropped := judge.Failed(judge.Dropped, solvers.Problem{N: n}, "")
	if p.tooSlow[call] || call == judge.All && n > source.MaxListed || call == judge.Count && n > totals.LastPublished {
		return dropped, nil
	}
	c := p.limitedFor(n).Calling(p.pkg, call, 0)
	r, err := c.Run(ctx, n)
	if err != nil {
		return judge.Result{}, fmt.Errorf("at n = %d: %w", n, err)
	}
	defer r.Close()
	result, err := r.Judge(ctx, call)
	if n > largestInstant {
		passedLimit := result.Verdict == judge.TimeOut || result.Verdict == judge.Crash && r.Result.Blocked != ""
		p.tooSlow[call] = passedLimit || p.nextIsTooSlow(call, r)
		if passedLimit {
			return dropped, err
		}
	}
	result.Reading = fmt.Sprintf("what %s%d returns", strings.TrimSuffix(c.Build.Function, "N"), n)
	return result, err
}

// nextIsTooSlow saves the wait for a time-out that is certain. The time to a first board does not grow steadily.
func (p packageGrader) nextIsTooSlow(call judge.Expect, r *exam.Run) bool {
	limit := p.Limits.Timeout
	return call != judge.First && limit > 0 && len(r.Calls) > 0 && r.Calls[0].Time*leastGrowth > limit
}

func (p packageGrader) noteSizes(format string, sizes []int) {
	if len(sizes) > 0 {
		p.note(format, ranges.Format(sizes))
	}
}

func (p packageGrader) skipped(format string, args ...any) Row {
	return p.untried(judge.Failed(judge.Skipped, solvers.Problem{}, fmt.Sprintf(format, args...)))
}
