// Package treesize estimates the work in a search tree without searching it.
package treesize

import "math/rand/v2"

// An Expander appends a node's children, and returns the work of making them.
type Expander[Node any] = func(parent Node, children []Node) (_ []Node, work int)

// Estimate returns about the sum of the work in every node under root.
//
// It goes down level by level, and keeps an even sample of at most width nodes of
// each. Separate probes from the root would cost as much, but on a sparse board
// nearly all of them die early and miss the levels where the work is. The result
// is exact if no level is wider than the sample.
func Estimate[Node any](root Node, width int, random *rand.Rand, expand Expander[Node]) float64 {
	var next []Node
	total, standsFor := 0.0, 1.0
	for level := []Node{root}; len(level) > 0; {
		next = next[:0]
		for _, parent := range level {
			var work int
			next, work = expand(parent, next)
			total += standsFor * float64(work)
		}
		level = level[:0]
		kept := min(width, len(next))
		for i := range kept {
			// One node from each of equal stretches, which may split a node between them.
			level = append(level, next[(i*len(next)+random.IntN(len(next)))/kept])
		}
		standsFor *= float64(len(next)) / float64(max(kept, 1))
	}
	return total
}
