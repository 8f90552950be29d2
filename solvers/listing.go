package solvers

import (
	"context"
	"iter"
	"sync"
)

// subtreesAhead is how many subtrees a thread may run ahead of the caller. It
// bounds the boards that wait in memory.
const subtreesAhead = 8

// A listing gives the boards of all subtrees in order.
type listing struct {
	search search
	open   grid
	opts   Options
}

// inTurn searches the subtrees one after another, on the caller's goroutine.
func (l listing) inTurn(ctx context.Context, yield func(Board) bool) error {
	boards := boardMaker{reuse: l.opts.ReuseBoard}
	more, done := true, 0.0
	visit := func(cols []uint8) bool {
		more = yield(boards.board(cols))
		return more
	}
	for s := range subtrees(ctx, l.open) {
		_, err := l.search(ctx, s, l.opts.Portable, visit)
		if err != nil || !more {
			return err
		}
		done += s.fraction
		l.opts.report(done)
	}
	return nil
}

// A job is a subtree on its way through a thread.
type job struct {
	subtree
	found int
	cols  []uint8 // the boards found, end to end
	err   error
	ready chan struct{} // closed once the fields above are final
}

// A window is the subtrees that are started but not yet yielded.
type window struct {
	idle    chan *job // room for more
	ordered chan *job // filled under mu, never full, and closed after the last subtree

	mu       sync.Mutex
	next     func() (subtree, bool)
	finished bool
}

// start gives an idle job the next subtree, if there is one.
func (w *window) start(j *job) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.finished {
		return false
	}
	s, ok := w.next()
	if ok {
		*j = job{subtree: s, cols: j.cols[:0], ready: make(chan struct{})}
		w.ordered <- j
	}
	return ok
}

// finish says that no more subtrees will start.
func (w *window) finish() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.finished {
		w.finished = true
		close(w.ordered)
	}
}

// workUntil searches subtrees until enough is closed, or none is left.
func (l listing) workUntil(ctx context.Context, w *window, enough <-chan struct{}) {
	for {
		select {
		case <-enough: // comes first if both are ready
			return
		default:
		}
		select {
		case <-enough:
			return
		case j := <-w.idle:
			if !w.start(j) {
				return
			}
			l.run(ctx, j)
		}
	}
}

// inParallel lets threads search ahead, and yields each subtree's boards when its
// turn comes. The caller's goroutine is one of the threads: it searches while
// the next boards are not ready, so that nobody sleeps. No goroutine outlives the call.
func (l listing) inParallel(ctx context.Context, yield func(Board) bool) error {
	ctx, cancel := context.WithCancel(ctx)
	next, stop := iter.Pull(subtrees(ctx, l.open))
	var threads sync.WaitGroup
	defer stop()
	defer threads.Wait()
	defer cancel()

	size := subtreesAhead * l.opts.threads()
	w := &window{idle: make(chan *job, size), next: next, ordered: make(chan *job, size)}
	for range size {
		w.idle <- new(job)
	}
	for range l.opts.threads() - 1 {
		threads.Go(func() {
			l.workUntil(ctx, w, ctx.Done())
			w.finish()
		})
	}

	boards := boardMaker{reuse: l.opts.ReuseBoard}
	n, done := len(l.open), 0.0
	for j := range w.ordered {
		l.workUntil(ctx, w, j.ready)
		if <-j.ready; j.err != nil {
			return j.err
		}
		for i := range j.found {
			if !yield(boards.board(j.cols[i*n:][:n])) {
				return nil
			}
		}
		done += j.fraction
		l.opts.report(done)
		w.idle <- j
	}
	return nil
}

func (l listing) run(ctx context.Context, j *job) {
	defer close(j.ready)
	found, all := 0, j.cols
	_, j.err = l.search(ctx, j.subtree, l.opts.Portable, func(cols []uint8) bool {
		found++
		all = append(all, cols...)
		return true
	})
	j.found, j.cols = found, all
}

// A boardMaker cuts boards from a slab, so that one allocation serves many.
// Slabs are small, because a board that is kept keeps its slab.
type boardMaker struct {
	slab  []int
	reuse bool // cut the same board each time
}

const slabBoards = 32

func (m *boardMaker) board(cols []uint8) Board {
	n := len(cols)
	if m.slab == nil || len(m.slab) < n {
		m.slab = make([]int, slabBoards*n)
	}
	b := m.slab[:n:n]
	if !m.reuse {
		m.slab = m.slab[n:]
	}
	if n < 8 || n > 16 {
		for row, col := range cols {
			b[row] = int(col)
		}
		return b
	}
	// At the sizes that are listed in full, a loop would take a tenth of the time.
	widen((*[8]int)(b), (*[8]uint8)(cols))
	widen((*[8]int)(b[n-8:]), (*[8]uint8)(cols[n-8:]))
	return b
}

func widen(to *[8]int, from *[8]uint8) {
	to[0], to[1], to[2], to[3] = int(from[0]), int(from[1]), int(from[2]), int(from[3])
	to[4], to[5], to[6], to[7] = int(from[4]), int(from[5]), int(from[6]), int(from[7])
}
