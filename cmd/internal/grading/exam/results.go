package exam

import (
	"math/big"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/solvers"
)

func unreadable(p solvers.Problem, cause string, advice ...judge.Advice) judge.Result {
	return judge.Result{Verdict: judge.Unreadable, Problem: p, Cause: cause, Advice: advice}
}

// stoppedByGuard is the result of a build or a run that the sandbox refused something.
func stoppedByGuard(p solvers.Problem, refused string) judge.Result {
	result := judge.Failed(judge.Skipped, p, "the sandbox stopped it, as "+refused)
	result.Advice = []judge.Advice{judge.Advise("if you trust it, use", judge.Unconfined)}
	return result
}

func resultIfHindered(f *facts, o Observation) (judge.Result, bool) {
	if o.Process.OutOfMemory {
		return judge.Failed(judge.Skipped, o.Problem, "the system ended it, as the machine ran out of memory"), true
	}
	if o.Process.Refused == "" && !o.Process.NoTerminal {
		return judge.Result{}, false
	}
	isRight := f.judgeText(o).OK()
	if f.isSilent(o) {
		isRight = !IsSolvable(o.Problem.N) && f.answersAbove(o.Problem.N)
	}
	if isRight { // it did without
		return judge.Result{}, false
	}
	if o.Process.Refused != "" {
		return stoppedByGuard(o.Problem, o.Process.Refused), true
	}
	return judge.Failed(judge.Skipped, o.Problem, "it needs a terminal, and programs are run without one"), true
}

func (o Observation) timedOut() bool { return o.failed() && o.Process.Outcome == program.TimedOut }

func resultIfFailed(f *facts, o Observation) (judge.Result, bool) {
	switch {
	case o.failed():
		return Ended(o.Problem, o.Process), true
	case o.answer().ReportsCrash():
		return judge.Failed(judge.Crash, o.Problem, f.judgeText(o).Cause), true
	case f.fixed.lacksRuns && !f.judgeText(o).OK():
		return unreadable(o.Problem, "too many runs failed to tell whether its n is fixed"), true
	}
	return judge.Result{}, false
}

// isSilent reports whether a run that did not fail gave nothing that may be an answer.
func (f *facts) isSilent(o Observation) bool { return !o.failed() && f.answerOf(o).IsSilent(f.task) }

func findsSome(r judge.Result) bool { return r.Boards > 0 || r.Stated != nil && r.Stated.Sign() != 0 }

func (f *facts) answersAbove(n int) bool {
	for size, o := range f.seen.BySize {
		if size > n && findsSome(f.judgeText(o)) {
			return true
		}
	}
	return false
}

func (f *facts) answersAtAll() bool { return f.answersAbove(-1) }

func resultIfSilent(f *facts, o Observation) (judge.Result, bool) {
	p := o.Problem
	switch {
	case !f.isSilent(o) || !p.IsOpen():
	case p.N == 1 && f.printsEverySize():
		return unreadable(p, "it prints every size up to n, but does not start at 1"), true
	case f.answersAbove(p.N):
		return f.answerOf(o).JudgeSilence(f.task), true
	case f.subject.Kind == Program:
		return f.withoutAnswer(o), true
	}
	return judge.Result{}, false
}

// withoutAnswer is the result of a program's silent run, if nothing shows that silence is its answer.
func (f *facts) withoutAnswer(o Observation) judge.Result {
	p, isBlank := o.Problem, o.answer().IsBlank()
	switch {
	case o.Ending.wantsInput():
		return needsInput(p)
	case len(o.Wrote) > 0:
		return wroteFile(o)
	case o.Ending == StrayExit && o.Process.Stderr != "":
		return Ended(p, o.Process)
	case isBlank && !o.Process.TookInput && !f.answersAtAll():
		return unreadable(p, "it prints nothing, and "+f.subject.NoFunction, adviceToName)
	case IsSolvable(p.N):
		return f.judgeText(o)
	}
	return unreadable(p, "it has no answer at any larger size, so its silence here shows nothing")
}

var adviceToName = judge.Advise("to call another function, use", judge.Naming, "NAME")

func needsInput(p solvers.Problem) judge.Result {
	return unreadable(p, "it asks for more input than n before it answers, as a menu does",
		judge.Advise("give it that in a command, as in", judge.AsCommand, "(echo 1; echo {n}) | ./mine"))
}

func wroteFile(o Observation) judge.Result {
	return unreadable(o.Problem, "it prints no answer, but writes "+strings.Join(o.Wrote, " and "),
		judge.Advise("to judge that, print it in a command, as in", judge.AsCommand, "./mine {n} && cat "+o.Wrote[0]))
}

// printsEverySize reports whether each probe that answers shows the sizes from 4 or less up to its own.
func (f *facts) printsEverySize() bool {
	runs := slices.DeleteFunc(f.probed(), func(o Observation) bool { return o.Problem.N == smallest })
	return len(runs) > 0 && every(runs, func(o Observation) bool {
		sizes := o.shownSizes()
		return slices.Contains(sizes, smallest) && slices.Max(sizes) == o.Problem.N
	})
}

// isBeforeItsStart reports whether the program prints every size up to n, but has nothing for this one.
func (f *facts) isBeforeItsStart(n int) bool {
	o, ran := f.seen.BySize[n]
	if !ran || n >= smallest || o.failed() || !f.printsEverySize() {
		return false
	}
	isRightBySilence := f.isSilent(o) && !IsSolvable(n)
	return !isRightBySilence && f.judgeText(o).Verdict == judge.Unreadable
}

// answersEndWell reports whether the program exits with 0 whenever it answers. Another code is then no stray one.
func (f *facts) answersEndWell() bool {
	answering := slices.DeleteFunc(f.probed(), func(o Observation) bool { return !findsSome(f.judgeText(o)) })
	return len(answering) > 0 && every(answering, func(o Observation) bool { return o.Ending == Finished })
}

var noteOfEnding = map[Ending]string{
	StrayExit:     "it exits with a code other than 0 after its answer",
	OutOfInput:    "it asks for more input after its answer",
	EndlessPrompt: "it asks for more input after its answer, and does not stop when there is none",
}

func resultIfEndedOddly(f *facts, o Observation) (judge.Result, bool) {
	note, isOdd := noteOfEnding[o.Ending]
	if !isOdd {
		return judge.Result{}, false
	}
	result := f.judgeText(o)
	// A menu has numbers too, but they are single digits, and the same in every run.
	mayBeMenu := f.fixed.count != nil && f.fixed.count.Cmp(big.NewInt(10)) < 0
	if o.Ending.wantsInput() && (mayBeMenu || !result.OK() && !f.answersAtAll()) {
		return needsInput(o.Problem), true
	}
	if result.Verdict == judge.Unreadable && result.Boards == 0 && o.Ending == StrayExit && f.answersEndWell() {
		return Ended(o.Problem, o.Process), true
	}
	result.Notes = append(result.Notes, judge.Note{About: judge.OddEnding, Text: note})
	return result, true
}
