package solvers

import (
	"context"
	"iter"
	"math/bits"
	"slices"
)

// A subtree is the part of a search that lies under fixed first rows.
type subtree struct {
	open     grid    // the whole problem
	prefix   []uint8 // the columns of the first rows
	fraction float64 // roughly how much of the whole search this is
}

// squares returns the problem with only the prefix open in its first rows.
func (s subtree) squares() grid {
	g := slices.Clone(s.open)
	for row, col := range s.prefix {
		g[row] &= 1 << col
	}
	return g
}

// subtreeWays bounds the ways to pick one open square in each row of a subtree.
// That leaves about thirteen free rows: enough work to fill the batches of the
// generated solvers, and few enough boards to hold until their turn comes.
const subtreeWays = 1 << 42

// subtrees cuts a search into subtrees, in lexicographic order. The first row that
// offers a choice is always cut, so that small problems use threads too.
// The sequence stops short when ctx ends.
func subtrees(ctx context.Context, open grid) iter.Seq[subtree] {
	return func(yield func(subtree) bool) {
		var cut func(prefix []uint8, left grid, fraction float64) bool
		cut = func(prefix []uint8, left grid, fraction float64) bool {
			ways := 1.0
			for _, squares := range left {
				ways *= float64(bits.OnesCount32(squares))
			}
			switch {
			case ctx.Err() != nil:
				return false
			case ways == 0:
				return true
			case ways == 1, ways <= subtreeWays && fraction < 1:
				return yield(subtree{open, slices.Clone(prefix), fraction})
			}
			row := len(prefix)
			fraction /= float64(bits.OnesCount32(left[row]))
			next := make(grid, len(left))
			for squares := left[row]; squares != 0; squares &= squares - 1 {
				col := bits.TrailingZeros32(squares)
				copy(next, left)
				next.place(row, col)
				if !cut(append(prefix, uint8(col)), next, fraction) {
					return false
				}
			}
			return true
		}
		cut(make([]uint8, 0, len(open)), open, 1)
	}
}
