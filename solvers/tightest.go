package solvers

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/queens/queens/solvers/internal/tight"
)

// maxConstrained is the largest board that may have placed queens or blocked squares.
const maxConstrained = 10000

// tightest is the solver for constrained boards. Package tight does its search.
type tightest struct{}

func (tightest) Info() Info {
	return Info{
		Name:    "tightest",
		Summary: "branches on the row or column with the fewest open squares; up to 64 rows without a queen",
		MaxN:    maxConstrained,
		Lists:   true,

		Watchable: true,
	}
}

func (tightest) Count(ctx context.Context, p Problem, opts Options) (*big.Int, error) {
	r, err := newRemainder(p)
	if err != nil {
		return nil, err
	}
	options, end := r.options(ctx, opts)
	count, err := r.Count(ctx, options)
	end()
	if err != nil {
		return nil, err
	}
	opts.report(1)
	return new(big.Int).SetUint64(count), nil
}

func (tightest) Solutions(ctx context.Context, p Problem, opts Options) iter.Seq2[Board, error] {
	r, err := newRemainder(p)
	if err != nil {
		return failure(err)
	}
	return sequence(ctx, opts, func(ctx context.Context, yield func(Board) bool) error {
		options, end := r.options(ctx, opts)
		defer end()
		return r.List(ctx, options, func(cols []uint8) bool {
			return yield(r.complete(cols))
		})
	})
}

// admitSize returns the reason, if any, that no solver can count or list p.
func admitSize(p Problem) error {
	switch err := p.Validate(); {
	case err != nil:
		return err
	case p.IsOpen() && p.N > maxGrid:
		return tooLarge(p.N, "an open board takes n up to", maxGrid)
	case p.N > maxConstrained:
		return tooLarge(p.N, "counting and listing take a constrained board up to n =", maxConstrained)
	}
	return nil
}

// A remainder is the part of a problem that its placed queens leave to search.
type remainder struct {
	tight.Board
	placed Board // -1 in the rows that lack a queen
}

// newRemainder takes time linear in the size of p.
func newRemainder(p Problem) (remainder, error) {
	if err := admitSize(p); err != nil {
		return remainder{}, err
	}
	r, err := uncheckedRemainder(p)
	if err != nil {
		return r, err
	}
	hasQueen := func(s Square) bool { return r.placed[s.Row] == s.Col }
	_, _, attack := p.Attack()
	if attack || slices.ContainsFunc(p.Blocked, hasQueen) {
		// One row with no open square stands for any problem whose placed queens rule out every solution.
		r.Board = tight.Board{Rows: []int{0}, Cols: []int{0}, Open: []uint64{0}}
	}
	return r, nil
}

// uncheckedRemainder is right only if the placed queens can all stand.
func uncheckedRemainder(p Problem) (remainder, error) {
	r := remainder{placed: slices.Repeat(Board{-1}, p.N)}
	column, rising, falling := make([]bool, p.N), make([]bool, 2*p.N), make([]bool, 2*p.N)
	for _, s := range p.Placed {
		r.placed[s.Row] = s.Col
		column[s.Col], rising[s.Row+s.Col], falling[p.N+s.Row-s.Col] = true, true, true
	}
	for i := range p.N {
		if r.placed[i] < 0 {
			r.Rows = append(r.Rows, i)
		}
		if !column[i] {
			r.Cols = append(r.Cols, i)
		}
	}
	if len(r.Rows) > tight.MaxRows {
		const tooManyRows = "%d rows have no queen: counting and listing take up to %d"
		return remainder{}, unsupportedf(tooManyRows, len(r.Rows), tight.MaxRows)
	}
	r.Open = make([]uint64, len(r.Rows))
	for i, row := range r.Rows {
		for j, col := range r.Cols {
			if !rising[row+col] && !falling[p.N+row-col] {
				r.Open[i] |= 1 << j
			}
		}
	}
	for _, s := range p.Blocked {
		if r.placed[s.Row] < 0 && !column[s.Col] {
			i, _ := slices.BinarySearch(r.Rows, s.Row)
			j, _ := slices.BinarySearch(r.Cols, s.Col)
			r.Open[i] &^= 1 << j
		}
	}
	return r, nil
}

// options returns the options for the search, and what to call when that has ended.
func (r remainder) options(ctx context.Context, opts Options) (_ tight.Options, end func()) {
	if opts.Watch == nil {
		return tight.Options{Threads: opts.threads(), Progress: opts.report}, func() {}
	}
	w := &watcher{ctx: ctx, watch: opts.Watch}
	lookAt := func(line Square, empty bool) { w.tell(Step{Kind: LookLine, Square: line, Bad: empty}) }
	return tight.Options{Threads: 1, Progress: opts.report, Watcher: &tight.Watcher{
		Place: func(depth, row, col int) {
			w.tell(Step{Kind: Place, Square: Square{r.Rows[row], r.Cols[col]}, Depth: depth})
		},
		LookAtRow: func(row int, empty bool) { lookAt(Square{r.Rows[row], -1}, empty) },
		LookAtCol: func(col int, empty bool) { lookAt(Square{-1, r.Cols[col]}, empty) },
		Solution:  func() { w.tell(Step{Kind: Solution}) },
	}}, w.end
}

// complete joins a solution of the remainder to the placed queens.
func (r remainder) complete(cols []uint8) Board {
	b := slices.Clone(r.placed)
	for i, j := range cols {
		b[r.Rows[i]] = r.Cols[j]
	}
	return b
}
