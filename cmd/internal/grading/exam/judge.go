// Package exam runs somebody's solver at one size and judges what came of it. The
// commands verify and compare both go through it, and so give the same verdicts.
package exam

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/mattn/go-runewidth"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/solvers"
)

// Judge judges every answer of the run, and returns the first that is not right.
func (r *Run) Judge(ctx context.Context, expect judge.Expect) (judge.Result, error) {
	return r.JudgeAs(ctx, solvers.Problem{N: r.N}, expect)
}

// JudgeAs is like Judge, but takes the run for an answer to p, whatever size it was given.
func (r *Run) JudgeAs(ctx context.Context, p solvers.Problem, expect judge.Expect) (result judge.Result, err error) {
	switch h := r.candidate.Habits; {
	case h.Silent:
		result = nothingToCall(p, r.candidate.Build.Functions())
	case !r.answered() || h.NeedsInput && r.wantsInput:
		result = Ended(p, r.Result)
	case len(h.Fixed) > 0 && !slices.Contains(h.Fixed, p.N):
		result = h.otherSize(p)
	default:
		result, err = r.judgeAnswers(ctx, p, expect)
	}
	result.Expect, result.Stderr = expect, r.Result.Stderr
	if !result.OK() {
		result.Advice = append(result.Advice, blockedAdvice(r.Result.Blocked)...)
	}
	return result, err
}

func (r *Run) judgeAnswers(ctx context.Context, p solvers.Problem, expect judge.Expect) (result judge.Result, err error) {
	c := r.candidate
	for _, answer := range r.answers {
		request := judge.Request{Problem: p, Expect: expect, Form: c.Form, Totals: c.Habits.totals, Statistics: c.Habits.statistics}
		if answer.n != r.N {
			request.Problem = solvers.Problem{N: answer.n}
		}
		if result, err = judge.Check(ctx, answer.read(), request); err != nil || !result.OK() {
			break
		}
	}
	switch {
	case result.Crashed:
		result.Verdict = judge.Crash
	case r.Result.Outcome == program.Finished:
	case result.OK():
		result.Notes = append(result.Notes, r.oddEnding)
	case result.Verdict == judge.Unreadable && result.Fits() == "": // it ended before it had answered
		result = Ended(p, r.Result)
	}
	return result, err
}

// otherSize is the result of a program with a fixed n, at a size that it does not solve.
func (h Habits) otherSize(p solvers.Problem) judge.Result {
	message := "it solves n = %s, whatever size it is given"
	if h.IgnoresN {
		message = "it reads n, but always solves n = %s"
	}
	message = fmt.Sprintf(message, ranges.Format(h.Fixed))
	return judge.Result{Verdict: judge.Wrong, Problem: p, Faults: []judge.Fault{{Kind: judge.Missing, Message: message}}}
}

// Ended returns the result of a process that did not finish.
func Ended(p solvers.Problem, process program.Result) judge.Result {
	verdicts := map[program.Outcome]judge.Verdict{
		program.Crashed:       judge.Crash,
		program.TimedOut:      judge.TimeOut,
		program.TooMuchOutput: judge.TooMuchOutput,
	}
	result := judge.Failed(verdicts[process.Outcome], p, process.Reason)
	result.Stderr = process.Stderr
	if last := process.LastError(); result.Verdict == judge.Crash && last != "" {
		result.Cause += ": " + runewidth.Truncate(last, 200, "…")
	}
	return result
}

// blockedAdvice names what the sandbox refused, if it refused anything.
func blockedAdvice(blocked string) []judge.Advice {
	if blocked == "" {
		return nil
	}
	return []judge.Advice{judge.Advise("the sandbox stopped it, as "+blocked+"; if you trust it, use", judge.Unconfined)}
}

// noMain matches what a linker or a runtime says of a program that has no main.
var noMain = regexp.MustCompile(`(?i)undefined (reference to|symbol).*main|"_main", referenced|main\W* (is undeclared|(function|method) not found)|load main class`)

// nothingToCall is the result of a file that only defines functions, under other names than the given ones.
func nothingToCall(p solvers.Problem, functions string) judge.Result {
	return judge.Failed(judge.Unreadable, p, "it defines functions but prints nothing, and only one named "+functions+" is called")
}
