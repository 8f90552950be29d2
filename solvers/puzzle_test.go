package solvers_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/queens/queens/solvers"
)

// The example's solution is uniform only if each solution has exactly one rank.
func TestExampleGivesEachSolutionOneRank(t *testing.T) {
	p := solvers.Problem{N: 8, Placed: []solvers.Square{{Row: 5, Col: 2}}, Blocked: []solvers.Square{{Row: 0, Col: 0}}}
	reference, err := solvers.Lookup("reference")
	if err != nil {
		t.Fatal(err)
	}
	var rank int64
	for want, err := range reference.Solutions(t.Context(), p, solvers.Options{}) {
		if got := solutionAt(p, big.NewInt(rank)); err != nil || !slices.Equal(got, want) {
			t.Errorf("rank %d: got %v, want %v (%v)", rank, got, want, err)
		}
		rank++
	}
	if rank < 2 {
		t.Errorf("only %d solutions were tried", rank)
	}
}
