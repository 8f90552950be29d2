package sweep

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A key is a solution's columns within a chunk, end to end from the highest bit
// down. On a wide board it lacks the last row's, for which there is no room.

// collect empties the last row's stack. Each board there has one free square,
// in the one column that is left, and so is a solution.
func (s *search[T]) collect(last *stack[T], depth int) {
	size := last.size
	last.size = 0
	if s.visit == nil {
		s.found += uint64(size)
		return
	}
	s.keys = slices.Grow(s.keys, size)[:len(s.keys)+size]
	keys, path := s.keys[len(s.keys)-size:], last.boards[pathField:]
	first, second, third := path[0][:len(keys)], path[1][:len(keys)], path[2][:len(keys)]
	free := last.boards[freeField][:len(keys)]
	below := uint(64 - s.columnBits*depth)
	onPath := ^uint64(0) << below // words that no sweep carried hold anything
	if s.n > maxNarrow {
		for i := range keys {
			keys[i] = (uint64(first[i])<<34 | uint64(second[i])<<4&(1<<34-1)) & onPath
		}
		return
	}
	for i := range keys {
		col := uint64(bits.TrailingZeros32(uint32(free[i])))
		keys[i] = (uint64(first[i])<<48|uint64(second[i])<<32|uint64(third[i])<<16)&onPath | col<<((below-4)%64)
	}
}

// show visits a chunk's solutions in order, and reports whether to go on.
func (s *search[T]) show(cols uint32) bool {
	s.keys, s.spare = queensgenSort(s.keys, s.spare)
	keys := s.keys
	for ; s.found < s.shown && len(keys) > 0; s.found++ {
		keys = keys[1:]
	}
	var (
		visited int
		more    bool
	)
	if s.n <= maxNarrow {
		visited, more = showNarrow(keys, s.board[:s.n], (*[16]uint8)(s.board[s.top:]), s.visit)
	} else {
		visited, more = showWide(keys, s.board[:s.n], s.board[s.top:s.n], cols, s.visit)
	}
	s.found += uint64(visited)
	return more
}

// showNarrow writes each key to the rows of the board that are the chunk's, and visits the board.
func showNarrow(keys []uint64, board []uint8, rows *[16]uint8, visit func([]uint8) bool) (visited int, more bool) {
	for i, key := range keys {
		binary.BigEndian.PutUint64(rows[:8], nibblesToBytes(uint32(key>>32)))
		binary.BigEndian.PutUint64(rows[8:], nibblesToBytes(uint32(key)))
		if !visit(board) {
			return i + 1, false
		}
	}
	return len(keys), true
}

// showWide does the same, given the columns that are taken above the chunk.
func showWide(keys []uint64, board, rows []uint8, taken uint32, visit func([]uint8) bool) (visited int, more bool) {
	for i, key := range keys {
		unpackWide(rows, key, taken)
		if !visit(board) {
			return i + 1, false
		}
	}
	return len(keys), true
}

func nibblesToBytes(nibbles uint32) uint64 {
	x := uint64(nibbles)
	x = (x | x<<16) & 0x0000ffff0000ffff
	x = (x | x<<8) & 0x00ff00ff00ff00ff
	return (x | x<<4) & 0x0f0f0f0f0f0f0f0f
}

// unpackWide fills the rows of a chunk, given the columns that are taken above it.
func unpackWide(rows []uint8, key uint64, taken uint32) {
	const wideBits = 5
	for i := range rows[:len(rows)-1] {
		col := uint8(key >> (64 - wideBits))
		rows[i], taken, key = col, taken|1<<col, key<<wideBits
	}
	rows[len(rows)-1] = uint8(bits.TrailingZeros32(^taken))
}
