package grade

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// Every hint here rests on evidence for its cause, which is often one more run.
// A run that cannot be made gives no evidence, so its error is dropped.

func plain(hints ...string) (advice []judge.Advice) {
	for _, hint := range hints {
		advice = append(advice, judge.Advice{Lead: hint})
	}
	return advice
}

func advise(lead string, option judge.Option, values ...string) []judge.Advice {
	return []judge.Advice{judge.Advise(lead, option, values...)}
}

// diagnose returns the result to report for a command that failed, and its hints.
func (g *grader) diagnose(ctx context.Context, failed judge.Result) (judge.Result, []judge.Advice) {
	n := failed.Problem.N
	if failed.Verdict != judge.Wrong && failed.Verdict != judge.Unreadable {
		return failed, g.hints(ctx, failed)
	}
	if g.readsInput(ctx, max(n, smallest)) {
		return failed, plain(hintInput)
	}
	if len(slices.DeleteFunc(g.passedSizes(), func(n int) bool { return n < smallest })) < 2 {
		if habits, _ := g.candidate.SurveyWith(ctx, g.runner(ctx)); len(habits.Fixed) == 1 && habits.Fixed[0] != n {
			fixed := strconv.Itoa(habits.Fixed[0])
			failed.Advice = nil
			return failed, advise("n is fixed at "+fixed+": it answers for that size whatever it is given, so test it with", judge.AtSizes, fixed)
		}
	}
	// At n = 4, dropping the column check and dropping the diagonals give the same count.
	larger := slices.DeleteFunc([]int{5, 6, 4}, func(n int) bool { return !slices.Contains(g.Sizes, n) })
	if failed.Verdict == judge.Unreadable && !isSolvable(n) && len(larger) > 0 {
		if second, err := g.attempt(ctx, larger[0]); err == nil && second.Verdict == judge.Wrong {
			return second, append(g.hints(ctx, second), plain(fmt.Sprintf("its output at n = %d could not be read, and may be wrong too", n))...)
		}
	}
	return failed, g.hints(ctx, failed)
}

const hintInput = "it reads n from standard input: leave {n} out of the command"

// wasRead reports whether an answer was found, right or wrong.
func wasRead(r judge.Result) bool { return r.OK() || r.Verdict == judge.Wrong }

func findsSome(r judge.Result) bool { return r.Boards > 0 || r.Stated != nil && r.Stated.Sign() != 0 }

// readsInput reports whether a command with {n} answers only once n goes to its input too.
func (g *grader) readsInput(ctx context.Context, n int) bool {
	fed := g.limitedFor(n)
	if !strings.Contains(fed.Command, program.Placeholder) || slices.ContainsFunc(g.passedSizes(), isSolvable) {
		return false
	}
	fed.AlwaysInput = true
	without, _ := g.again(ctx, g.limitedFor(n), n)
	if without.OK() {
		return false
	}
	with, _ := g.again(ctx, fed, n)
	return with.OK() || wasRead(with) && !wasRead(without)
}

func (g *grader) fileHints(ctx context.Context, failed judge.Result) []judge.Advice {
	h, r := g.candidate.Habits, g.runs[failed.Problem.N]
	switch {
	case len(h.Fixed) > 0 && failed.Verdict == judge.Wrong:
		return plain(symptoms(failed, false).Hints(ctx)...)
	case len(h.Fixed) > 0 || h.Silent || r == nil:
		return nil
	case !wasRead(failed) && r.WantsInput():
		return advise("it asks for more input than n, as a menu does: give it that in a command, as in", judge.AsCommand, "(echo 1; echo {n}) | ./mine")
	case g.candidate.IsFunction():
		if returned := string(r.Head(16)); returned == "null" || returned == "true" || returned == "false" {
			return plain(fmt.Sprintf("%s returned %s, and only its return value is judged", g.candidate.Build.Function, returned))
		}
	}
	return g.hints(ctx, failed)
}

// again runs a candidate once more, in a process that does nothing else.
func (g *grader) again(ctx context.Context, c exam.Candidate, n int) (result judge.Result, answer exam.Digest) {
	if r, err := c.Run(ctx, n); err == nil {
		defer r.Close()
		result, _ = r.Judge(ctx, g.Expect)
		answer, _ = r.Digest()
	}
	return result, answer
}

var (
	badIndex   = regexp.MustCompile(`(?i)index ?(?:error|out ?of)|out of (?:range|bounds)|stack smashing`)
	noArgument = regexp.MustCompile(`argv\[1\]|(?i)\busage\b|Index 0 out of bounds for length 0|\[1\] with length 1|len is 1 but the index is 1|arguments are required`)
)

// hints names the known faults that have the symptoms of a failure.
func (g *grader) hints(ctx context.Context, failed judge.Result) []judge.Advice {
	n, passed := failed.Problem.N, g.passedSizes()
	rightBelow := slices.Contains(passed, n-1)
	switch failed.Verdict {
	case judge.Wrong:
		return plain(g.wrongHints(ctx, failed, rightBelow)...)
	case judge.Crash:
		return g.crashHints(ctx, n, passed)
	case judge.TimeOut:
		// A search takes at most some 50 times as long as at the size before.
		if n > 5 && rightBelow && g.runs[n-1].Result.Wall > g.Limits.Timeout/50 {
			return advise("it may only be slow: stop at a smaller size, or raise", judge.TimeLimit)
		}
		if !isSolvable(n) && slices.ContainsFunc(passed, func(n int) bool { return n >= smallest }) {
			return plain(fmt.Sprintf("n = %d has no solution: does it search until it finds one?", n))
		}
	case judge.TooMuchOutput:
		return plain("a loop that never ends, or tracing that was left on? Send tracing to standard error")
	}
	return nil
}

func (g *grader) wrongHints(ctx context.Context, failed judge.Result, rightBelow bool) []string {
	if hints := g.unsteady(ctx, failed); hints != nil {
		return hints
	}
	n, found := failed.Problem.N, symptoms(failed, rightBelow).Hints(ctx)
	if n > smallest {
		return found
	}
	// What a faulty program prints on a tiny board fits many faults, so n = 5 has the last word.
	second, err := g.attempt(ctx, 5)
	switch {
	case err == nil && second.OK():
		if n == 1 && !findsSome(failed) {
			return found // it is only the 1 by 1 board that it gets wrong
		}
	case err == nil && second.Verdict == judge.Wrong && findsSome(second):
		if better := symptoms(second, false).Hints(ctx); len(better) > 0 || n < smallest || failed.Boards < 2 || second.Distinct > 0 {
			return better
		}
		return found // several boards of n = 4 are evidence too
	case n > 1:
		return found
	}
	return nil
}

// unsteady gives a hint if a failure does not come again in a fresh process.
func (g *grader) unsteady(ctx context.Context, failed judge.Result) []string {
	n := failed.Problem.N
	c := g.limitedFor(n)
	fresh, answer := g.again(ctx, c, n)
	if c.IsFunction() { // it failed in a later call, so only two first calls can be compared
		second, secondAnswer := g.again(ctx, c, n)
		switch {
		case fresh.OK() && answer == secondAnswer && g.failsAlike(ctx, n):
			return []string{"state kept between calls? It is right when it is called only once in a process: start each call afresh"}
		case !fresh.OK():
			failed, fresh = fresh, second
		}
	}
	differs := wasRead(failed) && wasRead(fresh) && (failed.Boards != fresh.Boards || fmt.Sprint(failed.Stated) != fmt.Sprint(fresh.Stated))
	if fresh.OK() || differs {
		return []string{"its answer changes from run to run: look for a race between threads, a variable that is never set, or a random choice"}
	}
	return nil
}

// failsAlike reports whether the same calls of a function fail in the same way again, as a random choice would not.
func (g *grader) failsAlike(ctx context.Context, n int) bool {
	first := g.runs[n]
	if len(first.Calls) == 0 {
		return false
	}
	r, err := g.limitedFor(n).Call(ctx, []int{first.Calls[0].N, n}, 0)
	if err != nil {
		return false
	}
	defer r.Close()
	before, _ := first.Digest()
	now, _ := r.Digest()
	return now == before
}

func (g *grader) crashHints(ctx context.Context, n int, passed []int) []judge.Advice {
	c, process := g.limitedFor(n), g.runs[n].Result
	code := process.ExitCode
	overrun := process.Killed || code > 128 && code < 128+16 || badIndex.MatchString(process.Stderr)
	isRight := func(c exam.Candidate) bool {
		result, _ := g.again(ctx, c, n)
		return result.OK()
	}
	switch {
	case process.Blocked != "":
		return nil
	case c.IsFunction() && isRight(c):
		return plain(g.unsteady(ctx, exam.Ended(solvers.Problem{N: n}, process))...)
	case overrun && n == 9 && slices.Contains(passed, 8):
		return plain(verify.Symptoms{N: n, RightBelow: true}.Hints(ctx)...)
	case c.Build != nil:
		return nil
	case code == 126 || code == 127:
		return plain("the shell could not start it: check the name and the path, as in ./mine or python3 mine.py")
	}
	lenient := c
	lenient.OKExit = append(slices.Clone(c.OKExit), code)
	mayBeSuccess := code > 0 && !overrun && (process.Stderr == "" || code%10 == 0) && (isSolvable(n) || code == 20)
	switch {
	case mayBeSuccess && isRight(lenient):
		if code == 10 || code == 20 || code == 30 {
			return advise("clingo and SAT solvers report success with exit codes 10, 20 and 30: accept them with", judge.AcceptingExit, "10,20,30")
		}
		return advise(fmt.Sprintf("its answer is right: if exit code %d is no fault, accept it with", code), judge.AcceptingExit, strconv.Itoa(code))
	case len(passed) > 0:
	case g.readsInput(ctx, max(n, smallest)):
		return plain(hintInput)
	case !strings.Contains(c.Command, program.Placeholder) && noArgument.MatchString(process.Stderr):
		return plain("n went to its standard input; if it takes n as an argument, put {n} in the command")
	}
	return nil
}

func symptoms(v judge.Result, rightBelow bool) verify.Symptoms {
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
	if f := v.Fault(judge.Invalid); f != nil && f.Example != nil && v.Boards == 1 {
		for _, q := range f.Example.Queens {
			s.Only = append(s.Only, q.Col)
		}
	}
	if v.Expect.OneIsEnough() && v.Boards > 0 {
		s.Want = nil
	}
	return s
}
