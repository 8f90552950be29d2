package verify

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/queens/queens/solvers"
)

// Func adapts a function with the interview signature for [Solver]. The function
// returns every solution of the open n by n board, in any order, each as row
// strings such as ".Q..". The result takes open boards only.
func Func(solve func(n int) [][]string) solvers.Solver {
	return &function{summary: "a func(n int) [][]string", list: func(n int) boardSeq {
		return each(solve(n), func(rows []string) (solvers.Board, error) { return readRows(n, rows) })
	}}
}

// ColumnsFunc adapts a function that returns every solution of the open n by n
// board, in any order, each as the column of the queen in every row, from 0.
func ColumnsFunc(solve func(n int) [][]int) solvers.Solver {
	return &function{summary: "a func(n int) [][]int", list: func(n int) boardSeq {
		return each(solve(n), readColumns)
	}}
}

// FirstFunc adapts a function that returns one solution of the open n by n board,
// as the column of the queen in every row, from 0, or nil where there is none.
func FirstFunc(solve func(n int) []int) solvers.Solver {
	return &function{summary: "a func(n int) []int", first: true, list: func(n int) boardSeq {
		if cols := solve(n); len(cols) > 0 || n == 0 {
			return each([][]int{cols}, readColumns)
		}
		return each(nil, readColumns)
	}}
}

// CountFunc adapts a function that returns the number of solutions of the open n by n board.
func CountFunc[
	T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr,
](count func(n int) T) solvers.Solver {
	return &function{summary: "a function that counts", count: func(n int) *big.Int {
		total := count(n)
		if total < 0 {
			return big.NewInt(int64(total))
		}
		return new(big.Int).SetUint64(uint64(total))
	}}
}

// A function is a user's, as a solver. It has count or list.
type function struct {
	summary string
	count   func(n int) *big.Int
	list    func(n int) boardSeq // calls the function before it returns
	first   bool
}

func (f *function) Info() solvers.Info {
	return solvers.Info{
		Name: "the function", Summary: f.summary, MaxN: maxSize,
		Lists: f.list != nil, OpenOnly: true, FirstOnly: f.first,
	}
}

func (f *function) Count(ctx context.Context, p solvers.Problem, _ solvers.Options) (*big.Int, error) {
	switch {
	case f.first:
		return nil, unsupported("the function finds one solution: it cannot count")
	case f.count != nil:
		return callWithSize(ctx, p, f.count)
	}
	boards, err := callWithSize(ctx, p, f.list)
	if err != nil {
		return nil, err
	}
	var count int64
	for range boards {
		count++
	}
	return big.NewInt(count), nil
}

func (f *function) Solutions(ctx context.Context, p solvers.Problem, _ solvers.Options) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		if f.list == nil {
			yield(nil, unsupported("the function only counts: it cannot list boards"))
			return
		}
		boards, err := callWithSize(ctx, p, f.list)
		if err != nil {
			yield(nil, err)
			return
		}
		for b, err := range boards {
			if !yield(b, err) || err != nil {
				return
			}
		}
	}
}

// callWithSize runs a function that takes only a size.
func callWithSize[T *big.Int | boardSeq](ctx context.Context, p solvers.Problem, f func(n int) T) (T, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if !p.IsOpen() || p.N > maxSize {
		return nil, unsupported("a bare function takes only open boards, with n up to %d", maxSize)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var answer T
	if err := await(ctx, start(func() { answer = f(p.N) })); err != nil {
		return nil, err
	}
	return answer, nil
}

func each[Given []string | []int](all []Given, read func(Given) (solvers.Board, error)) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		for _, given := range all {
			if !yield(read(given)) {
				return
			}
		}
	}
}

// readColumns copies, since the caller may change a board and the function may keep it.
func readColumns(cols []int) (solvers.Board, error) { return append(solvers.Board{}, cols...), nil }

// A rowsError is row strings that are no board.
type rowsError struct {
	rows   []string
	row, n int
}

func (e *rowsError) Error() string {
	return fmt.Sprintf("the board %q, whose row %d is not %d squares with one Q among dots", e.rows, e.row, e.n)
}

func (e *rowsError) hasNoQueen() bool {
	return len(e.rows) > 0 && !strings.Contains(strings.Join(e.rows, ""), "Q")
}

func readRows(n int, rows []string) (solvers.Board, error) {
	b := make(solvers.Board, len(rows))
	for row, text := range rows {
		if len(text) != n || strings.Count(text, "Q") != 1 || strings.Count(text, ".") != n-1 {
			return nil, &rowsError{rows, row, n}
		}
		b[row] = strings.IndexByte(text, 'Q')
	}
	return b, nil
}
