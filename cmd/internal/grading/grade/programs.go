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
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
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
func (p Request) Grade(ctx context.Context, submissions []source.Submission, commands []string, progress func(done float64)) ([]Row, error) {
	return inParallel(ctx, len(submissions)+len(commands), p.Jobs, progress, func(ctx context.Context, i int, progress func(float64)) (row Row, err error) {
		g := &grader{Request: p, runs: exam.Runs{}, progress: progress}
		g.candidate = exam.Candidate{Program: p.Limits, Form: p.Form, Sandbox: p.Sandbox}
		defer g.runs.Close()
		if i < len(submissions) {
			g.name = submissions[i].Path
			row, err = g.gradeSubmission(ctx, submissions[i])
		} else {
			g.name = commands[i-len(submissions)]
			row, err = g.gradeCommand(ctx)
		}
		if err != nil {
			return row, fmt.Errorf("%s: %w", g.name, err)
		}
		return row, ctx.Err()
	})
}

// inParallel makes count rows, jobs at a time, and tells progress the share of the work that is done.
func inParallel(ctx context.Context, count, jobs int, progress func(done float64), grade func(context.Context, int, func(done float64)) (Row, error)) ([]Row, error) {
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
	runs      exam.Runs      // by size; past largestKept, only the way that each ended
	results   []judge.Result // at the sizes of the request, in order
	marks     Marks

	atFixedSize bool // it is judged only where it chose to be
}

// largestKept is the largest size whose output a survey or a hint may want again.
const largestKept = 9

// runner gives the run at a size, which it makes only once.
func (g *grader) runner(ctx context.Context) exam.Runner {
	return g.runs.Once(func(n int) (*exam.Run, error) { return g.run(ctx, n) })
}

// run first calls a function at a smaller size, so that state which it keeps between calls shows.
func (g *grader) run(ctx context.Context, n int) (*exam.Run, error) {
	c := g.limitedFor(n)
	if !c.IsFunction() {
		return c.Run(ctx, n)
	}
	const largestBefore = 8
	before := n
	for _, size := range g.passedSizes() {
		if isSolvable(size) && size <= largestBefore && size != n {
			before = size
		}
	}
	return c.Call(ctx, []int{before, n}, 0)
}

func (g *grader) limitedFor(n int) exam.Candidate {
	c := g.candidate
	c.MaxOutput = outputLimit(n)
	return c
}

// attempt judges the candidate at size n.
func (g *grader) attempt(ctx context.Context, n int) (judge.Result, error) {
	p, h, given := solvers.Problem{N: n}, g.candidate.Habits, n
	isFixed := slices.Contains(h.Fixed, n)
	if n > totals.LastPublished && !g.Expect.OneIsEnough() && (len(h.Fixed) == 0 || isFixed) {
		cause := fmt.Sprintf("published counts end at n = %d, so only single boards can be judged", totals.LastPublished)
		return judge.Failed(judge.Unreadable, p, cause), nil
	}
	if h.Silent || len(h.Fixed) > 0 && (!isFixed || !h.IgnoresN) {
		given = 5 // the survey's run shows all that it does
	}
	r, err := g.runner(ctx)(given)
	if err != nil {
		return judge.Result{}, err
	}
	if given > largestKept {
		defer r.Close()
	}
	return r.With(h).JudgeAs(ctx, p, g.Expect)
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

func isSolvable(n int) bool { return n != 2 && n != 3 }

// outputLimit leaves room for 64 MB of chatter, and for every solution at 64
// bytes a square. A program that prints without end on a small board then gets
// its verdict at once, not a time-out while a gigabyte is read.
func outputLimit(n int) int64 {
	all, _, ok := verify.Published(n)
	if !ok || all.BitLen() > 30 {
		return program.OutputLimit
	}
	const megabyte = 1 << 20
	boards := all.Int64() * int64(n*n) * 64
	return min(program.OutputLimit, (64+boards/megabyte)*megabyte)
}

// gradeCommand runs a command at each size until it fails.
func (g *grader) gradeCommand(ctx context.Context) (Row, error) {
	g.candidate.Command, g.Expect = g.name, cmp.Or(g.Expect, judge.All)
	for i, n := range g.Sizes {
		g.progress(float64(i) / float64(len(g.Sizes)))
		result, err := g.attempt(ctx, n)
		if err == nil && result.Verdict == judge.Unreadable && len(result.Claims) > 0 {
			result, err = g.attemptWithClaims(ctx, n)
		}
		if err != nil {
			return Row{}, err
		}
		if g.results = append(g.results, result); !result.OK() {
			row := g.passes()
			failed, hints := g.diagnose(ctx, result)
			g.explain(&row, failed, hints)
			return row, nil
		}
	}
	return g.passes(), nil
}

// attemptWithClaims judges a command again, once other sizes have shown what its numbers are.
func (g *grader) attemptWithClaims(ctx context.Context, n int) (_ judge.Result, err error) {
	if g.candidate.Habits, err = (exam.Habits{}).WithClaims(ctx, g.runner(ctx)); err != nil {
		return judge.Result{}, err
	}
	if n > largestKept {
		delete(g.runs, n)
	}
	return g.attempt(ctx, n)
}
