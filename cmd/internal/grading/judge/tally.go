package judge

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A tally judges the boards of one form as they are read, and then the text as a whole.
type tally struct {
	Result
	request  Request
	form     string
	seen     map[key]origin
	ordered  bool // each board must come after the one before, and seen stays empty
	invalid  *Example
	repeated *Example
	mirrored int64 // invalid boards that would be valid with rows and columns swapped

	last         printout.Board // with its queens only under Last
	lastPrinted  []byte         // likewise
	endsWell     bool           // the last board is a solution
	secondLine   int64          // of the second board
	twice        int64          // the solutions that are printed again
	lastOriginal int64          // the last line of a board that is printed again later

	said        printout.Statement
	setAside    bool   // the claims that are no clear total
	unexplained *Claim // the first

	first                   []solvers.Square
	board, previous, turned solvers.Board
	packed                  []byte
	holders                 []int32
}

// An origin is where a solution was first printed, until its line is cleared by a repeat. The limit on the text keeps both numbers small.
type origin struct{ number, line uint32 }

func newTally(q Request, form, description string) *tally {
	return &tally{Result: Result{Verdict: OK, Problem: q.Problem, Expect: q.Expect, Reading: description}, request: q, form: form, seen: map[key]origin{}}
}

func (t *tally) add(b printout.Board) {
	if t.Boards++; t.Boards == 1 {
		t.first = slices.Clone(b.Queens[:min(len(b.Queens), maxKept)])
	} else {
		t.Identical = (t.Identical || t.Boards == 2) && slices.Equal(t.first, b.Queens)
		t.secondLine = cmp.Or(t.secondLine, b.Line)
	}
	if t.last.Line, t.endsWell = b.Line, t.isSolution(b); !t.endsWell {
		t.addInvalid(b)
		return
	}
	var earlier origin
	switch {
	case !t.ordered:
		k := t.keyOf(t.board)
		if earlier = t.seen[k]; earlier.number == 0 {
			t.seen[k] = origin{uint32(t.Boards), uint32(b.Line)}
		} else if earlier.line > 0 {
			t.seen[k], t.twice = origin{number: earlier.number}, t.twice+1
		}
	case t.Distinct > 0 && slices.Compare(t.board, t.previous) <= 0:
		earlier.number = uint32(t.Boards - 1)
	default:
		t.board, t.previous = t.previous, t.board
	}
	if earlier.number == 0 {
		t.Distinct++
		return
	}
	t.lastOriginal = max(t.lastOriginal, int64(earlier.line))
	if t.Repeated++; t.repeated == nil {
		t.repeated = t.example(b)
		t.repeated.Reason = fmt.Sprintf("the same as board %d", earlier.number)
		if t.ordered {
			t.repeated.Reason += ", or before it in order"
		} else if t.Expect == Unique {
			t.repeated.Reason += ", or a rotation or reflection of it"
		}
	}
}

func appendSquares(queens []solvers.Square, b solvers.Board) []solvers.Square {
	for row, col := range b {
		queens = append(queens, solvers.Square{Row: row, Col: col})
	}
	return queens
}

func (t *tally) isSolution(b printout.Board) bool {
	return b.Defect == "" && t.fill(b.Queens) && verify.Board(t.Problem, t.board) == nil
}

// hold keeps a board in place of the one before it.
func (t *tally) hold(b printout.Board) {
	t.last = printout.Board{Line: b.Line, Queens: append(t.last.Queens[:0], b.Queens...), Defect: b.Defect}
	t.lastPrinted = append(t.lastPrinted[:0], b.Printed()...)
}

// maxKept is the most queens of a first board that are kept, to see if all boards are the same.
const maxKept = 1 << 16

// fill sets t.board, and reports whether there is one queen in each row.
func (t *tally) fill(queens []solvers.Square) bool {
	n := t.Problem.N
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

func (t *tally) example(b printout.Board) *Example {
	queens := slices.Clone(b.Queens)
	slices.SortFunc(queens, func(a, b solvers.Square) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
	example, printed := &Example{Number: t.Boards, Line: b.Line, Queens: queens}, t.lastPrinted
	if printed == nil {
		printed = b.Printed()
	}
	const mostLines, widest = 40, 200
	for line := range strings.Lines(string(printed[:min(len(printed), mostLines*widest)])) {
		if line = strings.TrimRight(line, " \t\n"); len(line) > widest {
			line = strings.ToValidUTF8(line[:widest], "") + "…"
		}
		if len(example.Printed) < mostLines {
			example.Printed = append(example.Printed, line)
		}
	}
	return example
}

// addInvalid counts each flaw of b, and keeps the first such board.
func (t *tally) addInvalid(b printout.Board) {
	t.Invalid++
	var has [NumFlaws]bool
	note := func(flaw Flaw, reason func() string, marked ...solvers.Square) {
		if !has[flaw] {
			has[flaw] = true
			t.Flaws[flaw]++
		}
		if t.invalid == nil {
			t.invalid = t.example(b)
			t.invalid.Flaw, t.invalid.Reason, t.invalid.Marked = flaw, reason(), slices.Clone(marked)
		}
	}
	n := t.Problem.N
	switch {
	case b.Defect != "":
		note(WrongSize, func() string { return b.Defect })
	case len(b.Queens) == 0:
		note(NoQueens, func() string { return "the board has no queens" })
	case len(b.Queens) != n:
		note(QueenCount, func() string {
			return fmt.Sprintf("the board has %s, not %d", counted(int64(len(b.Queens)), "queen"), n)
		})
	}
	if len(b.Queens) > n/16 { // or a few stray numbers would each cost a pass over a huge board
		t.attacks(b.Queens, note)
	}
	if has != [NumFlaws]bool{} || !t.fill(b.Queens) {
		return
	}
	if bad, ok := errors.AsType[*verify.BoardError](verify.Board(t.Problem, t.board)); ok {
		note(Constraint, bad.Error, bad.Squares...)
		t.turned = transposed(t.turned, t.board)
		if verify.Board(t.Problem, t.turned) == nil {
			t.mirrored++
		}
	}
}

// attacks notes each queen that is off the board or in line with an earlier one.
func (t *tally) attacks(queens []solvers.Square, note func(Flaw, func() string, ...solvers.Square)) {
	n := t.Problem.N
	t.holders = slices.Grow(t.holders[:0], 6*n)[:6*n] // for each line, one more than the index of its queen
	clear(t.holders)
	for i, s := range queens {
		if s.Row < 0 || s.Row >= n || s.Col < 0 || s.Col >= n {
			note(OffBoard, func() string { return fmt.Sprintf("the queen on %v is off the board", s) }, s)
			continue
		}
		for family, line := range [...]int{s.Row, n + s.Col, 3*n + s.Row - s.Col, 4*n + s.Row + s.Col} {
			if holder := t.holders[line]; holder > 0 {
				other, name := queens[holder-1], [...]string{"row", "column", "diagonal", "diagonal"}[family]
				note(SameRow+Flaw(family), func() string { return fmt.Sprintf("the queens on %v and %v share a %s", other, s, name) }, other, s)
			}
			t.holders[line] = int32(i + 1)
		}
	}
}

// A key stands for a solution. Two of them are the same by chance once in 2^128.
type key [2]uint64

var seeds = [...]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// keyOf gives the key of a solution, or under Unique the least key of its class.
func (t *tally) keyOf(b solvers.Board) key {
	least := t.hash(b)
	if t.Expect == Unique {
		b = slices.Clone(b)
		for range 4 { // two reflections make a quarter turn
			slices.Reverse(b)
			flipped := t.hash(b)
			b, t.turned = transposed(t.turned, b), b
			least = slices.MinFunc([]key{least, flipped, t.hash(b)}, func(a, b key) int { return slices.Compare(a[:], b[:]) })
		}
	}
	return least
}

func (t *tally) hash(b solvers.Board) key {
	t.packed = t.packed[:0]
	for _, col := range b {
		t.packed = binary.AppendUvarint(t.packed, uint64(col))
	}
	return key{maphash.Bytes(seeds[0], t.packed), maphash.Bytes(seeds[1], t.packed)}
}

// transposed swaps the rows and columns of b, which has a queen in each column, into buffer.
func transposed(buffer, b solvers.Board) solvers.Board {
	buffer = slices.Grow(buffer[:0], len(b))[:len(b)]
	for row, col := range b {
		buffer[col] = row
	}
	return buffer
}
