package tight

import "math/bits"

// A Watcher is told the steps of a search. Rows and columns are indexes into the Board's.
type Watcher struct {
	Place                func(depth, row, col int) // depth queens stand before this one
	LookAtRow, LookAtCol func(line int, empty bool)
	Solution             func()
}

// showQueens reports the one or two queens that are about to be placed in a state.
func (s *stepper) showQueens(in *state, queen, other int) {
	if queen == s.noQueen() {
		return
	}
	lacking := 0
	for w, f := range s.words[:s.size] {
		lacking += bits.OnesCount64(in[w] & f.guard)
	}
	show := func(depth int, q square) { s.watcher.Place(depth, int(q.row), int(q.col-MaxRows)) }
	depth := len(s.cols) - lacking/2
	show(depth, s.squares[queen])
	if other != queen {
		show(depth+1, s.squares[other])
	}
}

// showLines reports the lines that closeAttacked looked at, given its results: those
// that lack a queen, as far as the word with an empty one.
func (s *stepper) showLines(in *state, word uint8, empty uint64) {
	words := s.words[:s.size]
	if empty != 0 {
		words = words[:word+1]
	}
	for w, f := range words {
		for guards := in[w] & f.guard; guards != 0; guards &= guards - 1 {
			number := s.lowest(w, guards)
			if isEmpty := in[w]&s.lines[number].squares == 0; number < MaxRows {
				s.watcher.LookAtRow(number, isEmpty)
			} else {
				s.watcher.LookAtCol(number-MaxRows, isEmpty)
			}
		}
	}
}
