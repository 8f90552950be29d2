package solvers

import (
	"context"
	"iter"
	"sync"
)

// countSubtrees adds up the counts of all subtrees. The caller's goroutine is one of the threads.
func (r *rowSolver) countSubtrees(ctx context.Context, open grid, opts Options) (uint64, error) {
	var (
		mu     sync.Mutex // guards what follows
		total  uint64
		done   float64
		failed error
	)
	next, stop := iter.Pull(subtrees(ctx, open, r.countOrder))
	defer stop()
	// takeNext adds up a finished subtree, and gives another. Each thread calls it for itself,
	// since waking a goroutine for each subtree would cost a good part of what that takes.
	takeNext := func(finished subtree, count uint64, err error) (subtree, bool) {
		mu.Lock()
		defer mu.Unlock()
		if failed == nil {
			failed = err
		}
		if failed != nil {
			return subtree{}, false
		}
		total += count
		done += finished.fraction
		opts.report(done)
		return next()
	}
	work := func() {
		for s, ok := takeNext(subtree{}, 0, nil); ok; {
			count, err := r.search(ctx, s.open, opts.Portable, nil)
			s, ok = takeNext(s, count, err)
		}
	}
	var threads sync.WaitGroup
	for range opts.threads() - 1 {
		threads.Go(work)
	}
	work()
	threads.Wait()
	if failed != nil {
		return 0, failed
	}
	return total, ctx.Err()
}
