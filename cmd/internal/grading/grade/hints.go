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
	"github.com/queens/queens/verify"
)

// The hints here need one more run for their evidence. They are sought after the verdict, and
// cannot change it. A run that cannot be made gives no evidence, so its error is dropped.

func plain(hints ...string) (advice []judge.Advice) {
	for _, hint := range hints {
		advice = append(advice, judge.Advice{Lead: hint})
	}
	return advice
}

func advise(lead string, option judge.Option, values ...string) []judge.Advice {
	return []judge.Advice{judge.Advise(lead, option, values...)}
}

const (
	hintInput    = "it reads n from standard input: leave {n} out of the command"
	hintArgument = "n went to its standard input; if it takes n as an argument, put {n} in the command"
	hintState    = "state kept between calls? It is right when it is called only once in a process: " +
		"start each call afresh"
	hintUnsteady = "its answer changes from run to run: " +
		"look for a race between threads, a variable that is never set, or a random choice"
)

// hints names the known faults that have the symptoms of a failure.
func (g *grader) hints(ctx context.Context, failure judge.Result) []judge.Advice {
	d := g.candidate.Decision
	run, ran := d.Run(failure.Problem.N)
	wasMisread := failure.Verdict == judge.Wrong || failure.Verdict == judge.Unreadable
	switch {
	case wasMisread && g.readsInput(ctx, failure):
		return plain(hintInput)
	case failure.Verdict == judge.Wrong && len(d.Fixed) > 0:
		return plain(d.Hints(ctx)...)
	case !ran:
		return nil
	case wasMisread && slices.Contains([]string{"null", "true", "false"}, run.Returned):
		name := g.candidate.Build.Function
		return plain(fmt.Sprintf("%s returned %s, and only its return value is judged", name, run.Returned))
	}
	switch failure.Verdict {
	case judge.Wrong:
		if hint := g.unsteady(ctx, failure, run); hint != "" {
			return plain(hint)
		}
		return plain(d.Hints(ctx)...)
	case judge.Crash:
		return g.crashHints(ctx, failure, run)
	case judge.TimeOut:
		return g.timeOutHints(failure.Problem.N)
	case judge.TooMuchOutput:
		return plain("a loop that never ends, or tracing that was left on? Send tracing to standard error")
	}
	return nil
}

// wasRead reports whether an answer was found, right or wrong.
func wasRead(r judge.Result) bool { return r.OK() || r.Verdict == judge.Wrong }

// again runs a candidate once more, in a process that does nothing else.
func again(ctx context.Context, c exam.Candidate, n int, task judge.Expect) (result judge.Result, answer exam.Digest) {
	if r, err := c.Limited(n).Run(ctx, n); err == nil {
		defer r.Close()
		result, _ = r.Judge(ctx, task)
		answer, _ = r.Digest()
	}
	return result, answer
}

// readsInput reports whether a command with {n} answers only once n goes to its input too.
func (g *grader) readsInput(ctx context.Context, failure judge.Result) bool {
	c, n := g.candidate, max(failure.Problem.N, smallest)
	if !strings.Contains(c.Command, program.Placeholder) || slices.ContainsFunc(g.passedSizes(), exam.IsSolvable) {
		return false
	}
	c.Decision = exam.Decision{} // with its input, it may do something quite different
	without, _ := again(ctx, c, n, failure.Expect)
	if without.OK() {
		return false
	}
	c.AlwaysInput = true
	with, _ := again(ctx, c, n, failure.Expect)
	return with.OK() || wasRead(with) && !wasRead(without)
}

// unsteady gives a hint if a failure does not come again in a fresh process.
func (g *grader) unsteady(ctx context.Context, failure judge.Result, run exam.Observation) string {
	c, n := g.candidate, failure.Problem.N
	fresh, answer := again(ctx, c, n, failure.Expect)
	if c.IsFunction() { // it failed in a later call, so only two first calls can be compared
		second, secondAnswer := again(ctx, c, n, failure.Expect)
		switch {
		case fresh.OK() && answer == secondAnswer && g.failsAlike(ctx, run):
			return hintState
		case !fresh.OK():
			failure, fresh = fresh, second
		}
	}
	differs := failure.Boards != fresh.Boards || fmt.Sprint(failure.Stated) != fmt.Sprint(fresh.Stated)
	if fresh.OK() || wasRead(failure) && wasRead(fresh) && differs {
		return hintUnsteady
	}
	return ""
}

// failsAlike reports whether the same calls of a function fail in the same way again, as a random choice would not.
func (g *grader) failsAlike(ctx context.Context, run exam.Observation) bool {
	n := run.Problem.N
	r, err := g.candidate.Limited(n).Call(ctx, []int{run.Before, n}, 0)
	if err != nil {
		return false
	}
	defer r.Close()
	now, _ := r.Digest()
	return now == run.Digest
}

func (g *grader) timeOutHints(n int) []judge.Advice {
	const steepestGrowth = 50 // in the time of a search, from one size to the next
	passed := g.passedSizes()
	below, _ := g.candidate.Decision.Run(n - 1)
	searches := slices.ContainsFunc(passed, func(n int) bool { return n >= smallest })
	endsWithNone := slices.ContainsFunc(passed, func(n int) bool { return !exam.IsSolvable(n) })
	switch {
	case n > 5 && slices.Contains(passed, n-1) && below.Process.Elapsed > g.Limits.Timeout/steepestGrowth:
		return advise("it may only be slow: stop at a smaller size, or raise", judge.TimeLimit)
	case !exam.IsSolvable(n) && searches && !endsWithNone:
		return plain(fmt.Sprintf("n = %d has no solution: does it search until it finds one?", n))
	}
	return nil
}

var (
	badIndex   = regexp.MustCompile(`(?i)index ?(?:error|out ?of)|out of (?:range|bounds)|stack smashing`)
	noArgument = regexp.MustCompile(strings.Join([]string{
		`argv\[1\]`, `(?i:\busage\b)`, `arguments are required`,
		`Index 0 out of bounds for length 0`, // Java
		`\[1\] with length 1`,                // Go
		`len is 1 but the index is 1`,        // Rust
	}, "|"))
)

// overran reports whether a process ended as one does that goes past the end of an array.
func overran(process program.Result) bool {
	bySignal := process.ExitCode > 128 && process.ExitCode < 128+16 // as a shell reports it
	return process.Killed || bySignal || badIndex.MatchString(process.Stderr)
}

func isRight(ctx context.Context, c exam.Candidate, failure judge.Result) bool {
	result, _ := again(ctx, c, failure.Problem.N, failure.Expect)
	return result.OK()
}

func (g *grader) crashHints(ctx context.Context, failure judge.Result, run exam.Observation) []judge.Advice {
	c, n := g.candidate, failure.Problem.N
	switch {
	case run.Process.Blocked != "":
		return nil
	case c.IsFunction() && isRight(ctx, c, failure):
		if hint := g.unsteady(ctx, failure, run); hint != "" {
			return plain(hint)
		}
	case overran(run.Process) && n == 9 && slices.Contains(g.passedSizes(), 8) && slices.Max(g.passedSizes()) == 8:
		return plain(verify.Symptoms{N: n, RightBelow: true}.Hints(ctx)...)
	case c.Build == nil:
		return g.commandCrashHints(ctx, failure, run.Process)
	}
	return nil
}

func (g *grader) commandCrashHints(ctx context.Context, failure judge.Result, process program.Result) []judge.Advice {
	const satisfiable, unsatisfiable, exhausted = 10, 20, 30 // the exit codes of clingo and SAT solvers
	code, lenient := process.ExitCode, g.candidate
	lenient.OKExit = append(slices.Clone(lenient.OKExit), code)
	isSolversCode := code == satisfiable || code == unsatisfiable || code == exhausted
	mayBeSuccess := code > 0 && !overran(process) && (process.Stderr == "" || isSolversCode)
	showsAnswer := exam.IsSolvable(failure.Problem.N) || code == unsatisfiable
	switch {
	case code == 126 || code == 127:
		return plain("the shell could not start it: check the name and the path, as in ./mine or python3 mine.py")
	case mayBeSuccess && showsAnswer && isRight(ctx, lenient, failure):
		if isSolversCode {
			const lead = "clingo and SAT solvers report success with exit codes 10, 20 and 30: accept them with"
			return advise(lead, judge.AcceptingExit, "10,20,30")
		}
		lead := fmt.Sprintf("its answer is right: if exit code %d is no fault, accept it with", code)
		return advise(lead, judge.AcceptingExit, strconv.Itoa(code))
	case len(g.passedSizes()) > 0:
	case g.readsInput(ctx, failure):
		return plain(hintInput)
	case !strings.Contains(lenient.Command, program.Placeholder) && noArgument.MatchString(process.Stderr):
		return plain(hintArgument)
	}
	return nil
}
