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
	"math/rand/v2"
	"slices"
)

// MaxRows is the most rows that a Board may have.
const MaxRows = 64

// A Board is what is left of a problem without the rows and columns of its
// placed queens. A solution has a queen in each of these rows and columns.
type Board struct {
	Rows, Cols []int    // their places on the whole board, which fix the diagonals
	Open       []uint64 // bit j of Open[i] is set if a queen may stand on Rows[i], Cols[j]
}

// A square is known by the four lines through it. The rows are numbered from 0,
// the columns from MaxRows, and the diagonals from firstDiagonal.
type square struct{ row, col, rising, falling uint16 }

const firstDiagonal = 2 * MaxRows

// squares returns the open squares, and a bound on the numbers of their lines.
func (b Board) squares() (all []square, lines int) {
	type diagonal struct{ slope, offset int }
	numbers := map[diagonal]uint16{}
	number := func(d diagonal) uint16 {
		if numbers[d] == 0 {
			numbers[d] = uint16(firstDiagonal + len(numbers))
		}
		return numbers[d]
	}
	for i, open := range b.Open {
		for ; open != 0; open &= open - 1 {
			j := bits.TrailingZeros64(open)
			row, col := b.Rows[i], b.Cols[j]
			rising, falling := number(diagonal{1, row + col}), number(diagonal{-1, row - col})
			all = append(all, square{uint16(i), uint16(MaxRows + j), rising, falling})
		}
	}
	return all, firstDiagonal + len(numbers)
}

// layouts yields layouts that together hold every solution once, each with its
// fraction of the search. There is one, unless a line has 64 open squares and so no
// room in a word for its guard. Any queen shortens every line, so then there is
// one for each square of the first row.
func (b Board) layouts(order uint64) iter.Seq2[*layout, float64] {
	return func(yield func(*layout, float64) bool) {
		all, lines := b.squares()
		// A line's squares are tried in this order. Left to right, the first queens
		// would crowd one side of a large board, and rule out every solution in a way that shows late.
		rand.New(rand.NewPCG(1+order, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		whole := subproblem{squares: all, numbered: lines, cols: make([]uint8, len(b.Rows))}
		for i := range uint16(len(b.Rows)) {
			whole.lacking = append(whole.lacking, i, MaxRows+i)
		}
		if !b.hasFullLine() {
			yield(newLayout(whole), 1)
			return
		}
		for _, queen := range all {
			if queen.row != 0 {
				continue
			}
			part := whole
			part.squares = slices.DeleteFunc(slices.Clone(all), queen.attacks)
			if !yield(newLayout(part), 1/float64(bits.OnesCount64(b.Open[0]))) {
				return
			}
		}
	}
}

func (b Board) hasFullLine() bool {
	const full = ^uint64(0)
	inEveryRow := full
	for _, open := range b.Open {
		inEveryRow &= open
	}
	return slices.Contains(b.Open, full) || len(b.Open) == MaxRows && inEveryRow != 0
}

func (s square) attacks(t square) bool {
	return s != t && (s.row == t.row || s.col == t.col || s.rising == t.rising || s.falling == t.falling)
}
