package tight

import (
	"context"
	"sync"
	"sync/atomic"
)

// Options say how to run a search.
type Options struct {
	Threads  int                // at least 1
	Progress func(done float64) // told the fraction of the search that is done; calls never overlap
	Order    uint64             // each value gives another order of the search
	Pause    func()             // is called by a thread each time it has taken some hundred steps
	Watcher  *Watcher           // needs one thread
}

// A batch holds solutions on their way to the caller.
type batch struct {
	boards int
	cols   []uint8 // end to end; empty when only counting
}

// A pool runs the workers of one search. It starts with one, and a worker that
// sees a thread idle gives it part of its own subtree.
type pool struct {
	ctx       context.Context
	opts      Options
	deliver   func(batch) // nil when only counting
	batchSize int         // how many solutions may wait in a worker
	idle      atomic.Int64
	working   sync.WaitGroup

	mu     sync.Mutex // guards what follows
	done   float64
	boards uint64 // found one at a time, so it cannot wrap
}

// run searches b, and returns when every worker has ended.
func (p *pool) run(b Board) {
	for l, fraction := range b.layouts(p.opts.Order) {
		if p.ctx.Err() != nil {
			return
		}
		p.idle.Store(int64(p.opts.Threads) - 1)
		newWorker(p, l).begin(fraction)
		p.idle.Add(1)
		p.working.Wait()
	}
}

// claimThread claims an idle thread, for start to use.
func (p *pool) claimThread() bool {
	idle := p.idle.Load()
	return idle > 0 && p.idle.CompareAndSwap(idle, idle-1)
}

func (p *pool) start(work func()) {
	p.working.Go(func() {
		work()
		p.idle.Add(1)
	})
}

// collect takes a worker's solutions and progress, and reports whether it should go on.
func (p *pool) collect(w *worker) bool {
	if p.deliver != nil && w.found.boards > 0 {
		p.deliver(w.found)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.boards += uint64(w.found.boards)
	p.done += w.done
	w.found, w.done = batch{}, 0
	if p.opts.Progress != nil {
		p.opts.Progress(p.done)
	}
	return p.ctx.Err() == nil
}

// Count returns the number of solutions.
func (b Board) Count(ctx context.Context, opts Options) (uint64, error) {
	p := pool{ctx: ctx, opts: opts}
	p.run(b)
	return p.boards, ctx.Err()
}

// List shows visit each solution, on the caller's goroutine, until it returns
// false. A solution gives, for each of b.Rows, an index into b.Cols; visit must
// not keep it. On one thread the order is the same every time.
//
// List returns the error of ctx, and no goroutine outlives it.
func (b Board) List(ctx context.Context, opts Options, visit func(cols []uint8) bool) error {
	if opts.Watcher != nil {
		return b.list(ctx, opts, 1, visit) // so that a listing which is stopped takes no further step
	}
	return b.list(ctx, opts, batchBoards, visit)
}

// First is like List, but ends with the first solution.
func (b Board) First(ctx context.Context, opts Options, visit func(cols []uint8)) error {
	return b.list(ctx, opts, 1, func(cols []uint8) bool {
		visit(cols)
		return false
	})
}

func (b Board) list(ctx context.Context, opts Options, batchSize int, visit func(cols []uint8) bool) error {
	running, stop := context.WithCancel(ctx)
	show := func(found batch) {
		rows := len(b.Rows)
		for i := 0; i < found.boards && running.Err() == nil; i++ {
			if !visit(found.cols[i*rows:][:rows]) {
				stop()
			}
		}
	}
	p := pool{ctx: running, opts: opts, deliver: show, batchSize: batchSize}
	var searching sync.WaitGroup
	defer searching.Wait()
	defer stop()
	if opts.Threads == 1 {
		p.run(b)
		return ctx.Err()
	}
	batches := make(chan batch, opts.Threads)
	p.deliver = func(found batch) {
		select {
		case batches <- found:
		case <-running.Done():
		}
	}
	searching.Go(func() {
		p.run(b)
		close(batches)
	})
	for found := range batches {
		show(found)
	}
	return ctx.Err()
}
