package judge

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

// maxN is the largest board that is judged.
const maxN = 10_000_000

// A Request says what a text should answer, and how it is read.
type Request struct {
	Problem solvers.Problem
	Expect  Expect
	Form    string // for [printout.ParseForm]; any but [Auto] sets aside the claims that are no clear total
}

// Check reads r to its end, and judges it.
//
// The verdict is [OK], [Wrong] or [Unreadable]. An error matches [ErrTooLong],
// [solvers.ErrInvalid] or [solvers.ErrUnsupported], or comes from r or from ctx.
func Check(ctx context.Context, r io.Reader, q Request) (Result, error) {
	if err := Admit(q.Problem, q.Expect); err != nil {
		return Result{}, err
	}
	found, err := Read(ctx, r, q)
	if err != nil {
		return Result{}, err
	}
	return found.Judge(q.Expect), nil
}

// Listing judges boards as [Check] judges those of a text. If they must be ordered, each
// must come after the one before, and no memory is needed to tell that all differ.
func Listing(
	ctx context.Context, p solvers.Problem, expect Expect, boards iter.Seq[solvers.Board], ordered bool,
) (Result, error) {
	t := newTally(Request{Problem: p, Expect: expect}, "", "")
	t.ordered = ordered
	var queens []solvers.Square
	for b := range boards {
		queens = appendSquares(queens[:0], b)
		t.add(printout.Board{Queens: queens})
	}
	// A listing of no boards says that there are none.
	r := &reading{problem: p, said: printout.Statement{None: 1}, listings: []listing{t.listing}}
	var err error
	r.truth, err = t.findTruth(ctx, r.said)
	return r.judge(expect, Meanings{}), err
}

// Admit refuses a task that cannot be judged, before any text is read. Its error
// matches [solvers.ErrInvalid] or [solvers.ErrUnsupported].
func Admit(p solvers.Problem, expect Expect) error {
	if err := p.Validate(); err != nil {
		return err
	}
	var cause string
	switch {
	case !slices.Contains(Expectations(), string(expect)):
		cause = fmt.Sprintf("nothing called %q can be expected", expect)
	case p.N > maxN:
		cause = fmt.Sprintf("n = %d is too large: boards are checked for n up to %d", p.N, maxN)
	case expect == Unique && !p.IsOpen():
		cause = "unique solutions are checked only on an open board"
	case LacksCount(p, expect):
		cause = fmt.Sprintf("that needs the count for n = %d, and %s", p.N, pastPublished)
	default:
		return nil
	}
	return fmt.Errorf("%w: %s", solvers.ErrUnsupported, cause)
}

// LacksCount reports whether a task needs a count of solutions that nobody has published.
func LacksCount(p solvers.Problem, expect Expect) bool {
	return !expect.OneIsEnough() && p.IsOpen() && p.N > totals.LastPublished
}

var pastPublished = fmt.Sprintf("published counts end at n = %d; only single boards can be checked",
	totals.LastPublished)

// bounded fails once more than left bytes have been read, and keeps the first of them.
type bounded struct {
	r    io.Reader
	left int64
	head []byte
}

func (b *bounded) Read(p []byte) (int, error) {
	size, err := b.r.Read(p)
	b.left -= int64(size)
	if b.left < 0 {
		return 0, ErrTooLong
	}
	b.head = append(b.head, p[:min(size, maxSectioned-len(b.head))]...)
	return size, err
}

// isWhole reports whether head holds all that was read.
func (b *bounded) isWhole() bool { return len(b.head) < maxSectioned }
