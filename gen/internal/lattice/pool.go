package lattice

import (
	"context"
	"slices"
	"sync"
)

// A pool keeps workers, and what they share, from one task to the next.
type pool struct {
	mu    sync.Mutex   // taken at the start and the end of a task
	cache *streamCache // of the class that was last asked for
	idle  []*worker
	busy  map[*worker]uint64 // with the cost of each one's task
}

// count returns the weighted solutions of each batch of a task, which is one of a
// count on the given number of threads.
func (p *pool) count(ctx context.Context, t task, k *kernels, threads int) ([]uint128, error) {
	w, cache := p.acquire(t, k, threads)
	defer p.release(w)
	sums := w.countTask(ctx, cache, t)
	return sums, ctx.Err()
}

// acquire returns a worker for a task, if possible one that has its row sets laid
// out, and the streams of its class.
func (p *pool) acquire(t task, k *kernels, threads int) (*worker, *streamCache) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := t[0].class; p.cache == nil || p.cache.class != c {
		p.cache = newStreamCache(c)
	}
	if p.busy == nil {
		p.busy = map[*worker]uint64{}
	}
	if len(p.idle) == 0 {
		p.idle = append(p.idle, newWorker(k))
	}
	i := slices.IndexFunc(p.idle, func(w *worker) bool { return w.holds(t) })
	if i < 0 {
		i = len(p.idle) - 1
	}
	w := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	p.busy[w] = t.cost()
	w.rules.workers = max(threads, len(p.busy)+len(p.idle))
	w.meter.reset()
	return w, p.cache
}

func (p *pool) release(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
	delete(p.busy, w)
}

func (p *pool) underway() (cost uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for w, whole := range p.busy {
		cost += uint64(w.meter.fraction() * float64(whole))
	}
	return cost
}
