package exam

import (
	"context"
	"errors"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/solvers"
)

// Open builds a source file as the candidate's Build, which the caller must close. Its errors
// are those of [source.Compile]. Of two functions in a file, it takes the one that fits expect.
//
// A file may have an interview function, and also code that runs by itself. It is taken for the
// function if that returns an answer, and otherwise for a whole program.
func (c Candidate) Open(ctx context.Context, path string, expect judge.Expect) (_ Candidate, err error) {
	c.Build, err = source.Compile(ctx, path, source.Options{PreferCounter: expect == judge.Count, Sandbox: c.Sandbox})
	if refused, ok := errors.AsType[*source.CompileError](err); ok && refused.MayBeWhole || err == nil && c.Build.MayBeWhole && !c.returnsAnswer(ctx) {
		if err == nil {
			c.Build.Close()
		}
		c.Build, err = source.Compile(ctx, path, source.Options{Whole: true, Sandbox: c.Sandbox})
	}
	return c, err
}

// Calling returns the candidate, whose Build is that of a generated package, as the function
// that gives what is expected. It runs on so many processors, or with 0 on all.
func (c Candidate) Calling(pkg *source.Package, expect judge.Expect, threads int) Candidate {
	entries := map[judge.Expect]source.Entry{judge.Count: source.CountEntry, judge.All: source.ListEntry, judge.First: source.FirstEntry}
	c.Build, c.Form = pkg.Entry(c.Build, entries[expect], threads), "columns0" // as the driver writes a board
	return c
}

// Unbuilt returns the result of a file that err kept from being built. It reports false
// for an error that is no matter of that one file.
func Unbuilt(err error) (result judge.Result, ok bool) {
	if refused, ok := errors.AsType[*source.CompileError](err); ok {
		if refused.OnlyDefines && noMain.MatchString(refused.Output) {
			return nothingToCall(solvers.Problem{}, refused.Functions), true
		}
		result = judge.Failed(judge.CompileError, solvers.Problem{}, refused.Error())
		result.Stderr, result.Advice = refused.Output, blockedAdvice(refused.Blocked)
		return result, true
	}
	if missing, ok := errors.AsType[*source.MissingToolError](err); ok {
		result = judge.Failed(judge.Skipped, solvers.Problem{}, missing.Error())
		result.Advice = blockedAdvice(missing.Blocked)
		return result, true
	}
	if errors.As(err, new(*source.ModuleError)) {
		return judge.Failed(judge.Skipped, solvers.Problem{}, err.Error()), true
	}
	return result, false
}

func (c Candidate) returnsAnswer(ctx context.Context) bool {
	r, err := c.Call(ctx, []int{5}, 0)
	if err != nil {
		return false
	}
	a, err := r.Judge(ctx, judge.All)
	if a.Verdict == judge.Unreadable {
		return a.Fits() == judge.Count && (c.Build.Counts || string(r.Head(2)) != "1")
	}
	return err == nil && (c.Build.Counts && a.Stated != nil || a.Boards > 0)
}
