package tight

import "math/bits"

// A stepper takes single steps of a search: it places a queen, or picks a line.
// It belongs to one goroutine.
type stepper struct {
	*layout

	// failures counts how often each line was left with no square. Branching on
	// such lines first about halves the search of a sparse board.
	failures [2 * MaxRows]uint64

	rest   [maxWords]uint64
	marked [256]marks // indexed by a byte, which needs no bounds check
}

// marks holds the guards of some lines of one word.
type marks struct {
	word   int
	guards uint64
}

// place makes to the state that follows from a queen on the square, with all
// the queens that she forces. It reports false if that leaves a line empty.
func (s *stepper) place(to, from state, square int) bool {
	for other := square; ; from = to {
		forced, ok := s.sweep(to, from, s.keeps(square), s.keeps(other))
		if !ok || forced == 0 {
			return ok
		}
		// Two forced queens share the next sweep. Taking the first and the last
		// needs no test for whether there are two; a line's only square is the
		// highest bit under its guard.
		first, last := s.marked[0], s.marked[forced-1]
		square = s.highest(first.word, to[first.word]&(first.guards&-first.guards-1))
		other = s.highest(last.word, to[last.word]&(1<<((bits.Len64(last.guards)-1)&63)-1))
	}
}

// sweep closes what two queens attack, and marks the lines that are down to one
// square. It returns how many words have such lines, or false at an empty line.
// This loop is most of the search: its only unpredictable branch is that exit.
func (s *stepper) sweep(to, from, keep, keepOther state) (forced uint8, ok bool) {
	words := s.words
	to, from, keep, keepOther = to[:len(words)], from[:len(words)], keep[:len(words)], keepOther[:len(words)]
	for w, f := range words {
		x := from[w] & keep[w] & keepOther[w]
		to[w] = x
		// A line with a queen still has her square, so only an empty line borrows
		// from its guard. Two queens that attack each other empty their own lines.
		less := x - f.low
		if empty := (x ^ less) & f.guard; empty != 0 {
			s.failures[s.lowest(w, empty)]++
			return 0, false
		}
		single := f.empty(x & less)
		s.marked[forced] = marks{w, single}
		forced += oneIf(single != 0)
	}
	return forced, true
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
func (s *stepper) tightest(in state) *line {
	words := s.words
	in, rest := in[:len(words)], s.rest[:len(words)]
	var lacking uint64
	for w, f := range words {
		lacking |= in[w] & f.guard
		rest[w] = in[w] & (in[w] - f.low)
	}
	if lacking == 0 {
		return nil
	}
	var found uint8
	for found == 0 {
		for w, f := range words {
			rest[w] = f.withoutLowest(rest[w])
			emptied := f.empty(rest[w])
			s.marked[found] = marks{w, emptied}
			found += oneIf(emptied != 0)
		}
	}
	// A rank is the failures, then the earlier place, so that one maximum finds both.
	const placeBits, lastPlace = 13, 64*maxWords - 1
	var best uint64
	for _, m := range s.marked[:found] {
		for guards := m.guards; guards != 0; guards &= guards - 1 {
			place := 64*m.word + bits.TrailingZeros64(guards)
			best = max(best, s.failures[s.at[place]]<<placeBits|uint64(lastPlace-place))
		}
	}
	return &s.lines[s.at[lastPlace-best&lastPlace]]
}
