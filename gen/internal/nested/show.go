package nested

import "math/bits"

// show visits a solution, and reports whether to go on. The queens above the row first are in
// s.queens. From that row on, each is on the lowest of its row's free squares.
func (s *queensgenSearch) show(first int, free ...uint32) bool {
	if s.board == nil {
		s.board = make([]uint8, first+len(free))
	}
	for row, queen := range s.queens[:first] {
		s.board[row] = uint8(bits.TrailingZeros32(queen))
	}
	for i, squares := range free {
		s.board[first+i] = uint8(bits.TrailingZeros32(squares))
	}
	return s.visit(s.board)
}
