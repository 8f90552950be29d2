package nested

import (
	"context"
	"fmt"
	"math/bits"
)

// SearchQueens is the general entry. It returns the number of solutions of the n
// by n board that have each row's queen where bit col of open[row] is set, and
// that begin with the columns in prefix. A nil open opens every square. To share
// the work out, give each goroutine other prefixes.
//
// If visit is not nil, it is shown each solution in lexicographic order, as the
// column of each row's queen, in memory that it must not keep. The search ends
// early, with no error, when visit returns false. It fails if ctx ends, or if n
// is neither 0 nor one of the sizes that were generated.
func SearchQueens(ctx context.Context, n int, open []uint32, prefix []uint8, visit func(board []uint8) bool) (uint64, error) {
	switch {
	case n != 0 && !queensgenGeneratedFor(n):
		return 0, fmt.Errorf("no solver was generated for n = %d", n)
	case open != nil && len(open) != n, len(prefix) > n:
		return 0, fmt.Errorf("%d rows of open squares and a prefix of %d do not fit n = %d", len(open), len(prefix), n)
	case n == 0:
		if visit != nil {
			visit([]uint8{})
		}
		return 1, ctx.Err()
	}
	s := queensgenSearch{ctx: ctx, visit: visit}
	for row := range n {
		s.open[row] = uint32(uint64(1)<<n - 1)
	}
	for row, squares := range open {
		s.open[row] &= squares
	}
	for row, col := range prefix {
		s.open[row] &= 1 << col
	}
	if visit != nil {
		s.board = make([]uint8, n)
	}
	s.run(n)
	return s.found, ctx.Err()
}

// A queensgenSearch is one call of SearchQueens.
type queensgenSearch struct {
	ctx   context.Context
	open  [32]uint32
	visit func(board []uint8) bool // nil when counting
	board []uint8
	found uint64 // counted one by one, so it cannot wrap in any lifetime
}

// queensgenCount counts the open board of a generated size. A solution whose
// first queen is left of the middle stands for its mirror image too.
func queensgenCount(n int) (total uint64) {
	for col := 0; 2*col < n; col++ {
		count := queensgenSearchOpen(n, col, nil)
		for mirror := 0; mirror < 2 && 2*col+mirror < n; mirror++ {
			var carry uint64
			if total, carry = bits.Add64(total, count, 0); carry != 0 {
				panic(fmt.Sprintf("the number of solutions for n = %d does not fit in 64 bits", n))
			}
		}
	}
	return total
}

// queensgenList lists the open board of a generated size.
func queensgenList(n int, visit func(board []uint8) bool) {
	queensgenSearchOpen(n, queensgenAnyColumn, visit)
}

const queensgenAnyColumn = -1

// queensgenSearchOpen searches an open board, with the first queen in a given
// column. It is a variable so that a test can stand in for a search of years.
var queensgenSearchOpen = func(n, first int, visit func(board []uint8) bool) uint64 {
	prefix := []uint8{uint8(first)}
	if first == queensgenAnyColumn {
		prefix = nil
	}
	count, err := SearchQueens(context.Background(), n, nil, prefix, visit)
	if err != nil {
		panic(err)
	}
	return count
}
