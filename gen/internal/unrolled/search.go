package unrolled

import (
	"context"
	"fmt"
	"iter"
	"math/bits"
	"sync"
)

// SearchQueens is the general entry. It returns the number of solutions of the n
// by n board that have each row's queen where bit col of open[row] is set, and
// that begin with the columns in prefix. A nil open opens every square. To share
// the work out, give each goroutine other prefixes.
//
// If visit is not nil, it is shown each solution in lexicographic order, as the
// column of each row's queen, in memory that it must not keep. The search ends
// early, with no error, when visit returns false. It fails if ctx ends, or if n
// is neither 0 nor one of the sizes that were generated.
func SearchQueens(ctx context.Context, n int, open []uint32, prefix []uint8, visit func(board []uint8) bool) (uint64, error) {
	count, list := queensgenFirstRow(n)
	switch {
	case n != 0 && count == nil:
		return 0, fmt.Errorf("no solver was generated for n = %d", n)
	case open != nil && len(open) != n, len(prefix) > n:
		return 0, fmt.Errorf("%d rows of open squares and a prefix of %d do not fit n = %d", len(open), len(prefix), n)
	case n == 0:
		if visit != nil {
			visit([]uint8{})
		}
		return 1, ctx.Err()
	}
	s, ok := queensgenIdle.Get().(*queensgenSearch)
	if !ok {
		s = new(queensgenSearch)
	}
	s.ctx, s.visit, s.n, s.found, s.refused = ctx, visit, n, 0, false
	for row := range n {
		squares := uint32(uint64(1)<<n - 1)
		if open != nil {
			squares &= open[row]
		}
		if row < len(prefix) {
			squares &= 1 << prefix[row]
		}
		s.rows[row].open = squares
	}
	s.rows[0].boards[0].free = s.rows[0].open
	size := queensgenOneIf(s.rows[0].open != 0)
	if visit == nil {
		count(s, size)
	} else {
		list(s, size)
	}
	found := s.found
	s.ctx, s.visit = nil, nil
	queensgenIdle.Put(s)
	return found, ctx.Err()
}

// queensgenIdle keeps the memory of finished searches, since a share may be
// over in microseconds.
var queensgenIdle sync.Pool

// A queensgenSearch goes down the board a batch at a time. Each row holds a
// batch of partial boards. Its function sweeps over them, places a queen on each
// free square in turn, and keeps the boards that leave the next row a square.
// Whenever those fill a batch, it calls the next row's function.
//
// Plain backtracking spends most of its time on mispredicted branches. A sweep
// has none: it writes every board, and only moves on if that one is worth keeping.
// It keeps the order of backtracking, too.
type queensgenSearch struct {
	ctx     context.Context
	visit   func(board []uint8) bool
	n       int
	rows    [32]queensgenRow
	board   [32]uint8
	found   uint64 // counted one by one, so it cannot wrap in any lifetime
	refused bool   // visit has returned false
}

// queensgenBatch is the most boards in a row, so that a byte can index them.
const queensgenBatch = 255

type queensgenRow struct {
	boards  [queensgenBatch + 1]queensgenPartial
	parents [queensgenBatch + 1]uint8 // where each board came from in the row above
	open    uint32
}

// A queensgenPartial is a board with queens down to some row. It holds the
// squares of the next row that they attack each way, and those that are free.
type queensgenPartial struct{ cols, left, right, free uint32 }

// place puts a queen on the lowest of the squares. open is for the row after hers.
func (p queensgenPartial) place(squares, open uint32) queensgenPartial {
	queen := squares & -squares
	cols, left, right := p.cols|queen, (p.left|queen)>>1, (p.right|queen)<<1
	return queensgenPartial{cols, left, right, open &^ (cols | left | right)}
}

// advance drops the lowest of board i's squares. After its last, it goes on to
// the next board.
func (r *queensgenRow) advance(i uint8, squares uint32) (uint8, uint32) {
	squares &= squares - 1
	done, following := queensgenOneIf(squares == 0), r.boards[i+1].free
	if squares == 0 {
		squares = following
	}
	return i + done, squares
}

// queensgenOneIf compiles to code without a branch.
func queensgenOneIf(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}

func (s *queensgenSearch) running() bool { return !s.refused && s.ctx.Err() == nil }

// show visits the boards in the last row, where one column is left to each.
// The columns that a board has and its parent lacks are one queen's.
func (s *queensgenSearch) show(size uint8) {
	last := s.n - 1
	for i := uint8(0); i < size && !s.refused; i++ {
		at, p := i, s.rows[last].boards[i]
		cols := p.cols | p.free
		for row := last; row >= 0; row-- {
			above := s.rows[row].boards[at].cols
			s.board[row] = uint8(bits.TrailingZeros32(cols ^ above))
			at, cols = s.rows[row].parents[at], above
		}
		s.found++
		s.refused = !s.visit(s.board[:s.n])
	}
}

// queensgenCount counts the open board of a generated size. A solution whose
// first queen is left of the middle stands for its mirror image too.
func queensgenCount(n int) (total uint64) {
	for col := 0; 2*col < n; col++ {
		count, err := SearchQueens(context.Background(), n, nil, []uint8{uint8(col)}, nil)
		if err != nil {
			panic(err)
		}
		if 2*col+1 < n {
			count *= 2
		}
		total += count
	}
	return total
}

// queensgenBoards lists the open board of a generated size.
func queensgenBoards(n int) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		if _, err := SearchQueens(context.Background(), n, nil, nil, yield); err != nil {
			panic(err)
		}
	}
}
