package nested

import (
	"context"
	"fmt"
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
func SearchQueens(
	ctx context.Context, n int, open []uint32, prefix []uint8, visit func(board []uint8) bool,
) (uint64, error) {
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
	s.open = queensgenAllSquares(n)
	for row, squares := range open {
		s.open[row] &= squares
	}
	for row, col := range prefix {
		s.open[row] &= 1 << col
	}
	s.run(n)
	return s.found, ctx.Err()
}

// A queensgenSearch is one call of SearchQueens.
type queensgenSearch struct {
	ctx   context.Context
	open  [32]uint32
	visit func(board []uint8) bool // nil when counting
	board []uint8                  // that visit is shown
	found uint64                   // counted one by one, so it cannot wrap in any lifetime

	queens [24]uint32 // of the rows above the last eight, as a bit each
}

func queensgenAllSquares(n int) (open [32]uint32) {
	for row := range open[:n] {
		open[row] = uint32(uint64(1)<<n - 1)
	}
	return open
}

// queensgenSearchSquares is SearchQueens for open squares that are known to fit a generated size.
func queensgenSearchSquares(n int, open *[32]uint32, visit func(board []uint8) bool) uint64 {
	var s queensgenSearch // a literal would be built apart, and then copied
	s.ctx, s.open, s.visit = context.Background(), *open, visit
	s.run(n)
	return s.found
}

// queensgenSearchOpen lists the open board of a generated size, or counts it if visit
// is nil. It is a variable so that a test can stand in for a search of years.
var queensgenSearchOpen = func(n int, visit func(board []uint8) bool) uint64 {
	if visit == nil {
		return queensgenCount(n)
	}
	open := queensgenAllSquares(n)
	return queensgenSearchSquares(n, &open, visit)
}
