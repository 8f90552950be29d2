package exam

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
)

// A trial is a drawn program, and a size at which something happens to it.
type trial struct {
	behaviour
	At int
}

var askedSizes = []int{1, 2, 3, 4, 5, 6, 7}

// inferred keeps the decisions by the full list of rules, with no task stated, since most properties start from those.
var inferred = map[behaviour]Decision{}

func (t trial) decide(some []rule, task judge.Expect) Decision {
	isUsual := len(some) == len(rules) && task == ""
	d, ok := inferred[t.behaviour]
	if !ok || !isUsual {
		d = fake(t.run).decision(some, t.subject(), Stated{Task: task, Sizes: askedSizes})
	}
	if isUsual {
		inferred[t.behaviour] = d
	}
	return d
}

// decideWith puts another output in the place of the run at t.At.
func (t trial) decideWith(rules []rule, instead output) Decision {
	run := func(n int) output {
		if n == t.At {
			return instead
		}
		return t.run(n)
	}
	return fake(run).decision(rules, t.subject(), Stated{Sizes: askedSizes})
}

func verdictOf(d Decision) judge.Verdict {
	if failure, failed := d.Failure(); failed {
		return failure.Verdict
	}
	return judge.OK
}

func verdictAt(d Decision, n int) judge.Verdict {
	if i := slices.IndexFunc(d.Results, func(r judge.Result) bool { return r.Problem.N == n }); i >= 0 {
		return d.Results[i].Verdict
	}
	return ""
}

func describe(d Decision) string {
	failure, _ := d.Failure()
	return fmt.Sprintf("held to %q, at n = %d: %s", d.Task, failure.Problem.N, failure.Text(spell))
}

// hintOfFault gives the start of the one hint that is true of a fault.
var hintOfFault = map[string]string{
	missedDiagonal: "a missed diagonal?",
	doubledMiddle:  "a doubled middle column?",
	aliased:        "an aliased board?",
	stopsAtFirst:   "does the search stop at its first solution?",
}

// A property returns what is amiss, or "".
type property struct {
	name  string
	holds func(rules []rule, t trial) string
}

var properties = []property{{
	"a faulty program has a fault, and a right one is ok", func(rules []rule, t trial) string {
		d := t.decide(rules, "")
		isRight := t.Fault == noFault
		// Without its size, a program that reads input cannot be told from one that ignores n.
		mayBeWithheld := t.Fault == ignoresN && t.Ending == "asks again"
		switch verdict := verdictOf(d); {
		case isRight && verdict == judge.OK && d.Task == t.task():
		case !isRight && (verdict.IsFault() || mayBeWithheld && verdict == judge.Unreadable):
		default:
			return describe(d)
		}
		return ""
	},
}, {
	"a time-out is the result at its own size, and makes no other wrong", func(rules []rule, t trial) string {
		before, after := t.decide(rules, ""), t.decideWith(rules, timedOut)
		if own := verdictAt(after, t.At); len(after.fixed.sizes) == 0 && own != "" && own != judge.TimeOut {
			return fmt.Sprintf("the time-out is %s", own)
		}
		for _, r := range after.Results {
			was := verdictAt(before, r.Problem.N)
			if r.Verdict == judge.Wrong && was != judge.Wrong && (was != "" || t.Fault == noFault) {
				return fmt.Sprintf("n = %d was %q, and is now %s", r.Problem.N, was, r.Text(spell))
			}
		}
		return ""
	},
}, {
	"a right program that a guard stops has no fault", func(rules []rule, t trial) string {
		stopped := crashed
		stopped.process = program.Result{Outcome: program.Crashed, Refused: "it tried to use the network"}
		if t.Fault != noFault {
			return ""
		}
		if d := t.decideWith(rules, stopped); verdictOf(d).IsFault() {
			return describe(d)
		}
		return ""
	},
}, {
	"the stated task is the task, and the true one changes no ok", func(rules []rule, t trial) string {
		d := t.decide(rules, t.task())
		if d.Task != t.task() || (verdictOf(d) == judge.OK) != (t.Fault == noFault) {
			return describe(d)
		}
		return ""
	},
}, {
	"a hint is given only for the fault that was drawn", func(rules []rule, t trial) string {
		own, hasHint := hintOfFault[t.Fault]
		for _, hint := range t.decide(rules, "").Hints(context.Background()) {
			if !hasHint || !strings.HasPrefix(hint, own) {
				return hint
			}
		}
		return ""
	},
}, {
	"a program has a score only beside those with the same task", func(rules []rule, t trial) string {
		tasks := []judge.Expect{t.task(), judge.Count, t.task()}
		if canBeScored(rules, tasks) != (t.Job == count) {
			return fmt.Sprint(tasks)
		}
		return ""
	},
}}

func genTrial(params *gopter.GenParameters) *gopter.GenResult {
	random := rand.New(rand.NewPCG(params.NextUint64(), 0))
	return gopter.NewGenResult(trial{drawBehaviour(random), 1 + random.IntN(8)}, shrinkTrial)
}

func shrinkTrial(value any) gopter.Shrink {
	t := value.(trial)
	simpler := t.simpler()
	return func() (any, bool) {
		if len(simpler) == 0 {
			return nil, false
		}
		next := trial{simpler[0], t.At}
		simpler = simpler[1:]
		return next, true
	}
}

const drawnPrograms = 2000

// check returns the simplest program of which the property does not hold, or "".
func (p property) check(t *testing.T, rules []rule) string {
	t.Helper()
	params := gopter.DefaultTestParametersWithSeed(8)
	params.MinSuccessfulTests, params.Workers = drawnPrograms, 1
	result := prop.ForAll(func(drawn trial) string { return p.holds(rules, drawn) }, genTrial).Check(params)
	switch {
	case result.Status == gopter.TestFailed:
		return fmt.Sprintf("%#v\n%s", result.Args[0].Arg, result.Labels[0])
	case !result.Passed() || result.Succeeded != drawnPrograms:
		t.Fatalf("%s: %v after %d programs: %v", p.name, result.Status, result.Succeeded, result.Error)
	}
	return ""
}

func TestProperties(t *testing.T) {
	for _, p := range properties {
		t.Run(p.name, func(t *testing.T) {
			if failure := p.check(t, rules); failure != "" {
				t.Error(failure)
			}
		})
	}
}

// Each rule must be needed, and the properties must be able to tell.
func TestPropertiesFailWithoutEachRule(t *testing.T) {
	const verdicts, timeOuts, guards, stated, hints, scores = 0, 1, 2, 3, 4, 5
	guardedBy := map[string]int{
		"stated": stated, "function": verdicts, "fixed size": verdicts, "own fault": guards, "failed run": timeOuts,
		"shown task": verdicts, "followed number": verdicts, "no answer": verdicts, "odd ending": verdicts,
		"fitting hint": hints, "one task": scores,
	}
	for i, r := range rules {
		p := properties[guardedBy[r.name]]
		failure := p.check(t, slices.Delete(slices.Clone(rules), i, i+1))
		if failure == "" {
			t.Errorf("without the rule %q, it still holds that %s", r.name, p.name)
		}
		t.Logf("%s\nWithout that: %s", r.says, failure)
	}
}
