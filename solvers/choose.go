package solvers

import "fmt"

// counterFor returns the solver that should count p fastest.
func counterFor(p Problem) (Solver, error) { return listerFor(p) }

// listerFor returns the solver that should list p fastest.
func listerFor(p Problem) (Solver, error) {
	if p.N > maxGrid {
		return nil, fmt.Errorf("%w: n = %d is too large: an open board takes n up to %d", ErrUnsupported, p.N, maxGrid)
	}
	return Lookup("bitmask")
}
