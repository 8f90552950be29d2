package nested

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/queens/queens/gen/internal/trial"
)

func TestCountsAndOrder(t *testing.T) { queensgenEachPath(t, testCountsAndOrder) }

func testCountsAndOrder(t *testing.T) {
	for n, want := range []uint64{1: 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712} {
		if n == 0 {
			continue
		}
		var boards [][]uint8
		queensgenSearchOpen(n, func(board []uint8) bool {
			boards = append(boards, slices.Clone(board))
			return true
		})
		sorted := slices.IsSortedFunc(boards, slices.Compare)
		distinct := uint64(len(slices.CompactFunc(boards, slices.Equal)))
		if count := queensgenCount(n); count != want || distinct != want || !sorted {
			t.Errorf("n = %d: counted %d, listed %d (sorted: %v), want %d", n, count, distinct, sorted, want)
		}
	}
}

func TestLongSearches(t *testing.T) {
	trial.LongSearches(t, func(open []uint32, visit func([]uint8) bool) uint64 {
		count, err := SearchQueens(t.Context(), len(open), open, nil, visit)
		if err != nil {
			t.Fatal(err)
		}
		return count
	})
}

func TestOpenSquaresAndPrefix(t *testing.T) {
	open := []uint32{0xff, 0xff, 0xff, 0xff &^ (1 << 5), 0xff, 0xff, 0xff, 0xff}
	var got [][]uint8
	_, err := SearchQueens(t.Context(), 8, open, []uint8{0, 6}, func(board []uint8) bool {
		got = append(got, slices.Clone(board))
		return true
	})
	// Without the closed square, 0 6 3 5 7 1 4 2 would come first.
	if want := [][]uint8{{0, 6, 4, 7, 1, 3, 5, 2}}; err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestStops(t *testing.T) {
	stop := func([]uint8) bool { return false }
	if count, err := SearchQueens(t.Context(), 20, nil, nil, stop); count != 1 || err != nil {
		t.Errorf("stopped at the first board: got %d, %v", count, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := queensgenGeneral(ctx, trial.OpenBoard(32), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

// A board that is lost only in a late row never reaches the rows below, so the
// search must look at its context in the rows above.
func TestStopsAboveADeadRow(t *testing.T) {
	open := trial.OpenBoard(32)
	open[18], open[19] = 0b11, 0b11 // any two queens there attack
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	_, err := SearchQueens(ctx, 32, open, nil, func([]uint8) bool { return true })
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestSmallCountAllocatesNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(10, func() { queensgenCount(8) }); allocations != 0 {
		t.Errorf("counting n = 8 made %v allocations", allocations)
	}
}

func TestPretenceEndsWithItsTest(t *testing.T) {
	t.Run("pretending", func(t *testing.T) { queensgenPretend(t, nil, nil) })
	if got := queensgenSearchOpen(6, nil); got != 4 {
		t.Errorf("got %d, want 4", got)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ n, open, prefix int }{{33, 33, 0}, {-1, 0, 0}, {4, 3, 0}, {4, 4, 5}} {
		if _, err := SearchQueens(t.Context(), c.n, make([]uint32, c.open), make([]uint8, c.prefix), nil); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}
