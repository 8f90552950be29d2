package tight

import "math/bits"

// A stepper takes single steps of a search: it places a queen, or picks a line.
// It belongs to one goroutine.
type stepper struct {
	*layout
	watcher *Watcher // nil unless the steps are watched

	// failures counts how often each line was left with no square. Branching on
	// such lines first about halves the search of a sparse board.
	failures [firstDiagonal]uint64

	rest [maxWords]uint64

	// The guards of some lines, and the words that they are in. A byte indexes
	// these, which needs no bounds check.
	marked      [256]uint64
	markedWords [256]uint8
}

// place makes to the state that follows from a queen on the square, with all
// the queens that it forces. It reports false if that leaves a line empty.
func (s *stepper) place(to, from *state, square int) bool {
	for other := square; ; from = to {
		if s.watcher != nil {
			s.showQueens(from, square, other)
		}
		forced, empty := s.closeAttacked(to, from, s.keeps(square), s.keeps(other))
		if s.watcher != nil {
			s.showLines(to, forced, empty)
		}
		if empty != 0 {
			s.failures[s.lowest(int(forced), empty)%firstDiagonal]++
			return false
		}
		if forced == 0 {
			return true
		}
		// Two forced queens share the next pass. Taking the first and the last
		// needs no test for whether there are two; a line's only square is the
		// highest bit under its guard.
		first, word := s.marked[0], int(s.markedWords[0]%maxWords)
		square = s.highest(word, to[word]&(first&-first-1))
		last, word := s.marked[forced-1], int(s.markedWords[forced-1]%maxWords)
		other = s.highest(word, to[word]&(1<<((bits.Len64(last)-1)&63)-1))
	}
}

// closeAttacked closes what two queens attack, and marks the lines that are down to one
// square. It returns how many words have such lines, or else the guards of some
// empty lines and their word. This loop is most of the search: that early exit
// is its only unpredictable branch.
func (s *stepper) closeAttacked(to, from *state, keep, keepOther []uint64) (n uint8, empty uint64) {
	words, closed, open := s.words[:len(keep)], to[:len(keep)], from[:len(keep)]
	keepOther = keepOther[:len(keep)]
	for w, f := range words {
		x := open[w] & keep[w] & keepOther[w]
		closed[w] = x
		s.markedWords[n] = uint8(w)
		// A line with a queen still has the queen's square, so only an empty line borrows
		// from its guard. Two queens that attack each other empty their own lines.
		less := x - f.low
		if empty := (x ^ less) & f.guard; empty != 0 {
			return uint8(w), empty
		}
		single := f.empty(x & less)
		s.marked[n] = single
		n += oneIf(single != 0)
	}
	return n, 0
}

// oneIf compiles to no branch.
func oneIf(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// tightest returns the line to branch on in a state that place has made: among
// those with the fewest squares, the one that has failed most. It returns nil
// if every line has its queen.
func (s *stepper) tightest(in *state) *line {
	words := s.words[:s.size]
	var lacking uint64
	var found uint8
	for w, f := range words {
		lacking |= in[w] & f.guard
		found = s.markEmptied(found, w, f, in[w]&(in[w]-f.low))
	}
	if lacking == 0 {
		return nil
	}
	for found == 0 {
		for w, f := range words {
			found = s.markEmptied(found, w, f, s.rest[w])
		}
	}
	// A rank is the failures, then the earlier place, so that one maximum finds both.
	const placeBits, lastPlace = 13, 64*maxWords - 1
	var best uint64
	at := s.at
	for i, guards := range s.marked[:found] {
		for base := 64 * int(s.markedWords[i]); guards != 0; guards &= guards - 1 {
			place := base + bits.TrailingZeros64(guards)
			best = max(best, s.failures[at[place]%firstDiagonal]<<placeBits|uint64(lastPlace-place))
		}
	}
	return &s.lines[s.at[lastPlace-best&lastPlace]]
}

// markEmptied takes one more square from each line of a word, and adds those
// that have no more to the words marked so far.
func (s *stepper) markEmptied(marked uint8, w int, f fields, x uint64) uint8 {
	x = f.withoutLowest(x)
	emptied := f.empty(x)
	s.rest[w], s.markedWords[marked], s.marked[marked] = x, uint8(w), emptied
	return marked + oneIf(emptied != 0)
}
