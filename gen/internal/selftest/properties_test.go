package selftest

import (
	"context"
	"iter"
	"math/big"
	"slices"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// The general entry must agree with a plain search on problems with a planted
// solution. Those take milliseconds at any size, and run the same code as an open board.
func TestQueensgenProperties(t *testing.T) { queensgenCheckProperties(t, verify.Options{}) }

func queensgenCheckProperties(t *testing.T, opts verify.Options) {
	for _, e := range queensgenEntries {
		opts.Sizes = append(opts.Sizes, e.n)
	}
	if testing.Short() {
		opts.Cases, opts.OpenUpTo = 2, 10
	}
	queensgenEachPath(t, func(t *testing.T) {
		if err := verify.Solver(t.Context(), queensgenSolver{}, opts); err != nil {
			t.Fatal(err)
		}
	})
}

// Where that takes under a second, each function is run in full.
func TestQueensgenOpenBoards(t *testing.T) {
	const largest = 14
	for _, e := range queensgenEntries {
		if e.n > largest {
			continue
		}
		want, _, _ := verify.Published(e.n)
		if got := e.count(); got.Cmp(want) != 0 {
			t.Errorf("Count%d returned %v, want %v", e.n, got, want)
		}
		if e.solutions == nil {
			continue
		}
		var listed int64
		var last solvers.Board
		for cols := range e.solutions {
			board := queensgenBoard(cols)
			if err := verify.Board(solvers.Problem{N: e.n}, board); err != nil {
				t.Fatalf("Solutions%d yielded %v: %v", e.n, board, err)
			}
			if slices.Compare(last, board) >= 0 {
				t.Fatalf("Solutions%d yielded %v after %v", e.n, board, last)
			}
			listed, last = listed+1, board
		}
		if listed != want.Int64() {
			t.Errorf("Solutions%d yielded %d boards, want %v", e.n, listed, want)
		}
	}
}

func queensgenBoard(cols []uint8) solvers.Board {
	board := make(solvers.Board, len(cols))
	for row, col := range cols {
		board[row] = int(col)
	}
	return board
}

// queensgenSolver is the general entry as package verify takes it.
type queensgenSolver struct{}

func (queensgenSolver) Info() solvers.Info {
	largest := queensgenEntries[len(queensgenEntries)-1]
	lists := largest.solutions != nil
	return solvers.Info{Name: "the generated solver", MaxN: largest.n, Lists: lists, Ordered: lists}
}

func (queensgenSolver) Count(ctx context.Context, p solvers.Problem, _ solvers.Options) (*big.Int, error) {
	return queensgenGeneral(ctx, queensgenOpenSquares(p), nil)
}

type queensgenBoards = iter.Seq2[solvers.Board, error]

func (queensgenSolver) Solutions(ctx context.Context, p solvers.Problem, _ solvers.Options) queensgenBoards {
	return func(yield func(solvers.Board, error) bool) {
		wanted := true
		_, err := queensgenGeneral(ctx, queensgenOpenSquares(p), func(cols []uint8) bool {
			wanted = yield(queensgenBoard(cols), nil)
			return wanted
		})
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

// queensgenOpenSquares returns the squares that are neither blocked nor attacked by a placed queen.
func queensgenOpenSquares(p solvers.Problem) []uint32 {
	open := slices.Repeat([]uint32{uint32(uint64(1)<<p.N - 1)}, p.N)
	for _, s := range p.Blocked {
		open[s.Row] &^= 1 << s.Col
	}
	for _, s := range p.Placed {
		queen := uint32(1) << s.Col
		for row := range open {
			switch {
			case row < s.Row:
				open[row] &^= queen | queen<<(s.Row-row) | queen>>(s.Row-row)
			case row > s.Row:
				open[row] &^= queen | queen<<(row-s.Row) | queen>>(row-s.Row)
			default:
				open[row] &= queen
			}
		}
	}
	return open
}
