package solvers

import (
	"context"
	"errors"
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
// Whether it does is the same however the board is turned or mirrored.
func Any(ctx context.Context, p Problem, opts Options) (b Board, found bool, err error) {
	switch err := p.Validate(); {
	case err != nil:
		return nil, false, err
	case p.IsOpen() && p.N > maxAnyOpen:
		return nil, false, tooLarge(p.N, "one solution of an open board takes n up to", maxAnyOpen)
	case !p.IsOpen() && p.N > maxAnyConstrained:
		return nil, false, tooLarge(p.N, "one solution of a constrained board takes n up to", maxAnyConstrained)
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
	b, found, err = searchAny(ctx, p, opts)
	if known != nil && errors.Is(err, ErrUnknown) {
		return known, true, nil
	}
	return b, found, err
}

// staircaseFor returns the staircase, turned or mirrored so that it solves p, or nil if it does in no orientation.
func staircaseFor(p Problem) Board {
	if p.N < 4 {
		return nil
	}
	b := staircase(p.N)
	for symmetry := range loose.Symmetries {
		hasQueen := func(s Square) bool {
			row, col := symmetry.Square(p.N, s.Row, s.Col)
			return b[row] == col
		}
		lacksQueen := func(s Square) bool { return !hasQueen(s) }
		if !slices.ContainsFunc(p.Placed, lacksQueen) && !slices.ContainsFunc(p.Blocked, hasQueen) {
			return symmetry.Undo(b)
		}
	}
	return nil
}

// searchAny searches p. Where the search may give up, it works on the standard orientation
// of the board, so that luck is the same for all eight.
func searchAny(ctx context.Context, p Problem, opts Options) (Board, bool, error) {
	b, possible := newLoose(p, 0)
	if !possible || ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	var symmetry loose.Symmetry
	if b.Lacking() > tight.MaxRows {
		symmetry = b.Standard()
	}
	if symmetry != 0 && ctx.Err() == nil {
		b, _ = newLoose(p, symmetry) // the queens can stand, as they could before
	}
	provedImpossible := !p.IsOpen() && !b.Narrow(ctx, proofEffort)
	if provedImpossible || ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	solution, found, err := searchNarrowed(ctx, b, opts)
	if !found {
		return nil, false, err
	}
	return symmetry.Undo(solution), true, nil
}

func newLoose(p Problem, symmetry loose.Symmetry) (*loose.Board, bool) {
	turned := func(squares []Square) iter.Seq2[int, int] {
		return func(yield func(row, col int) bool) {
			for _, s := range squares {
				if !yield(symmetry.Square(p.N, s.Row, s.Col)) {
					return
				}
			}
		}
	}
	return loose.New(p.N, turned(p.Placed), turned(p.Blocked))
}

func searchNarrowed(ctx context.Context, b *loose.Board, opts Options) (Board, bool, error) {
	var seed uint64
	if opts.Seed != nil {
		seed = uint64(*opts.Seed)
	}
	random := rand.New(rand.NewPCG(seed, 1))
	if b.Lacking() > tight.MaxRows {
		return walkAlone(ctx, loose.NewWalk(b, random), walkEffort, opts)
	}
	f := portfolio{remainder: remainderOf(b), random: random, walk: loose.NewWalk(b, random)}
	return f.search(ctx, opts)
}

// remainderOf takes a board that lacks up to [tight.MaxRows] queens.
func remainderOf(b *loose.Board) remainder {
	r := remainder{placed: b.Queens()}
	r.Rows, r.Cols = b.LackingLines()
	r.Open = make([]uint64, len(r.Rows))
	for i, row := range r.Rows {
		for j, col := range r.Cols {
			if b.IsOpen(row, col) {
				r.Open[i] |= 1 << j
			}
		}
	}
	return r
}

// staircase solves any size but 2 and 3 with two runs of knight's moves: down
// the odd columns, then down the even ones. The runs share a diagonal only if
// n mod 6 is 2 or 3, and moving a few queens from the start of a run to its
// end fixes that.
func staircase(n int) Board {
	b := make(Board, 0, n)
	knightsMovesFrom := func(col int) {
		for ; col < n; col += 2 {
			b = append(b, col)
		}
	}
	switch n % 6 {
	case 2:
		knightsMovesFrom(1)
		b = append(b, 2, 0)
		knightsMovesFrom(6)
		b = append(b, 4)
	case 3:
		knightsMovesFrom(3)
		b = append(b, 1)
		knightsMovesFrom(4)
		b = append(b, 0, 2)
	default:
		knightsMovesFrom(1)
		knightsMovesFrom(0)
	}
	return b
}
