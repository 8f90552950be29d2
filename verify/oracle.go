package verify

import (
	"math"
	"slices"
	"sync"

	"github.com/queens/queens/solvers"
)

// maxEmpty is the most rows that a case leaves without a placed queen. It is
// the limit of constrained boards, so a larger board is mostly placed queens.
const maxEmpty = 64

// An emptyRow is a row with no placed queen, and its open columns in rising order.
type emptyRow struct {
	row  int
	cols []int
}

// placedLines tells which rows and which columns hold a placed queen.
func placedLines(p solvers.Problem) (rows, cols []bool) {
	rows, cols = make([]bool, p.N), make([]bool, p.N)
	for _, s := range p.Placed {
		rows[s.Row], cols[s.Col] = true, true
	}
	return rows, cols
}

// countEmptyRows returns the number of rows with no placed queen, in time linear in the size of p.
func countEmptyRows(p solvers.Problem) (count int) {
	rowTaken, _ := placedLines(p)
	for _, taken := range rowTaken {
		if !taken {
			count++
		}
	}
	return count
}

// emptyRows returns the rows of p that have no placed queen. On a board past
// maxEmpty it leaves out the columns of placed queens, which are nearly all.
func emptyRows(p solvers.Problem) []emptyRow {
	rowTaken, colTaken := placedLines(p)
	var cols []int
	for col, taken := range colTaken {
		if !taken || p.N <= maxEmpty {
			cols = append(cols, col)
		}
	}
	blocked := make([][]int, p.N)
	for _, s := range p.Blocked {
		blocked[s.Row] = append(blocked[s.Row], s.Col)
	}
	var rows []emptyRow
	closed := make([]int, p.N) // one more than the last row that blocked each column
	for row, taken := range rowTaken {
		if taken {
			continue
		}
		for _, col := range blocked[row] {
			closed[col] = row + 1
		}
		open := slices.DeleteFunc(slices.Clone(cols), func(col int) bool { return closed[col] == row+1 })
		rows = append(rows, emptyRow{row, open})
	}
	return rows
}

// An oracle lists solutions by plain backtracking, at any size. The reference
// stops at n = 32 and shares its handling of problems with other solvers; this
// shares nothing, and can give up, which is how the work in a case is bounded.
type oracle struct {
	takenLines
	rows  []emptyRow
	board solvers.Board
	found []solvers.Board
	steps int // the queens that it has put down
	limit limit
}

// takenLines tells which columns and diagonals hold a queen.
type takenLines struct{ column, rising, falling []bool }

func newTakenLines(n int) takenLines {
	return takenLines{make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)}
}

func (l *takenLines) attacked(row, col int) bool {
	return l.column[col] || l.rising[row+col] || l.falling[row-col+len(l.column)]
}

func (l *takenLines) mark(row, col int, taken bool) {
	l.column[col], l.rising[row+col], l.falling[row-col+len(l.column)] = taken, taken, taken
}

// A limit is where an oracle gives up.
type limit struct {
	steps int
	kept  int // the queens in all the solutions, which bounds its memory
}

const unbounded = math.MaxInt

// maxKept is the limit's kept for a generated case.
const maxKept = 1 << 18

// solveWithin returns the solutions of p in lexicographic order, or false if
// that takes more than the given steps.
//
// Up to maxEmpty it meets a placed queen only in her row, as the plainest
// solver would, so that a case within the bound is quick for any solver.
func solveWithin(p solvers.Problem, steps int) ([]solvers.Board, bool) {
	o := newOracle(p, limit{steps, maxKept})
	if steps == unbounded {
		o.limit.kept = unbounded
	}
	if p.N <= maxEmpty {
		o.addPlacedRows(p)
	} else if !o.markPlaced(p) {
		return nil, true
	}
	ok := o.fill(0)
	return o.found, ok
}

// openBoards gives the solutions of each open board up to maxNearlyOpen.
// It solves each board once, so nobody may change them.
var openBoards = func() (all [maxNearlyOpen + 1]func() []solvers.Board) {
	for n := range all {
		all[n] = sync.OnceValue(func() []solvers.Board {
			boards, _ := solveWithin(solvers.Problem{N: n}, unbounded)
			return boards
		})
	}
	return all
}()

// solvedTrial returns the case for p, which is small or else known to be a short search.
func solvedTrial(p solvers.Problem) *trial {
	if p.N > maxNearlyOpen {
		o := newOracle(p, limit{unbounded, unbounded})
		if o.markPlaced(p) {
			o.fill(0)
		}
		return newTrial(p, o.found)
	}
	var boards []solvers.Board
	for _, b := range openBoards[p.N]() {
		has := func(s solvers.Square) bool { return b[s.Row] == s.Col }
		lacks := func(s solvers.Square) bool { return !has(s) }
		if !slices.ContainsFunc(p.Placed, lacks) && !slices.ContainsFunc(p.Blocked, has) {
			boards = append(boards, b)
		}
	}
	return newTrial(p, boards)
}

func newOracle(p solvers.Problem, l limit) *oracle {
	return &oracle{rows: emptyRows(p), board: make(solvers.Board, p.N), limit: l, takenLines: newTakenLines(p.N)}
}

// addPlacedRows makes the row of each placed queen one to fill, with only her
// square open. It has none if she is blocked, or shares the row with another.
func (o *oracle) addPlacedRows(p solvers.Problem) {
	placed, closed := make([]bool, p.N), make([]bool, p.N)
	for _, s := range p.Placed {
		closed[s.Row] = closed[s.Row] || placed[s.Row] && o.board[s.Row] != s.Col
		placed[s.Row], o.board[s.Row] = true, s.Col
	}
	for _, s := range p.Blocked {
		closed[s.Row] = closed[s.Row] || o.board[s.Row] == s.Col
	}
	for row, col := range o.board {
		switch {
		case !placed[row]:
		case closed[row]:
			o.rows = append(o.rows, emptyRow{row, nil})
		default:
			o.rows = append(o.rows, emptyRow{row, []int{col}})
		}
	}
	slices.SortFunc(o.rows, func(a, b emptyRow) int { return a.row - b.row })
}

// markPlaced puts the placed queens down before the search, and reports whether all can stand.
func (o *oracle) markPlaced(p solvers.Problem) bool {
	placed := make([]bool, p.N)
	for _, s := range p.Placed {
		if placed[s.Row] && o.board[s.Row] == s.Col {
			continue
		}
		if placed[s.Row] || o.attacked(s.Row, s.Col) {
			return false
		}
		placed[s.Row], o.board[s.Row] = true, s.Col
		o.mark(s.Row, s.Col, true)
	}
	holdsQueen := func(s solvers.Square) bool { return placed[s.Row] && o.board[s.Row] == s.Col }
	return !slices.ContainsFunc(p.Blocked, holdsQueen)
}

func (o *oracle) fill(depth int) bool {
	if depth == len(o.rows) {
		o.found = append(o.found, slices.Clone(o.board))
		return len(o.found)*len(o.board) <= o.limit.kept
	}
	row := o.rows[depth].row
	for _, col := range o.rows[depth].cols {
		if o.attacked(row, col) {
			continue
		}
		o.steps++
		if o.steps > o.limit.steps {
			return false
		}
		o.board[row] = col
		o.mark(row, col, true)
		if !o.fill(depth + 1) {
			return false
		}
		o.mark(row, col, false)
	}
	return true
}
