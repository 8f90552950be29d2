package unrolled

import "math/bits"

// place returns the word and the lowest bit of the first of the rows that are left.
func (p *queensgenPacking) place(left int) (word, bit int) {
	return (left - 1) / p.rowsPerWord, (p.rowsPerWord - 1 - (left-1)%p.rowsPerWord) * p.fieldBits
}

// prepare empties the stacks, and fills in what the tables lack. A row's tables
// hold as long as the same rows follow it.
func (s *queensgenPacked) prepare(p *queensgenPacking, n int) {
	leftOfGap := ^uint32(0)
	if p.narrower != nil && s.takenCols != 0 {
		p, leftOfGap = p.narrower, s.takenCols&-s.takenCols-1
	}
	stale := s.queensgenPacking != p || s.n != n || s.leftOfGap != leftOfGap
	s.queensgenPacking, s.n, s.leftOfGap, s.packed = p, n, leftOfGap, s.undecided
	if s.packed > queensgenPackedRows {
		s.packed = queensgenPackedRows
	}
	for left := 1; left <= queensgenPackedRows; left++ {
		r := &s.rows[left]
		r.size = 0 // a search that was stopped leaves boards behind
		stale = stale || left <= s.packed && r.row != s.rowAt[left]
		if stale {
			r.row, r.prepared, r.queensgenMasks = s.rowAt[left], 0, p.steps[left].masks
		}
		if left > 1 && left <= s.packed {
			s.prepareSquares(left, s.open[left]&^r.prepared)
		}
	}
}

// field returns some squares of a row as a field holds them. None may be in the gap.
func (s *queensgenPacked) field(squares uint32) uint64 {
	return uint64(squares&s.leftOfGap | squares&^s.leftOfGap>>1)
}

// prepareSquares fills the tables of a row for the given squares.
func (s *queensgenPacked) prepareSquares(left int, squares uint32) {
	if squares == 0 {
		return
	}
	r := &s.rows[left]
	r.prepared |= squares
	var later [queensgenPackedRows]struct{ apart, word, bit uint8 } // by the rows left
	for below := 1; below < left; below++ {
		word, bit := s.place(below)
		later[below].apart = uint8(queensgenAbs(s.rowAt[below] - r.row))
		later[below].word, later[below].bit = uint8(word), uint8(bit)
	}
	_, first := s.place(left)
	inFields := uint32(uint64(1)<<s.n-1) &^ (s.leftOfGap + 1)
	for ; squares != 0; squares &= squares - 1 {
		queen := squares & -squares
		var unattacked [8]uint64
		for _, l := range later[1:left] {
			attacked := queen | queen<<(l.apart%32) | queen>>(l.apart%32)
			unattacked[l.word%8] |= s.field(inFields&^attacked) << (l.bit % 64)
		}
		square := queensgenSquare(s.field(queen) << (first & 63))
		for word := range later[left-1].word + 1 {
			r.unattacked[word][square] = unattacked[word]
		}
		r.columns[square] = uint64(bits.TrailingZeros32(queen)) << (queensgenColumnBits * (left - 2) & 63)
	}
}
