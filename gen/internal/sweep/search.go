package sweep

import (
	"context"
	"fmt"
)

// A Task is a search of an N by N board, or a share of one.
type Task struct {
	N        int
	Open     []uint32 // a queen may stand where bit col of Open[row] is set; nil opens all
	Prefix   []uint8  // the first rows' columns: give each goroutine other prefixes
	Portable bool     // use no assembly
}

// Search is the general entry. It returns the number of the task's solutions.
//
// If visit is not nil, it is shown each solution in lexicographic order, as the
// column of each row's queen, in memory that it must not keep. The search ends
// early, with no error, when visit returns false. It fails if ctx ends, or if N
// is neither 0 nor one of the sizes that were generated.
func Search(ctx context.Context, t Task, visit func(board []uint8) bool) (uint64, error) {
	if t.N != 0 && !generatedFor(t.N) {
		return 0, fmt.Errorf("no sweep was generated for n = %d", t.N)
	}
	if t.Open != nil && len(t.Open) != t.N || len(t.Prefix) > t.N {
		return 0, fmt.Errorf("the task has %d open rows and %d fixed ones, but n = %d", len(t.Open), len(t.Prefix), t.N)
	}
	k := fastestKernels()
	if t.Portable {
		k = &portableKernels
	}
	found := k.run(ctx, t, visit)
	return found, ctx.Err()
}

// Kernels names the code that a search runs on this processor unless its task is
// portable. It is "portable" for plain Go, and otherwise an instruction set such as "avx2".
func Kernels() string {
	for _, path := range kernelPaths {
		if path.usable {
			return path.name
		}
	}
	return "portable"
}

// The dead ends of backtracking after which sweeps pay. One in plain Go is little faster.
const (
	vectorBudget   = 120
	portableBudget = 1 << 17
)

func (k *kernels) run(ctx context.Context, t Task, visit func(board []uint8) bool) uint64 {
	if t.N == 0 {
		if visit != nil {
			visit([]uint8{})
		}
		return 1
	}
	open := allSquares(t.N)
	for row, squares := range t.Open {
		open[row] &= squares
	}
	for row, col := range t.Prefix {
		open[row] &= 1 << col
	}
	return k.search(ctx, t.N, &open, visit)
}

func allSquares(n int) (open [32]uint32) {
	for row := range open[:n] {
		open[row] = uint32(uint64(1)<<n - 1)
	}
	return open
}

func (k *kernels) search(ctx context.Context, n int, open *[32]uint32, visit func(board []uint8) bool) uint64 {
	budget := vectorBudget
	if k == &portableKernels {
		budget = portableBudget
	}
	return queensgenInStages(n, open, visit, budget, func(part [32]uint32, shown uint64) (uint64, bool) {
		start := progress{ctx: ctx, n: n, visit: visit, shown: shown}
		if n <= maxNarrow {
			return k.narrow.run(start, &part, narrowFormat, &idleNarrow)
		}
		return k.wide.run(start, &part, wideFormat, &idleWide)
	})
}

// queensgenSearchSquares is Search for open squares that are known to fit a generated size.
func queensgenSearchSquares(n int, open *[32]uint32, visit func(board []uint8) bool) uint64 {
	return fastestKernels().search(context.Background(), n, open, visit)
}

// searchOpen lists the open board of a generated size, or counts it if visit is nil.
// It is a variable so that a test can stand in for a search of years.
var searchOpen = func(n int, visit func([]uint8) bool) uint64 {
	if visit == nil {
		return queensgenCount(n)
	}
	open := allSquares(n)
	return queensgenSearchSquares(n, &open, visit)
}
