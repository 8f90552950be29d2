package solvers

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"
)

// The turns of the board, in right angles.
const (
	quarterTurn = 1
	halfTurn    = 2
)

// occupiedLines marks the lines that some queens stand on. The diagonals are numbered so
// that a shift lines them up with the columns of a row.
type occupiedLines struct{ rows, cols, rising, falling uint64 }

func (h occupiedLines) with(more *occupiedLines) occupiedLines {
	return occupiedLines{h.rows | more.rows, h.cols | more.cols, h.rising | more.rising, h.falling | more.falling}
}

func (h occupiedLines) number() int {
	straight := bits.OnesCount64(h.rows) + bits.OnesCount64(h.cols)
	return straight + bits.OnesCount64(h.rising) + bits.OnesCount64(h.falling)
}

// A turn counts the solutions of an open board that a turn leaves as they are.
// Their queens come in orbits of two or four, so it places an orbit at a time.
type turn struct {
	n      int
	start  occupiedLines                   // the centre queen of an odd board, and the rows past the edge
	open   [maxGrid]uint32                 // the squares whose orbit does not attack itself
	orbits [maxGrid][maxGrid]occupiedLines // for each square
}

// newTurn takes n from 2 to maxGrid.
func newTurn(n, angle int) *turn {
	queen := func(row, col int) *occupiedLines {
		return &occupiedLines{1 << row, 1 << col, 1 << (row + col), 1 << (maxGrid - 1 - row + col)}
	}
	t := &turn{n: n, start: occupiedLines{rows: ^uint64(0) << n}}
	if n%2 == 1 {
		t.start = t.start.with(queen(n/2, n/2))
	}
	if n%(4/angle) > 1 {
		return t // the queens make no whole number of orbits
	}
	for row := range n {
		for col := range n {
			var orbit occupiedLines
			for turned, r, c := 0, row, col; turned < 4; turned, r, c = turned+1, c, n-1-r {
				if turned%angle == 0 {
					orbit = orbit.with(queen(r, c))
				}
			}
			if orbit.number() == 4*(4/angle) { // no two of its queens share a line
				t.open[row] |= 1 << col
				t.orbits[row][col] = orbit
			}
		}
	}
	return t
}

// next returns the row to fill, and its free squares. Rows near the middle cross
// the most diagonals, so they go first. The turn leaves h as it is, so if one
// queen of an orbit is safe then all are.
func (t *turn) next(h occupiedLines) (row int, free uint32) {
	row = bits.TrailingZeros64(^h.rows>>(t.n/2&63)<<(t.n/2&63)) % maxGrid
	return row, t.open[row] &^ uint32(h.cols|h.rising>>(row&63)|h.falling>>((maxGrid-1-row)&63))
}

// count may stop short once ctx ends.
func (t *turn) count(ctx context.Context, threads int) uint64 {
	// The mirror image of such a solution is another, so half of the first row will do.
	var tasks []occupiedLines
	row, free := t.next(t.start)
	for free &= 1<<(t.n/2) - 1; free != 0; free &= free - 1 {
		tasks = append(tasks, t.start.with(&t.orbits[row][bits.TrailingZeros32(free)]))
	}
	if t.n <= quickFillRows {
		threads = 1
	} else {
		tasks = t.deepen(t.deepen(tasks))
	}
	var taken, total atomic.Uint64 // a total grows by one at a time, so it cannot wrap
	var workers sync.WaitGroup
	for range min(threads, len(tasks)) {
		workers.Go(func() {
			for i := taken.Add(1); i <= uint64(len(tasks)); i = taken.Add(1) {
				total.Add(t.complete(ctx, tasks[i-1]))
			}
		})
	}
	workers.Wait()
	return 2 * total.Load()
}

// deepen returns the positions that have one orbit more than the given ones.
func (t *turn) deepen(positions []occupiedLines) (deeper []occupiedLines) {
	for _, h := range positions {
		for row, free := t.next(h); free != 0; free &= free - 1 {
			deeper = append(deeper, h.with(&t.orbits[row][bits.TrailingZeros32(free)]))
		}
	}
	return deeper
}

// quickFillRows is how many empty rows take well under a millisecond to fill.
const quickFillRows = 14

// complete counts the ways to fill the empty rows of h, and looks at ctx between brief searches.
func (t *turn) complete(ctx context.Context, h occupiedLines) (count uint64) {
	if ^h.rows == 0 {
		return 1
	}
	if ctx.Err() != nil {
		return 0
	}
	row, free := t.next(h)
	if bits.OnesCount64(^h.rows) <= quickFillRows {
		return t.fill(h, row, free)
	}
	for ; free != 0; free &= free - 1 {
		count += t.complete(ctx, h.with(&t.orbits[row][bits.TrailingZeros32(free)]))
	}
	return count
}

// fill counts the ways to complete h from the free squares of a row. It makes no
// call for a row with no free square.
func (t *turn) fill(h occupiedLines, row int, free uint32) (count uint64) {
	for orbits := &t.orbits[row]; free != 0; free &= free - 1 {
		more := h.with(&orbits[bits.TrailingZeros32(free)%maxGrid])
		if ^more.rows == 0 {
			count++
		} else if row, free := t.next(more); free != 0 {
			count += t.fill(more, row, free)
		}
	}
	return count
}
