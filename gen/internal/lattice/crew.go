package lattice

import (
	"slices"
	"sync"
)

// A crew keeps workers, and what they share, from one batch to the next.
type crew struct {
	mu    sync.Mutex // taken at the start and the end of a batch
	shelf *shelf     // of the class that was last asked for
	idle  []*worker
	busy  map[*worker]uint64 // with the cost of each one's batch
}

// acquire returns a worker for a batch, if possible one that has its band sliced,
// and the shelf of its class.
func (c *crew) acquire(b batch, k *kernels) (*worker, *shelf) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.shelf == nil || c.shelf.class != b.class {
		c.shelf = newShelf(b.class)
	}
	if c.busy == nil {
		c.busy = map[*worker]uint64{}
	}
	if len(c.idle) == 0 {
		c.idle = append(c.idle, newWorker(k))
	}
	i := slices.IndexFunc(c.idle, func(w *worker) bool { return w.sliced == b.band })
	if i < 0 {
		i = len(c.idle) - 1
	}
	w := c.idle[i]
	c.idle = slices.Delete(c.idle, i, i+1)
	c.busy[w] = b.cost
	w.done.Store(0)
	return w, c.shelf
}

func (c *crew) release(w *worker) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle, w)
	delete(c.busy, w)
}

func (c *crew) underway() (cost uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for w, whole := range c.busy {
		cost += uint64(w.fraction() * float64(whole))
	}
	return cost
}
