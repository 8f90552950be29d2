package sweep

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCountsAndOrder(t *testing.T) { queensgenEachPath(t, testCountsAndOrder) }

func testCountsAndOrder(t *testing.T) {
	for n, want := range []uint64{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200} {
		var boards [][]uint8
		searchOpen(n, func(board []uint8) bool {
			boards = append(boards, slices.Clone(board))
			return true
		})
		sorted := slices.IsSortedFunc(boards, slices.Compare)
		distinct := uint64(len(slices.CompactFunc(boards, slices.Equal)))
		if count := searchOpen(n, nil); count != want || distinct != want || !sorted {
			t.Errorf("n = %d: counted %d, listed %d (sorted: %v), want %d", n, count, distinct, sorted, want)
		}
	}
}

func TestSortKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var spare []uint64
	for _, size := range []int{0, 1, fewKeys - 1, fewKeys, 5000} {
		keys := make([]uint64, size)
		for i := range keys {
			keys[i] = random.Uint64() & 0xc631_0fff_ffff_ffff // many share their first rows
		}
		want := slices.Sorted(slices.Values(keys))
		if keys, spare = sortKeys(keys, spare); !slices.Equal(keys, want) {
			t.Errorf("%d keys came out of order", size)
		}
	}
}

func TestStops(t *testing.T) {
	if count, err := Search(t.Context(), Task{N: 20}, func([]uint8) bool { return false }); count != 1 || err != nil {
		t.Errorf("stopped at the first board: got %d, %v", count, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := queensgenGeneral(ctx, slices.Repeat([]uint32{1<<32 - 1}, 32), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestPretenceEndsWithItsTest(t *testing.T) {
	t.Run("pretending", func(t *testing.T) { queensgenPretend(t, nil, nil) })
	if got := searchOpen(6, nil); got != 4 {
		t.Errorf("got %d, want 4", got)
	}
}

func TestRefusals(t *testing.T) {
	for _, task := range []Task{{N: 33}, {N: -1}, {N: 4, Open: make([]uint32, 3)}, {N: 4, Prefix: make([]uint8, 5)}} {
		if _, err := Search(t.Context(), task, nil); err == nil {
			t.Errorf("%+v was accepted", task)
		}
	}
}
