package solvers

import "context"

// listNaive puts one queen in each row, in every way, and judges only full boards.
func listNaive(ctx context.Context, open grid, visit visitor) {
	cols := make([]uint8, len(open))
	var fill func(row int) bool
	fill = func(row int) bool {
		if row == len(open) {
			return !peaceful(cols) || visit(cols)
		}
		for col := range open {
			cols[row] = uint8(col)
			if open.isOpen(row, col) && !fill(row+1) {
				return false
			}
		}
		return ctx.Err() == nil
	}
	fill(0)
}

// peaceful reports whether no two queens of a full board attack each other.
func peaceful(cols []uint8) bool {
	for low := range cols {
		for high := range low {
			across := int(cols[low]) - int(cols[high])
			if across == 0 || across == low-high || across == high-low {
				return false
			}
		}
	}
	return true
}
