// Package tight searches constrained boards. It keeps the open squares of every
// row and column, places each queen that is forced, and otherwise branches on
// the line with the fewest open squares.
//
// It sees only the rows and columns that lack a queen, so its speed does not
// depend on the size of the whole board.
package tight

import (
	"iter"
	"math/bits"
)

// MaxRows is the most rows that a Board may have.
const MaxRows = 64

// A Board is what is left of a problem without the rows and columns of its
// placed queens. A solution has a queen in each of these rows and columns.
type Board struct {
	Rows, Cols []int    // their places on the whole board, which fix the diagonals
	Open       []uint64 // bit j of Open[i] is set if a queen may stand on Rows[i], Cols[j]
}

// A square is a pair of indexes into the Rows and Cols of a Board.
type square struct{ row, col uint8 }

func (b Board) squares() []square {
	var all []square
	for row, open := range b.Open {
		for ; open != 0; open &= open - 1 {
			all = append(all, square{uint8(row), uint8(bits.TrailingZeros64(open))})
		}
	}
	return all
}

// rising and falling number the two diagonals through s.
func (b Board) rising(s square) int  { return b.Rows[s.row] + b.Cols[s.col] }
func (b Board) falling(s square) int { return b.Rows[s.row] - b.Cols[s.col] }

// parts cuts b into boards that a layout can hold, each with its share of the
// search. A line of 64 open squares leaves no room in a word for its guard, but
// one queen shortens every line, so the first row is enough to cut.
func (b Board) parts() iter.Seq2[Board, float64] {
	return func(yield func(Board, float64) bool) {
		fullRow, fullCols := false, ^uint64(0)
		for _, open := range b.Open {
			fullRow = fullRow || open == ^uint64(0)
			fullCols &= open
		}
		if len(b.Open) < MaxRows || !fullRow && fullCols == 0 {
			yield(b, 1)
			return
		}
		share := 1 / float64(bits.OnesCount64(b.Open[0]))
		for open := b.Open[0]; open != 0; open &= open - 1 {
			if !yield(b.with(square{0, uint8(bits.TrailingZeros64(open))}), share) {
				return
			}
		}
	}
}

// with returns b without the squares that a queen attacks.
func (b Board) with(queen square) Board {
	open := make([]uint64, len(b.Open))
	for _, s := range b.squares() {
		attacked := s.row == queen.row || s.col == queen.col ||
			b.rising(s) == b.rising(queen) || b.falling(s) == b.falling(queen)
		if s == queen || !attacked {
			open[s.row] |= 1 << s.col
		}
	}
	return Board{b.Rows, b.Cols, open}
}
