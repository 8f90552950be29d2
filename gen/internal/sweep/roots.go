package sweep

import (
	"context"
	"math/bits"
	"sync"
)

// A search backtracks down to the last rows, and sweeps those: see chunk.go. Each
// way to fill the rows above them is a root.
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
	shown uint64 // how many of the first solutions visit has seen already

	placed  int // about how many queens were placed under the latest root
	typical int // a running mean of that
}

// A listing sweeps one root at a time, since a path has no room to say whose it is. While
// roots typically take fewer than leastSwept queens, as on a sparse board, it backtracks.
const leastSwept = 30

// These keep the memory of finished searches, since a share may be over in microseconds.
var idleNarrow, idleWide sync.Pool

// run returns the number of solutions, and whether to go on.
func (k *rowKernels[T]) run(start progress, open *[32]uint32, f format, idle *sync.Pool) (found uint64, more bool) {
	s, ok := idle.Get().(*search[T])
	if !ok {
		s = new(search[T])
	}
	s.format, s.sweeps, s.progress, s.open, s.typical = f, k, start, *open, leastSwept
	for s.top < s.n-1 && (s.n-s.top > chunkRows || bits.OnesCount32(open[s.top]) == 1) {
		s.top++
	}
	for depth := range s.stacks {
		s.stacks[depth].size = 0 // a count that was stopped leaves boards behind
	}
	s.setGivens()
	more = open[0] == 0 || s.descend(0, 0, 0, 0, open[0])
	if more {
		s.drainAll()
	}
	found, s.progress = s.found, progress{}
	idle.Put(s)
	return found, more && start.ctx.Err() == nil
}

// descend tries a row's free squares, of which there are some, and reports whether to go on.
func (s *search[T]) descend(row int, cols, left, right, free uint32) bool {
	if row == s.top {
		return s.addRoot(cols, left, right, free)
	}
	for ; free != 0; free &= free - 1 {
		queen := free & -free
		c, l, r := cols|queen, (left|queen)>>1, (right|queen)<<1
		if next := s.open[(row+1)&31] &^ (c | l | r); next != 0 {
			s.board[row&31] = uint8(bits.TrailingZeros32(queen))
			if !s.descend(row+1, c, l, r, next) {
				return false
			}
		}
	}
	return s.ctx.Err() == nil
}

// addRoot searches under a root, and reports whether to go on. The roots of a
// count wait for each other, since on a large board one alone fills no batch.
func (s *search[T]) addRoot(cols, left, right, free uint32) (more bool) {
	if s.visit == nil {
		s.push(cols, left, right, free)
		return s.drainRoots()
	}
	s.placed = 0
	if s.typical < leastSwept {
		more = s.backtrack(s.top, cols, left, right, free)
	} else {
		more = s.listChunk(cols, left, right, free)
	}
	s.typical += (s.placed - s.typical) / 4
	return more && s.ctx.Err() == nil
}

// backtrack lists a chunk with no sweep, and reports whether to go on.
func (s *search[T]) backtrack(row int, cols, left, right, free uint32) bool {
	if row == s.n-1 {
		s.board[row&31] = uint8(bits.TrailingZeros32(free))
		s.found++
		return s.found <= s.shown || s.visit(s.board[:s.n])
	}
	for ; free != 0; free &= free - 1 {
		queen := free & -free
		c, l, r := cols|queen, (left|queen)>>1, (right|queen)<<1
		if next := s.open[(row+1)&31] &^ (c | l | r); next != 0 {
			s.placed++
			s.board[row&31] = uint8(bits.TrailingZeros32(queen))
			if !s.backtrack(row+1, c, l, r, next) {
				return false
			}
		}
	}
	return true
}
