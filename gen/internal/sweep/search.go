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
	k := fastestKernels()
	if t.Portable {
		k = &portableKernels
	}
	found := k.run(ctx, t, visit)
	return found, ctx.Err()
}

func (k *kernels) run(ctx context.Context, t Task, visit func(board []uint8) bool) uint64 {
	if t.N <= maxNarrow {
		return k.narrow.run(ctx, t, visit, narrowFormat, &idleNarrow)
	}
	return k.wide.run(ctx, t, visit, wideFormat, &idleWide)
}

// These keep the memory of finished searches, since a share may be over in microseconds.
var idleNarrow, idleWide sync.Pool

func (k *rowKernels[T]) run(ctx context.Context, t Task, visit func(board []uint8) bool, f format, idle *sync.Pool) uint64 {
	s, ok := idle.Get().(*search[T])
	if !ok {
		s = new(search[T])
	}
	s.format, s.sweeps = f, k
	s.progress = progress{ctx: ctx, n: t.N, top: len(t.Prefix), visit: visit}
	if t.N-s.top > chunkRows {
		s.top = t.N - chunkRows
	}
	for row := range t.N {
		s.open[row] = uint32(uint64(1)<<t.N - 1)
	}
	for row, squares := range t.Open {
		s.open[row] &= squares
	}
	for row, col := range t.Prefix {
		s.open[row] &= 1 << col
	}
	s.setGivens()
	s.descend(0, 0, 0, 0)
	found := s.found
	s.progress = progress{}
	idle.Put(s)
	return found
}

// A search backtracks down to the last rows, and sweeps those: see chunk.go.
type search[T lane] struct {
	given  [chunkRows][givens][maxLanes]T // by depth; first, so that it is aligned
	stacks [chunkRows]stack[T]
	format
	sweeps *rowKernels[T]
	progress
	open        [32]uint32
	board       [32]uint8
	keys, spare []uint64
}

type progress struct {
	ctx   context.Context
	n     int
	top   int // the first row of a chunk
	visit func(board []uint8) bool
	found uint64 // counted one by one, so it cannot wrap in any lifetime
}

// descend tries each free square of a row, and reports whether to go on.
func (s *search[T]) descend(row int, cols, left, right uint32) bool {
	if row == s.n {
		s.found++
		return s.visit == nil || s.visit(s.board[:s.n])
	}
	free := s.open[row] &^ (cols | left | right)
	if free != 0 && row == s.top {
		return s.chunk(cols, left, right, free) && s.ctx.Err() == nil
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

// searchOpen searches the open board of a generated size. It is a variable so
// that a test can stand in for a search of years.
var searchOpen = func(n int, visit func([]uint8) bool) uint64 {
	count, err := Search(context.Background(), Task{N: n}, visit)
	if err != nil {
		panic(err)
	}
	return count
}
