package selftest

import (
	"context"
	"math/big"
	"testing"

	"github.com/queens/queens/gen/internal/nested"
	"github.com/queens/queens/gen/internal/problem"
)

var queensgenEntries = []queensgenEntry{{6, queensgenCounter(count6), solutions6}}

var queensgenProblems = map[int]func(*testing.T, int){
	6:  queensgenCheckProblem[problem.Problem6, [6]uint8],
	32: queensgenCheckProblem[problem.Problem32, [32]uint8],
}

var queensgenBatchAtOnce bool

func count6() uint64 { return searchOpen(6, nil) }

func solutions6(yield func([]uint8) bool) { searchOpen(6, yield) }

var searchOpen = func(n int, visit func([]uint8) bool) uint64 {
	// It takes this size, and is never cancelled.
	count, _ := nested.SearchQueens(context.Background(), n, nil, nil, visit)
	return count
}

func queensgenGeneral(ctx context.Context, open []uint32, visit func([]uint8) bool) (*big.Int, error) {
	count, err := nested.SearchQueens(ctx, len(open), open, nil, visit)
	return new(big.Int).SetUint64(count), err
}

func queensgenPretend(t *testing.T, perColumn func(n int) *big.Int, board func(n int) []uint8) {
	search := searchOpen
	t.Cleanup(func() { searchOpen = search })
	searchOpen = func(n int, visit func([]uint8) bool) uint64 {
		if visit != nil {
			visit(board(n))
		}
		return perColumn(n).Uint64() * uint64(n)
	}
}

// queensgenEachPath runs a test on the one code path that there is.
func queensgenEachPath(t *testing.T, test func(t *testing.T)) { t.Run("portable", test) }
