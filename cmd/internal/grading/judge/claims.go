package judge

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A Claim is a number that no role explains, and so may be a count of solutions.
type Claim = printout.Claim

const clearTotal = printout.Total

// CrashReport returns the first line of text that is a runtime's report of a crash, or "".
func CrashReport(text string) string { return printout.CrashReport(text) }

func equals(count *big.Int, value int64) bool {
	return count != nil && count.IsInt64() && count.Int64() == value
}

func same(a, b *big.Int) bool { return a != nil && b != nil && a.Cmp(b) == 0 }

// takeClaims keeps the claims that neither the request nor the boards explain.
func (t *tally) takeClaims() {
	few := t.Boards == 1 || t.Boards > 0 && t.Expect.OneIsEnough()
	for _, c := range t.said.Claims {
		numbersBoards := equals(c.Value, t.Boards) || c.Line <= t.last.Line && equals(c.Value, 1) || c.Line == t.last.Line && equals(c.Value, 0)
		picksOne := t.Boards == 1 && c.Titles && c.Line <= t.last.Line && c.Value != nil && t.Want != nil && c.Value.Cmp(t.Want) <= 0
		switch {
		case slices.Contains(t.request.Statistics, c.Label), few && c.Serial && c.Rank < clearTotal && (numbersBoards || picksOne) && t.Expect != Count:
			continue
		case slices.Contains(t.request.Totals, c.Label):
			c.Rank, c.Whole = clearTotal, true
		case t.Expect == Last && c.Recurs && c.Rank < clearTotal: // the log of a search
			continue
		}
		t.Claims = append(t.Claims, c)
	}
}

// isTrue reports whether c is the true count, a bound on it, or the count of the other kind.
func (t *tally) isTrue(c Claim) bool {
	all, classes, _ := verify.Published(t.Problem.N)
	switch {
	case c.Value == nil:
		return false
	case c.Bound:
		return c.Value.Cmp(cmp.Or(t.Want, big.NewInt(t.Distinct))) <= 0
	case same(c.Value, t.Want) || !t.Problem.IsOpen():
		return same(c.Value, t.Want)
	}
	// An unmarked 1 or 2 is the count of classes too often by chance.
	return t.Expect == Unique && same(c.Value, all) || same(c.Value, classes) && (c.Classes || c.Rank <= printout.Vague && classes.BitLen() > 2)
}

// judgeClaims judges the clear totals, and looks for a claim that truth does not explain.
// The count is the whole answer if there is one, and otherwise the boards are.
func (t *tally) judgeClaims(ctx context.Context, count *Claim) (err error) {
	// Beside a single board, a search for the true count could take years.
	if t.Want == nil && (count != nil || len(t.Claims) > 0 && t.Problem.N <= maxCounted) {
		if t.Want, err = solvers.Count(ctx, t.Problem, solvers.Options{}); err != nil {
			return err
		}
	}
	stated := count
	for i := range t.Claims {
		c := &t.Claims[i]
		c.True = t.isTrue(*c)
		// Under first, "Solutions found: 1" may count only what was printed.
		judged := c.Rank == clearTotal && c.Value != nil && t.Want != nil && (c.Whole || !t.Expect.OneIsEnough() || !equals(c.Value, t.Boards))
		if count == nil && judged && (same(c.Value, t.Want) || !c.True && stated == nil) {
			stated = c
		}
		if !c.True && t.unexplained == nil && (c.Rank == clearTotal || !t.setAside) && (count == nil || t.Missing != nil || c.Rank > printout.Mention) {
			t.unexplained = c
		}
	}
	if stated == nil {
		return nil
	}
	if t.Stated = stated.Value; same(t.Stated, t.Want) {
		return nil
	}
	t.fault(WrongCount, nil, fmt.Sprintf("the stated count is %v, but the true count is %v", t.Stated, t.Want))
	switch all, classes, _ := verify.Published(t.Problem.N); {
	case t.Boards > 0 || !t.Problem.IsOpen():
	case same(t.Stated, all):
		t.advise("that is the count of all solutions: to check it, use", Expecting, string(Count))
	case same(t.Stated, classes):
		t.advise("that is the count up to rotation and reflection: if that is meant, use", Expecting, string(Unique))
	}
	return nil
}

// chooseCount returns the number that the text most plainly calls its count, or nil. It withholds the verdict if two are as plain.
func (t *tally) chooseCount() *Claim {
	plainness := func(c Claim) int {
		if c.Rank >= printout.Likely && c.Classes == (t.Expect == Unique) {
			return int(c.Rank + clearTotal)
		}
		return int(c.Rank)
	}
	if !slices.ContainsFunc(t.Claims, func(c Claim) bool { return c.Rank > printout.Mention }) {
		return nil
	}
	best := slices.MaxFunc(t.Claims, func(a, b Claim) int { return plainness(a) - plainness(b) })
	rival := slices.IndexFunc(t.Claims, func(c Claim) bool { return plainness(c) == plainness(best) && !same(c.Value, best.Value) })
	if best.Value == nil {
		t.withhold("the count on line %d has a fraction or a multiplier: print all its digits", best.Line)
	} else if rival >= 0 {
		t.withhold(`two readings differ: the count may be %v (line %d) or %s (line %d); print it once, as in "solutions: 92"`,
			best.Value, best.Line, t.Claims[rival].Number, t.Claims[rival].Line)
	}
	return &best
}
