package unrolled

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestCountsAndOrder(t *testing.T) {
	for n, want := range []uint64{1: 1, 0, 0, 2, 10, 4, 40, 92, 352, 724} {
		if n == 0 {
			continue
		}
		var boards [][]uint8
		for board := range queensgenBoards(n) {
			boards = append(boards, slices.Clone(board))
		}
		sorted := slices.IsSortedFunc(boards, slices.Compare)
		distinct := uint64(len(slices.CompactFunc(boards, slices.Equal)))
		if count := queensgenCount(n); count != want || distinct != want || !sorted {
			t.Errorf("n = %d: counted %d, listed %d (sorted: %v), want %d", n, count, distinct, sorted, want)
		}
	}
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
	if count, err := SearchQueens(t.Context(), 20, nil, nil, func([]uint8) bool { return false }); count != 1 || err != nil {
		t.Errorf("stopped at the first board: got %d, %v", count, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := SearchQueens(ctx, 32, nil, nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ n, open, prefix int }{{33, 33, 0}, {-1, 0, 0}, {4, 3, 0}, {4, 4, 5}} {
		if _, err := SearchQueens(t.Context(), c.n, make([]uint32, c.open), make([]uint8, c.prefix), nil); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}
