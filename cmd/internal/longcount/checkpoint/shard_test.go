package checkpoint

import (
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/queens/queens/solvers"
)

// Shards from different releases must fit together.
func TestDealIsPinned(t *testing.T) {
	want := []int{3, 3, 3, 2, 2, 3, 1, 3, 1, 2, 3, 2, 3, 3, 3, 3, 1, 2, 3, 2, 3, 1, 3, 1}
	if got := assignShards(&toyPlan{batches: len(want)}, 3); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShardsHoldEachBatchOnce(t *testing.T) {
	for _, size := range [][2]int{{0, 3}, {1, 1}, {5, 16}, {1000, 7}} {
		plan := &toyPlan{batches: size[0]}
		var all []int
		for index := 1; index <= size[1]; index++ {
			batches := Shard{index, size[1]}.batches(plan)
			if !slices.IsSorted(batches) {
				t.Errorf("shard %d/%d is out of order: %v", index, size[1], batches)
			}
			all = append(all, batches...)
		}
		slices.Sort(all)
		if len(all) != plan.batches || len(slices.Compact(all)) != plan.batches {
			t.Errorf("%d shards of %d batches hold %v", size[1], plan.batches, all)
		}
	}
}

// spread returns the ratio of the largest of 16 shards to the smallest, by some measure of a batch.
func spread(plan Plan, measure func(batch int) float64) float64 {
	loads := make([]float64, 16)
	for batch, index := range assignShards(plan, len(loads)) {
		loads[index-1] += measure(batch)
	}
	return slices.Max(loads) / slices.Min(loads)
}

func TestShardsAreFair(t *testing.T) {
	for _, n := range []int{20, 26} {
		plan := newCount(t, solvers.Problem{N: n})
		if got := spread(plan, func(batch int) float64 { return float64(plan.Cost(batch)) }); got > 1.01 {
			t.Errorf("n = %d: the costs of two shards differ by a factor of %v", n, got)
		}
	}
}

// Whole stretches of a plan may take up to three times as long as their costs say.
func TestErrorsInCostAverageOut(t *testing.T) {
	plan := &toyPlan{batches: 3000}
	taken := func(batch int) float64 { return float64(plan.Cost(batch)) * float64(1+batch*7/plan.batches%3) }
	if got := spread(plan, taken); got > 1.1 {
		t.Errorf("two shards differ by a factor of %v", got)
	}
}

// BenchmarkShardFairness counts each of 16 shards of n = 20 with a plan of its
// own, as separate processes would. Each shard's quickest round is taken, so that
// a noisy machine slows none alone. The goal is a ratio of at most 1.1.
func BenchmarkShardFairness(b *testing.B) {
	const shards = 16
	discard := func(int, *big.Int) error { return nil }
	times := slices.Repeat([]time.Duration{time.Hour}, shards)
	for b.Loop() {
		for i := range times {
			c, start := newCount(b, solvers.Problem{N: 20}), time.Now()
			must(b, c.Values(b.Context(), Shard{i + 1, shards}.batches(c), solvers.Options{Threads: 1}, discard))
			times[i] = min(times[i], time.Since(start))
		}
	}
	b.ReportMetric(float64(slices.Max(times))/float64(slices.Min(times)), "slowest/fastest")
}
