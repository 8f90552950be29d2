package solvers

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/queens/queens/generated/sweep"
	"github.com/queens/queens/solvers/internal/treesize"
)

// A kernelSpeed says how the solvers compare on one path of the kernels. Costs are in
// seconds on one thread of an x86 processor. Only their ratios matter, and an
// error costs time, never a right answer.
type kernelSpeed struct {
	rows          *rowSolver // the fastest of those that go row by row, on a long search
	rowsNode      float64    // its cost for each queen that it places, on a nearly open board
	latticeFactor float64    // by which the costs of lattice below are multiplied

	// Up to these [grid.ways], nested counts and lists faster than rows.
	nestedCounts, nestedLists float64

	// lastSymmetric is the largest open board that the generated Count functions do
	// faster than lattice, on one thread. They cannot be cancelled, so it stays under 16.
	lastSymmetric int
}

var (
	vectorSpeed = kernelSpeed{
		rows: sweepSolver, rowsNode: 1.2e-9, latticeFactor: 1,
		nestedCounts: 1 << 17, nestedLists: 1 << 19, lastSymmetric: 14,
	}
	// No Arm processor was timed. These costs are scaled from those of plain Go, by estimates.
	neonSpeed = kernelSpeed{
		rows: sweepSolver, rowsNode: 1.6e-9, latticeFactor: 1.3,
		nestedCounts: 1 << 17, nestedLists: 1 << 19, lastSymmetric: 14,
	}
	portableSpeed = kernelSpeed{
		rows: unrolledSolver, rowsNode: 1.9e-9, latticeFactor: 2.2,
		nestedCounts: 1 << 19, nestedLists: 1 << 21, lastSymmetric: 13,
	}
)

// speeds has a row for each path that [sweep.Kernels] can name. Any other is taken as portable.
var speeds = map[string]*kernelSpeed{
	"avx512": &vectorSpeed,
	"avx2":   &vectorSpeed,
	"neon":   &neonSpeed,
}

var speedHere = speeds[sweep.Kernels()]

func speedFor(opts Options) *kernelSpeed {
	if opts.Portable || speedHere == nil {
		return &portableSpeed
	}
	return speedHere
}

const (
	tightestStep = 75e-9 // the cost of each square that tightest tries
	tightestWord = 6e-9  // what each word of its state adds to that

	// On a lightly constrained board, the cost for lattice to join its lists and to make
	// them, and the factor by which each grows from one size to the next.
	latticeJoinsAt18, latticeJoinsGrow = 1.5, 6.0
	latticeListsAt15, latticeListsGrow = 0.045, 2.9

	// lastSymmetricOnThreads takes the place of lastSymmetric when lattice has several threads.
	lastSymmetricOnThreads = 13

	// Up to these [grid.ways], a search is over before its tree has been sampled.
	unsampledWays = 1 << 40
	// A search of up to tooShortToEstimate seconds is over before the cost of tightest has been estimated.
	tooShortToEstimate = 3e-3
	// sortedListingFactor is how much longer a listing may take in order to come sorted.
	sortedListingFactor = 2.0
)

// Fastest returns the solver that [Count] uses for p, with the default options.
func Fastest(p Problem) (Solver, error) {
	if tiny := tinyCounter(&p); tiny != nil {
		return tiny, nil
	}
	s, _, err := counterFor(p, Options{})
	return s, err
}

// On a tiny board the size alone decides, since any more choosing would show beside the search.
const (
	lastBitmask = 3 // the count is over before nested has set up its rows
	lastTiny    = 6 // even the open board has no more ways than nested takes
)

// tinyCounter returns the solver that counts p fastest if p is valid and tiny, or else nil.
func tinyCounter(p *Problem) *rowSolver {
	switch {
	case p.N > lastTiny, p.N > lastBitmask && p.IsOpen(), p.Validate() != nil:
		return nil
	case p.N > lastBitmask:
		return nestedSolver
	}
	return bitmaskSolver
}

// counterFor returns the solver that should count p fastest, and the open squares if it
// has worked them out. It takes about a millisecond at most, and far less than the count.
// Its answer depends only on the problem, the options and the path of the kernels.
func counterFor(p Problem, opts Options) (Solver, grid, error) {
	if err := admitSize(p); err != nil {
		return nil, nil, err
	}
	speed := speedFor(opts)
	switch {
	case p.N > maxGrid:
		return tightest{}, nil, nil
	case !p.IsOpen():
		open := newGrid(p)
		return speed.counter(p, open), open, nil
	case p.N <= lastSymmetricOnThreads, p.N <= speed.lastSymmetric && opts.threads() == 1:
		return symmetric{speed.rows}, nil, nil
	}
	return latticeSolver{}, nil, nil
}

// listerFor is like counterFor, for a listing. On an open board the solver lists in order.
func listerFor(p Problem, opts Options) (Solver, grid, error) {
	if err := admitSize(p); err != nil {
		return nil, nil, err
	}
	if p.N > maxGrid {
		return tightest{}, nil, nil
	}
	open := newGrid(p)
	return speedFor(opts).lister(p, open), open, nil
}

func (k *kernelSpeed) counter(p Problem, open grid) Solver {
	switch ways := open.ways(); {
	case ways <= k.nestedCounts:
		return nestedSolver
	case ways <= unsampledWays:
		return k.rows
	}
	random := rand.New(rand.NewPCG(1, 1))
	var best Solver = k.rows
	cost := k.rowsCost(open, random)
	if lattice := k.latticeFactor * latticeCost(open); lattice < cost {
		best, cost = latticeSolver{}, lattice
	}
	if cost > tooShortToEstimate && tightestCost(p, random) < cost {
		return tightest{}
	}
	return best
}

func (k *kernelSpeed) lister(p Problem, open grid) Solver {
	switch ways := open.ways(); {
	case ways <= k.nestedLists:
		return nestedSolver
	case ways <= unsampledWays, p.IsOpen():
		return k.rows
	}
	random := rand.New(rand.NewPCG(1, 1))
	cost := k.rowsCost(open, random)
	if cost > tooShortToEstimate && tightestCost(p, random) < cost/sortedListingFactor {
		return tightest{}
	}
	return k.rows
}

// rowsCost samples the tree of a search that goes row by row. A node costs more
// on a sparse board, where batches run part empty.
func (k *kernelSpeed) rowsCost(open grid, random *rand.Rand) float64 {
	squares := 0
	for _, row := range open {
		squares += bits.OnesCount32(row)
	}
	const dense = 0.6 // the share of open squares from which batches run full
	perNode := k.rowsNode * max(math.Pow(dense*float64(len(open)*len(open))/float64(max(squares, 1)), 1.5), 1)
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
// the colour that has lost fewer squares takes most of the time. A list falls
// half as fast as the product of two.
func latticeCost(open grid) float64 {
	n, ways := float64(len(open)), 1.0
	for _, squares := range open {
		ways *= float64(bits.OnesCount32(squares)) / n
	}
	joins := latticeJoinsAt18 * math.Pow(latticeJoinsGrow, n-18) * math.Pow(ways, 0.4)
	lists := latticeListsAt15 * math.Pow(latticeListsGrow, n-15) * math.Pow(ways, 0.2)
	return joins + lists
}
