package timing

import (
	"cmp"
	"context"
	"errors"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/source"
)

// A File is a source file or a generated package that has been built and surveyed. The caller must call Close.
type File struct {
	source.Submission

	candidate exam.Candidate
	refusal   judge.Result // if it cannot be run
}

// OpenFile builds a file, to be run as the candidate says. The contest may still lack
// its task. A compile error is no error here, but the status of the file's rows.
func (c Contest) OpenFile(ctx context.Context, s source.Submission, candidate exam.Candidate) (_ *File, err error) {
	f := &File{Submission: s, candidate: candidate}
	// This limit is for the survey, which must leave a runtime the time to start. Each timed run has its own.
	f.candidate.Timeout = cmp.Or(candidate.Timeout, startUpLimit) + driverStartUp
	switch {
	case c.Constraints.ID() != "" && (s.Package == nil || !s.Package.Constrained):
		f.refusal = notRun("it is given only n, and so no placed queen or blocked square")
	case s.Package != nil:
		f.candidate.Build, err = s.Package.Compile(ctx, source.Options{Sandbox: candidate.Sandbox})
	default:
		f.candidate, err = f.candidate.Open(ctx, s, cmp.Or(c.Expect, judge.Count))
		if err == nil {
			f.candidate.Decision, err = f.candidate.Examine(ctx, exam.Stated{}, nil)
		}
	}
	if err == nil {
		return f, nil
	}
	f.Close()
	switch result, unbuilt := exam.Unbuilt(err); {
	case result.Verdict.IsFault():
		return &File{Submission: s, refusal: result}, nil
	case unbuilt:
		return nil, errors.New(result.Reason(c.Spell))
	}
	return nil, err
}

func notRun(cause string, advice ...judge.Advice) judge.Result {
	return judge.Result{Verdict: judge.NotRun, Cause: cause, Advice: advice}
}

// Close removes what was built.
func (f *File) Close() {
	if f.candidate.Build != nil {
		f.candidate.Build.Close()
	}
}

// TaskOf returns the task that suits some files: the one that they all do, or else
// the one that most of them can be held to.
func TaskOf(files []*File) judge.Expect {
	doing := map[judge.Expect]int{}
	for _, f := range files {
		doing[f.candidate.Decision.Task]++
	}
	switch {
	case doing[judge.First]+doing[judge.Last] > doing[judge.Count]:
		return judge.First
	case doing[judge.Count] == 0 && doing[judge.All] > 0:
		return judge.All
	}
	return judge.Count
}

// File enters a file. One that lists every board can stand in any task.
func (c Contest) File(ctx context.Context, name string, f *File) Entrant {
	e := Entrant{Name: name, File: f.Path, Symmetry: "unknown", Named: true, Candidate: f.candidate, refusal: f.refusal}
	o := outside{candidate: f.candidate, expect: cmp.Or(f.candidate.Decision.Task, c.Expect)}
	if c.Expect == judge.First && f.candidate.Decision.GivesOne {
		o.expect = judge.First
	}
	e.runner, e.ListsAll = &o, o.expect == judge.All && c.Expect != judge.All
	switch pkg := f.Package; {
	case f.refusal.Verdict != "":
	case pkg != nil && !pkg.Lists && c.Expect != judge.Count:
		e.refusal = notRun(onlyCounts)
	case pkg != nil:
		o.candidate = f.candidate.Calling(pkg, c.Expect, c.Threads)
		if c.Constraints.ID() != "" {
			o.candidate.Build = pkg.WithSquares(o.candidate.Build, c.Constraints.At(0))
		}
		e.runner, e.Function, e.Symmetry = &function{outside: o, pkg: pkg}, o.candidate.Build.Function, c.symmetry(pkg.UsesSymmetry())
	case o.expect == judge.Count && c.Expect != judge.Count:
		e.refusal = notRun("it gives a count, and no boards")
	case o.expect.OneIsEnough() && c.Expect != judge.First:
		e.refusal = notRun("it gives one board", judge.Advise("time it with", judge.Expecting, string(judge.First)))
	case f.candidate.IsFunction():
		called := &function{outside: o}
		if !o.expect.OneIsEnough() { // one board can be made with no search
			called.remembers = remembers(func(sizes []int) []source.Call { return called.calls(ctx, sizes) })
		}
		e.runner, e.Function = called, f.candidate.Build.Function
	}
	return e
}
