package checkpoint

import (
	"context"
	"math/big"
	"testing"

	"github.com/queens/queens/solvers"
)

// A slowPlan is halfway through a batch that ends only with its context.
type slowPlan struct{ *toyPlan }

func (slowPlan) Cost(int) uint64  { return 10 }
func (slowPlan) Underway() uint64 { return 5 }

func (slowPlan) Value(ctx context.Context, _ int, _ solvers.Options) (*big.Int, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestProgressMovesWithinABatch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var got float64
	err := countEach(ctx, slowPlan{}, []int{0, 1}, 20, solvers.Options{Threads: 1, Progress: func(done float64) { got = done; cancel() }}, nil)
	if cancel(); err == nil || got != 25.0/40 {
		t.Errorf("the progress was %v, and the error %v", got, err)
	}
}
