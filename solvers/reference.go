package solvers

import "context"

// listReference backtracks, and looks up the column and both diagonals of each
// square on the board itself. Every other solver is judged against it, so it
// stays plain: do not tune it.
func listReference[P watchMode](ctx context.Context, open grid, visit visitor, p P) {
	n := len(open)
	cols := make([]uint8, n)
	attacked := func(row, col int) bool {
		hasQueen := func(r, c int) bool {
			return watcherOf(p).lookAt(Square{r, c}, Square{row, col}, int(cols[r]) == c)
		}
		for up := 1; up <= row; up++ {
			if hasQueen(row-up, col) || hasQueen(row-up, col-up) || hasQueen(row-up, col+up) {
				return true
			}
		}
		return false
	}
	var fill func(row int) bool
	fill = func(row int) bool {
		if row == n {
			return visit(cols)
		}
		for col := range n {
			if !open.isOpen(row, col) || attacked(row, col) {
				continue
			}
			cols[row] = uint8(col)
			watcherOf(p).place(row, col)
			if !fill(row + 1) {
				return false
			}
		}
		return ctx.Err() == nil
	}
	fill(0)
}
