package tight

import "math/bits"

// A branching is a line's squares that are still to be tried in some state.
type branching struct {
	layout   *layout // of that state
	word     int
	untried  uint64
	fraction float64 // of the whole search, for each square
	opened   uint64  // the worker's steps at the time
}

// A worker searches one subtree, depth first, on one goroutine.
type worker struct {
	stepper
	pool      *pool
	states    []state // one for each depth
	path      [MaxRows + 1]branching
	steps     uint64
	meanSteps [MaxRows + 1]uint64  // the steps under recent branchings of each depth
	owned     [MaxRows + 1]*layout // made at each depth, and used by no other worker

	// What the pool has yet to collect.
	done  float64
	found batch
}

const (
	// stepsBetweenPauses bounds how long a worker goes without a look at the other workers
	// and the context: tens of microseconds on most boards, and a few milliseconds on the largest.
	stepsBetweenPauses = 512

	// batchBoards is how many solutions may wait in a worker.
	batchBoards = 64

	// repackSteps is the least search that can repay a new layout.
	repackSteps = 128
)

func newWorker(p *pool, l *layout) *worker {
	depths := len(l.lacking)/2 + 1
	return &worker{stepper: stepper{layout: l, watcher: p.opts.Watcher}, pool: p, states: make([]state, depths)}
}

// begin searches a whole layout, which is the given fraction of the search.
func (w *worker) begin(fraction float64) {
	if w.place(&w.states[0], &w.start, w.noQueen()) && w.branch(0, fraction) {
		w.search()
	} else {
		w.done = fraction
		w.pool.collect(w)
	}
}

// search tries every square of the branching at depth 0.
func (w *worker) search() {
	listing := w.pool.deliver != nil
	for depth := 0; depth >= 0; {
		b := &w.path[depth]
		if b.untried == 0 {
			w.meanSteps[depth] = (7*w.meanSteps[depth] + w.steps - b.opened) / 8
			depth--
			continue
		}
		w.layout = b.layout
		square := w.lowest(b.word, b.untried)
		b.untried &= b.untried - 1
		if w.place(&w.states[depth+1], &w.states[depth], square) && w.branch(depth+1, b.fraction) {
			depth++
		} else {
			w.done += b.fraction
		}
		w.steps++
		if w.pauseIsDue() || listing && w.found.boards == w.pool.batchSize {
			if w.pauseIsDue() && w.pool.opts.Pause != nil {
				w.pool.opts.Pause()
			}
			if !w.pool.collect(w) {
				return
			}
			w.shareWork(depth)
		}
	}
	w.pool.collect(w)
}

func (w *worker) pauseIsDue() bool { return w.steps%stepsBetweenPauses == 0 }

// branch opens a branching in the state at depth, unless that is a solution.
func (w *worker) branch(depth int, fraction float64) bool {
	s := &w.states[depth]
	if w.meanSteps[depth] >= repackSteps {
		w.repack(depth)
	}
	line := w.tightest(s)
	if line == nil {
		w.found.boards++
		if w.watcher != nil {
			w.watcher.Solution()
		}
		if w.pool.deliver != nil {
			w.found.cols = w.appendColumns(w.found.cols, s)
		}
		return false
	}
	b := &w.path[depth]
	b.layout, b.word, b.untried, b.opened = w.layout, line.word, s[line.word]&line.squares, w.steps
	b.fraction = fraction / float64(bits.OnesCount64(b.untried))
	return true
}

// repack moves the state at depth to a layout without its closed squares, if the steps that are
// expected under it will repay that. Every step costs by the word, and deep in a
// search most bits of the first layout are dead.
func (w *worker) repack(depth int) {
	s, steps, live := &w.states[depth], w.meanSteps[depth], 0
	for _, x := range s[:w.size] {
		live += bits.OnesCount64(x)
	}
	// A layout takes about a quarter of a step to make, for each of its bits, and
	// a step saves in proportion to the words that go.
	saved := w.size - (live+63)/64
	if saved < 2 || steps*uint64(saved) < uint64(live*w.size)/2 {
		return
	}
	if w.owned[depth] == nil {
		w.owned[depth] = new(layout)
	}
	w.owned[depth].rebuild(w.layout, s)
	w.layout = w.owned[depth]
	copy(s[:w.size], w.start[:])
}

// shareWork hands the untried squares nearest the root to an idle thread, if there
// is one. They are the largest piece of work in sight, so hand-overs are rare.
func (w *worker) shareWork(depth int) {
	for d := range depth {
		b := &w.path[d]
		if b.untried == 0 {
			continue
		}
		if w.pool.claimThread() {
			helper := newWorker(w.pool, b.layout)
			helper.failures, helper.steps, helper.path[0] = w.failures, w.steps, *b
			copy(helper.meanSteps[:], w.meanSteps[d:])
			helper.states[0] = w.states[d]
			b.untried = 0
			clear(w.owned[:d+1])
			w.pool.start(helper.search)
		}
		return
	}
}
