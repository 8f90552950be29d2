// Package nested is the part of the nested variant that does not depend on the
// size of the board: its entries. The unrolled variant has the same ones.
//
// This file stands in for the loops that the generator adds, so that the
// package builds and is tested on its own.
package nested

func queensgenGeneratedFor(n int) bool { return n >= 1 && n <= 32 }

func (s *queensgenSearch) run(n int) {
	var free [32]uint32
	s.loop(free[:n], 0, 0, 0, 0)
}

func (s *queensgenSearch) loop(free []uint32, row int, cols, left, right uint32) bool {
	if row == len(free) {
		s.found++
		return s.visit == nil || s.show(0, free...)
	}
	for free[row] = s.open[row] &^ (cols | left | right); free[row] != 0; free[row] &= free[row] - 1 {
		queen := free[row] & -free[row]
		if s.ctx.Err() != nil || !s.loop(free, row+1, cols|queen, (left|queen)>>1, (right|queen)<<1) {
			return false
		}
	}
	return true
}
