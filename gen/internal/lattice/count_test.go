package lattice

import "testing"

// published is OEIS A000170.
var published = []uint64{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512}

func TestOpenBoards(t *testing.T) {
	for n, want := range published {
		if got := countOpen(n); got.Uint64() != want {
			t.Errorf("n = %d: got %v, want %d", n, got, want)
		}
	}
}
