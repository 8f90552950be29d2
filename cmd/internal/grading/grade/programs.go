package grade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source"
)

// A Request is what outside programs are asked, and how their answers are read.
type Request struct {
	Sizes      []int        // in rising order
	SizesNamed bool         // by the user, so that a fixed n is a fault
	Expect     judge.Expect // if empty, it is inferred for a file, and all for a command
	Form       string
	Limits     program.Program  // with no command
	Jobs       int              // how many are graded at once
	Sandbox    *sandbox.Sandbox // for the files

	Spell  judge.Spelling
	Replay func(exam.Candidate, judge.Result) string // gives the line that shows a failure again
}

// Grade gives a row to each submission, and then to each shell command.
func (p Request) Grade(
	ctx context.Context, submissions []source.Submission, commands []string, progress func(done float64),
) ([]Row, error) {
	gradeOne := func(ctx context.Context, i int, progress func(float64)) (row Row, err error) {
		g := &grader{Request: p, progress: progress}
		g.candidate = exam.Candidate{Program: p.Limits, Form: p.Form, Sandbox: p.Sandbox}
		if i < len(submissions) {
			g.name = submissions[i].Name()
			row, err = g.gradeSubmission(ctx, submissions[i])
		} else {
			g.name = commands[i-len(submissions)]
			row, err = g.gradeCommand(ctx)
		}
		if err != nil {
			return row, fmt.Errorf("%s: %w", g.name, err)
		}
		return row, ctx.Err()
	}
	return inParallel(ctx, len(submissions)+len(commands), p.Jobs, progress, gradeOne)
}

// A rowMaker makes row i, and tells progress the share of that work which is done.
type rowMaker func(ctx context.Context, i int, progress func(done float64)) (Row, error)

// inParallel makes count rows, jobs at a time, and tells progress the share of the work that is done.
func inParallel(ctx context.Context, count, jobs int, progress func(done float64), grade rowMaker) ([]Row, error) {
	var mu sync.Mutex // guards total
	total := 0.0
	rows := make([]Row, count)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, jobs))
	for i := range rows {
		group.Go(func() (err error) {
			before := 0.0
			advance := func(done float64) {
				mu.Lock()
				defer mu.Unlock()
				total, before = total+done-before, done
				progress(total / float64(count))
			}
			defer advance(1)
			rows[i], err = grade(ctx, i, advance)
			return err
		})
	}
	return rows, group.Wait()
}

// A grader takes one candidate through the sizes of a request.
type grader struct {
	Request
	name      string
	candidate exam.Candidate
	progress  func(done float64)
	results   []judge.Result // at the sizes of the request, in order
	marks     Marks
}

// examine makes the runs and the decision.
func (g *grader) examine(ctx context.Context) (exam.Decision, error) {
	stated := exam.Stated{Task: g.Expect, Sizes: g.Sizes, SizesNamed: g.SizesNamed}
	d, err := g.candidate.Examine(ctx, stated, g.progress)
	g.candidate.Decision, g.results = d, d.Results
	return d, err
}

func (g *grader) passedSizes() []int {
	sizes := []int{}
	for _, result := range g.results {
		if result.OK() {
			sizes = append(sizes, result.Problem.N)
		}
	}
	return sizes
}

// gradeCommand runs a command at each size until it fails.
func (g *grader) gradeCommand(ctx context.Context) (Row, error) {
	g.candidate.Command, g.Expect = g.name, cmp.Or(g.Expect, judge.All)
	d, err := g.examine(ctx)
	failure, failed := d.Failure()
	if err != nil || !failed {
		return g.passes(), err
	}
	// Past its first failure, only the sizes that help to explain it were run.
	stop := slices.IndexFunc(d.Results, func(r judge.Result) bool { return !r.OK() })
	g.results = d.Results[:stop]
	row, hints := g.passes(), g.hints(ctx, failure)
	if n := d.Results[stop].Problem.N; n != failure.Problem.N {
		hints = append(hints, plain(fmt.Sprintf("its output at n = %d could not be read, and may be wrong too", n))...)
	}
	g.explain(&row, failure, hints)
	return row, nil
}
