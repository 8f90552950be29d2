// Package unrolled is the part of the unrolled solver that does not depend on
// the size of the board. The generator copies search.go, and adds a function
// for each row of each size.
//
// This file stands in for those, so that the package builds and is tested on its own.
package unrolled

func queensgenFirstRow(n int) (count, list func(*queensgenSearch, uint8)) {
	if n < 1 || n > 32 {
		return nil, nil
	}
	first := func(s *queensgenSearch, size uint8) { s.anyRow(0, size) }
	return first, first
}

func (s *queensgenSearch) anyRow(row int, size uint8) {
	if row == s.n-1 {
		if s.visit == nil {
			s.found += uint64(size)
		} else {
			s.show(size)
		}
		return
	}
	from, to := &s.rows[row], &s.rows[row+1]
	for i, squares := uint8(0), from.boards[0].free; i < size && s.running(); {
		var kept uint8
		for ; i < size && kept < queensgenBatch; i, squares = from.advance(i, squares) {
			to.boards[kept], to.parents[kept] = from.boards[i].place(squares, to.open), i
			kept += queensgenOneIf(to.boards[kept].free != 0)
		}
		s.anyRow(row+1, kept)
	}
}
