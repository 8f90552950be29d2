package exam

import (
	"cmp"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
)

// Stated is what the user has said of a candidate.
type Stated struct {
	Task       judge.Expect // empty if it is left to the runs
	Sizes      []int        // to give results for, in rising order
	SizesNamed bool         // by the user, so that a fixed n is a fault at any other
}

// A Kind is a way to run a candidate.
type Kind int

// The kinds.
const (
	Command  Kind = iota // through the shell
	Program              // a source file, as a whole
	Function             // by a driver
)

// A Subject is what the toolchain knows of a candidate.
type Subject struct {
	Kind Kind

	Returns judge.Expect // what a function's signature or name says that it returns, if either does
	OwesAll bool         // it is solveNQueens, which must return every board

	NoFunction string // says why no function of a program is called
}

// A Decision is all that follows from the runs of a candidate.
type Decision struct {
	Task     judge.Expect // empty if it was neither stated nor shown; the results are then for all boards
	GivesOne bool         // it is a function that returns one board, though it owes all

	Fixed       []int // the sizes that it solves whatever it is given, in rising order
	IgnoresN    bool  // it has fixed sizes though it takes n, which is a fault
	AtFixedSize bool  // it is judged only where it chose to be

	Sizes    []int          // at which it is judged
	Results  []judge.Result // at those of them that were tried, in order
	NotTried []int          // after two time-outs in a row

	facts
}

// facts are what the rules may read. Each field below the first group is set once, in order.
type facts struct {
	rules   []rule
	subject Subject
	stated  Stated
	seen    Observations

	fixed    fixedness
	meanings judge.Meanings
	task     judge.Expect
	shown    judge.Expect // the task that the runs show, whatever it is held to
}

// Decide gives the task of a candidate, and its result at each size that the observations cover.
func Decide(subject Subject, stated Stated, seen Observations) Decision {
	return decide(rules, subject, stated, seen)
}

func decide(rules []rule, subject Subject, stated Stated, seen Observations) Decision {
	f := &facts{rules: rules, subject: subject, stated: stated, seen: seen}
	for _, r := range rules {
		if r.fixed != nil {
			f.fixed = r.fixed(f)
		}
	}
	for _, r := range rules {
		if r.numbers != nil {
			f.meanings = r.numbers(f)
		}
	}
	if stated.Task == "" {
		f.shown = f.taskOfRuns()
	}
	var task judge.Expect
	for _, r := range rules {
		if r.task != nil && task == "" {
			task = r.task(f)
		}
	}
	f.task = cmp.Or(task, judge.All)
	d := Decision{Task: task, GivesOne: task == judge.All && f.shown == judge.First, IgnoresN: f.fixed.ignoresN}
	if !f.fixed.isGuess() {
		d.Fixed = f.fixed.sizes
	}
	d.Sizes, d.AtFixedSize = f.sizesToJudge()
	for _, n := range d.Sizes {
		if f.isGivenUp(n, d.Sizes) {
			d.NotTried = append(d.NotTried, n)
		} else if result, ok := f.resultAt(n); ok {
			d.Results = append(d.Results, result)
		}
	}
	d.facts = *f
	return d
}

// sizesAreNamed reports whether the candidate must solve the sizes that were asked for, and none of its own choice.
func (f *facts) sizesAreNamed() bool { return f.stated.SizesNamed || f.subject.Kind == Command }

func (f *facts) sizesToJudge() (sizes []int, atFixedSize bool) {
	asked := f.stated.Sizes
	switch {
	case f.sizesAreNamed():
		return asked, len(asked) == 1 && slices.Contains(f.fixed.sizes, asked[0])
	case len(f.fixed.sizes) > 0 && !f.fixed.ignoresN:
		return f.fixed.sizes, true
	}
	return slices.DeleteFunc(slices.Clone(asked), f.isBeforeItsStart), false
}

// isGivenUp reports whether the last two of some sizes below n that were run, and have a solution, timed out.
func (f *facts) isGivenUp(n int, sizes []int) bool {
	timeOuts := 0
	for _, size := range sizes {
		o, ran := f.seen.BySize[size]
		switch {
		case size >= n || !ran || !IsSolvable(size):
		case o.timedOut():
			timeOuts++
		default:
			timeOuts = 0
		}
	}
	_, ran := f.seen.BySize[n]
	return timeOuts >= 2 && !ran && len(f.fixed.sizes) == 0
}

// IsSolvable reports whether an open board of size n has a solution.
func IsSolvable(n int) bool { return n != 2 && n != 3 }

// resultAt reports false if size n has yet to be run.
func (f *facts) resultAt(n int) (judge.Result, bool) {
	p := solvers.Problem{N: n}
	runs := f.runsFor(n)
	if len(runs) == 0 { // a size that cannot be judged needs no run
		return judge.Findings{Problem: p}.Judge(f.task), judge.LacksCount(p, f.task)
	}
	var result judge.Result
	for _, o := range runs {
		result = f.resultOf(o)
		if !result.OK() {
			break
		}
	}
	return result, true
}

// resultOf asks the rules in turn. With the first answer, the verdict is made.
func (f *facts) resultOf(o Observation) judge.Result {
	result := f.firstResult(o)
	result.Expect, result.Stderr = f.task, o.Process.Stderr
	return result
}

func (f *facts) firstResult(o Observation) judge.Result {
	for _, r := range f.rules {
		if r.result == nil {
			continue
		}
		if result, ok := r.result(f, o); ok {
			return result
		}
	}
	if o.Ending != Finished && !o.failed() {
		return Ended(o.Problem, o.Process)
	}
	return f.judgeText(o)
}

// judgeText returns the verdict on the first answer of a run that is not right, or else on its last.
func (f *facts) judgeText(o Observation) judge.Result {
	for _, found := range o.Answers[:max(0, len(o.Answers)-1)] {
		if result := found.Meaning(f.meanings).Judge(f.task); !result.OK() {
			return result
		}
	}
	return f.answerOf(o).Judge(f.task)
}

func (f *facts) answerOf(o Observation) judge.Findings { return o.answer().Meaning(f.meanings) }

// probed returns the runs at the probes that did not fail.
func (f *facts) probed() (runs []Observation) {
	for _, n := range probes {
		if o, ran := f.seen.BySize[n]; ran && !o.failed() {
			runs = append(runs, o)
		}
	}
	return runs
}

// Run returns the observation of the run that was given size n, and reports whether there was one.
func (d Decision) Run(n int) (Observation, bool) {
	o, ran := d.seen.BySize[n]
	return o, ran
}

// Failure returns the result that stands for the candidate, and reports false if it is right at every size.
func (d Decision) Failure() (judge.Result, bool) {
	failure, failed := Gravest(d.Results)
	failure.Advice = d.fittingAdvice(failure)
	return failure, failed
}

// Gravest returns the first fault among some results, or else the first that was
// skipped, or else the first that is not right. It reports false if all are right.
func Gravest(results []judge.Result) (judge.Result, bool) {
	for _, matters := range []func(judge.Result) bool{
		func(r judge.Result) bool { return r.Verdict.IsFault() },
		func(r judge.Result) bool { return r.Verdict == judge.Skipped },
		func(r judge.Result) bool { return !r.OK() },
	} {
		if i := slices.IndexFunc(results, matters); i >= 0 {
			return results[i], true
		}
	}
	return judge.Result{}, false
}

// CanBeScored reports whether programs that were held to these tasks can have scores.
func CanBeScored(tasks []judge.Expect) bool { return canBeScored(rules, tasks) }

func canBeScored(rules []rule, tasks []judge.Expect) bool {
	return every(rules, func(r rule) bool { return r.scores == nil || r.scores(tasks) })
}

func areOneTask(tasks []judge.Expect) bool { return len(slices.Compact(slices.Clone(tasks))) <= 1 }

func every[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !test(one) })
}
