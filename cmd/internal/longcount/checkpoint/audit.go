package checkpoint

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/queens/queens/solvers"
)

// An Audit is a random sample of records that a recount has confirmed.
type Audit struct {
	Recounted, Records int
	Share              float64 // of the records' cost, from 0 to 1
}

// Audit recounts k records, or all if there are fewer, on the portable kernels. The
// seed picks them. It fails at the first that differs.
func (m *Merger) Audit(ctx context.Context, k int, seed uint64, opts solvers.Options) (Audit, error) {
	var batches []int
	var cost uint64
	for _, batch := range rand.New(rand.NewPCG(seed, 0)).Perm(len(m.values)) {
		if len(batches) < k && m.Has(batch) {
			batches = append(batches, batch)
			cost += m.count.Cost(batch)
		}
	}
	opts.Portable = true
	if err := m.count.Values(ctx, batches, opts, m.confirm); err != nil {
		return Audit{}, err
	}
	return Audit{Recounted: len(batches), Records: m.Done(), Share: ratio(cost, m.doneCost)}, nil
}

func (m *Merger) confirm(batch int, recount *big.Int) error {
	if held := m.values[batch]; held.Cmp(recount) != 0 {
		return fmt.Errorf("audit: %v gives batch %d the value %v, but a recount gives %v",
			m.origins[batch], batch, held, recount)
	}
	return nil
}

// Excludes returns the fewest wrong records of which a sample of this size
// holds at least one with the given probability, which must be below 1.
func (a Audit) Excludes(probability float64) (wrong int) {
	// Each further wrong record must also lie outside the sample.
	for missed := 1.0; missed > 1-probability && wrong < a.Records; wrong++ {
		missed *= float64(a.Records-a.Recounted-wrong) / float64(a.Records-wrong)
	}
	return wrong
}
