package lattice

import (
	"context"
	"math/big"
	"runtime"
	"sync"
	"sync/atomic"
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
		next    atomic.Int64
		running sync.WaitGroup
		mu      sync.Mutex // guards sum and done
		sum     big.Int
		done    uint64
	)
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
				if done += p.Cost(batch); opts.Progress != nil {
					opts.Progress(float64(done) / float64(all))
				}
				mu.Unlock()
			}
		}()
	}
	running.Wait()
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
