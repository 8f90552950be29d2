package solvers

import "context"

// listFlags backtracks with a flag for each column and each diagonal.
func listFlags[P watchMode](ctx context.Context, open grid, visit visitor, p P) {
	n := len(open)
	cols := make([]uint8, n)
	diagonals := max(2*n-1, 0)
	column, rising, falling := make([]bool, n), make([]bool, diagonals), make([]bool, diagonals)
	var fill func(row int) bool
	fill = func(row int) bool {
		w := watcherOf(p)
		if row == n {
			return visit(cols)
		}
		for col := range n {
			if w.look(LookColumn, row, col, column[col]) {
				continue
			}
			up, down := row+col, row-col+n-1
			if w.look(LookRising, row, col, rising[up]) || w.look(LookFalling, row, col, falling[down]) {
				continue
			}
			if !open.isOpen(row, col) {
				continue
			}
			cols[row] = uint8(col)
			w.place(row, col)
			column[col], rising[up], falling[down] = true, true, true
			if !fill(row + 1) {
				return false
			}
			column[col], rising[up], falling[down] = false, false, false
		}
		return ctx.Err() == nil
	}
	fill(0)
}
