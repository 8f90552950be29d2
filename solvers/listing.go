package solvers

import (
	"context"
	"sync"
)

// sharesAhead is how many shares a thread may run ahead of the caller. It
// bounds the boards that wait in memory.
const sharesAhead = 16

// A listing gives the boards of all shares in order.
type listing struct {
	search search
	open   grid
	opts   Options
}

// inTurn searches the shares one after another, on the caller's goroutine.
func (l listing) inTurn(ctx context.Context, yield func(Board) bool) error {
	var boards boardMaker
	more, done := true, 0.0
	for s := range shares(ctx, l.open) {
		_, err := l.search(ctx, s, l.opts.Portable, func(cols []uint8) bool {
			more = yield(boards.board(cols))
			return more
		})
		if err != nil || !more {
			return err
		}
		done += s.fraction
		l.opts.report(done)
	}
	return nil
}

// A job is a share on its way through a thread.
type job struct {
	share
	found int
	cols  []uint8 // the boards found, end to end
	err   error
	ready chan struct{} // closed once the fields above are final
}

// inParallel lets threads search ahead, and yields each share's boards when its
// turn comes. No goroutine outlives the call.
func (l listing) inParallel(ctx context.Context, yield func(Board) bool) error {
	var threads sync.WaitGroup
	defer threads.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	window := sharesAhead * l.opts.threads()
	// At most window jobs exist at a time, so no send blocks.
	idle, queued, ordered := make(chan *job, window), make(chan *job, window), make(chan *job, window)
	for range window {
		idle <- new(job)
	}
	threads.Go(func() {
		defer close(queued)
		defer close(ordered)
		for s := range shares(ctx, l.open) {
			select {
			case j := <-idle:
				*j = job{share: s, cols: j.cols[:0], ready: make(chan struct{})}
				queued <- j
				ordered <- j
			case <-ctx.Done():
			}
		}
	})
	for range l.opts.threads() {
		threads.Go(func() {
			for j := range queued {
				l.run(ctx, j)
			}
		})
	}

	var boards boardMaker
	n, done := len(l.open), 0.0
	for j := range ordered {
		<-j.ready
		if j.err != nil {
			return j.err
		}
		for i := range j.found {
			if !yield(boards.board(j.cols[i*n:][:n])) {
				return nil
			}
		}
		done += j.fraction
		l.opts.report(done)
		idle <- j
	}
	return nil
}

func (l listing) run(ctx context.Context, j *job) {
	defer close(j.ready)
	found, all := 0, j.cols
	_, j.err = l.search(ctx, j.share, l.opts.Portable, func(cols []uint8) bool {
		found++
		all = append(all, cols...)
		return true
	})
	j.found, j.cols = found, all
}

// A boardMaker cuts boards from a slab, so that one allocation serves many.
// Slabs are small, because a board that is kept keeps its slab.
type boardMaker struct{ slab []int }

const slabBoards = 32

func (m *boardMaker) board(cols []uint8) Board {
	n := len(cols)
	if m.slab == nil || len(m.slab) < n {
		m.slab = make([]int, slabBoards*n)
	}
	b := m.slab[:n:n]
	m.slab = m.slab[n:]
	for row, col := range cols {
		b[row] = int(col)
	}
	return b
}
