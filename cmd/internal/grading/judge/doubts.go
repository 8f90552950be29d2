package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/queens/queens/solvers"
)

// withhold takes back the verdict, since the text may have been misread.
func (t *tally) withhold(format string, args ...any) {
	t.Verdict, t.Cause, t.Faults, t.Advice = Unreadable, fmt.Sprintf(format, args...), nil, nil
}

func (t *tally) advise(lead string, option Option, values ...string) {
	t.Advice = append(t.Advice, Advise(lead, option, values...))
}

func (t *tally) misshapen() int64 {
	return max(t.Flaws[WrongSize], t.Flaws[QueenCount], t.Flaws[OffBoard])
}

// doubtFaults withholds "wrong" where the reading does not explain the text.
func (t *tally) doubtFaults() {
	titled := func(after, upTo int64) bool {
		return slices.ContainsFunc(t.said.Titles, func(line int64) bool { return after < line && line <= upTo })
	}
	offDiagonal := func(s solvers.Square) bool { return s.Col-s.Row != t.invalid.Queens[0].Col }
	switch {
	case t.Verdict != Wrong || t.Boards == 0:
	case t.said.MuchUnread && max(t.Flaws[WrongSize], t.Flaws[QueenCount]) == t.Boards:
		t.withhold("as %s, the text has %s, and much of it is left over", t.Reading, t.brief())
	case len(t.Faults) > 1:
	case t.Faults[0].Kind == Repeated && titled(t.lastOriginal, t.repeated.Line) && t.Distinct > 1 && t.Repeated == t.Distinct && t.twice == t.Distinct:
		t.Verdict, t.Faults, t.Advice = OK, nil, nil
		t.Notes = append(t.Notes, fmt.Sprintf("a second listing, as complete, starts on line %d", t.repeated.Line))
	case t.Faults[0].Kind == Repeated && titled(t.lastOriginal, t.repeated.Line):
		t.withhold("the board on line %d is printed again, but under a title of its own", t.repeated.Line)
	case t.Invalid == 1 && t.invalid.Line == 1 && t.Distinct > 0 && t.Flaws[FallingDiagonal] == 1 && slices.IndexFunc(t.invalid.Queens, offDiagonal) < 0:
		t.withhold("line 1 is a board that is no solution, or else the header of a table")
	case t.Invalid == 1 && t.invalid.Number == 1 && t.Distinct > 0 && titled(t.invalid.Line, t.secondLine):
		t.withhold("the first board, on line %d, is no solution, but the others stand under a title of their own", t.invalid.Line)
		if t.Expect == First {
			t.advise("if it is where a search starts, use", Expecting, string(Last))
		}
	}
}

// doubtSuccess withholds "ok" where anything in the text contradicts it.
func (t *tally) doubtSuccess() {
	switch said := t.said; {
	case !t.OK():
	case said.Denial > 0 && t.Distinct > 0 && (t.Expect != Last || said.Denial > t.last.Line):
		t.withhold("line %d says that there is no solution, but the text has %s", said.Denial, counted(t.Boards, "board"))
	case said.Denial > 0 && t.Stated != nil && t.Stated.Sign() > 0:
		t.withhold("line %d says that there is no solution, but the text counts %v", said.Denial, t.Stated)
	case said.Success > 0 && t.Want != nil && t.Want.Sign() == 0:
		t.withhold("line %d says that there is a solution, but there is none, and none is printed", said.Success)
	case t.unexplained != nil:
		t.withhold("the %s on line %d may be a count of solutions, but is not known to be the true one", t.unexplained.Number, t.unexplained.Line)
		if t.unexplained.Rank < clearTotal {
			t.advise("if it is something else, set such numbers aside with", ReadingAs, cmp.Or(t.form, "count"))
		}
	}
}

// reconcile compares the verdict with the boards that the text has in another form.
func (t *tally) reconcile(other *tally) {
	if t.Expect == Count || t.Verdict == Unreadable {
		return
	}
	sound := func(t *tally) bool { return t.Invalid == 0 && (t.Repeated == 0 || t.Expect == First) }
	rightAlone := sound(other) && (t.Expect == First && other.Boards == t.Boards || t.Expect != First && equals(t.Want, other.Distinct))
	together := t.Distinct // the boards may be shared between two forms
	for k := range other.seen {
		if _, ok := t.seen[k]; !ok {
			together++
		}
	}
	wrongBoards := !sound(t) || t.Fault(Missing) != nil
	otherMends := wrongBoards && (rightAlone || sound(t) && sound(other) && equals(t.Want, together))
	if t.OK() && sound(other) || !t.OK() && !otherMends {
		t.Notes = append(t.Notes, fmt.Sprintf("the text also has %s: %s", other.Reading, other.brief()))
		return
	}
	t.withhold("two readings differ: as %s, %s; as %s, %s", t.Reading, t.brief(), other.Reading, other.brief())
	if t.form != other.form {
		t.advise("choose with", ReadingAs, t.form, other.form)
	}
	if t.Expect == First && t.endsWell {
		t.advise("the last board is valid: to check that, use", Expecting, string(Last))
	}
}

// brief sums up the boards of a tally.
func (t *tally) brief() string {
	boards := counted(t.Boards, "board")
	switch {
	case t.invalid != nil:
		return fmt.Sprintf("%s, %d invalid (line %d: %s)", boards, t.Invalid, t.invalid.Line, t.invalid.Reason)
	case t.repeated != nil:
		return fmt.Sprintf("%s, %d repeated", boards, t.Repeated)
	}
	return counted(t.Boards, "valid board")
}
