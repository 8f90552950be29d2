package exam

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/solvers"
)

// Open builds a submission as the candidate's Build, which the caller must close. Its errors are those
// of [source.Submission.Compile]. Of the two interview functions, it takes the one that fits the task.
func (c Candidate) Open(ctx context.Context, s source.Submission, task judge.Expect) (Candidate, error) {
	build, err := s.Compile(ctx, source.Options{PreferCounter: task == judge.Count, Sandbox: c.Sandbox})
	if err != nil {
		return c, err
	}
	c.Build = build
	if !c.IsFunction() || !build.MayBeWhole {
		return c, nil
	}
	whole := c
	whole.Build = build.AsProgram()
	isWhole, err := isProgram(func(kind Kind, n int) (Observation, error) {
		if kind == Function {
			return c.observeAt(ctx, n, n, "")
		}
		return whole.observeAt(ctx, n, n, "")
	})
	if err != nil {
		build.Close()
		c.Build = nil
		return c, err
	}
	if isWhole {
		return whole, nil
	}
	return c, nil
}

// isProgram is the first half of the rule "function", for a file that has both an
// interview function and code that runs by itself. It asks only for the runs that it needs.
func isProgram(observe func(kind Kind, n int) (Observation, error)) (bool, error) {
	first, err := observe(Program, smallest)
	if err != nil || first.Process.TookInput {
		return true, err
	}
	if !first.failed() && first.answer().IsBlank() && len(first.Wrote) == 0 {
		return false, nil
	}
	second, err := observe(Program, smallest+1)
	if err != nil {
		return false, err
	}
	a, firstAnswers := gistOf(first)
	b, secondAnswers := gistOf(second)
	if firstAnswers && secondAnswers && !a.equals(b) && first.Digest != second.Digest {
		return true, nil // it takes n as its argument
	}
	called, err := observe(Function, smallest+1)
	return (firstAnswers || secondAnswers) && !called.timedOut() && !returnsAnswer(called), err
}

// returnsAnswer reports whether a function returned boards or a count, and not just a sign of success.
func returnsAnswer(o Observation) bool {
	isFlag := slices.Contains([]string{"0", "1"}, o.Returned)
	return o.answer().Judge(judge.First).Boards > 0 || o.answer().Count() != nil && !isFlag
}

var taskOfReturns = map[source.Returns]judge.Expect{
	source.ReturnsCount:  judge.Count,
	source.ReturnsBoard:  judge.First,
	source.ReturnsBoards: judge.All,
}

func (c Candidate) subject() Subject {
	switch b := c.Build; {
	case b == nil:
		return Subject{Kind: Command}
	case !c.IsFunction():
		return Subject{Kind: Program, NoFunction: b.NoFunction().Error()}
	case b.Counts:
		return Subject{Kind: Function, Returns: judge.Count}
	case !b.Named && b.Returns != source.ReturnsCount:
		return Subject{Kind: Function, OwesAll: true}
	default:
		return Subject{Kind: Function, Returns: taskOfReturns[b.Returns]}
	}
}

// Calling returns the candidate, whose Build is that of a generated package, as the function
// that gives what is expected. It runs on so many processors, or with 0 on all.
func (c Candidate) Calling(pkg *source.Package, expect judge.Expect, threads int) Candidate {
	entries := map[judge.Expect]source.Entry{
		judge.Count: source.CountEntry, judge.All: source.ListEntry, judge.First: source.FirstEntry,
	}
	c.Build, c.Form = pkg.Entry(c.Build, entries[expect], threads), "columns0" // as the driver writes a board
	return c
}

// Unbuilt returns the result of a file that err kept from being built. It reports false
// for an error that is no matter of that one file.
func Unbuilt(err error) (result judge.Result, ok bool) {
	var none solvers.Problem
	if failed, ok := errors.AsType[*source.CompileError](err); ok {
		result = judge.Failed(judge.CompileError, none, failed.Error())
		if failed.Refused != "" {
			result = stoppedByGuard(none, failed.Refused)
		}
		result.Stderr = failed.Output
		return result, true
	}
	if lack, ok := errors.AsType[*source.NoFunctionError](err); ok {
		return unreadable(none, lack.Error(), adviceToName), true
	}
	result = judge.Failed(judge.Skipped, none, fmt.Sprint(err))
	if missing, ok := errors.AsType[*source.MissingToolError](err); ok {
		if missing.Blocked != "" {
			stopped := stoppedByGuard(none, missing.Blocked)
			result.Cause, result.Advice = result.Cause+"; "+stopped.Cause, stopped.Advice
		}
		return result, true
	}
	if unbuildable, ok := errors.AsType[*source.UnbuildableError](err); ok {
		if unbuildable.OwnBuild {
			result.Advice = []judge.Advice{judge.Advise("build it yourself, and run it with", judge.AsCommand)}
		}
		return result, true
	}
	if errors.As(err, new(*source.ModuleError)) {
		return result, true
	}
	return judge.Result{}, false
}
