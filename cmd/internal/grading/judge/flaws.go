package judge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A flawNote takes a flaw of a board. It calls explain only for the first flaw of a listing.
type flawNote func(flaw Flaw, explain func() (reason string, marked []solvers.Square))

// addInvalid counts each flaw of b, and keeps the first such board.
func (t *tally) addInvalid(b printout.Board) {
	t.Invalid++
	var has [NumFlaws]bool
	note := func(flaw Flaw, explain func() (string, []solvers.Square)) {
		if !has[flaw] {
			has[flaw] = true
			t.Flaws[flaw]++
		}
		if t.invalid == nil {
			t.invalid = t.example(b)
			t.invalid.Flaw = flaw
			t.invalid.Reason, t.invalid.Marked = explain()
		}
	}
	n := t.problem.N
	switch {
	case b.Defect != "":
		note(WrongSize, func() (string, []solvers.Square) { return b.Defect, nil })
	case len(b.Queens) == 0:
		note(NoQueens, func() (string, []solvers.Square) { return "the board has no queens", nil })
	case len(b.Queens) != n:
		note(QueenCount, func() (string, []solvers.Square) {
			return fmt.Sprintf("the board has %s, not %d", counted(int64(len(b.Queens)), "queen"), n), nil
		})
	}
	if len(b.Queens) > n/16 { // or a few stray numbers would each cost a pass over a huge board
		t.noteAttacks(b.Queens, note)
	}
	if has == [NumFlaws]bool{} && t.fill(b.Queens) {
		t.noteConstraint(note)
	}
}

// linesThrough numbers the row, the column and the two diagonals of a square apart, in the order of their flaws.
func linesThrough(s solvers.Square, n int) [4]int {
	return [...]int{s.Row, n + s.Col, 3*n + s.Row - s.Col, 4*n + s.Row + s.Col}
}

// noteAttacks notes each queen that is off the board or in line with an earlier one.
func (t *tally) noteAttacks(queens []solvers.Square, note flawNote) {
	n := t.problem.N
	t.occupied = slices.Grow(t.occupied[:0], 6*n)[:6*n]
	clear(t.occupied)
	for _, s := range queens {
		if !isOnBoard(s, n) {
			note(OffBoard, func() (string, []solvers.Square) {
				return fmt.Sprintf("the queen on %v is off the board", s), []solvers.Square{s}
			})
			continue
		}
		for family, line := range linesThrough(s, n) {
			if t.occupied[line] {
				note(SameRow+Flaw(family), func() (string, []solvers.Square) { return attackOn(s, queens, family, n) })
			}
			t.occupied[line] = true
		}
	}
}

// attackOn names the first of the queens that shares one of its lines with s.
func attackOn(s solvers.Square, queens []solvers.Square, family, n int) (reason string, pair []solvers.Square) {
	line := linesThrough(s, n)[family]
	other := queens[slices.IndexFunc(queens, func(q solvers.Square) bool { return linesThrough(q, n)[family] == line })]
	name := [...]string{"row", "column", "diagonal", "diagonal"}[family]
	return fmt.Sprintf("the queens on %v and %v share a %s", other, s, name), []solvers.Square{other, s}
}

func isOnBoard(s solvers.Square, n int) bool { return uint(s.Row) < uint(n) && uint(s.Col) < uint(n) }

// noteConstraint notes the placed queen or the blocked square that t.board, which has no attack, ignores.
func (t *tally) noteConstraint(note flawNote) {
	bad, ok := errors.AsType[*verify.BoardError](verify.Board(t.problem, t.board))
	if !ok {
		return
	}
	note(Constraint, func() (string, []solvers.Square) { return bad.Error(), bad.Squares })
	t.turned = transposed(t.turned, t.board)
	if verify.Board(t.problem, t.turned) == nil {
		t.transposed++
	}
}

func (t *tally) example(b printout.Board) *Example {
	queens := slices.Clone(b.Queens[:min(len(b.Queens), maxKept)])
	slices.SortFunc(queens, func(a, b solvers.Square) int {
		return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
	})
	return &Example{Number: t.Boards, Line: b.Line, Queens: queens, Printed: printedLines(b.Printed())}
}

// printedLines returns as much of a board's text as a report can show.
func printedLines(printed []byte) (lines []string) {
	const mostLines, widest = 40, 200
	for line := range strings.Lines(string(printed[:min(len(printed), mostLines*widest)])) {
		line = strings.TrimRight(line, " \t\n")
		if len(line) > widest {
			line = strings.ToValidUTF8(line[:widest], "") + "…"
		}
		lines = append(lines, line)
	}
	return lines[:min(len(lines), mostLines)]
}
