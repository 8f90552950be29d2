package tight

import (
	"math/rand/v2"
	"slices"

	"github.com/queens/queens/solvers/internal/treesize"
)

// Work estimates the size of a full search, in steps, and gives the words that a
// step sweeps. It follows a sample of the given width down the tree.
func (b Board) Work(width int, random *rand.Rand) (steps float64, words int) {
	for part := range b.parts() {
		s := stepper{layout: newLayout(part)}
		words = max(words, len(s.words))
		next := make(state, len(s.words))
		if !s.place(next, s.start, s.noQueen()) {
			continue
		}
		steps += treesize.Estimate(slices.Clone(next), width, random, func(from state, children []state) ([]state, int) {
			line, tried := s.tightest(from), 0
			if line == nil {
				return children, 0
			}
			for untried := from[line.word] & line.squares; untried != 0; untried &= untried - 1 {
				if tried++; s.place(next, from, s.lowest(line.word, untried)) {
					children = append(children, slices.Clone(next))
				}
			}
			return children, tried
		})
	}
	return steps, words
}
