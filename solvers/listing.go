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
	ctx    context.Context
	search search
	open   grid
	opts   Options

	yield   func(Board, error) bool
	stopped bool // by the caller
	boards  boardMaker
}

// visit gives the caller a board, and reports whether to go on.
func (l *listing) visit(cols []uint8) bool {
	l.stopped = !l.yield(l.boards.board(cols, l.opts.ReuseBoard), nil)
	return !l.stopped && l.ctx.Err() == nil
}

// inTurn searches the subtrees one after another, on the caller's goroutine.
func (l *listing) inTurn() error {
	done, visit := 0.0, l.visit
	for s := range subtrees(l.ctx, l.open, fromTheTop) {
		if _, err := l.search(l.ctx, s.open, l.opts.Portable, visit); err != nil || l.stopped {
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
func (l *listing) workUntil(ctx context.Context, w *window, enough <-chan struct{}) {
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
func (l *listing) inParallel() error {
	ctx, cancel := context.WithCancel(l.ctx)
	next, stop := iter.Pull(subtrees(ctx, l.open, fromTheTop))
	var threads sync.WaitGroup
	defer stop()
	defer threads.Wait()
	defer cancel()

	first, ok := next()
	if !ok {
		return nil
	}
	// The first subtree's boards go out as they are found, and the threads start
	// after the first of them. A caller who wants one board never waits for more.
	var w *window
	_, err := l.search(ctx, first.open, l.opts.Portable, func(cols []uint8) bool {
		more := l.visit(cols)
		if more && w == nil {
			w = l.startThreads(ctx, next, &threads)
		}
		return more
	})
	if err != nil || l.stopped {
		return err
	}
	if w == nil {
		w = l.startThreads(ctx, next, &threads)
	}
	n, done := len(l.open), first.fraction
	for j := range w.ordered {
		l.workUntil(ctx, w, j.ready)
		<-j.ready
		if j.err != nil {
			return j.err
		}
		for i := range j.found {
			if !l.visit(j.cols[i*n:][:n]) {
				return nil
			}
		}
		done += j.fraction
		l.opts.report(done)
		w.idle <- j
	}
	return nil
}

// startThreads starts all the threads but the caller's on the subtrees that next gives.
func (l *listing) startThreads(ctx context.Context, next func() (subtree, bool), threads *sync.WaitGroup) *window {
	size := subtreesAhead * l.opts.threads()
	w := &window{idle: make(chan *job, size), next: next, ordered: make(chan *job, size)}
	for range size {
		w.idle <- new(job)
	}
	for range max(l.opts.threads()-1, 1) {
		threads.Go(func() {
			l.workUntil(ctx, w, ctx.Done())
			w.finish()
		})
	}
	return w
}

func (l *listing) run(ctx context.Context, j *job) {
	defer close(j.ready)
	found, all := 0, j.cols
	_, j.err = l.search(ctx, j.open, l.opts.Portable, func(cols []uint8) bool {
		found++
		all = append(all, cols...)
		return true
	})
	j.found, j.cols = found, all
}
