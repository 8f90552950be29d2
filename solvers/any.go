package solvers

import (
	"context"
	"fmt"
)

// maxConstructed is the largest open board that Any takes.
const maxConstructed = 10_000_000

// Any returns one solution of p as fast as it can, and reports whether there is
// one. Which one is not promised.
//
// On an open board, of size up to 10,000,000, it writes a solution down with no
// search. On a constrained board it runs tightest.
func Any(ctx context.Context, p Problem, opts Options) (b Board, found bool, err error) {
	if !p.IsOpen() || p.N < 0 {
		for b, err := range (tightest{}).Solutions(ctx, p, opts) {
			return b, err == nil, err
		}
		return nil, false, nil
	}
	switch {
	case p.N > maxConstructed:
		return nil, false, fmt.Errorf("%w: n = %d is too large: one solution of an open board takes n up to %d", ErrUnsupported, p.N, maxConstructed)
	case ctx.Err() != nil:
		return nil, false, ctx.Err()
	case p.N == 2 || p.N == 3:
		return nil, false, nil
	}
	return staircase(p.N), true, nil
}

// staircase solves any size but 2 and 3 with two flights of knight's moves: down
// the odd columns, then down the even ones. The flights share a diagonal only if
// n mod 6 is 2 or 3, and moving a few queens from the head of a flight to its
// foot mends that.
func staircase(n int) Board {
	b := make(Board, 0, n)
	flight := func(col int) {
		for ; col < n; col += 2 {
			b = append(b, col)
		}
	}
	switch n % 6 {
	case 2:
		flight(1)
		b = append(b, 2, 0)
		flight(6)
		b = append(b, 4)
	case 3:
		flight(3)
		b = append(b, 1)
		flight(4)
		b = append(b, 0, 2)
	default:
		flight(1)
		flight(0)
	}
	return b
}
