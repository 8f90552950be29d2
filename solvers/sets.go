package solvers

import "context"

// listSets backtracks with a hash set of columns, and one of occupied squares in which
// it looks up the diagonals. Going through a Go map would take another order in each run.
func listSets[P watchMode](ctx context.Context, open grid, visit visitor, p P) {
	n := len(open)
	cols := make([]uint8, n)
	taken, queens := map[int]bool{}, map[int]bool{}
	onDiagonal := func(row, col int) bool {
		hasQueen := func(r, c int) bool {
			return c >= 0 && c < n && watcherOf(p).lookAt(Square{r, c}, Square{row, col}, queens[r*n+c])
		}
		for up := 1; up <= row; up++ {
			if hasQueen(row-up, col-up) || hasQueen(row-up, col+up) {
				return true
			}
		}
		return false
	}
	var fill func(row int) bool
	fill = func(row int) bool {
		w := watcherOf(p)
		if row == len(open) {
			return visit(cols)
		}
		for col := range open {
			if !open.isOpen(row, col) || w.look(LookColumn, row, col, taken[col]) || onDiagonal(row, col) {
				continue
			}
			cols[row] = uint8(col)
			taken[col], queens[row*n+col] = true, true
			w.place(row, col)
			if !fill(row + 1) {
				return false
			}
			delete(taken, col)
			delete(queens, row*n+col)
		}
		return ctx.Err() == nil
	}
	fill(0)
}
