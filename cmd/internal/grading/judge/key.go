package judge

import (
	"encoding/binary"
	"hash/maphash"
	"slices"

	"github.com/queens/queens/solvers"
)

// A key stands for a solution. Two of them are the same by chance once in 2^128.
type key [2]uint64

func compareKeys(a, b key) int { return slices.Compare(a[:], b[:]) }

var seeds = [...]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// keyOf gives the key of a solution, or under Unique the least key of its class.
func (t *tally) keyOf(b solvers.Board) key {
	least := t.hash(b)
	if t.task != Unique {
		return least
	}
	b = slices.Clone(b)
	for range 4 { // two reflections make a quarter turn
		slices.Reverse(b)
		flipped := t.hash(b)
		b, t.turned = transposed(t.turned, b), b
		least = slices.MinFunc([]key{least, flipped, t.hash(b)}, compareKeys)
	}
	return least
}

func (t *tally) hash(b solvers.Board) key {
	const longest = 4 // the bytes of a column up to maxN
	t.packed = slices.Grow(t.packed[:0], longest*len(b))
	for _, col := range b {
		t.packed = binary.AppendUvarint(t.packed, uint64(col))
	}
	return key{maphash.Bytes(seeds[0], t.packed), maphash.Bytes(seeds[1], t.packed)}
}

// transposed swaps the rows and columns of b, which has a queen in each column, into buffer.
func transposed(buffer, b solvers.Board) solvers.Board {
	buffer = slices.Grow(buffer[:0], len(b))[:len(b)]
	for row, col := range b {
		buffer[col] = row
	}
	return buffer
}
