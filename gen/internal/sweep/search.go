package sweep

import (
	"context"
	"fmt"
	"math/bits"
	"sync"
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
	s, ok := idle.Get().(*search)
	if !ok {
		s = new(search)
	}
	s.progress = progress{ctx: ctx, n: t.N, fixed: len(t.Prefix), visit: visit, kernels: fastestKernels()}
	if t.Portable {
		s.kernels = &portableKernels
	}
	for row := range t.N {
		s.open[row] = uint32(uint64(1)<<t.N - 1)
		if t.Open != nil {
			s.open[row] &= t.Open[row]
		}
	}
	for row, col := range t.Prefix {
		s.open[row] &= 1 << col
	}
	s.descend(0, 0, 0, 0)
	found := s.found
	s.progress = progress{}
	idle.Put(s)
	return found, ctx.Err()
}

// idle keeps the memory of finished searches, since a share may be over in microseconds.
var idle sync.Pool

// A search backtracks down to the last rows, and sweeps those: see chunk.go.
type search struct {
	progress
	open        [32]uint32
	board       [32]uint8
	stacks      [chunkRows]stack
	keys, spare []uint64
}

type progress struct {
	ctx      context.Context
	n, fixed int
	visit    func(board []uint8) bool
	kernels  *kernels
	found    uint64 // counted one by one, so it cannot wrap in any lifetime
}

// descend tries each free square of a row, and reports whether to go on.
func (s *search) descend(row int, cols, left, right uint32) bool {
	if row == s.n {
		s.found++
		return s.visit == nil || s.visit(s.board[:s.n])
	}
	free := s.open[row] &^ (cols | left | right)
	if free != 0 && row >= s.fixed && s.n-row <= chunkRows {
		return s.chunk(row, cols, left, right, free) && s.ctx.Err() == nil
	}
	for ; free != 0; free &= free - 1 {
		queen := free & -free
		s.board[row] = uint8(bits.TrailingZeros32(queen))
		if s.ctx.Err() != nil || !s.descend(row+1, cols|queen, (left|queen)>>1, (right|queen)<<1) {
			return false
		}
	}
	return true
}

// searchOpen searches the open board of a generated size.
func searchOpen(n int, visit func([]uint8) bool) uint64 {
	count, err := Search(context.Background(), Task{N: n}, visit)
	if err != nil {
		panic(err)
	}
	return count
}
