package unrolled

import (
	"slices"
	"testing"

	"github.com/queens/queens/gen/internal/trial"
)

func TestControlCountsAndListsInOrder(t *testing.T) {
	for n, want := range map[int]uint64{2: 0, 4: 2, 9: 352, 12: 14200, 13: 73712} {
		var boards [][]uint8
		Control(t.Context(), trial.OpenBoard(n), func(board []uint8) bool {
			boards = append(boards, slices.Clone(board))
			return true
		})
		sorted := slices.IsSortedFunc(boards, slices.Compare)
		distinct := uint64(len(slices.CompactFunc(boards, slices.Equal)))
		if count := Control(t.Context(), trial.OpenBoard(n), nil); count != want || distinct != want || !sorted {
			t.Errorf("n = %d: counted %d, listed %d (sorted: %v), want %d", n, count, distinct, sorted, want)
		}
	}
}

func TestSquaresHaveNumbersOfTheirOwn(t *testing.T) {
	var seen uint64
	for bit := range 64 {
		seen |= 1 << queensgenSquare(1<<bit)
	}
	if seen != 1<<64-1 {
		t.Errorf("the numbers in use are %b", seen)
	}
}
