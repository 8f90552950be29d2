package exam

import (
	"context"
	"errors"

	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/solvers"
)

// An Attempt is a run that has been judged.
type Attempt struct {
	N       int
	Verdict Verdict
	Result  program.Result
	Note    string // what was overlooked, for an answer that is right

	Answer     *judge.Verdict    // if the verdict is OK or Wrong
	Unreadable *judge.Unreadable // if it is Unreadable
}

// Ended returns the attempt of a process that did not finish.
func Ended(n int, result program.Result) Attempt {
	verdicts := map[program.Outcome]Verdict{program.Crashed: Crash, program.TimedOut: TimeOut, program.TooMuchOutput: TooMuchOutput}
	return Attempt{N: n, Verdict: verdicts[result.Outcome], Result: result}
}

// Judge judges every answer of the run, and returns the first that is not right.
func (r *Run) Judge(ctx context.Context, expect judge.Expect) (Attempt, error) {
	return r.JudgeAs(ctx, r.N, expect)
}

// JudgeAs is like Judge, for a program that solves size n whatever it is asked.
func (r *Run) JudgeAs(ctx context.Context, n int, expect judge.Expect) (Attempt, error) {
	finished := r.Result.Outcome == program.Finished
	if !finished && r.excuse == "" {
		return Ended(n, r.Result), nil
	}
	a := Attempt{N: n, Verdict: OK, Result: r.Result, Note: r.excuse}
	for _, answer := range r.answers {
		var err error
		if answer.n == r.N {
			answer.n = n
		}
		a.Answer, err = judge.Check(ctx, solvers.Problem{N: answer.n}, answer.read(), expect, r.candidate.Form)
		switch unreadable := errors.As(err, &a.Unreadable); {
		case unreadable && !finished && a.Unreadable.Fits == "":
			return Ended(n, r.Result), nil
		case unreadable:
			a.Verdict = Unreadable
			return a, nil
		case err != nil:
			return a, err
		case !a.Answer.OK():
			a.Verdict = Wrong
			return a, nil
		}
	}
	return a, nil
}

// Reason says in a line why the attempt failed. Advice on flags is the caller's to add.
func (a Attempt) Reason() string {
	switch a.Verdict {
	case OK, Wrong:
		return a.Answer.Summary()
	case Unreadable:
		return a.Unreadable.Reason
	case Crash:
		if last := []rune(a.Result.LastError()); len(last) > 0 {
			const most = 200
			if len(last) > most {
				last = append(last[:most-1], '…')
			}
			return a.Result.Reason + ": " + string(last)
		}
	}
	return a.Result.Reason
}
