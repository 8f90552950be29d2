package lattice

import (
	"context"
	"math/bits"
)

// A placement is queens at peace on given rows of one lattice.
type placement struct {
	columns uint64 // a nibble for each queen, the top one's lowest
	busy    uint32 // the busy diagonals that they stand on
	rank    uint16 // of their column set; placements that share it are a group
	key     uint16 // for cover.go
}

// A lister finds placements by backtracking. It reuses its memory, so a list is
// good until the next one is made.
type lister struct {
	found []placement
	count int // may pass len(found), which then has to grow

	ctx     context.Context
	lattice *lattice
	rows    []int
	rank    []int16 // by white's column set
	flip    uint32  // turns the lattice's columns into white's
	wanted  span
}

// pollRows is the number of rows to go above which a search looks at its context.
const pollRows = 4

// list returns the placements on the given rows whose column sets are wanted.
// It stops short if ctx ends.
func (l *lister) list(ctx context.Context, c *class, on *lattice, rows []int, wanted span) []placement {
	l.ctx, l.lattice, l.rows, l.wanted = ctx, on, rows, wanted
	l.rank, l.flip = c.rank[on.colParity], uint32(on.own(0, on.colParity))
	// Searching twice costs less than a list's worth of garbage: the longest
	// lists take a quarter of the memory that a thread may use.
	for {
		l.count = 0
		if len(rows) == 0 {
			l.add(placement{}, 0)
		} else {
			l.place(0, placement{}, 0, 0, 0)
		}
		if ctx.Err() != nil {
			return nil
		}
		if l.count <= len(l.found) {
			return l.found[:l.count]
		}
		resize(&l.found, l.count)
		l.found = l.found[:cap(l.found)]
	}
}

// place extends p, which has the given number of queens, in every way.
func (l *lister) place(queens int, p placement, cols, left, right uint32) {
	row := l.rows[queens]
	busy := &l.lattice.busy[row]
	free := l.lattice.free[row] &^ (cols | left | right)
	shift := uint(4*queens) % 64
	toGo := len(l.rows) - queens
	if toGo == 1 {
		for ; free != 0; free &= free - 1 {
			col := bits.TrailingZeros32(free) % maxWidth
			l.add(placement{columns: p.columns | uint64(col)<<shift, busy: p.busy | busy[col]}, cols|1<<col)
		}
		return
	}
	if toGo > pollRows && l.ctx.Err() != nil {
		return
	}
	gap := uint(l.rows[queens+1]-row) % 32
	for ; free != 0; free &= free - 1 {
		col, queen := bits.TrailingZeros32(free)%maxWidth, free&-free
		next := placement{columns: p.columns | uint64(col)<<shift, busy: p.busy | busy[col]}
		l.place(queens+1, next, cols|queen, (left|queen)>>gap, (right|queen)<<gap)
	}
}

func (l *lister) add(p placement, cols uint32) {
	rank := l.rank[cols^l.flip]
	p.rank = uint16(rank)
	if l.count < len(l.found) {
		l.found[l.count] = p
	}
	l.count += oneIf(uint(int(rank)-l.wanted.first) < uint(l.wanted.end-l.wanted.first))
}

// groupSizes returns how many placements have each rank, in the memory of sizes.
func groupSizes(sizes []int32, list []placement, ranks int) []int32 {
	resize(&sizes, ranks)
	clear(sizes)
	for i := range list {
		sizes[list[i].rank]++
	}
	return sizes
}
