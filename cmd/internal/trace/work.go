// Package trace shows how a solver searches: as totals, as a line for each step,
// or as a page that plays the steps.
package trace

import (
	"fmt"

	"github.com/queens/queens/solvers"
)

// Work sums up the steps of a search.
type Work struct {
	Placements int64 `json:"placements"`
	DeadEnds   int64 `json:"dead_ends"`
	Looks      int64 `json:"looks"` // at squares, flags, entries or lines
	Solutions  int64 `json:"solutions"`
}

// Add counts a step. It is for [solvers.Options.Watch].
func (w *Work) Add(s solvers.Step) {
	switch s.Kind {
	case solvers.Place:
		w.Placements++
	case solvers.DeadEnd:
		w.DeadEnds++
	case solvers.Solution:
		w.Solutions++
	default:
		w.Looks++
	}
}

// Steps returns the number of steps of all kinds.
func (w Work) Steps() int64 { return w.Placements + w.DeadEnds + w.Looks + w.Solutions }

func (w Work) String() string {
	const layout = "placements %d, dead ends %d, looks %d, solutions %d"
	return fmt.Sprintf(layout, w.Placements, w.DeadEnds, w.Looks, w.Solutions)
}
