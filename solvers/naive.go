package solvers

import "context"

// listNaive puts one queen in each row, in every way, and judges only full boards.
func listNaive[P watchMode](ctx context.Context, open grid, visit visitor, p P) {
	cols := make([]uint8, len(open))
	var fill func(row int) bool
	fill = func(row int) bool {
		w := watcherOf(p)
		isSolution := func() bool {
			for low, lowCol := range cols {
				for high, highCol := range cols[:low] {
					across := int(lowCol) - int(highCol)
					attack := across == 0 || across == low-high || across == high-low
					if w.lookAt(Square{high, int(highCol)}, Square{low, int(lowCol)}, attack) {
						return false
					}
				}
			}
			return true
		}
		if row == len(open) {
			return visit(cols)
		}
		full := row == len(open)-1
		for col := range open {
			if !open.isOpen(row, col) {
				continue
			}
			cols[row] = uint8(col)
			w.place(row, col)
			if (!full || isSolution()) && !fill(row+1) {
				return false
			}
		}
		return ctx.Err() == nil
	}
	fill(0)
}
