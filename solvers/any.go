package solvers

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/queens/queens/solvers/internal/loose"
	"github.com/queens/queens/solvers/internal/tight"
)

// The largest boards that Any takes.
const (
	maxAnyOpen        = 10_000_000
	maxAnyConstrained = 1_000_000
)

// ErrUnknown marks a search that gave up: it found no solution, and has not proved that there is none.
var ErrUnknown = errors.New("the answer is unknown")

// Any returns one solution of p as fast as it can, and reports whether there is
// one. Which one is not promised, unless opts has a Seed.
//
// On an open board, of size up to 10,000,000, it writes a solution down with no
// search. A constrained board may have a size up to 1,000,000. There it says that
// there is no solution only with a proof. If more than 64 rows lack a queen it may
// find neither, and after some seconds returns an error that matches [ErrUnknown].
func Any(ctx context.Context, p Problem, opts Options) (b Board, found bool, err error) {
	switch err := p.Validate(); {
	case err != nil:
		return nil, false, err
	case p.IsOpen() && p.N > maxAnyOpen:
		return nil, false, fmt.Errorf("%w: n = %d is too large: one solution of an open board takes n up to %d", ErrUnsupported, p.N, maxAnyOpen)
	case !p.IsOpen() && p.N > maxAnyConstrained:
		return nil, false, fmt.Errorf("%w: n = %d is too large: one solution of a constrained board takes n up to %d", ErrUnsupported, p.N, maxAnyConstrained)
	case ctx.Err() != nil:
		return nil, false, ctx.Err()
	case p.IsOpen() && (p.N == 2 || p.N == 3):
		return nil, false, nil
	case p.IsOpen() && (opts.Seed == nil || p.N == 0):
		return staircase(p.N), true, nil
	}
	// Part of the staircase is a likely problem, and may have so few other solutions that no search finds one.
	known := staircaseFor(p)
	if known != nil && opts.Seed == nil {
		return known, true, nil
	}
	if b, found, err = searchAny(ctx, p, opts); known != nil && errors.Is(err, ErrUnknown) {
		return known, true, nil
	}
	return b, found, err
}

// staircaseFor returns the staircase if that solves p, and otherwise nil.
func staircaseFor(p Problem) Board {
	if p.N < 4 {
		return nil
	}
	b := staircase(p.N)
	if slices.ContainsFunc(p.Placed, func(s Square) bool { return b[s.Row] != s.Col }) || slices.ContainsFunc(p.Blocked, func(s Square) bool { return b[s.Row] == s.Col }) {
		return nil
	}
	return b
}

func searchAny(ctx context.Context, p Problem, opts Options) (Board, bool, error) {
	b, possible := loose.New(p.N, coordinates(p.Placed), coordinates(p.Blocked))
	if possible = possible && (p.IsOpen() || b.Narrow(ctx, walkEffort/5)); !possible || ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	var seed uint64
	if opts.Seed != nil {
		seed = uint64(*opts.Seed)
	}
	random := rand.New(rand.NewPCG(seed, 1))
	if b.Lacking() > tight.MaxRows {
		return walkAlone(ctx, b, random, walkEffort, opts)
	}
	narrowed := Problem{N: p.N, Placed: make([]Square, 0, p.N), Blocked: p.Blocked}
	for row, col := range b.Queens() {
		if col >= 0 {
			narrowed.Placed = append(narrowed.Placed, Square{row, col})
		}
	}
	r, err := peacefulRemainder(narrowed)
	if err != nil {
		return nil, false, err
	}
	f := portfolio{remainder: r, random: random, walk: loose.NewWalk(b, random)}
	return f.search(ctx, opts)
}

func coordinates(squares []Square) iter.Seq2[int, int] {
	return func(yield func(row, col int) bool) {
		for _, s := range squares {
			if !yield(s.Row, s.Col) {
				return
			}
		}
	}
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
