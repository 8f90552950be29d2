package verify

import (
	"slices"

	"github.com/queens/queens/solvers"
)

// An effort bounds what a solver is asked to do. It counts work, not time, so
// that the cases are the same on every machine.
type effort struct {
	steps     int     // the queens that plain backtracking may put down in a planted case
	firstCase int     // the same for the first planted case of each size
	ways      float64 // if not 0, the ways to pick an open square in each row

	// The largest open boards that get every property, a listing and a count.
	lawsOpen, listOpen, countOpen int

	recount  bool // larger open boards are counted with threads and portable kernels too
	openOnly bool // the solver takes nothing but a size
}

func effortFor(s solvers.Solver, info solvers.Info) effort {
	e := effort{steps: 2500, firstCase: 2500, lawsOpen: 8, listOpen: 10, countOpen: 11}
	_, bare := s.(bareFunc)
	switch {
	case bare:
		e = effort{openOnly: true, lawsOpen: -1, listOpen: info.MaxN}
	case info.MaxN <= 8: // such a limit is the mark of brute force
		e.ways, e.lawsOpen = 20_000, 6
	case info.Symmetry || slices.Contains([]string{"bitmask", "nested", "unrolled", "sweep", "lattice"}, info.Name):
		// These have buffers and blocks of lanes that only a long search fills.
		e = effort{steps: 8000, firstCase: 150_000, lawsOpen: 10, listOpen: 11, countOpen: 13, recount: true}
		if info.Symmetry {
			e.countOpen = 15
		}
	}
	return e
}

// sizes returns the default sizes for a solver that takes n up to maxN. Above 64
// they are those at which a column outgrows a word or a byte, and the limit.
func (e effort) sizes(maxN int) []int {
	first, last, large := 0, 64, []int{65, 128, 129, 256, 257, 1000, maxSize}
	if e.openOnly {
		first, last, large = 1, max(10, e.countOpen), nil
	} else if maxN > last {
		large = append(large, min(maxN, maxSize))
	}
	for n := first; n <= last; n++ {
		large = append(large, n)
	}
	slices.Sort(large)
	return slices.Compact(large)
}
