package solvers

import (
	"context"
	"math/bits"
)

// searchBitmask recurses on three masks: the columns that are taken, and the
// squares of the current row that the queens above attack along each diagonal.
// It is the baseline for generated code, so counting does no work for listing.
// A subtree takes it a few milliseconds, and it looks at ctx only between subtrees.
func searchBitmask(ctx context.Context, open grid, _ bool, visit visitor) (uint64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if visit == nil && len(open) > 0 {
		return countBitmask(open[1:], open[0], 0, 0, 0), nil
	}
	return counted(ctx, open, visit, unwatched{}, listBitmask), nil
}

func listBitmask[P watchMode](ctx context.Context, open grid, visit visitor, p P) {
	board := make([]uint8, len(open))
	var fill func(row int, cols, left, right uint32) bool
	fill = func(row int, cols, left, right uint32) bool {
		w := watcherOf(p)
		if row == len(open) {
			return visit(board)
		}
		free := open[row] &^ (cols | left | right)
		for w.look(LookLine, row, -1, free == 0); free != 0; free &= free - 1 {
			queen := free & -free
			board[row] = uint8(bits.TrailingZeros32(queen))
			w.place(row, int(board[row]))
			if !fill(row+1, cols|queen, (left|queen)>>1, (right|queen)<<1) {
				return false
			}
		}
		return w == nil || ctx.Err() == nil
	}
	fill(0, 0, 0, 0)
}

// countBitmask counts the ways to put a queen on one of the free squares of a
// row and to fill the rows below. It makes no call for a row with no free square.
func countBitmask(below grid, free, cols, left, right uint32) uint64 {
	if len(below) == 0 {
		return uint64(bits.OnesCount32(free))
	}
	var count uint64
	for ; free != 0; free &= free - 1 {
		queen := free & -free
		c, l, r := cols|queen, (left|queen)>>1, (right|queen)<<1
		if next := below[0] &^ (c | l | r); next != 0 {
			count += countBitmask(below[1:], next, c, l, r)
		}
	}
	return count
}
