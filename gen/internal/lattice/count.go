package lattice

import (
	"context"
	"math/big"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Options change how Count works, never its answer.
type Options struct {
	Threads  int                // below 1, one for each processor
	Portable bool               // use no assembly
	Progress func(done float64) // if set, is told the share done; calls never overlap
}

// Boards up to smallBoard are counted in under 256 MB, which has room for
// smallBoardThreads workers. That many finish in a blink anyway.
const (
	smallBoard        = 20
	smallBoardThreads = 64
)

// progressGap is the time between reports while no batch ends.
const progressGap = 500 * time.Millisecond

// Count counts every batch and returns the number of solutions.
func (p *Plan) Count(ctx context.Context, opts Options) (*big.Int, error) {
	threads := opts.Threads
	if threads < 1 {
		threads = runtime.GOMAXPROCS(0)
	}
	if p.n <= smallBoard {
		threads = min(threads, smallBoardThreads)
	}
	var all uint64
	for _, b := range p.batches {
		all += b.cost
	}
	var (
		next        atomic.Int64
		running     sync.WaitGroup
		mu          sync.Mutex // guards sum, done and shown
		sum         big.Int
		done, shown uint64
	)
	report := func(finished uint64) {
		mu.Lock()
		defer mu.Unlock()
		if done += finished; opts.Progress != nil {
			shown = min(max(shown, done+p.Underway()), all)
			opts.Progress(float64(shown) / float64(all))
		}
	}
	for range min(threads, len(p.batches)) {
		running.Add(1)
		go func() {
			defer running.Done()
			for batch := int(next.Add(1) - 1); batch < len(p.batches); batch = int(next.Add(1) - 1) {
				value, err := p.Value(ctx, batch, opts.Portable)
				if err != nil {
					return // only the end of ctx can stop a batch
				}
				mu.Lock()
				sum.Add(&sum, value)
				mu.Unlock()
				report(p.Cost(batch))
			}
		}()
	}
	finished := make(chan struct{})
	go func() {
		running.Wait()
		close(finished)
	}()
	tick := time.NewTicker(progressGap)
	defer tick.Stop()
	for waiting := true; waiting; {
		select {
		case <-tick.C:
			report(0)
		case <-finished:
			waiting = false
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return p.Total(&sum)
}

// countOpen counts the open board of a generated size, on all processors. It is
// a variable so that a test can stand in for a count of years.
var countOpen = func(n int) *big.Int {
	p, err := NewPlan(n, nil)
	if err != nil {
		panic(err)
	}
	total, err := p.Count(context.Background(), Options{})
	if err != nil {
		panic(err)
	}
	return total
}
