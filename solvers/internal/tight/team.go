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

// A team runs the workers of one search. It starts with one, and a worker that
// sees a thread idle gives it part of its own subtree.
type team struct {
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
func (t *team) run(b Board) {
	for l, fraction := range b.layouts(t.opts.Order) {
		if t.ctx.Err() != nil {
			return
		}
		t.idle.Store(int64(t.opts.Threads) - 1)
		newWorker(t, l).begin(fraction)
		t.idle.Add(1)
		t.working.Wait()
	}
}

// claimThread claims an idle thread, for start to use.
func (t *team) claimThread() bool {
	idle := t.idle.Load()
	return idle > 0 && t.idle.CompareAndSwap(idle, idle-1)
}

func (t *team) start(work func()) {
	t.working.Go(func() {
		work()
		t.idle.Add(1)
	})
}

// collect takes a worker's solutions and progress, and reports whether it should go on.
func (t *team) collect(w *worker) bool {
	if t.deliver != nil && w.found.boards > 0 {
		t.deliver(w.found)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.boards += uint64(w.found.boards)
	t.done += w.done
	w.found, w.done = batch{}, 0
	if t.opts.Progress != nil {
		t.opts.Progress(t.done)
	}
	return t.ctx.Err() == nil
}

// Count returns the number of solutions.
func (b Board) Count(ctx context.Context, opts Options) (uint64, error) {
	t := team{ctx: ctx, opts: opts}
	t.run(b)
	return t.boards, ctx.Err()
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
	t := team{ctx: running, opts: opts, deliver: show, batchSize: batchSize}
	var lead sync.WaitGroup
	defer lead.Wait()
	defer stop()
	if opts.Threads == 1 {
		t.run(b)
		return ctx.Err()
	}
	batches := make(chan batch, opts.Threads)
	t.deliver = func(found batch) {
		select {
		case batches <- found:
		case <-running.Done():
		}
	}
	lead.Go(func() {
		t.run(b)
		close(batches)
	})
	for found := range batches {
		show(found)
	}
	return ctx.Err()
}
