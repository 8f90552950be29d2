package solvers

import "context"

// listFlags backtracks with a flag for each column and each diagonal.
func listFlags(ctx context.Context, open grid, visit visitor) {
	n := len(open)
	cols := make([]uint8, n)
	diagonals := max(2*n-1, 0)
	column, rising, falling := make([]bool, n), make([]bool, diagonals), make([]bool, diagonals)
	var fill func(row int) bool
	fill = func(row int) bool {
		if row == n {
			return visit(cols)
		}
		for col := range n {
			up, down := row+col, row-col+n-1
			if column[col] || rising[up] || falling[down] || !open.isOpen(row, col) {
				continue
			}
			cols[row] = uint8(col)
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
