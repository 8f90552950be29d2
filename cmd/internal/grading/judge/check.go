package judge

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// maxN is the largest board that is judged.
const maxN = 10_000_000

// A Request says what a text should answer, and how it is read.
type Request struct {
	Problem solvers.Problem
	Expect  Expect
	Form    string // for [printout.ParseForm]; any but [Auto] sets aside the claims that are no clear total

	// The labels of claims that are known to be totals, and to be something else.
	Totals, Statistics []string
}

// Check reads r to its end, and judges it.
//
// The verdict is [OK], [Wrong] or [Unreadable]. An error matches [ErrTooLong],
// [solvers.ErrInvalid] or [solvers.ErrUnsupported], or comes from r or from ctx.
func Check(ctx context.Context, r io.Reader, q Request) (Result, error) {
	if err := admit(q.Problem, q.Expect); err != nil {
		return Result{}, err
	}
	text := &bounded{r: r, left: MaxOutput}
	t, err := judgeText(ctx, text, q)
	if err != nil {
		return Result{}, err
	}
	if !t.OK() && !t.Crashed && len(text.head) < maxSectioned && (t.said.OtherSizes || t.misshapen() > 0) && (t.Distinct > 0 || len(t.Notes) > 0 || t.Verdict == Unreadable && t.Boards > 0) {
		return judgeSections(ctx, text.head, q, t.Result)
	}
	return t.Result, nil
}

// Listing judges boards as [Check] judges those of a text. If they must be ordered, each
// must come after the one before, and no memory is needed to tell that all differ.
func Listing(ctx context.Context, p solvers.Problem, expect Expect, boards iter.Seq[solvers.Board], ordered bool) (Result, error) {
	t := newTally(Request{Problem: p, Expect: expect}, "", "")
	t.ordered = ordered
	var queens []solvers.Square
	for b := range boards {
		queens = appendSquares(queens[:0], b)
		t.add(printout.Board{Queens: queens})
	}
	t.said.None = 1 // a listing of no boards says that there are none
	err := t.conclude(ctx)
	return t.Result, err
}

func judgeText(ctx context.Context, r io.Reader, q Request) (*tally, error) {
	form, err := printout.ParseForm(q.Form)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", solvers.ErrUnsupported, err)
	}
	var tallies []*tally
	said, err := printout.Read(ctx, r, printout.Request{
		N: q.Problem.N, Form: form, WantCount: q.Expect == Count,
		Found: func(name, description string) func(printout.Board) {
			t := newTally(q, name, description)
			if tallies = append(tallies, t); q.Expect == Last {
				return t.hold
			}
			return t.add
		},
	})
	if err != nil {
		return nil, err
	}
	if len(tallies) == 0 {
		tallies = append(tallies, newTally(q, "", "text with no board"))
	}
	latest := slices.MaxFunc(tallies, func(a, b *tally) int { return cmp.Compare(a.last.Line, b.last.Line) })
	if q.Expect == Last {
		// Candidates are no answer if the text then says that there is none.
		if tallies = []*tally{latest}; latest.last.Line > said.None || latest.last.Line > 0 && latest.isSolution(latest.last) {
			latest.add(latest.last)
		}
	}
	// The form with the most boards is the answer, whether it is right or not.
	slices.SortStableFunc(tallies, func(a, b *tally) int { return cmp.Compare(b.Boards, a.Boards) })
	t := tallies[0]
	t.said, t.setAside, t.endsWell = said, !form.Auto(), latest.endsWell
	if t.Crashed = said.Crash; said.Doubt != "" {
		t.withhold("%s", said.Doubt)
		return t, nil
	}
	if err := t.conclude(ctx); err != nil {
		return nil, err
	}
	for _, other := range tallies[1:] {
		t.reconcile(other)
	}
	t.doubtFaults()
	t.doubtSuccess()
	return t, nil
}

// admit refuses what cannot be judged, before any text is read.
func admit(p solvers.Problem, expect Expect) error {
	if err := p.Validate(); err != nil {
		return err
	}
	_, _, published := verify.Published(p.N)
	switch {
	case !slices.Contains(Expectations(), string(expect)):
		return fmt.Errorf("%w: nothing called %q can be expected", solvers.ErrUnsupported, expect)
	case p.N > maxN:
		return fmt.Errorf("%w: n = %d is too large: boards are checked for n up to %d", solvers.ErrUnsupported, p.N, maxN)
	case expect == Unique && !p.IsOpen():
		return fmt.Errorf("%w: unique solutions are checked only on an open board", solvers.ErrUnsupported)
	case !expect.OneIsEnough() && p.IsOpen() && !published:
		return fmt.Errorf("%w: that needs the count for n = %d, and published counts end at n = %d; only single boards can be checked",
			solvers.ErrUnsupported, p.N, totals.LastPublished)
	}
	return nil
}

// bounded fails once more than left bytes have been read, and keeps the first of them.
type bounded struct {
	r    io.Reader
	left int64
	head []byte
}

func (b *bounded) Read(p []byte) (int, error) {
	size, err := b.r.Read(p)
	if b.left -= int64(size); b.left < 0 {
		return 0, ErrTooLong
	}
	b.head = append(b.head, p[:min(size, maxSectioned-len(b.head))]...)
	return size, err
}
