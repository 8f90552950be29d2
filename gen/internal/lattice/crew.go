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
}

// hire returns a worker for a batch, if possible one that has its band sliced,
// and the shelf of its class.
func (c *crew) hire(b batch, k *kernels) (*worker, *shelf) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.shelf == nil || c.shelf.class != b.class {
		c.shelf = newShelf(b.class)
	}
	if len(c.idle) == 0 {
		return newWorker(k), c.shelf
	}
	i := slices.IndexFunc(c.idle, func(w *worker) bool { return w.sliced == b.band })
	if i < 0 {
		i = len(c.idle) - 1
	}
	w := c.idle[i]
	c.idle = slices.Delete(c.idle, i, i+1)
	return w, c.shelf
}

func (c *crew) release(w *worker) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle, w)
}
