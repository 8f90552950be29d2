package grade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/solvers"
)

// smallest is the first size at which a program must search to be right.
const smallest = 4

// gradeSubmission builds what was handed in, and tries it at every size.
func (g *grader) gradeSubmission(ctx context.Context, s source.Submission) (row Row, err error) {
	g.marks.Sandbox = g.Sandbox.Level
	switch {
	case s.Skipped != "":
		return g.untried(judge.Failed(judge.Skipped, solvers.Problem{}, s.Skipped)), nil
	case s.Package != nil:
		row, err = g.gradePackage(ctx, s.Package)
	default:
		if len(s.Beside) > 0 {
			g.note("it is built with %s", strings.Join(s.Beside, ", "))
		}
		row, err = g.gradeFile(ctx)
	}
	if result, ok := exam.Unbuilt(err); ok {
		return g.untried(result), nil
	}
	if err != nil && ctx.Err() == nil { // one file must not cost the rest of a class their rows
		return g.untried(judge.Failed(judge.Skipped, solvers.Problem{}, err.Error())), nil
	}
	return row, err
}

func (g *grader) gradeFile(ctx context.Context) (_ Row, err error) {
	if g.candidate, err = g.candidate.Open(ctx, g.name, g.Expect); err != nil {
		return Row{}, err
	}
	defer g.candidate.Build.Close()
	if err := g.adapt(ctx); err != nil {
		return Row{}, err
	}
	if err := g.tryEverySize(ctx); err != nil {
		return Row{}, err
	}
	row := g.fileRow(func(failed judge.Result) []judge.Advice { return g.fileHints(ctx, failed) })
	if row.Verdict != judge.Unreadable && !g.atFixedSize {
		row.Score = new(score(row.Passed, g.Sizes))
	}
	return row, nil
}

// score is the share of the sizes that passed. A program can be right at the small
// ones without a search, so they count only beside a larger one, if one was asked.
func score(passed, asked []int) float64 {
	isLarge := func(n int) bool { return n >= smallest }
	if slices.ContainsFunc(asked, isLarge) && !slices.ContainsFunc(passed, isLarge) {
		return 0
	}
	return float64(len(passed)) / float64(len(asked))
}

// adapt fits the request to the file: to what it prints, and to the sizes that it solves.
func (g *grader) adapt(ctx context.Context) (err error) {
	c := &g.candidate
	if c.IsFunction() {
		g.note("a driver calls %s, and its return value is judged", c.Build.Function)
		if c.Build.Unjudged != "" {
			g.note("%s is not called: %s chooses between the two", c.Build.Unjudged, g.Spell(judge.Setting{Option: judge.Expecting}))
		}
		err = c.Survey(ctx) // with single calls, which kept state cannot spoil
	} else {
		c.Habits, err = c.SurveyWith(ctx, g.runner(ctx))
	}
	h := c.Habits
	g.Expect = cmp.Or(g.Expect, h.Prints, judge.All)
	if !h.Silent {
		g.marks.Expect = g.Expect
	}
	if len(h.Fixed) > 0 {
		g.marks.FixedN = slices.Max(h.Fixed)
	}
	isOther := func(n int) bool { return !slices.Contains(h.Fixed, n) }
	switch {
	case len(h.Fixed) > 0 && !slices.ContainsFunc(g.Sizes, isOther):
		g.atFixedSize = len(g.Sizes) == 1
	case g.SizesNamed || h.IgnoresN:
	case len(h.Fixed) > 0:
		g.Sizes, g.atFixedSize = h.Fixed, true
	case h.UpToN: // it need not start at 1
		g.Sizes = slices.DeleteFunc(slices.Clone(g.Sizes), func(n int) bool {
			if n >= smallest {
				return false
			}
			result, _ := g.attempt(ctx, n) // an error comes again when the size is tried
			return result.Verdict == judge.Unreadable
		})
	}
	g.marks.AtFixedSize = g.atFixedSize
	if g.atFixedSize {
		g.note("n is fixed at %s, so it is judged there, and has no score", ranges.Format(h.Fixed))
	}
	return err
}

// tryEverySize goes on after a failure. It gives up only on a program that has become too slow.
func (g *grader) tryEverySize(ctx context.Context) error {
	timeOuts := 0 // in a row, at sizes that have a solution
	for i, n := range g.Sizes {
		if timeOuts == 2 {
			g.note("after two time-outs in a row, it was not tried at %s", ranges.Format(g.Sizes[i:]))
			break
		}
		g.progress(float64(i) / float64(len(g.Sizes)))
		result, err := g.attempt(ctx, n)
		if err != nil {
			return err
		}
		switch g.results = append(g.results, result); {
		case !isSolvable(n):
		case result.Verdict == judge.TimeOut:
			timeOuts++
		default:
			timeOuts = 0
		}
	}
	return nil
}

func (g *grader) note(format string, args ...any) {
	g.marks.Notes = append(g.marks.Notes, fmt.Sprintf(format, args...))
}
