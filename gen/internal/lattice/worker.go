package lattice

import (
	"context"
	"math/rand/v2"
	"runtime/debug"
)

// A worker is the memory in which one goroutine counts tasks.
type worker struct {
	*workspace
	class   *class // of its last task
	counter counter
}

// A counter counts tasks in one of the two ways: by units or by cycles.
type counter interface {
	// count returns the weighted solutions of each batch. They are incomplete if ctx ends.
	count(ctx context.Context, cache *streamCache, t task) []uint128

	// holds reports whether the lanes of a task are laid out already.
	holds(t task) bool

	// time estimates how long a task takes, from a random part of it.
	time(ctx context.Context, t task, random *rand.Rand) stageTimes
}

func newWorker(k *kernels) *worker { return &worker{workspace: newWorkspace(k)} }

func (w *worker) holds(t task) bool { return w.class == t[0].class && w.counter.holds(t) }

func (w *worker) countTask(ctx context.Context, cache *streamCache, t task) []uint128 {
	w.turnTo(t[0].class)
	return w.counter.count(ctx, cache, t)
}

// turnTo gets the worker ready for a class. It gives back the buffers of another
// class, if they are large. Classes differ in which buffers they fill, so at n = 28
// a worker that kept them all would need over a gigabyte.
func (w *worker) turnTo(c *class) {
	if w.class == c {
		return
	}
	if w.class != nil && max(cap(w.lister.found), cap(w.hits.merged)) > w.rules.longList(w.class) {
		w.buffers, w.counter = buffers{}, nil
		debug.FreeOSMemory()
	}
	switch {
	case c.byCycles():
		w.counter = newCycleCounter(w.workspace, c)
	case w.counter == nil || w.class.byCycles():
		w.counter = &unitCounter{workspace: w.workspace}
	}
	w.class = c
}
