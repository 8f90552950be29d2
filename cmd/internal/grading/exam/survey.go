package exam

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

// Habits are what a program does by design, as far as a few runs show it.
type Habits struct {
	Prints   judge.Expect // empty if no run could be read
	GivesOne bool         // it is a function that returns one board, though it is held to all

	Fixed    []int // the sizes that it solves whatever it is asked, in rising order
	IgnoresN bool  // it has fixed sizes, though it reads n, which is a fault
	UpToN    bool  // it prints its answer for every size up to n

	NeedsInput bool // it runs out of input before it has answered, as behind a menu
	Silent     bool // it only defines functions, of which none is called

	totals, statistics []string // the labels of claims; see [Habits.WithClaims]
}

// A Runner gives a candidate's run at size n, and sees to it that the run is closed.
type Runner func(n int) (*Run, error)

// Runs holds a candidate's runs by their size. The caller must call Close.
type Runs map[int]*Run

// Once returns a Runner that asks run for each size only once, and keeps what it gives.
func (runs Runs) Once(run func(n int) (*Run, error)) Runner {
	return func(n int) (*Run, error) {
		if runs[n] == nil {
			r, err := run(n)
			if err != nil {
				return nil, fmt.Errorf("at n = %d: %w", n, err)
			}
			runs[n] = r
		}
		return runs[n], nil
	}
}

// Close closes each run.
func (runs Runs) Close() {
	for _, r := range runs {
		r.Close()
	}
}

// Survey finds the habits of a candidate.
func (c *Candidate) Survey(ctx context.Context) (err error) {
	runs, limited := Runs{}, *c
	defer runs.Close()
	limited.MaxOutput = 64 << 20
	c.Habits, err = c.SurveyWith(ctx, runs.Once(func(n int) (*Run, error) { return limited.Run(ctx, n) }))
	return err
}

// SurveyWith returns the habits that the runs of run show.
//
// It asks for n = 5 and 6, which are quick, and have 10 and 4 solutions. It asks for
// n = 8 if those show nothing, and to confirm that n is fixed.
func (c Candidate) SurveyWith(ctx context.Context, run Runner) (h Habits, err error) {
	if c.IsFunction() && c.Build.Counts {
		return Habits{Prints: judge.Count}, nil
	}
	h, err = c.observe(ctx, run)
	if c.IsFunction() && !c.Build.MayBeWhole && h.Prints.OneIsEnough() { // the interview question asks for every board
		h.Prints, h.GivesOne = judge.All, h.Prints == judge.First
	}
	return h, err
}

func (c Candidate) observe(ctx context.Context, run Runner) (h Habits, err error) {
	var runs []*Run
	for _, n := range []int{5, 6} {
		r, err := run(n)
		if err != nil || !r.answered() && r.Result.Outcome != program.Crashed {
			return h, err
		}
		runs = append(runs, r)
	}
	five, six := runs[0], runs[1]
	if c.Build != nil && c.Build.OnlyDefines && five.doesNothing() && six.doesNothing() {
		return Habits{Silent: true}, nil
	}
	if !c.IsFunction() {
		if err := h.findSizes(ctx, five, six, run); err != nil {
			return h, err
		}
	}
	switch {
	case five.countsRightly(ctx) && six.countsRightly(ctx):
		h.Prints = judge.Count
		return h, nil
	case len(h.Fixed) > 0:
		h.Prints, err = h.inferExpect(ctx, five)
		return h, err
	case five.wantsInput && bytes.Equal(five.Head(examined), six.Head(examined)):
		return Habits{NeedsInput: true}, nil
	}
	if h, err = h.WithClaims(ctx, run); err != nil {
		return h, err
	}
	if h.Prints, err = h.inferExpect(ctx, five, six); err != nil || h.Prints != "" {
		return h, err
	}
	eight, err := run(8)
	if err == nil {
		h.Prints, err = h.inferExpect(ctx, eight)
	}
	return h, err
}

func (r *Run) doesNothing() bool {
	return r.isSilent() && (r.Result.Outcome == program.Finished || noMain.MatchString(r.Result.Stderr))
}

func (r *Run) isSilent() bool { return len(bytes.TrimSpace(r.Head(1<<10))) == 0 }

// countsRightly reports whether the run has the count for its own size, and no solution. A
// table of sizes and counts could pass for pairs of a row and a column.
func (r *Run) countsRightly(ctx context.Context) bool {
	result, _ := r.Judge(ctx, judge.Count)
	return result.OK() && result.Distinct == 0
}

// inferExpect says what the runs print. It goes by how many boards there are, so that a
// listing with boards missing is still held to all of them.
func (h Habits) inferExpect(ctx context.Context, runs ...*Run) (judge.Expect, error) {
	var listings []judge.Result
	counts, endWell, unpublished := false, true, false
	for _, r := range runs {
		p, expect := solvers.Problem{N: r.N}, judge.All
		if len(h.Fixed) > 0 {
			p.N = slices.Max(h.Fixed)
		}
		if unpublished = p.N > totals.LastPublished; unpublished {
			expect = judge.First
		}
		result, err := r.With(h).JudgeAs(ctx, p, expect)
		switch {
		case err != nil:
			return "", err
		case result.Boards > 0:
			listings = append(listings, result)
		case result.Verdict == judge.Wrong && len(result.Claims) > 0 || result.Fits() == judge.Count:
			counts = true
		}
		if !result.OK() {
			if result, err = r.With(h).JudgeAs(ctx, p, judge.Last); err != nil {
				return "", err
			}
		}
		endWell = endWell && result.OK()
	}
	hasOne := func(v judge.Result) bool { return v.Boards == 1 }
	hasCandidates := func(v judge.Result) bool { return v.Distinct == 1 && v.Invalid > 0 && v.Repeated <= 1 }
	switch {
	case len(listings) == 0 && counts:
		return judge.Count, nil
	case len(listings) == 0 && endWell:
		return judge.Last, nil // its boards are in two forms, of which one is not the answer
	case len(listings) == 0:
		return "", nil
	case every(listings, hasOne), every(listings, showsSome(listings[0].Boards)) && !listings[0].OK():
		return judge.First, nil
	case endWell && every(listings, hasCandidates):
		return judge.Last, nil
	case unpublished:
		return judge.First, nil
	}
	return judge.All, nil
}

func every[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !test(one) })
}

// showsSome tests for a program that prints only its first few boards, and the count of all.
func showsSome(few int64) func(judge.Result) bool {
	const mostShown = 5
	return func(v judge.Result) bool {
		return few <= mostShown && v.Stated != nil && v.Want != nil && v.Stated.Cmp(v.Want) == 0 && v.Distinct == v.Boards &&
			(v.Boards == few || v.Boards < few && v.OK())
	}
}
