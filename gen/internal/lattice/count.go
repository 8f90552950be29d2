package lattice

import (
	"cmp"
	"context"
	"math/big"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Options change how a count works, never its answer.
type Options struct {
	Threads  int                // below 1, one for each processor
	Portable bool               // use no assembly
	Progress func(done float64) // if set, is told the share done; calls never overlap
}

// threadsFor returns how many threads count the given number of batches.
func (p *Plan) threadsFor(wanted, batches int) int {
	if wanted < 1 {
		wanted = runtime.GOMAXPROCS(0)
	}
	if p.n <= lastSmall {
		wanted = min(wanted, p.mostSmallThreads())
	}
	return max(min(wanted, batches), 1)
}

// progressGap is the time between reports while no batch ends.
const progressGap = 500 * time.Millisecond

// Count counts every batch and returns the number of solutions.
func (p *Plan) Count(ctx context.Context, opts Options) (*big.Int, error) {
	sum := new(big.Int)
	err := p.Values(ctx, p.everyBatch(), opts, func(_ int, value *big.Int) error {
		sum.Add(sum, value)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return p.Total(sum)
}

func (p *Plan) everyBatch() []int {
	numbers := make([]int, len(p.batches))
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// Values counts the given batches in an order of its own, and passes each one's
// value to counted. That is faster than a call of Value for each, since neighbours
// are counted together. Calls of counted never overlap, and its first error ends
// the count.
func (p *Plan) Values(
	ctx context.Context, batches []int, opts Options, counted func(batch int, value *big.Int) error,
) error {
	var all uint64
	for _, batch := range batches {
		if err := p.check(batch); err != nil {
			return err
		}
		all += p.Cost(batch)
	}
	pool, kernels := p.poolFor(opts.Portable)
	threads := p.threadsFor(opts.Threads, len(batches))
	tasks := p.tasksOf(batches, threads, tunedRules(kernels.path))

	results := results{pool: pool, all: all, progress: opts.Progress, counted: counted}
	running, stop := context.WithCancel(ctx)
	defer stop()
	var (
		next    atomic.Int64
		workers sync.WaitGroup
	)
	for range threads {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for i := next.Add(1) - 1; i < int64(len(tasks)); i = next.Add(1) - 1 {
				sums, err := pool.count(running, tasks[i], kernels, threads)
				if err != nil || !results.add(tasks[i], sums) {
					stop()
					return
				}
			}
		}()
	}
	finished := make(chan struct{})
	go func() {
		workers.Wait()
		close(finished)
	}()
	tick := time.NewTicker(progressGap)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			results.add(nil, nil)
		case <-finished:
			return cmp.Or(results.failure, ctx.Err())
		}
	}
}

// results passes on the values of finished tasks, and the progress.
type results struct {
	pool     *pool
	progress func(done float64)
	counted  func(batch int, value *big.Int) error

	mu               sync.Mutex // guards the rest, and the calls of those two
	all, done, shown uint64     // costs
	failure          error
}

// add reports whether the count should go on.
func (r *results) add(t task, sums []uint128) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := 0; i < len(t) && r.failure == nil; i++ {
		r.failure = r.counted(t[i].number, sums[i].big())
	}
	r.done += t.cost()
	if r.progress != nil {
		r.shown = min(max(r.shown, r.done+r.pool.underway()), r.all)
		r.progress(float64(r.shown) / float64(r.all))
	}
	return r.failure == nil
}

// countOpen counts the open board of a generated size, on all processors. It is
// a variable so that a test can stand in for a count of years.
var countOpen = func(n int) *big.Int {
	p, err := NewPlanNamed(n, nil, "")
	if err != nil {
		panic(err)
	}
	total, err := p.Count(context.Background(), Options{})
	if err != nil {
		panic(err)
	}
	return total
}
