package lattice

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// Batches that are counted together must each get the value that they have alone,
// whichever of their neighbours are wanted too.
func TestMergedBatchesKeepTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, b := range []board{openBoard(16), openBoard(17), thinned(20, 0.6), thinned(21, 0.5)} {
		p := mustPlan(t, b.n, b.open)
		r := tunedRules(fastestKernels().path)
		var wanted []int
		for _, batch := range p.batches {
			if r.join(batch.class, crowded) == byHits && random.IntN(3) > 0 {
				wanted = append(wanted, batch.number)
			}
		}
		wanted = wanted[:min(len(wanted), 80)]
		if tasks := p.tasksOf(wanted, 2, r); len(tasks) > len(wanted)/2 {
			t.Errorf("n = %d: %d batches make %d tasks", b.n, len(wanted), len(tasks))
		}
		got, solved := map[int]*big.Int{}, 0
		err := p.Values(t.Context(), wanted, Options{Threads: 2}, func(batch int, value *big.Int) error {
			got[batch], solved = value, solved+value.Sign()
			return nil
		})
		if err != nil || len(got) != len(wanted) || solved < len(wanted)/4 {
			t.Fatalf("n = %d: %d of %d batches got a value, %d above 0: %v", b.n, len(got), len(wanted), solved, err)
		}
		for _, batch := range wanted {
			if want, err := p.Value(t.Context(), batch, false); err != nil || got[batch].Cmp(want) != 0 {
				t.Errorf("n = %d, batch %d: got %v, and alone %v, %v", b.n, batch, got[batch], want, err)
			}
		}
	}
}

func TestTasksHoldEachBatchOnce(t *testing.T) {
	plans := []*Plan{mustPlanNamed(t, 20, secondPlan), mustPlanNamed(t, 24, secondPlan)}
	for _, n := range []int{0, 12, 19, 20, 22, 23} {
		plans = append(plans, mustPlan(t, n, nil))
	}
	for _, p := range plans {
		whole := task(p.batches).cost()
		for _, threads := range []int{1, 2, 64} {
			var got []int
			for _, task := range p.tasksOf(p.everyBatch(), threads, tunedRules(fastestKernels().path)) {
				isLong := p.n > lastSingle || threads > 1 && task.cost() > whole/uint64(threads)
				if len(task) > 1 && isLong {
					t.Errorf("%s, n = %d on %d threads: a task has %d batches", p.name, p.n, threads, len(task))
				}
				for _, b := range task {
					got = append(got, b.number)
				}
			}
			slices.Sort(got)
			if !slices.Equal(got, p.everyBatch()) {
				t.Errorf("%s, n = %d on %d threads: the tasks have %d batches", p.name, p.n, threads, len(got))
			}
		}
	}
}

func TestValuesEndAtAnError(t *testing.T) {
	p, refused, calls := mustPlan(t, 16, nil), errors.New("refused"), 0
	err := p.Values(t.Context(), p.everyBatch(), Options{Threads: 3}, func(int, *big.Int) error {
		calls++
		return refused
	})
	if !errors.Is(err, refused) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
	if err := p.Values(t.Context(), []int{0, p.Batches()}, Options{}, nil); err == nil {
		t.Error("a batch past the last was counted")
	}
}

func TestProgressMovesWithinABatch(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a report")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got float64
	err := mustPlan(t, 25, nil).Values(ctx, []int{0}, Options{Progress: func(done float64) {
		got = done
		if done > 0 {
			cancel()
		}
	}}, nil)
	if !errors.Is(err, context.Canceled) || got >= 1 {
		t.Errorf("the progress was %v, and the error %v", got, err)
	}
}
