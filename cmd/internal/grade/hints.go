package grade

import (
	"context"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// hints names the known faults that have the symptoms of a failed attempt.
func hints(ctx context.Context, a attempt) []string {
	var found []string
	rightBelow := slices.Contains(a.passed, a.n-1)
	switch verdict := a.verdict(); {
	case verdict == Wrong:
		return symptoms(a.answer, rightBelow).Hints(ctx)
	case verdict == Crash:
		found = append([]string{crashHint(a)}, verify.Symptoms{N: a.n, RightBelow: rightBelow}.Hints(ctx)...)
	case verdict == Timeout && len(a.passed) > 0:
		found = append(found, "it may only be slow: raise --timeout, or stop at a smaller size with --sizes")
	case verdict == TooMuchOutput:
		found = append(found, "a loop that never ends, or tracing that was left on? Send tracing to standard error")
	}
	return slices.DeleteFunc(found, func(hint string) bool { return hint == "" })
}

func symptoms(v *judge.Verdict, rightBelow bool) verify.Symptoms {
	s := verify.Symptoms{
		N: v.Problem.N, RightBelow: rightBelow, Want: v.Want, Stated: v.Stated,
		Boards: v.Boards, Invalid: v.Invalid, Repeated: v.Repeated, Identical: v.Identical,
		Column: v.Flaws[judge.SameColumn], Falling: v.Flaws[judge.FallingDiagonal], Rising: v.Flaws[judge.RisingDiagonal],
		Emptied: v.Flaws[judge.NoQueens] == v.Boards,
	}
	if f := v.Fault(judge.Invalid); f != nil && f.Example != nil && v.Want != nil && v.Want.IsInt64() {
		wiped := slices.ContainsFunc(f.Example.Queens, func(q solvers.Square) bool { return q.Col < 0 })
		s.Emptied = s.Emptied || wiped && v.Invalid == v.Boards && v.Boards == v.Want.Int64()
	}
	if v.Expect == judge.First && v.Boards > 0 {
		s.Want = nil // one board was enough
	}
	return s
}

func crashHint(a attempt) string {
	switch code := a.result.ExitCode; {
	case code == 126 || code == 127:
		return "the shell could not start it: check the name and the path, as in ./mine or python3 mine.py"
	case code == 10 || code == 20 || code == 30:
		return "clingo and SAT solvers report success with exit codes 10, 20 and 30: accept them with --ok-exit 10,20,30"
	case len(a.passed) > 0:
		return ""
	case strings.Contains(a.program.Command, program.Placeholder):
		return "if it reads n from standard input, leave {n} out of the command"
	}
	return "n went to its standard input; if it takes n as an argument, put {n} in the command"
}
