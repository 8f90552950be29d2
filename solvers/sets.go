package solvers

import "context"

// listSets backtracks with a hash set of columns, and a set of occupied squares
// that it scans for diagonals.
func listSets(ctx context.Context, open grid, visit visitor) {
	cols := make([]uint8, len(open))
	taken := map[int]bool{}
	queens := map[Square]bool{}
	onDiagonal := func(s Square) bool {
		for q := range queens {
			if q.Row+q.Col == s.Row+s.Col || q.Row-q.Col == s.Row-s.Col {
				return true
			}
		}
		return false
	}
	var fill func(row int) bool
	fill = func(row int) bool {
		if row == len(open) {
			return visit(cols)
		}
		for col := range open {
			s := Square{row, col}
			if !open.isOpen(row, col) || taken[col] || onDiagonal(s) {
				continue
			}
			cols[row] = uint8(col)
			taken[col], queens[s] = true, true
			if !fill(row + 1) {
				return false
			}
			delete(taken, col)
			delete(queens, s)
		}
		return ctx.Err() == nil
	}
	fill(0)
}
