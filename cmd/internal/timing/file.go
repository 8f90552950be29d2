package timing

import (
	"cmp"
	"context"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/source"
)

// A File is a submission that has been built, and whose task is known. The caller must call Close.
type File struct {
	source.Submission

	candidate exam.Candidate
	refusal   judge.Result // if it cannot be run
}

// An UnbuiltError says that a submission cannot be timed, though it has no fault:
// it has no function to call, or the machine lacks something that it needs.
type UnbuiltError struct{ Reason string }

func (e *UnbuiltError) Error() string { return e.Reason }

// OpenFile builds a submission, to be run as the candidate says. The contest may still lack
// its task. A compile error is no error here, but the status of the file's rows.
func (c Contest) OpenFile(ctx context.Context, s source.Submission, candidate exam.Candidate) (*File, error) {
	f := &File{Submission: s, candidate: candidate}
	if c.Constraints.ID() != "" && (s.Package == nil || !s.Package.Constrained) {
		f.refusal = notRun("it is given only n, and so no placed queen or blocked square")
		return f, nil
	}
	err := f.examine(ctx, c.Expect)
	if err == nil {
		return f, nil
	}
	f.Close()
	switch result, unbuilt := exam.Unbuilt(err); {
	case result.Verdict.IsFault():
		return &File{Submission: s, refusal: result}, nil
	case unbuilt:
		return nil, &UnbuiltError{result.Reason(c.Spell)}
	}
	return nil, err
}

// examine builds the file, and has the decision of verify say what it does. The task is empty unless it was stated.
func (f *File) examine(ctx context.Context, task judge.Expect) (err error) {
	// This limit must leave a runtime the time to start. Each timed run has its own.
	f.candidate.Timeout = cmp.Or(f.candidate.Timeout, startUpLimit) + driverStartUp
	f.candidate, err = f.candidate.Open(ctx, f.Submission, cmp.Or(task, judge.Count))
	if err != nil || f.Package != nil {
		return err
	}
	// A file is otherwise timed at its own task, which may be more than the contest's. But a function that
	// was named to list every board must not pass for one that finds a single board, and so escape the check.
	var stated exam.Stated
	if b := f.candidate.Build; b.Named && b.Returns == source.ReturnsUnknown && task == judge.All {
		stated.Task = task
	}
	f.candidate.Decision, err = f.candidate.Examine(ctx, stated, nil)
	return err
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
	e := Entrant{Name: name, File: f.Path, Func: f.Func, Symmetry: "unknown", Named: true}
	e.Candidate, e.refusal = f.candidate, f.refusal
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
		e.runner, e.Function = &function{outside: o, pkg: pkg}, o.candidate.Build.Function
		e.Symmetry = c.symmetry(pkg.UsesSymmetry())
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
