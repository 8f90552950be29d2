package tight

import (
	"math/rand/v2"
	"slices"

	"github.com/queens/queens/solvers/internal/treesize"
)

// Work estimates the size of a full search, in steps, and gives the words that a
// step goes through. It follows a sample of the given width down the tree.
func (b Board) Work(width int, random *rand.Rand) (steps float64, words int) {
	for l := range b.layouts(0) {
		s := stepper{layout: l}
		words = max(words, l.size)
		var from, next state
		if !s.place(&next, &l.start, s.noQueen()) {
			continue
		}
		expand := func(parent []uint64, children [][]uint64) ([][]uint64, int) {
			copy(from[:], parent)
			line, tried := s.tightest(&from), 0
			if line == nil {
				return children, 0
			}
			for untried := from[line.word] & line.squares; untried != 0; untried &= untried - 1 {
				tried++
				if s.place(&next, &from, s.lowest(line.word, untried)) {
					children = append(children, slices.Clone(next[:l.size]))
				}
			}
			return children, tried
		}
		steps += treesize.Estimate(slices.Clone(next[:l.size]), width, random, expand)
	}
	return steps, words
}
