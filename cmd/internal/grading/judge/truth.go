package judge

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A truth is what the judge must know of the solutions. It may take a search, so it is found while the text is read.
type truth struct {
	want      *big.Int // their number, or under Unique that of their classes; nil if no verdict needs it
	unprinted *Example // one that the text lacks; nil if there is none, or no verdict needs it
}

const (
	// maxListed is the largest open board on which a solution is sought, only to be drawn.
	maxListed = 27

	// maxSpelled is the largest board whose columns fit on a line.
	maxSpelled = 36

	// maxCounted is the largest constrained board whose solutions are counted though no
	// count was asked for. Beside a single board, a search for the true count could take years.
	maxCounted = 14
)

// findTruth searches no more than the verdict on this tally needs.
func (t *tally) findTruth(ctx context.Context, said printout.Statement) (truth, error) {
	if t.problem.IsOpen() {
		return t.openTruth(ctx, said)
	}
	if said.Doubt != "" {
		return truth{}, nil
	}
	return t.constrainedTruth(ctx, said)
}

// listsAll reports whether the tally has boards, and may be held to every solution.
func (t *tally) listsAll() bool { return t.Boards > 0 && !t.task.OneIsEnough() && t.task != Count }

func (t *tally) openTruth(ctx context.Context, said printout.Statement) (found truth, err error) {
	all, classes, published := verify.Published(t.problem.N)
	if !published {
		return truth{}, nil
	}
	found.want = all
	if t.task == Unique {
		found.want = classes
	}
	mayCountSome := func(c Claim) bool { return c.Rank > printout.Vague && !equals(c.Value, 0) }
	findsNone := t.Boards == 0 && !slices.ContainsFunc(said.Claims, mayCountSome) && t.problem.N <= maxListed
	lacksSome := found.want.Cmp(big.NewInt(t.Distinct)) > 0
	if lacksSome && said.Doubt == "" && (findsNone || t.listsAll() && !t.ordered) {
		found.unprinted, err = t.firstMissing(ctx)
	}
	return found, err
}

func (t *tally) constrainedTruth(ctx context.Context, said printout.Statement) (found truth, err error) {
	isCounted := t.task == Count && slices.ContainsFunc(said.Claims, mayBeCount)
	if t.Boards == 0 && !isCounted {
		b, exists, err := solvers.Any(ctx, t.problem, solvers.Options{})
		if !exists {
			return truth{want: new(big.Int)}, err
		}
		return truth{unprinted: unprinted(b)}, nil
	}
	isSmall := t.problem.N <= maxCounted
	if isCounted || isSmall && len(said.Claims) > 0 || t.listsAll() && (isSmall || t.ordered) {
		found.want, err = solvers.Count(ctx, t.problem, solvers.Options{})
	}
	distinct := big.NewInt(t.Distinct)
	if err != nil || !t.listsAll() || t.ordered || same(found.want, distinct) {
		return found, err
	}
	found.unprinted, err = t.firstMissing(ctx)
	if found.unprinted == nil {
		found.want = distinct
	}
	return found, err
}

// firstMissing returns a solution that the text lacks, or nil.
func (t *tally) firstMissing(ctx context.Context) (*Example, error) {
	for b, err := range solvers.Solutions(ctx, t.problem, solvers.Options{}) {
		if err != nil {
			return nil, err
		}
		if _, ok := t.seen[t.keyOf(b)]; !ok {
			return unprinted(b), nil
		}
	}
	return nil, nil
}

func unprinted(b solvers.Board) *Example {
	example := &Example{Reason: "a solution that is not printed", Queens: appendSquares(nil, b)}
	if len(b) > 0 && len(b) <= maxSpelled {
		example.Reason += fmt.Sprintf(", with the columns %v", b)
	}
	return example
}
