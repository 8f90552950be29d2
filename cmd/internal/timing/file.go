package timing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/queens/queens/cmd/internal/exam"
	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/source"
)

// A File is a source file that has been built and surveyed. The caller must call Close.
type File struct {
	Path string

	candidate exam.Candidate
	habits    exam.Habits
	refused   *source.CompileError
}

// OpenFile builds a file, to be run as the candidate says, for a task that may be empty. A compile
// error is no error here, but the status of the file's rows.
func OpenFile(ctx context.Context, path string, c exam.Candidate, task Task) (_ *File, err error) {
	f := &File{Path: path}
	c.Timeout = cmp.Or(c.Timeout, startUpLimit) // each timed run has its own
	if c, err = c.Open(ctx, path, cmp.Or(task, Count).expect()); errors.As(err, &f.refused) {
		return f, nil
	} else if err != nil {
		return nil, err
	}
	f.candidate = c
	if f.habits, err = c.Survey(ctx); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close removes what was built.
func (f *File) Close() {
	if f.candidate.Build != nil {
		f.candidate.Build.Close()
	}
}

// TaskOf returns the task that suits some files: the one that they all do, or else
// the one that most of them can be held to.
func TaskOf(files []*File) Task {
	doing := map[Task]int{}
	for _, f := range files {
		doing[taskFor(f.habits.Prints)]++
	}
	switch {
	case doing[First] > doing[Count]:
		return First
	case doing[Count] == 0 && doing[Solve] > 0:
		return Solve
	}
	return Count
}

// Entrant enters the file. One that lists every board can stand in any task.
func (f *File) Entrant(name string, task Task) Entrant {
	e := Entrant{Name: name, File: f.Path, Symmetry: "unknown", Named: true}
	o := outside{candidate: f.candidate, expect: cmp.Or(f.habits.Prints, task.expect()), fixedN: f.habits.FixedN}
	switch own := taskFor(o.expect); {
	case f.refused != nil:
		e.runner = absent{failure: failure{status: exam.CompileError, reason: f.refused.Error()}}
	case own == Count && task != Count:
		e.runner = absent{unfitBy: "it gives a count, and no boards"}
	case own == First && task != First:
		e.runner = absent{unfitBy: "it gives one board: time it with --task first"}
	case f.candidate.IsFunction():
		e.runner, e.Function = &function{outside: o}, f.candidate.Build.Function
	default:
		e.runner = &o
	}
	e.ListsAll = o.expect == judge.All && task != Solve
	return e
}

// An absent is an entrant that is never run.
type absent struct {
	unfitBy string
	failure failure
}

func (a absent) unfit(int) string { return a.unfitBy }

func (a absent) run(context.Context, int, time.Duration) (Sample, error) { return Sample{}, &a.failure }

func (absent) startUp(context.Context, int, time.Duration) (float64, error) { return 0, nil }
