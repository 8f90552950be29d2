package verify

import (
	"math"
	"slices"

	"github.com/queens/queens/solvers"
)

// maxLoose is the most rows that a case leaves without a placed queen. It is
// the limit of constrained boards, so a larger board is mostly placed queens.
const maxLoose = 64

// A looseRow is a row with no placed queen, and its open columns in rising order.
type looseRow struct {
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

// looseRows returns the rows of p that have no placed queen. On a board past
// maxLoose it leaves out the columns of placed queens, which are nearly all.
func looseRows(p solvers.Problem) []looseRow {
	rowTaken, colTaken := placedLines(p)
	var cols []int
	for col, taken := range colTaken {
		if !taken || p.N <= maxLoose {
			cols = append(cols, col)
		}
	}
	blocked := make([][]int, p.N)
	for _, s := range p.Blocked {
		blocked[s.Row] = append(blocked[s.Row], s.Col)
	}
	var rows []looseRow
	closed := make([]int, p.N) // one more than the last row that blocked each column
	for row, taken := range rowTaken {
		if taken {
			continue
		}
		for _, col := range blocked[row] {
			closed[col] = row + 1
		}
		open := slices.DeleteFunc(slices.Clone(cols), func(col int) bool { return closed[col] == row+1 })
		rows = append(rows, looseRow{row, open})
	}
	return rows
}

// An oracle lists solutions by plain backtracking, at any size. The reference
// stops at n = 32 and shares its handling of problems with other solvers; this
// shares nothing, and can give up, which is how the work in a case is bounded.
type oracle struct {
	rows                    []looseRow
	board                   solvers.Board
	column, rising, falling []bool
	steps                   int // how many more queens it may put down
	found                   []solvers.Board
}

const unbounded = math.MaxInt

// maxKept bounds the queens in all the solutions of a case, and so its memory.
const maxKept = 1 << 18

// solveWithin returns the solutions of p in lexicographic order, or false if
// that takes more than the given steps.
//
// Up to maxLoose it meets a placed queen only in her row, as the plainest
// solver would, so that a case within the bound is quick for any solver.
func solveWithin(p solvers.Problem, steps int) ([]solvers.Board, bool) {
	o := oracle{
		rows: looseRows(p), board: make(solvers.Board, p.N), steps: steps,
		column: make([]bool, p.N), rising: make([]bool, 2*p.N), falling: make([]bool, 2*p.N),
	}
	placed := make([]bool, p.N)
	for _, s := range p.Placed {
		switch {
		case placed[s.Row] && o.board[s.Row] == s.Col:
			continue
		case placed[s.Row], o.attacked(s.Row, s.Col):
			return nil, true
		case p.N > maxLoose:
			o.mark(s.Row, s.Col, true)
		default:
			o.rows = append(o.rows, looseRow{s.Row, []int{s.Col}})
		}
		placed[s.Row], o.board[s.Row] = true, s.Col
	}
	if slices.ContainsFunc(p.Blocked, func(s solvers.Square) bool { return placed[s.Row] && o.board[s.Row] == s.Col }) {
		return nil, true
	}
	slices.SortFunc(o.rows, func(a, b looseRow) int { return a.row - b.row })
	ok := o.fill(0)
	return o.found, ok
}

func (o *oracle) attacked(row, col int) bool {
	return o.column[col] || o.rising[row+col] || o.falling[row-col+len(o.board)]
}

func (o *oracle) mark(row, col int, taken bool) {
	o.column[col], o.rising[row+col], o.falling[row-col+len(o.board)] = taken, taken, taken
}

func (o *oracle) fill(depth int) bool {
	if depth == len(o.rows) {
		o.found = append(o.found, slices.Clone(o.board))
		return o.steps == unbounded || len(o.found)*len(o.board) <= maxKept
	}
	row := o.rows[depth].row
	for _, col := range o.rows[depth].cols {
		if o.attacked(row, col) {
			continue
		}
		if o.steps != unbounded {
			if o.steps--; o.steps < 0 {
				return false
			}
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
