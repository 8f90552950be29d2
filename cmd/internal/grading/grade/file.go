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

// gradeSubmission builds what was handed in, and tries it at every size.
func (g *grader) gradeSubmission(ctx context.Context, s source.Submission) (row Row, err error) {
	g.marks.Sandbox = g.Sandbox.Level
	switch {
	case s.Skipped != "":
		return g.untried(judge.Failed(judge.Skipped, solvers.Problem{}, s.Skipped)), nil
	case s.Package != nil:
		row, err = g.gradePackage(ctx, s.Package)
	default:
		row, err = g.gradeFile(ctx, s)
	}
	if result, ok := exam.Unbuilt(err); ok {
		return g.untried(result), nil
	}
	if err != nil && ctx.Err() == nil { // one file must not cost the rest of a class their rows
		return g.untried(judge.Failed(judge.Skipped, solvers.Problem{}, err.Error())), nil
	}
	return row, err
}

func (g *grader) gradeFile(ctx context.Context, s source.Submission) (_ Row, err error) {
	if len(s.Beside) > 0 {
		g.note("it is built with %s", strings.Join(s.Beside, ", "))
	}
	g.candidate, err = g.candidate.Open(ctx, s, g.Expect)
	if err != nil {
		return Row{}, err
	}
	defer g.candidate.Build.Close()
	d, err := g.examine(ctx)
	if err != nil {
		return Row{}, err
	}
	if g.candidate.IsFunction() && s.Func == "" {
		g.noteChosenFunction()
	}
	g.mark(d)
	row := g.markedRow()
	if failure, failed := d.Failure(); failed {
		g.explain(&row, failure, g.hints(ctx, failure))
	}
	if hasScore(row, d) {
		row.Score = new(score(row.Passed, d.Sizes))
	}
	return row, nil
}

// noteChosenFunction says which function is judged, where the user named none.
func (g *grader) noteChosenFunction() {
	build := g.candidate.Build
	g.note("a driver calls %s, and its return value is judged", build.Function)
	if build.Unjudged != "" {
		g.note("%s is not called: %s chooses between the two",
			build.Unjudged, g.Spell(judge.Setting{Option: judge.Expecting}))
	}
}

// mark notes what the candidate was held to, and at which sizes.
func (g *grader) mark(d exam.Decision) {
	g.marks.Expect, g.marks.task, g.marks.AtFixedSize = d.Task, d.Task, d.AtFixedSize
	if slices.ContainsFunc(d.Results, func(r judge.Result) bool { return r.Verdict.IsFault() || r.OK() }) {
		g.marks.Expect = cmp.Or(d.Task, judge.All)
	}
	if len(d.Fixed) > 0 {
		g.marks.FixedN = slices.Max(d.Fixed)
	}
	if d.AtFixedSize && len(d.Fixed) > 0 {
		g.note("n is fixed at %s, so it is judged there, and has no score", ranges.Format(d.Fixed))
	}
	if len(d.NotTried) > 0 {
		g.note("after two time-outs in a row, it was not tried at %s", ranges.Format(d.NotTried))
	}
}

func (g *grader) note(format string, args ...any) {
	g.marks.Notes = append(g.marks.Notes, fmt.Sprintf(format, args...))
}
