package batched

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var spare []uint64
	for _, size := range []int{0, 1, queensgenFewKeys - 1, queensgenFewKeys, 5000} {
		keys := make([]uint64, size)
		for i := range keys {
			keys[i] = random.Uint64() & 0xc631_0fff_ffff_ffff // many share their first rows
		}
		want := slices.Sorted(slices.Values(keys))
		keys, spare = queensgenSort(keys, spare)
		if !slices.Equal(keys, want) {
			t.Errorf("%d keys came out of order", size)
		}
	}
}
