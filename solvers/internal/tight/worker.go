package tight

import "math/bits"

// A branching is a line's squares that are still to be tried in some state.
type branching struct {
	word    int
	untried uint64
	share   float64 // of the whole search, for each square
}

// A worker searches one subtree, depth first, on one goroutine.
type worker struct {
	stepper
	team   *team
	states []uint64 // one for each depth, end to end
	path   [MaxRows + 1]branching

	// What the team has not heard of yet.
	done  float64
	found batch
}

// stepsBetweenPauses bounds how long a worker goes without looking up: tens of
// microseconds on most boards, and a few milliseconds on the largest.
const stepsBetweenPauses = 512

// batchBoards is how many solutions may wait in a worker.
const batchBoards = 64

func newWorker(t *team, l *layout) *worker {
	return &worker{stepper: stepper{layout: l}, team: t, states: make([]uint64, (l.rows+1)*len(l.words))}
}

func (w *worker) state(depth int) state { return w.states[depth*len(w.words):][:len(w.words)] }

// start searches a whole layout, which is the given share of the search.
func (w *worker) start(share float64) {
	if w.place(w.state(0), w.layout.start, w.noQueen()) && w.branch(0, share) {
		w.search()
	} else {
		w.done = share
		w.team.hear(w)
	}
}

// branch opens a branching in the state at depth, unless that is a solution.
func (w *worker) branch(depth int, share float64) bool {
	s := w.state(depth)
	line := w.tightest(s)
	if line == nil {
		w.found.boards++
		if w.team.deliver != nil {
			w.found.cols = w.appendColumns(w.found.cols, s)
		}
		return false
	}
	untried := s[line.word] & line.squares
	w.path[depth] = branching{line.word, untried, share / float64(bits.OnesCount64(untried))}
	return true
}

// search tries every square of the branching at depth 0.
func (w *worker) search() {
	listing := w.team.deliver != nil
	for depth, steps := 0, 0; depth >= 0; {
		b := &w.path[depth]
		if b.untried == 0 {
			depth--
			continue
		}
		square := w.lowest(b.word, b.untried)
		b.untried &= b.untried - 1
		if w.place(w.state(depth+1), w.state(depth), square) && w.branch(depth+1, b.share) {
			depth++
		} else {
			w.done += b.share
		}
		if steps++; steps == stepsBetweenPauses || listing && w.found.boards == batchBoards {
			if steps = 0; !w.team.hear(w) {
				return
			}
			w.giveAway(depth)
		}
	}
	w.team.hear(w)
}

// giveAway hands the untried squares nearest the root to an idle thread, if there
// is one. They are the largest piece of work in sight, so hand-overs are rare.
func (w *worker) giveAway(depth int) {
	for d := range depth {
		if w.path[d].untried == 0 {
			continue
		}
		if w.team.hire() {
			helper := newWorker(w.team, w.layout)
			helper.failures = w.failures
			copy(helper.state(0), w.state(d))
			helper.path[0], w.path[d].untried = w.path[d], 0
			w.team.employ(helper.search)
		}
		return
	}
}
