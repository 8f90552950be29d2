package judge

import (
	"fmt"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A listing sums up the boards that a text has in one form.
type listing struct {
	Counts
	form, description string

	first             []solvers.Square // the queens of the first board, up to maxKept
	invalid, repeated *Example         // the first of each
	transposed        int64            // the invalid boards that would be valid with rows and columns swapped
	twice             int64            // the solutions that are printed again
	withMain          int64            // the different solutions in this form and the main one together

	secondLine, lastLine int64 // where those boards start
	lastOriginal         int64 // the last line of a board that is printed again later
}

// maxKept is the most queens of a board that are kept. No larger board is drawn.
const maxKept = 1 << 16

func (l listing) misshapen() int64 {
	return max(l.Flaws[WrongSize], l.Flaws[QueenCount], l.Flaws[OffBoard])
}

// brief sums up the boards in a few words.
func (l listing) brief() string {
	boards := counted(l.Boards, "board")
	switch {
	case l.invalid != nil:
		return fmt.Sprintf("%s, %d invalid (line %d: %s)", boards, l.Invalid, l.invalid.Line, l.invalid.Reason)
	case l.repeated != nil:
		return fmt.Sprintf("%s, %d repeated", boards, l.Repeated)
	}
	return counted(l.Boards, "valid board")
}

// A tally makes a listing of boards as they are read.
type tally struct {
	listing
	problem  solvers.Problem
	task     Expect // empty if it is not known yet
	seen     map[key]origin
	ordered  bool // each board must come after the one before, and seen stays empty
	endsWell bool // the last board is a solution

	held        printout.Board // a copy of the last board, if the task may be Last
	heldPrinted []byte

	// Room that is used again for each board.
	board, previous, turned solvers.Board
	packed                  []byte
	occupied                []bool
}

// An origin is where a solution was first printed, until its line is cleared by a repeat.
// The limit on the text keeps both numbers small.
type origin struct{ number, line uint32 }

func newTally(q Request, form, description string) *tally {
	return &tally{
		listing: listing{form: form, description: description},
		problem: q.Problem, task: q.Expect, seen: map[key]origin{},
	}
}

// take takes the next board of a text, and does only the work that the task may need.
func (t *tally) take(b printout.Board) {
	if t.task != Last || t.Boards == 0 {
		t.add(b)
	}
	if t.task == Last || t.task == "" {
		t.held = b.Keep(t.held.Queens)
		t.heldPrinted = append(t.heldPrinted[:0], b.Printed()...)
		t.lastLine = b.Line
	}
}

// ofLastBoard returns a tally of the last board alone. A candidate is no answer
// if the text then says, on the given line, that there is none.
func (t *tally) ofLastBoard(deniedOn int64) *tally {
	alone := newTally(Request{Problem: t.problem, Expect: Last}, t.form, t.description)
	alone.board, alone.packed, alone.occupied = t.board, t.packed, t.occupied
	if t.held.Line > deniedOn || t.held.Line > 0 && alone.isSolution(t.held) {
		alone.add(t.held)
	}
	if alone.invalid != nil {
		alone.invalid.Printed = printedLines(t.heldPrinted)
	}
	alone.lastLine = t.held.Line
	return alone
}

func (t *tally) add(b printout.Board) {
	t.Boards++
	switch t.Boards {
	case 1:
		t.first = slices.Clone(b.Queens[:min(len(b.Queens), maxKept)])
	case 2:
		t.secondLine, t.Identical = b.Line, slices.Equal(t.first, b.Queens)
	default:
		t.Identical = t.Identical && slices.Equal(t.first, b.Queens)
	}
	t.lastLine, t.endsWell = b.Line, t.isSolution(b)
	if !t.endsWell {
		t.addInvalid(b)
		return
	}
	if earlier := t.remember(b.Line); earlier.number > 0 {
		t.addRepeat(b, earlier)
		return
	}
	t.Distinct++
}

// remember takes note of the solution in t.board. It returns where that was printed before, if it was.
func (t *tally) remember(line int64) (earlier origin) {
	if t.ordered {
		if t.Distinct > 0 && slices.Compare(t.board, t.previous) <= 0 {
			return origin{number: uint32(t.Boards - 1)}
		}
		t.board, t.previous = t.previous, t.board
		return origin{}
	}
	k := t.keyOf(t.board)
	earlier = t.seen[k]
	switch {
	case earlier.number == 0:
		t.seen[k] = origin{uint32(t.Boards), uint32(line)}
	case earlier.line > 0:
		t.seen[k] = origin{number: earlier.number}
		t.twice++
	}
	return earlier
}

func (t *tally) addRepeat(b printout.Board, earlier origin) {
	t.Repeated++
	t.lastOriginal = max(t.lastOriginal, int64(earlier.line))
	if t.repeated != nil {
		return
	}
	t.repeated = t.example(b)
	t.repeated.Reason = fmt.Sprintf("the same as board %d", earlier.number)
	if t.ordered {
		t.repeated.Reason += ", or before it in order"
	} else if t.task == Unique {
		t.repeated.Reason += ", or a rotation or reflection of it"
	}
}

// distinctWith counts the different solutions of two tallies together.
func (t *tally) distinctWith(other *tally) int64 {
	together := t.Distinct
	if other == t {
		return together
	}
	for k := range other.seen {
		if _, ok := t.seen[k]; !ok {
			together++
		}
	}
	return together
}

func appendSquares(queens []solvers.Square, b solvers.Board) []solvers.Square {
	for row, col := range b {
		queens = append(queens, solvers.Square{Row: row, Col: col})
	}
	return queens
}

func (t *tally) isSolution(b printout.Board) bool {
	return b.Defect == "" && t.fill(b.Queens) && verify.Board(t.problem, t.board) == nil
}

// fill sets t.board, and reports whether there is one queen in each row.
func (t *tally) fill(queens []solvers.Square) bool {
	n := t.problem.N
	if len(queens) != n {
		return false
	}
	t.board = slices.Grow(t.board[:0], n)[:n]
	for row := range t.board {
		t.board[row] = -1
	}
	for _, s := range queens {
		if s.Row < 0 || s.Row >= n || s.Col < 0 || t.board[s.Row] >= 0 {
			return false
		}
		t.board[s.Row] = s.Col
	}
	return true
}
