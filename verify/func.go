package verify

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"strings"

	"github.com/queens/queens/solvers"
)

// Func adapts a function with the interview signature for [Solver]. The function
// returns every solution of the open n by n board, in any order, each as row
// strings such as ".Q..". The result takes open boards up to n = 14, and no
// other problem.
func Func(solve func(n int) [][]string) solvers.Solver { return bareFunc(solve) }

type bareFunc func(n int) [][]string

func (bareFunc) Info() solvers.Info {
	return solvers.Info{Name: "the function", Summary: "a func(n int) [][]string", MaxN: 14, Lists: true}
}

func (f bareFunc) call(ctx context.Context, p solvers.Problem) ([][]string, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if limit := f.Info().MaxN; !p.IsOpen() || p.N > limit {
		return nil, fmt.Errorf("%w: a bare function takes only open boards, with n up to %d", solvers.ErrUnsupported, limit)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return f(p.N), nil
}

func (f bareFunc) Count(ctx context.Context, p solvers.Problem, _ solvers.Options) (*big.Int, error) {
	all, err := f.call(ctx, p)
	if err != nil {
		return nil, err
	}
	return big.NewInt(int64(len(all))), nil
}

func (f bareFunc) Solutions(ctx context.Context, p solvers.Problem, _ solvers.Options) iter.Seq2[solvers.Board, error] {
	return func(yield func(solvers.Board, error) bool) {
		all, err := f.call(ctx, p)
		if err != nil {
			yield(nil, err)
			return
		}
		for _, rows := range all {
			b, err := readRows(p.N, rows)
			if !yield(b, err) || err != nil {
				return
			}
		}
	}
}

func readRows(n int, rows []string) (solvers.Board, error) {
	b := make(solvers.Board, len(rows))
	for row, text := range rows {
		if len(text) != n || strings.Count(text, "Q") != 1 || strings.Count(text, ".") != n-1 {
			return nil, fmt.Errorf("the board %q, whose row %d is not %d squares with one Q among dots", rows, row, n)
		}
		b[row] = strings.IndexByte(text, 'Q')
	}
	return b, nil
}
