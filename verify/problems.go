package verify

import (
	"context"
	"math/rand"
	"slices"

	"github.com/leanovate/gopter"

	"github.com/queens/queens/solvers"
)

// Problems returns a gopter generator of the [solvers.Problem] values that [Solver] tries, at
// the given sizes, or at 1 to 10. It panics on a size that is not from 0 to 10,000.
//
// Each problem is valid, though it may have no solution, and [Case] accepts it. Up to n = 12
// it may be the open board or nearly so. Above that, plain backtracking solves it in some
// thousands of steps. The shrinker keeps to all that, and to the given sizes. It looks
// for the smallest size, and the fewest placed queens and blocked squares.
func Problems(sizes ...int) gopter.Gen {
	if len(sizes) == 0 {
		sizes = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	}
	if err := checkSizes(sizes); err != nil {
		panic(err)
	}
	g := generator{sizes: slices.Compact(slices.Sorted(slices.Values(sizes)))}
	g.effort = effortFor(solvers.Info{MaxN: maxSize, Lists: true, Slow: true})
	g.effort.nearlyOpen = maxNearlyOpen
	return func(params *gopter.GenParameters) *gopter.GenResult {
		n := g.sizes[params.Rng.Intn(len(g.sizes))]
		return gopter.NewGenResult(g.draw(params.Rng, n), g.shrinker(context.Background()))
	}
}

// A generator draws the kinds of case at random, where a run takes them in turn.
type generator struct {
	sizes  []int // rising
	effort effort
	guide  solvers.Board // if set, the board at fault, whose queens the shrinker places
}

// draw returns a problem of size n. Up to maxNearlyOpen, over half are loose.
func (g generator) draw(rng *rand.Rand, n int) solvers.Problem {
	var choices []*trial
	switch lot := rng.Intn(20); {
	case n == 0, lot == 0 && n <= g.effort.nearlyOpen:
		return solvers.Problem{N: n}
	case lot < 7:
		kind := rng.Intn(len(nearlyOpenKinds))
		choices = nearlyOpenTrials(rng, n, nearlyOpenKinds[kind:kind+1], g.effort)
	case lot < 13:
		choices = completions(rng, n, mostFree, g.effort)
	case lot == 13 && n >= minTelling && n <= maxThorough:
		choices = casesOf(nearMisses([]solvers.Board{plant(rng, n)}), g.effort.together, g.effort)
	case lot == 14 && n > maxAllPairs:
		choices = relationTrials(rng, n, n <= g.effort.nearlyOpen)
	}
	if len(choices) == 0 {
		return plantedTrial(rng, n, rng.Intn(len(kinds)), g.effort).problem
	}
	return choices[rng.Intn(len(choices))].problem
}
