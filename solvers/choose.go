package solvers

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/queens/queens/solvers/internal/treesize"
)

// The costs of the solvers, in seconds on one thread of a recent x86 processor.
// Only their ratios matter, and an error costs time, never a right answer.
const (
	sweepNode    = 0.7e-9 // for each queen that it places, on a nearly open board
	tightestStep = 30e-9  // for each square that it tries, and
	tightestWord = 2.5e-9 // on top of that for each word of its state
	latticeAt18  = 3.0    // on a lightly constrained board of size 18
	latticeGrows = 6.0    // times, with each size
	latticeUnit  = 25e-9  // for each set of rows, however empty

	// instant is a search that is not worth the estimate of any other.
	instant = 1e-3
	// orderWorth is how much longer a listing may take in order to come sorted.
	orderWorth = 2.0
)

// Fastest returns the solver that [Count] uses for p.
func Fastest(p Problem) (Solver, error) { return fastest(p, false) }

// listerFor returns the solver that should list p fastest. On an open board it
// lists in order.
func listerFor(p Problem) (Solver, error) { return fastest(p, true) }

func fastest(p Problem, listing bool) (Solver, error) {
	if err := admitSize(p); err != nil {
		return nil, err
	}
	return Lookup(fastestName(p, listing))
}

// fastestName takes about a millisecond at most, and its answer depends on the
// problem alone.
func fastestName(p Problem, listing bool) string {
	switch {
	case p.IsOpen() && listing:
		return "sweep"
	case p.IsOpen():
		return "lattice"
	case p.N > maxGrid:
		return "tightest"
	}
	open, random := newGrid(p), rand.New(rand.NewPCG(1, 1))
	name, cost := "sweep", sweepCost(open, random)
	if cost < instant {
		return name
	}
	if listing {
		cost /= orderWorth
	} else if lattice := latticeCost(open); lattice < cost {
		name, cost = "lattice", lattice
	}
	if tightestCost(p, random) < cost {
		return "tightest"
	}
	return name
}

// sweepCost samples the tree of a search that goes row by row. A node costs more
// on a sparse board, where the sweep's batches run part empty.
func sweepCost(open grid, random *rand.Rand) float64 {
	squares := 0
	for _, row := range open {
		squares += bits.OnesCount32(row)
	}
	perNode := sweepNode * math.Pow(float64(len(open)*len(open))/float64(max(squares, 1)), 1.5)
	type node struct{ row, cols, left, right uint32 }
	return perNode * treesize.Estimate(node{}, 128, random, func(n node, children []node) ([]node, int) {
		if int(n.row) == len(open) {
			return children, 0
		}
		free := open[n.row] &^ (n.cols | n.left | n.right)
		for rest := free; rest != 0; rest &= rest - 1 {
			queen := rest & -rest
			children = append(children, node{n.row + 1, n.cols | queen, (n.left | queen) >> 1, (n.right | queen) << 1})
		}
		return children, bits.OnesCount32(free)
	})
}

func tightestCost(p Problem, random *rand.Rand) float64 {
	r, err := newRemainder(p)
	if err != nil {
		return math.Inf(1)
	}
	steps, words := r.Work(32, random)
	return steps * (tightestStep + tightestWord*float64(words))
}

// latticeCost follows the product of the lists that the lattice count joins. Each
// colour holds half of the queens, so that would fall with the square root of the
// ways to pick an open square in every row; it falls a little slower, because
// the colour that has lost fewer squares takes most of the time.
func latticeCost(open grid) float64 {
	n, ways := float64(len(open)), 1.0
	for _, squares := range open {
		ways *= float64(bits.OnesCount32(squares)) / n
	}
	return latticeAt18*math.Pow(latticeGrows, n-18)*math.Pow(ways, 0.4) + latticeUnit*math.Exp2(n)
}
