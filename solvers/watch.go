package solvers

import "context"

// A Step is one thing that a search does. [Options.Watch] receives them.
type Step struct {
	Kind StepKind

	// Square is where a queen is placed, or the square that a look is for. A look at
	// a whole row or column has -1 for the other half.
	Square Square

	Depth int    // for Place: how many of the queens that were placed before this one still stand
	Other Square // for LookSquare: the square that is looked at, which may be off the board
	Bad   bool   // for a look: it found a queen, or a line with no open square
}

// A StepKind says what a [Step] does.
type StepKind uint8

// The kinds of step.
const (
	Place    StepKind = iota // a queen is put on the board
	DeadEnd                  // the queens that stand are no solution, and the search adds none to them
	Solution                 // the queens that stand are a solution

	LookSquare  // does a queen on Other attack Square?
	LookColumn  // is the column of Square taken?
	LookRising  // is the diagonal of equal row + column taken?
	LookFalling // is the diagonal of equal row - column taken?
	LookLine    // which squares of a row or a column are open?
)

// A watchMode holds the watcher of a hand-written search, or none. The compiler makes one copy
// of the search for each length of array, and in that for unwatched the reports leave no code.
type watchMode interface{ unwatched | watched }

type (
	unwatched [0]*watcher
	watched   [1]*watcher
)

// watcherOf gives nil for unwatched, as a constant.
func watcherOf[P watchMode](p P) (w *watcher) {
	for i := range len(p) {
		w = p[i]
	}
	return w
}

func (w *watcher) place(row, col int) {
	if w != nil {
		w.tell(Step{Kind: Place, Square: Square{row, col}, Depth: row})
	}
}

// look reports a look for the sake of a square, and returns what it found.
func (w *watcher) look(kind StepKind, row, col int, bad bool) bool {
	if w != nil {
		w.tell(Step{Kind: kind, Square: Square{row, col}, Bad: bad})
	}
	return bad
}

// lookAt is like look, for a look at another square.
func (w *watcher) lookAt(other, s Square, bad bool) bool {
	if w != nil {
		w.tell(Step{Kind: LookSquare, Square: s, Other: other, Bad: bad})
	}
	return bad
}

// A watcher passes on the steps of one search, and adds its dead ends.
type watcher struct {
	ctx      context.Context
	watch    func(Step)
	n        int
	standing int
	ended    bool // in a solution or a dead end, since the last queen was placed
}

func (w *watcher) tell(s Step) {
	switch {
	case s.Kind == Solution:
		w.ended = true
	case s.Kind == Place:
		if s.Depth < w.standing {
			w.end()
		}
		w.standing, w.ended = s.Depth+1, false
	case s.Kind != LookLine && s.Square.Row < w.standing && w.standing < w.n: // the search has gone back a row
		w.end()
	}
	w.watch(s)
}

// end closes a branch of the search.
func (w *watcher) end() {
	if !w.ended && w.ctx.Err() == nil {
		w.ended = true
		w.watch(Step{Kind: DeadEnd})
	}
}
