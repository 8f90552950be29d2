package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
)

// A doubt is a reason to withhold the verdict, since the text may have been misread.
type doubt struct {
	cause  string
	advice []Advice
}

func doubtf(format string, args ...any) *doubt { return &doubt{cause: fmt.Sprintf(format, args...)} }

func (d *doubt) with(lead string, option Option, values ...string) *doubt {
	return &doubt{d.cause, append(d.advice, Advise(lead, option, values...))}
}

// A suspicion looks for one kind of doubt. None depends on another: their order only chooses the message.
type suspicion func(taskCase, answer) *doubt

var (
	ofAnyText = []suspicion{notText, emptyListAtZero, noAnswer, formsDiffer}

	// "Wrong" needs a reading that explains the text.
	ofFaults = []suspicion{muchLeftOver, repeatUnderTitle, tableHeader, startingBoard}

	// "Ok" needs that nothing in the text contradicts it.
	ofSuccess = []suspicion{deniedAnswer, falseSuccess, unexplainedNumber, unreadTotal}
)

func (c taskCase) firstDoubt(a answer) *doubt {
	ofVerdict := ofSuccess
	if len(a.faults) > 0 {
		ofVerdict = ofFaults
	}
	for _, suspect := range slices.Concat(ofAnyText, ofVerdict) {
		if d := suspect(c, a); d != nil {
			return d
		}
	}
	return nil
}

func notText(c taskCase, _ answer) *doubt {
	if c.said.Doubt == "" {
		return nil
	}
	return &doubt{cause: c.said.Doubt}
}

func emptyListAtZero(c taskCase, _ answer) *doubt {
	if c.problem.N > 0 || c.boards.Boards > 0 || c.task == Count || !c.said.Empty {
		return nil
	}
	return doubtf("two readings differ: at n = 0, [] is the empty board or a list of no boards").
		with("for the first, use", ReadingAs, "columns")
}

func noAnswer(_ taskCase, a answer) *doubt { return a.lack }

// formsDiffer finds boards in another form that would give another verdict.
func formsDiffer(c taskCase, a answer) *doubt {
	if c.task == Count {
		return nil
	}
	contradicts := func(other listing) bool {
		if len(a.faults) == 0 {
			return !c.isSound(other)
		}
		return c.makesUpFor(other, a)
	}
	i := slices.IndexFunc(c.others, contradicts)
	if i < 0 {
		return nil
	}
	own, other := c.boards, c.others[i]
	d := doubtf("two readings differ: as %s, %s; as %s, %s",
		own.description, own.brief(), other.description, other.brief())
	if own.form != other.form {
		d = d.with("choose with", ReadingAs, own.form, other.form)
	}
	if c.task == First && c.endsWell {
		d = d.with("the last board is valid: to check that, use", Expecting, string(Last))
	}
	return d
}

func (c taskCase) isSound(l listing) bool {
	return l.Invalid == 0 && (l.Repeated == 0 || c.task == First)
}

// makesUpFor reports whether the boards of another form are right where those of the answer are
// wrong, either alone or because the solutions are shared between the two forms.
func (c taskCase) makesUpFor(other listing, a answer) bool {
	blamesBoards := a.faults[0].Kind != WrongCount
	isComplete := equals(c.want, other.Distinct)
	if c.task == First {
		isComplete = other.Boards == c.boards.Boards
	}
	areCompleteTogether := c.isSound(c.boards) && equals(c.want, other.withMain)
	return blamesBoards && c.isSound(other) && (isComplete || areCompleteTogether)
}

func muchLeftOver(c taskCase, _ answer) *doubt {
	b := c.boards
	if b.Boards == 0 || !c.said.MuchUnread || max(b.Flaws[WrongSize], b.Flaws[QueenCount]) < b.Boards {
		return nil
	}
	return doubtf("as %s, the text has %s, and much of it is left over", b.description, b.brief())
}

// hasOnly reports whether the answer has one fault, of the given kind.
func (a answer) hasOnly(kind Kind) bool { return len(a.faults) == 1 && a.faults[0].Kind == kind }

// hasTitle reports whether a line after one line, and up to another, has words of its own.
func (c taskCase) hasTitle(after, upTo int64) bool {
	return slices.ContainsFunc(c.said.Titles, func(line int64) bool { return after < line && line <= upTo })
}

func (c taskCase) repeatsUnderTitle() bool {
	return c.hasTitle(c.boards.lastOriginal, c.boards.repeated.Line)
}

func repeatUnderTitle(c taskCase, a answer) *doubt {
	if !a.hasOnly(Repeated) || !c.repeatsUnderTitle() {
		return nil
	}
	return doubtf("the board on line %d is printed again, but under a title of its own", c.boards.repeated.Line)
}

// loneInvalid returns the one invalid board among valid ones, if that is the only fault, or nil.
func (c taskCase) loneInvalid(a answer) *Example {
	if !a.hasOnly(Invalid) || c.boards.Invalid > 1 || c.boards.Distinct == 0 {
		return nil
	}
	return c.boards.invalid
}

// tableHeader finds a first line that only counts up, as "0,1,2,3" does.
func tableHeader(c taskCase, a answer) *doubt {
	board := c.loneInvalid(a)
	if board == nil || board.Line != 1 || c.boards.Flaws[FallingDiagonal] == 0 {
		return nil
	}
	isOffDiagonal := func(s solvers.Square) bool { return s.Col-s.Row != board.Queens[0].Col }
	if slices.ContainsFunc(board.Queens, isOffDiagonal) {
		return nil
	}
	return doubtf("line 1 is a board that is no solution, or else the header of a table")
}

func startingBoard(c taskCase, a answer) *doubt {
	board := c.loneInvalid(a)
	if board == nil || board.Number != 1 || !c.hasTitle(board.Line, c.boards.secondLine) {
		return nil
	}
	d := doubtf("the first board, on line %d, is no solution, but the others stand under a title of their own",
		board.Line)
	if c.task == First {
		return d.with("if it is where a search starts, use", Expecting, string(Last))
	}
	return d
}

func deniedAnswer(c taskCase, a answer) *doubt {
	const denies = "line %d says that there is no solution, but the text "
	line := c.said.Denial
	switch {
	case line == 0:
	case c.boards.Distinct > 0 && (c.task != Last || line > c.boards.lastLine):
		return doubtf(denies+"has %s", line, counted(c.boards.Boards, "board"))
	case a.stated != nil && a.stated.Sign() > 0:
		return doubtf(denies+"counts %v", line, a.stated)
	}
	return nil
}

func falseSuccess(c taskCase, _ answer) *doubt {
	if c.said.Success == 0 || !equals(c.want, 0) {
		return nil
	}
	return doubtf("line %d says that there is a solution, but there is none, and none is printed", c.said.Success)
}

func unexplainedNumber(c taskCase, a answer) *doubt {
	claim := a.unexplained
	if claim == nil {
		return nil
	}
	d := doubtf("the %s on line %d may be a count of solutions, but is not known to be the true one",
		claim.Number, claim.Line)
	if claim.Rank == printout.Total {
		return d
	}
	return d.with("if it is something else, set such numbers aside with", ReadingAs, cmp.Or(c.boards.form, "count"))
}

func unreadTotal(c taskCase, _ answer) *doubt {
	isTrueDenial := c.said.UnreadTotal == c.said.None && equals(c.want, 0) // "Total solutions: none"
	if c.said.UnreadTotal == 0 || isTrueDenial {
		return nil
	}
	return doubtf("line %d names a total that is not read as a number: print the count in the digits 0 to 9",
		c.said.UnreadTotal)
}
