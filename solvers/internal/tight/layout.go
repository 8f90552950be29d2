package tight

import "math/bits"

// A state is a position of the search, packed so that a word holds many lines.
//
// Each row and each column is a field of one word: a bit for every square that
// was open at the start, and above them a guard bit. A square's bits are set
// while it is open or holds a queen. The guard is set while the line lacks a
// queen. One subtraction then finds the empty lines of a whole word, and another
// the lines that are down to one square.
//
// A layout uses the first words of a state. The spare ones at its end keep the
// states of a search from falling on the same few lines of the cache.
type state [maxWords + 8]uint64

// maxWords is the length of the longest state: a word for each line.
const maxWords = firstDiagonal

// A subproblem is a board with some of its queens found.
type subproblem struct {
	lacking  []uint16 // the rows and columns that lack a queen
	squares  []square // the open squares of those
	numbered int      // every line's number is below this
	cols     []uint8  // the column of each row that has its queen
}

// A layout says where the lines and squares of a subproblem lie in a state.
// A search only reads it, so threads may share it.
type layout struct {
	subproblem
	lines  [firstDiagonal]line
	size   int // how many words of a state it uses
	words  [maxWords]fields
	at     []uint16 // for each bit of a state, its square, or for a guard its line
	places []places // for each square
	start  state

	// keep holds a state for each square, end to end, with the bits clear that a
	// queen there closes. One more, for no queen, closes nothing.
	keep []uint64

	// Room for build to work in.
	lengths []uint8  // of each line
	onLine  []uint64 // a state for each line, with the bits of its squares
}

// fields marks the bounds of the lines in one word.
type fields struct{ low, guard uint64 }

// withoutLowest closes the lowest square of each line. It clears the guard of a
// line that has none.
func (f fields) withoutLowest(x uint64) uint64 { return x & ((x | f.guard) - f.low) }

// empty returns the guards of the lines that lack a queen and have no square.
func (f fields) empty(x uint64) uint64 { return x & f.guard &^ ((x | f.guard) - f.low) }

// places gives the two bits of a square, counted from the start of a state.
type places struct{ inRow, inColumn uint16 }

type line struct {
	word           int
	squares, guard uint64
}

// keeps returns the bits that outlast a queen on the square.
func (l *layout) keeps(square int) []uint64 { return l.keep[square*l.size:][:l.size] }

// noQueen stands for a square where none is to be placed.
func (l *layout) noQueen() int { return len(l.squares) }

// lowest returns what the lowest set bit of x stands for, in the given word.
func (l *layout) lowest(word int, x uint64) int { return int(l.at[64*word+bits.TrailingZeros64(x)]) }

// highest is like lowest, for the highest set bit.
func (l *layout) highest(word int, x uint64) int { return int(l.at[64*word+bits.Len64(x)-1]) }

// appendColumns appends the column of each row's queen, in a state with no empty
// line. What it gives for a row that lacks one means nothing.
func (l *layout) appendColumns(cols []uint8, s *state) []uint8 {
	cols = append(cols, l.cols...)
	board := cols[len(cols)-len(l.cols):]
	for _, number := range l.lacking {
		if number < MaxRows {
			row := &l.lines[number]
			board[number] = uint8(l.squares[l.lowest(row.word, s[row.word]&row.squares)].col - MaxRows)
		}
	}
	return cols
}
