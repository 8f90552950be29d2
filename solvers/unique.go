package solvers

import (
	"context"
	"fmt"
	"iter"
	"math/big"
)

// Unique returns a solver of open boards for which solutions are the same if one
// of the square's eight symmetries takes one to the other. It counts those
// classes, and lists the board of each that comes first in lexicographic order.
//
// The work is done by s, or by the fastest solver if s is nil. Counting lists
// nothing, and costs little more than a plain count.
func Unique(s Solver) Solver { return unique{s} }

type unique struct{ by Solver }

func (u unique) Info() Info {
	info := Info{Name: "unique", MaxN: maxGrid, Lists: true, Ordered: true}
	if u.by != nil {
		info = u.by.Info()
		info.Name, info.MaxN = "unique-"+info.Name, min(info.MaxN, maxGrid)
	}
	info.Summary, info.Symmetry = "one board for each class under the square's symmetries", true
	return info
}

// solver returns the solver that is to do the work on p.
func (u unique) solver(p Problem, opts Options, choose func(Problem, Options) (Solver, grid, error)) (Solver, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if !p.IsOpen() {
		const reason = "placed queens and blocked squares break its symmetry"
		return nil, unsupportedf("unique solutions need an open board: %s", reason)
	}
	if u.by == nil {
		s, _, err := choose(p, opts)
		return s, err
	}
	return u.by, admitSize(p)
}

// Count uses Burnside's lemma: the classes number the mean, over the symmetries,
// of the solutions that each leaves as they are. For n > 1 no reflection leaves any.
func (u unique) Count(ctx context.Context, p Problem, opts Options) (*big.Int, error) {
	s, err := u.solver(p, opts, counterFor)
	if err != nil {
		return nil, err
	}
	all, err := s.Count(ctx, p, opts)
	if err != nil || p.N < 2 {
		return all, err
	}
	fixed := newTurn(p.N, halfTurn).count(ctx, opts.threads()) + 2*newTurn(p.N, quarterTurn).count(ctx, opts.threads())
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	sum := new(big.Int).Add(all, new(big.Int).SetUint64(fixed))
	classes, left := sum.QuoRem(sum, big.NewInt(8), new(big.Int))
	if left.Sign() != 0 {
		const reason = "which cannot be right: they make no whole number of classes"
		return nil, fmt.Errorf("%s counted %v solutions at n = %d, %s", s.Info().Name, all, p.N, reason)
	}
	return classes, nil
}

func (u unique) Solutions(ctx context.Context, p Problem, opts Options) iter.Seq2[Board, error] {
	s, err := u.solver(p, opts, listerFor)
	if err != nil {
		return failure(err)
	}
	if p.N < 2 {
		return s.Solutions(ctx, p, opts)
	}
	return func(yield func(Board, error) bool) {
		// A class's first board has its top queen left of the middle: were it in
		// the middle, the queens of all four edges would be, and would attack.
		tops := p.N / 2
		var rows [maxGrid]int
		for top := range tops {
			part := opts
			part.Progress = func(done float64) { opts.report((float64(top) + done) / float64(tops)) }
			for b, err := range s.Solutions(ctx, canonicalProblem(p.N, top), part) {
				if err != nil {
					yield(nil, err)
					return
				}
				if firstOfClass(b, rows[:p.N]) && !yield(b, nil) {
					return
				}
			}
		}
	}
}

// canonicalProblem returns the problem whose top queen is in the given column, and in which
// no queen on an edge is nearer to a corner. A symmetry would bring such a queen
// to the top row, and so give an earlier board.
func canonicalProblem(n, top int) Problem {
	p := Problem{N: n, Placed: []Square{{0, top}}}
	for near := range top {
		for _, along := range [...]int{near, n - 1 - near} {
			p.Blocked = append(p.Blocked, Square{along, 0}, Square{along, n - 1}, Square{n - 1, along})
		}
	}
	return p
}

// firstOfClass reports whether no image of b comes before it. It overwrites rows
// with the row of each column's queen, which is the transposed board.
func firstOfClass(b Board, rows []int) bool {
	for row, col := range b {
		rows[col] = row
	}
	return !someFlipPrecedes(b, b) && !precedes(rows, b, false, false) && !someFlipPrecedes(rows, b)
}

// someFlipPrecedes reports whether a comes before b once it is mirrored, upside down, or both.
func someFlipPrecedes(a, b Board) bool {
	return precedes(a, b, false, true) || precedes(a, b, true, false) || precedes(a, b, true, true)
}

// precedes reports whether a comes before b once it is flipped as asked.
func precedes(a, b Board, upsideDown, mirrored bool) bool {
	last := len(b) - 1
	for row, want := range b {
		if upsideDown {
			row = last - row
		}
		col := a[row]
		if mirrored {
			col = last - col
		}
		if col != want {
			return col < want
		}
	}
	return false
}
