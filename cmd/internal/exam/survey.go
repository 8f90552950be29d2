package exam

import (
	"bytes"
	"context"
	"regexp"
	"slices"

	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

// Habits are what a program does by design, as far as a few runs show it.
type Habits struct {
	Prints judge.Expect // empty if no run could be read
	FixedN int          // the size that it solves whatever it is asked; 0 if it heeds n
}

// Survey finds the habits of a candidate.
func (c Candidate) Survey(ctx context.Context) (Habits, error) {
	var runs []*Run
	defer func() {
		for _, r := range runs {
			r.Close()
		}
	}()
	const enough = 64 << 20
	c.MaxOutput = enough
	return c.SurveyWith(ctx, func(n int) (*Run, error) {
		r, err := c.Run(ctx, n)
		if err == nil {
			runs = append(runs, r)
		}
		return r, err
	})
}

// SurveyWith is like Survey, but gets its runs from run, which keeps them.
//
// It asks for n = 5 and 6, which are quick, and have 10 and 4 solutions. It asks for
// n = 8 if those show nothing, and to confirm that n is fixed.
func (c Candidate) SurveyWith(ctx context.Context, run func(n int) (*Run, error)) (h Habits, err error) {
	if c.IsFunction() && c.Build.Counts {
		return Habits{Prints: judge.Count}, nil
	} else if c.IsFunction() {
		return Habits{Prints: judge.All}, nil
	}
	var runs []*Run
	for _, n := range []int{5, 6} {
		r, err := run(n)
		if err != nil || !r.answered() && r.Result.Outcome != program.Crashed {
			return h, err
		}
		runs = append(runs, r)
	}
	if h.FixedN, err = fixedN(ctx, runs, run); err != nil {
		return h, err
	}
	if h.Prints, err = prints(ctx, runs, h.FixedN); err != nil || h.Prints != "" || h.FixedN > 0 {
		return h, err
	}
	r, err := run(8)
	if err == nil {
		h.Prints, err = prints(ctx, []*Run{r}, 0)
	}
	return h, err
}

func (r *Run) answered() bool { return r.Result.Outcome == program.Finished || r.excuse != "" }

func fixedN(ctx context.Context, runs []*Run, run func(n int) (*Run, error)) (int, error) {
	shown := runs[0].sizeShown(ctx)
	if shown == 0 || runs[1].sizeShown(ctx) != shown {
		return 0, ctx.Err()
	}
	// A program may take some sizes and fall back on a default for the others.
	other := 8
	if shown == other {
		other = 9
	}
	r, err := run(other)
	if err != nil || r.sizeShown(ctx) != shown {
		return 0, err
	}
	return shown, nil
}

var number = regexp.MustCompile(`\d+`)

// sizeShown returns the size, from 4 on, whose shape explains most of the boards in the
// output, or else the size that has the count in it. It is 0 if there is none.
func (r *Run) sizeShown(ctx context.Context) (best int) {
	if !r.answered() {
		return 0
	}
	const examined, largestTried = 64 << 10, 32
	head := r.Head(examined)
	if len(head) == examined {
		head = head[:bytes.LastIndexAny(head, "\n]")+1]
	}
	check := func(n int, text []byte, expect judge.Expect) *judge.Verdict {
		v, _ := judge.Check(ctx, solvers.Problem{N: n}, bytes.NewReader(text), expect, r.candidate.Form) // nil at most sizes
		return v
	}
	sizes := []int{r.N}
	for n := 4; n <= largestTried; n++ {
		sizes = append(sizes, n)
	}
	if len(head) > 0 {
		longest := slices.MaxFunc(bytes.Split(head, []byte("\n")), func(a, b []byte) int { return len(a) - len(b) })
		sizes = append(sizes, len(bytes.Fields(longest)), len(number.FindAll(longest, -1)), len(bytes.Runes(bytes.TrimSpace(longest))))
	}
	var most int64
	for _, n := range sizes {
		if v := check(n, head, judge.First); n >= 4 && v != nil {
			misshapen := max(v.Flaws[judge.WrongSize], v.Flaws[judge.OffBoard], v.Flaws[judge.QueenCount]+v.Flaws[judge.NoQueens])
			// A valid board is the better evidence, since rows of a large board can pass for small ones.
			if queens := (v.Boards - misshapen + v.Boards - v.Invalid) * int64(n); queens > most {
				best, most = n, queens
			}
		}
	}
	tail := r.Tail(examined)
	for n := 4; best == 0 && n <= totals.LastPublished; n++ {
		if v := check(n, tail, judge.Count); v != nil && v.OK() {
			best = n
		}
	}
	return best
}

// prints says what the runs print. It goes by how many boards there are, so that a
// listing with boards missing is still held to all of them.
func prints(ctx context.Context, runs []*Run, fixedN int) (judge.Expect, error) {
	var listings []*judge.Verdict
	counts, endWell := false, true
	for _, r := range runs {
		n, expect := r.N, judge.All
		if fixedN > 0 {
			n = fixedN
		}
		if n > totals.LastPublished {
			expect = judge.First
		}
		a, err := r.JudgeAs(ctx, n, expect)
		switch {
		case err != nil:
			return "", err
		case a.Verdict == Unreadable:
			counts = counts || a.Unreadable.Fits == judge.Count
		case a.Answer != nil && a.Answer.Boards == 0:
			counts = counts || a.Answer.Stated != nil
		case a.Answer != nil:
			listings = append(listings, a.Answer)
		}
		if a.Verdict != OK {
			if a, err = r.JudgeAs(ctx, n, judge.Last); err != nil {
				return "", err
			}
		}
		endWell = endWell && a.Verdict == OK
	}
	all := func(test func(*judge.Verdict) bool) bool {
		return !slices.ContainsFunc(listings, func(v *judge.Verdict) bool { return !test(v) })
	}
	switch {
	case len(listings) == 0 && counts:
		return judge.Count, nil
	case len(listings) == 0 && endWell:
		return judge.Last, nil // its boards are in two forms, of which one is not the answer
	case len(listings) == 0:
		return "", nil
	case all(func(v *judge.Verdict) bool { return v.Boards == 1 }), all(showsSome(listings[0].Boards)) && !listings[0].OK():
		return judge.First, nil
	case endWell && all(func(v *judge.Verdict) bool { return v.Distinct == 1 && v.Invalid > 0 && v.Repeated <= 1 }):
		return judge.Last, nil
	case fixedN > totals.LastPublished:
		return judge.First, nil
	}
	return judge.All, nil
}

// showsSome tests for a program that prints only its first few boards, and the count of all.
func showsSome(few int64) func(*judge.Verdict) bool {
	const mostShown = 5
	return func(v *judge.Verdict) bool {
		return few <= mostShown && v.Stated != nil && v.Want != nil && v.Stated.Cmp(v.Want) == 0 && v.Distinct == v.Boards &&
			(v.Boards == few || v.Boards < few && v.OK())
	}
}
