package judge

import (
	"context"
	"fmt"
	"math/big"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// conclude completes the verdict, once the text has ended.
func (t *tally) conclude(ctx context.Context) error {
	if all, classes, ok := verify.Published(t.Problem.N); ok && t.Problem.IsOpen() {
		if t.Want = all; t.Expect == Unique {
			t.Want = classes
		}
	}
	if t.Problem.N == 0 && t.Boards == 0 && t.Expect != Count {
		if t.said.Empty {
			t.withhold("two readings differ: at n = 0, [] is the empty board or a list of no boards")
			t.advise("for the first, use", ReadingAs, "columns")
			return nil
		}
		if t.said.Blank || t.said.None == 0 && len(t.said.Claims) > 0 && equals(t.said.Claims[0].Value, 1) {
			t.Reading = "the empty board, which is drawn as nothing"
			t.add(printout.Board{Line: 1})
		}
	}
	t.takeClaims()
	if t.Boards > 0 && t.Expect != Count {
		if err := t.judgeBoards(ctx); err != nil {
			return err
		}
		return t.judgeClaims(ctx, nil)
	}
	count := t.chooseCount()
	switch {
	case t.Verdict == Unreadable && (t.Expect == Count || t.Expect == Unique):
	case count != nil && (t.Expect == Count || t.Expect == Unique):
		if t.Reading = "a count"; t.Invalid > 0 {
			t.Notes = append(t.Notes, "only the count was judged, but the text also has "+t.brief())
		}
		return t.judgeClaims(ctx, count)
	case t.Boards == 0:
		return t.judgeNoBoards(ctx, count)
	case t.Distinct == 0:
		return t.judgeBoards(ctx)
	default:
		fitting := All
		if t.Boards == 1 {
			fitting = First
		}
		t.withhold("the text has %s but no count", counted(t.Boards, "board"))
		t.advise("to check that, use", Expecting, string(fitting))
	}
	return nil
}

func (t *tally) fault(kind Kind, example *Example, message string) {
	t.Verdict, t.Faults = Wrong, append(t.Faults, Fault{kind, message, example})
}

// judgeNoBoards judges a text that has no board, which is right only where there is no solution.
func (t *tally) judgeNoBoards(ctx context.Context, count *Claim) (err error) {
	if t.Verdict == Unreadable {
		t.Verdict, t.Cause, count = OK, "", nil // the lack of boards matters more
	}
	deniesAny := count != nil && equals(count.Value, 0) && !count.Recurs || count == nil && t.said.None > 0
	solvable := t.Problem.IsOpen() && !equals(t.Want, 0)
	var example *Example
	if !t.Problem.IsOpen() || solvable && deniesAny && t.Problem.N <= maxListed {
		if example, err = t.firstMissing(ctx); err != nil {
			return err
		}
		solvable = example != nil
	}
	switch {
	case !solvable:
		t.Want, t.Missing = new(big.Int), new(big.Int)
		if count == nil || count.Rank == printout.Vague || count.Rank == printout.Likely {
			return t.judgeClaims(ctx, nil)
		}
		t.Reading = "a count"
		return t.judgeClaims(ctx, count)
	case deniesAny:
		t.Missing, t.Reading = t.Want, "a statement that there is no solution"
		t.fault(Missing, example, "the text says that there is no solution, but there is")
	case count != nil:
		t.withhold("the text has no board, but looks like a count (%v)", count.Value)
		t.advise("to check that, use", Expecting, string(Count))
	case t.said.Blank:
		t.withhold("the text is empty, and there are solutions")
	case t.Expect == Count:
		t.withhold("the text has no count for n = %d", t.Problem.N)
	default:
		t.withhold("the text has no board for n = %d, and does not say that there is none", t.Problem.N)
	}
	return nil
}

const (
	// maxListed is the largest open board on which a solution is sought, only to be drawn.
	maxListed = 27

	// maxSpelled is the largest board whose columns fit on a line.
	maxSpelled = 36

	// maxCounted is the largest constrained board whose solutions are counted
	// only to say how many are missing.
	maxCounted = 14
)

func (t *tally) judgeBoards(ctx context.Context) error {
	if t.Invalid > 0 {
		t.fault(Invalid, t.invalid, partOf(t.Invalid, t.Boards, "board", "invalid"))
	}
	if other := map[string]string{"columns": "rows", "pairs": "xy"}[t.form]; other != "" && t.mirrored > 0 && t.mirrored == t.Invalid {
		t.advise("with rows and columns swapped those boards would be valid: if the program means that, use", ReadingAs, other)
	}
	if t.Expect == First && t.Invalid > 0 && t.endsWell {
		t.advise("the last board is valid: if those before it are a search's candidates, use", Expecting, string(Last))
	}
	if t.Expect.OneIsEnough() || t.Expect == Count {
		return nil
	}
	if t.Repeated > 0 {
		t.fault(Repeated, t.repeated, partOf(t.Repeated, t.Boards, "board", "repeated"))
	}
	err := t.judgeMissing(ctx)
	_, classes, _ := verify.Published(t.Problem.N)
	switch { // sound boards may be meant for something else
	case t.Invalid > 0:
	case t.Expect == Unique && t.Repeated > 0 && t.Fault(Missing) == nil:
		t.advise("if the program prints every solution, use", Expecting, string(All))
	case t.Repeated > 0 || t.Fault(Missing) == nil:
	case t.Boards == 1:
		t.advise("the one board is valid: if the program stops at its first solution, use", Expecting, string(First))
	case t.Expect == All && t.Problem.IsOpen() && equals(classes, t.Boards):
		t.advise("if the program leaves out rotations and reflections, use", Expecting, string(Unique))
	}
	return err
}

func (t *tally) judgeMissing(ctx context.Context) (err error) {
	if t.Want == nil && (t.Problem.N <= maxCounted || t.ordered) {
		if t.Want, err = solvers.Count(ctx, t.Problem, solvers.Options{}); err != nil {
			return err
		}
	}
	distinct := big.NewInt(t.Distinct)
	var example *Example
	if t.Want == nil || t.Want.Cmp(distinct) > 0 && !t.ordered {
		if example, err = t.firstMissing(ctx); err != nil {
			return err
		}
	}
	if t.Want == nil {
		if example != nil {
			t.fault(Missing, example, fmt.Sprintf("solutions are missing: there are more than the %d printed", t.Distinct))
			return nil
		}
		t.Want = distinct
	}
	if t.Missing = new(big.Int).Sub(t.Want, distinct); t.Missing.Sign() > 0 {
		noun := "solution"
		if t.Expect == Unique {
			noun = "class"
		}
		t.fault(Missing, example, partOf(t.Missing.Int64(), t.Want.Int64(), noun, "missing"))
	}
	return nil
}

// firstMissing returns a solution that the text lacks, or nil.
func (t *tally) firstMissing(ctx context.Context) (*Example, error) {
	if t.Boards == 0 && !t.Problem.IsOpen() {
		b, found, err := solvers.Any(ctx, t.Problem, solvers.Options{})
		if !found {
			return nil, err
		}
		return unprinted(b), nil
	}
	for b, err := range solvers.Solutions(ctx, t.Problem, solvers.Options{}) {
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

// partOf says, as in "2 of 10 boards are repeated", that part of whole are in a state.
func partOf(part, whole int64, noun, state string) string {
	switch {
	case whole == 1:
		return fmt.Sprintf("the one %s is %s", noun, state)
	case part == 1:
		return fmt.Sprintf("1 of %s is %s", counted(whole, noun), state)
	}
	return fmt.Sprintf("%d of %s are %s", part, counted(whole, noun), state)
}
