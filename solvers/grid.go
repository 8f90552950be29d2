package solvers

import "math/bits"

// maxGrid is the largest board whose rows fit the words of a grid.
const maxGrid = 32

// A grid holds the open squares of a problem: bit col of grid[row] is set where
// a queen may stand. The row of a placed queen has only that square open.
type grid []uint32

// newGrid returns the open squares of a valid problem of size up to maxGrid.
//
// It closes the squares that placed queens attack. A search that goes row by
// row would otherwise meet a low queen only after trying everything above it.
func newGrid(p Problem) grid {
	g := make(grid, p.N)
	for row := range g {
		g[row] = uint32(uint64(1)<<p.N - 1)
	}
	for _, s := range p.Blocked {
		g[s.Row] &^= 1 << s.Col
	}
	for _, s := range p.Placed {
		g.place(s.Row, s.Col)
	}
	return g
}

// place closes every square that a queen on the given one attacks.
func (g grid) place(row, col int) {
	queen := uint32(1) << col
	for other := range g {
		if other == row {
			g[other] &= queen
			continue
		}
		distance := max(other-row, row-other)
		g[other] &^= queen | queen<<distance | queen>>distance
	}
}

func (g grid) isOpen(row, col int) bool { return g[row]>>col&1 == 1 }

// ways returns the number of ways to pick an open square in each row. It bounds the
// work of a search, and takes next to no time.
func (g grid) ways() float64 {
	ways := 1.0
	for _, squares := range g {
		ways *= float64(bits.OnesCount32(squares))
	}
	return ways
}
