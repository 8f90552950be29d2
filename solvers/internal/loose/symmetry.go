package loose

import "slices"

// A Symmetry is one of the eight ways to turn or mirror a board, from 0, which changes nothing.
// It is a set of these steps, taken in this order.
type Symmetry uint8

const (
	mirror    Symmetry = 1 << iota // left to right
	flip                           // top to bottom
	transpose                      // rows become columns

	// Symmetries is their number.
	Symmetries
)

// Square returns where s takes a square of the board of size n.
func (s Symmetry) Square(n, row, col int) (int, int) {
	if s&mirror != 0 {
		col = n - 1 - col
	}
	if s&flip != 0 {
		row = n - 1 - row
	}
	if s&transpose != 0 {
		return col, row
	}
	return row, col
}

// Undo returns the solution that s takes to the given one. Both are the column of each row's queen.
func (s Symmetry) Undo(cols []int) []int {
	if s == 0 {
		return cols
	}
	if s == transpose|mirror || s == transpose|flip {
		s ^= mirror | flip // each quarter turn undoes the other, and the rest undo themselves
	}
	undone := make([]int, len(cols))
	for row, col := range cols {
		row, col = s.Square(len(cols), row, col)
		undone[row] = col
	}
	return undone
}

// Standard returns the symmetry that takes a new board to its standard orientation, which
// all eight images of the board share. It is the image with the least hash, so neither the
// order of the squares nor a square that was named twice makes a difference.
func (b *Board) Standard() Symmetry {
	var hashes [Symmetries]uint64
	add := func(row, col int32, mark uint64) {
		for s := range Symmetries {
			row, col := s.Square(int(b.n), int(row), int(col))
			hashes[s] += mix64(mark<<62 | uint64(row)<<31 | uint64(col))
		}
	}
	const placed, blocked = 1, 2
	for row := range b.n {
		if col := b.queens[row]; col != nobody {
			add(row, col, placed)
		}
		cols := b.blockedIn(row)
		for i, col := range cols {
			if i == 0 || col != cols[i-1] {
				add(row, col, blocked)
			}
		}
	}
	return Symmetry(slices.Index(hashes[:], slices.Min(hashes[:])))
}

// mix64 is the last step of SplitMix64. It is the same in every process, as hash/maphash is not.
func mix64(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
