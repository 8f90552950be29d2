package exam

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/solvers"
)

// An output is what a process would leave, so that no process is needed.
type output struct {
	text    string
	ending  Ending
	process program.Result
}

var (
	timedOut = output{ending: Failed, process: program.Result{Outcome: program.TimedOut, Reason: "too slow"}}
	crashed  = output{ending: Failed, process: program.Result{Outcome: program.Crashed, Reason: "exit code 1"}}
)

// A fake stands in for a program. It gives its output at size n, or at bare.
type fake func(n int) output

func printing(text func(n int) string) fake {
	return func(n int) output {
		if n == bare {
			return crashed
		}
		return output{text: text(n)}
	}
}

func always(text string) fake { return func(int) output { return output{text: text} } }

// A reader's work is the same for the same text, and many fakes print the same.
type readKey struct {
	text string
	n    int
	task judge.Expect
	kind Kind
}

var observed = map[readKey]Observation{}

func (o output) observe(kind Kind, n int, task judge.Expect) Observation {
	if n == bare {
		n = smallest
	}
	if o.ending == Failed {
		return Observation{Problem: solvers.Problem{N: n}, Process: o.process, Ending: Failed}
	}
	key := readKey{o.text, n, task, kind}
	observation, ok := observed[key]
	if !ok {
		r := &Run{N: n, answers: []answer{{n, held([]byte(o.text))}}}
		if kind == Function {
			r.candidate.Build = &source.Build{Function: "f"}
		}
		var err error
		observation, err = r.observeInFull(context.Background(), task)
		if err != nil {
			panic(err)
		}
		observed[key] = observation
	}
	observation.Ending, observation.Process = o.ending, o.process
	return observation
}

// decision takes the fake through the runs that the rules ask for.
func (f fake) decision(rules []rule, subject Subject, stated Stated) Decision {
	d, _ := examine(rules, subject, stated, func(_ Decision, n int) (Observation, error) {
		return f(n).observe(subject.Kind, n, stated.Task), nil
	})
	return d
}

func spell(s judge.Setting) string {
	names := map[judge.Option]string{
		judge.Expecting: "--expect", judge.ReadingAs: "--read", judge.AtSizes: "--sizes", judge.Naming: "--func",
		judge.AsCommand: "--exec", judge.Unconfined: "--no-sandbox",
	}
	return strings.TrimSpace(names[s.Option] + " " + s.Value)
}

// search returns the boards of a search that checks the columns, and the diagonals on which row + column is the
// same. If it checks the other diagonals too, those are the solutions.
func search(n int, checksFalling bool) (boards []solvers.Board) {
	var place func(b solvers.Board)
	place = func(b solvers.Board) {
		if len(b) == n {
			boards = append(boards, append(solvers.Board{}, b...))
		}
		for col := 0; col < n && len(b) < n; col++ {
			isSafe := true
			for row, other := range b {
				apart := len(b) - row
				isSafe = isSafe && other != col && other != col+apart && (!checksFalling || other != col-apart)
			}
			if isSafe {
				place(append(b, col))
			}
		}
	}
	place(nil)
	return boards
}

var solutionsUpTo9 = sync.OnceValue(func() (all [][]solvers.Board) {
	for n := range 10 {
		all = append(all, search(n, true))
	}
	return all
})

// solutions must not be changed.
func solutions(n int) []solvers.Board { return solutionsUpTo9()[n] }

func lines(boards []solvers.Board) string {
	var text strings.Builder
	for _, b := range boards {
		fmt.Fprintln(&text, b)
	}
	return text.String()
}

func listed(n int) string { return lines(solutions(n)) }
