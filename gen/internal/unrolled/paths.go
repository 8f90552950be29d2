package unrolled

import "math/bits"

// finishRoots empties every stack, visits any solutions in order, and reports
// whether to go on.
func (s *queensgenPacked) finishRoots() bool {
	lastRoot := s.rows[s.packed].size - 1
	s.paths = s.paths[:0]
	for left := s.packed; left > 0; left-- {
		s.drain(left, 1)
	}
	if len(s.paths) == 0 {
		return true
	}
	unused := (64 - s.pathBits() - bits.Len8(lastRoot)) & 63
	for i := range s.paths {
		s.paths[i] <<= unused // the sort looks at the highest bits
	}
	s.paths, s.spare = queensgenSort(s.paths, s.spare)
	return s.show(unused)
}

// show visits the solutions whose paths are sorted, and reports whether to go on.
func (s *queensgenPacked) show(unused int) bool {
	var (
		root  = uint64(queensgenBatch) // none yet
		unset uint8                    // the sum of the columns that it leaves
	)
	above := s.board // descend has more to do with it
	for _, path := range s.paths {
		path >>= unused & 63
		if next := path >> (s.pathBits() & 63); next != root {
			root, unset = next, s.columnsLeft(&s.roots[next])
		}
		s.board = s.roots[root]
		last := unset
		for _, row := range s.rowAt[2 : s.packed+1] {
			col := uint8(path % (1 << queensgenColumnBits))
			s.board[row&31], last, path = col, last-col, path>>queensgenColumnBits
		}
		s.board[s.rowAt[1]] = last
		s.found++
		if s.found > s.shown && !s.visit(s.board[:s.n]) {
			return false
		}
	}
	s.board = above
	return true
}

// columnsLeft returns the sum of the columns that a root leaves to the packed rows. The
// columns 0 to n-1 have a known sum, so the other rows give away the last.
func (s *queensgenPacked) columnsLeft(root *[32]uint8) uint8 {
	sum := uint8(s.n * (s.n - 1) / 2)
	for _, col := range root[:s.n] {
		sum -= col
	}
	for _, row := range s.rowAt[1 : s.packed+1] {
		sum += root[row]
	}
	return sum
}
