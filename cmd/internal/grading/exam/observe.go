package exam

import (
	"context"
	"io"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/solvers"
)

// probes are the sizes that show what a program does, whichever were asked for. They are quick,
// and their counts rise, fall and rise again: 2, 10, 4, 40 and 92.
var probes = []int{4, 5, 6, 7, 8}

// smallest is the first size at which a program must search to be right.
const smallest = 4

// An Observation is what one run showed. It holds counts and examples, and not the output.
type Observation struct {
	Problem solvers.Problem
	Process program.Result
	Ending  Ending
	Wrote   []string // the first few files that it left in its folder

	// Answers are its output, or each different value that a function returned for the problem.
	// A run that failed has none.
	Answers []judge.Findings

	// Shown is the output of a probe again, read for each size that it shows, in rising order.
	Shown []judge.Findings

	Digest Digest // of a probe or a function

	// Only a function has these.
	Before   int    // the size of the call before, in the same process
	Returned string // the start of its last value
}

// Observations are all the runs of one candidate.
type Observations struct {
	BySize map[int]Observation
	Bare   *Observation // with no argument and no input; nil if there was no such run
}

func (o Observation) failed() bool { return o.Ending == Failed }

// answer returns the last answer. That of a run which failed holds no text.
func (o Observation) answer() judge.Findings {
	if len(o.Answers) == 0 {
		return judge.Findings{Problem: o.Problem}
	}
	return o.Answers[len(o.Answers)-1]
}

func (o Observation) shownSizes() (sizes []int) {
	for _, found := range o.Shown {
		sizes = append(sizes, found.Problem.N)
	}
	return sizes
}

// as returns the same run, taken for an answer at size n.
func (o Observation) as(n int) Observation {
	o.Problem, o.Answers = solvers.Problem{N: n}, nil
	if i := slices.Index(o.shownSizes(), n); i >= 0 {
		o.Answers = o.Shown[i : i+1]
	}
	return o
}

// observe reads the run as an answer to p. The task is empty if it is not known yet.
func (r *Run) observe(ctx context.Context, p solvers.Problem, task judge.Expect) (Observation, error) {
	o := Observation{Problem: p, Process: r.Result, Ending: r.ending, Wrote: r.wrote}
	for _, a := range r.answers {
		if o.failed() || a.n != r.N {
			continue
		}
		found, err := judge.Read(ctx, a.read(), judge.Request{Problem: p, Expect: task, Form: r.candidate.Form})
		if err != nil {
			return Observation{}, err
		}
		o.Answers = append(o.Answers, found)
	}
	return o, nil
}

// examined is how many bytes of an output are searched for the sizes that it shows.
const examined = 1 << 20

// readShown reads the output for each size that it shows, given what it holds for its own.
func (r *Run) readShown(ctx context.Context, own judge.Findings, task judge.Expect) ([]judge.Findings, error) {
	var shown []judge.Findings
	form, head, output := r.candidate.Form, r.head(examined), r.answers[0].text
	for _, s := range judge.ShownSizes(ctx, head, own, form) {
		start, end := int64(s.Start), int64(s.End)
		if s.End == len(head) { // it goes on past what was searched
			end = output.Size()
		}
		if s.N == own.Problem.N && end-start == output.Size() {
			shown = append(shown, own)
			continue
		}
		request := judge.Request{Problem: solvers.Problem{N: s.N}, Expect: task, Form: form}
		found, err := judge.Read(ctx, io.NewSectionReader(output, start, end-start), request)
		if err != nil {
			return nil, err
		}
		shown = append(shown, found)
	}
	return shown, ctx.Err()
}

// observeInFull gives all that [Decide] and the hints may want of a run.
func (r *Run) observeInFull(ctx context.Context, task judge.Expect) (Observation, error) {
	o, err := r.observe(ctx, solvers.Problem{N: r.N}, task)
	if err != nil {
		return Observation{}, err
	}
	switch {
	case r.candidate.IsFunction():
		const quoted = 16
		o.Returned = string(r.head(quoted))
	case o.failed() || !slices.Contains(probes, r.N):
		return o, nil
	default:
		o.Shown, err = r.readShown(ctx, o.answer(), task)
		if err != nil {
			return Observation{}, err
		}
	}
	o.Digest, err = r.Digest()
	return o, err
}
