package sweep

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
	"testing"
)

// queensgenGeneral calls the general entry.
func queensgenGeneral(ctx context.Context, open []uint32, visit func([]uint8) bool) (*big.Int, error) {
	// First rows with one open square are given as a prefix, so that this is tested too.
	var prefix []uint8
	for open = slices.Clone(open); len(prefix) < len(open) && bits.OnesCount32(open[len(prefix)]) == 1; {
		row := len(prefix)
		prefix, open[row] = append(prefix, uint8(bits.TrailingZeros32(open[row]))), 1<<32-1
	}
	count, err := Search(ctx, Task{N: len(open), Open: open, Prefix: prefix}, visit)
	return new(big.Int).SetUint64(count), err
}

// queensgenPretend replaces the search of an open board until the test ends. It
// then finds perColumn solutions for each square of the first row, and lists one board.
func queensgenPretend(t *testing.T, perColumn func(n int) *big.Int, board func(n int) []uint8) {
	search := searchOpen
	t.Cleanup(func() { searchOpen = search })
	searchOpen = func(n int, visit func([]uint8) bool) uint64 {
		if visit != nil {
			visit(board(n))
			return 1
		}
		total := new(big.Int).Mul(perColumn(n), big.NewInt(int64(n)))
		if !total.IsUint64() {
			panic("a search that counts one by one never gets this far")
		}
		return total.Uint64()
	}
}

// queensgenEachPath runs a test with the kernels of each kind of processor in turn.
func queensgenEachPath(t *testing.T, test func(t *testing.T)) {
	all := kernelPaths
	defer func() { kernelPaths = all }()
	for i, path := range all {
		t.Run(path.name, func(t *testing.T) {
			if !path.usable {
				t.Skip("this processor lacks", path.name)
			}
			kernelPaths = all[i:]
			test(t)
		})
	}
}
