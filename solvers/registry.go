package solvers

import (
	"fmt"
	"slices"
	"strings"
)

// registry is the one table of solvers, from the plainest to the most specialised.
//
//nolint:lll // a table
var registry = []Solver{
	plain("naive", "one queen in each row, every way; judges only full boards", 8, listNaive, listNaive),
	plain("reference", "backtracking that looks up the column and both diagonals", maxGrid, listReference, listReference),
	plain("flags", "backtracking with three boolean arrays", maxGrid, listFlags, listFlags),
	plain("sets", "backtracking with hash sets of columns and squares", maxGrid, listSets, listSets),
	bitmaskSolver,
	nestedSolver,
	unrolledSolver,
	sweepSolver,
	latticeSolver{},
	tightest{},
}

// These are the solvers that go row by row, which the default chooses among.
var (
	bitmaskSolver  = masked("bitmask", "recursion on three bit masks", searchBitmask).watchedAs(listBitmask)
	nestedSolver   = masked("nested", "generated: one loop inside another for each row", searchNested)
	unrolledSolver = masked("unrolled", unrolledSummary, searchUnrolled).countedIn(fromTheMiddle)
	sweepSolver    = masked("sweep", sweepSummary, searchSweep).onOneThreadUpTo(oneThreadSweep)
)

const (
	unrolledSummary = "generated: packs the rows that are left into a few words, to suit each size"
	sweepSummary    = "generated: sweeps a vector of boards at a time, in AVX2, AVX-512 or NEON"
)

// All returns every solver of this package.
func All() []Solver { return slices.Clone(registry) }

// Lookup returns the solver of the given name, or an error that lists the names.
func Lookup(name string) (Solver, error) {
	var names []string
	for _, s := range registry {
		if s.Info().Name == name {
			return s, nil
		}
		names = append(names, s.Info().Name)
	}
	return nil, fmt.Errorf("unknown solver %q: choose from %s", name, strings.Join(names, ", "))
}
