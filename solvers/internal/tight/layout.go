package tight

import (
	"cmp"
	"math/bits"
	"slices"
)

// A state is a position of the search, packed so that a word holds many lines.
//
// Each row and each column is a field of one word: a bit for every square that
// was open at the start, and above them a guard bit. A square's bits are set
// while it is open or holds a queen. The guard is set while the line lacks a
// queen. One subtraction then finds the empty lines of a whole word, and another
// the lines that are down to one square.
type state []uint64

// maxWords is the length of the longest state: a word for each line.
const maxWords = 2 * MaxRows

// A layout says where the lines and squares of a board lie in a state.
type layout struct {
	rows    int
	squares []square
	lines   []line   // the rows, then the columns
	words   []fields // one for each word of a state
	at      []uint16 // for each bit of a state, its square, or for a guard its line
	start   state

	// keep holds a state for each square, end to end, with the bits clear that a
	// queen there closes. One more, for no queen, closes nothing.
	keep []uint64
}

// fields marks the bounds of the lines in one word.
type fields struct{ low, guard uint64 }

// withoutLowest closes the lowest square of each line. It clears the guard of a
// line that has none.
func (f fields) withoutLowest(x uint64) uint64 { return x & ((x | f.guard) - f.low) }

// empty returns the guards of the lines that lack a queen and have no square.
func (f fields) empty(x uint64) uint64 { return x & f.guard &^ ((x | f.guard) - f.low) }

type line struct {
	word           int
	squares, guard uint64
}

// newLayout packs a board that has no line of 64 open squares.
func newLayout(b Board) *layout {
	l := &layout{rows: len(b.Rows), squares: b.squares(), lines: make([]line, 2*len(b.Rows))}
	members := make([][]int, len(l.lines))
	rising, falling := map[int][]int{}, map[int][]int{}
	for i, s := range l.squares {
		for _, line := range l.linesOf(s) {
			members[line] = append(members[line], i)
		}
		rising[b.rising(s)] = append(rising[b.rising(s)], i)
		falling[b.falling(s)] = append(falling[b.falling(s)], i)
	}
	reach := func(i int) int { return len(rising[b.rising(l.squares[i])]) + len(falling[b.falling(l.squares[i])]) }
	places := l.pack(members, byReach(members, reach))

	l.keep = slices.Repeat([]uint64{^uint64(0)}, (len(l.squares)+1)*len(l.words))
	for _, group := range members {
		l.separate(group, places)
	}
	for _, diagonals := range []map[int][]int{rising, falling} {
		for _, group := range diagonals {
			l.separate(group, places)
		}
	}
	for i, s := range l.squares {
		keep := l.keeps(i)
		for _, place := range places[i] {
			keep[place/64] |= 1 << (place % 64)
		}
		for _, line := range l.linesOf(s) {
			keep[l.lines[line].word] &^= l.lines[line].guard
		}
	}
	return l
}

func (l *layout) linesOf(s square) [2]int { return [2]int{int(s.row), l.rows + int(s.col)} }

// byReach orders the lines by how many squares a queen on them attacks on
// average, most first. The search breaks its ties in this order.
func byReach(members [][]int, reach func(square int) int) []int {
	order, mean := make([]int, len(members)), make([]float64, len(members))
	for line, squares := range members {
		order[line] = line
		for _, i := range squares {
			mean[line] += float64(reach(i)) / float64(len(squares))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(mean[b], mean[a]) })
	return order
}

// pack gives each line a field in the first word with room for it. It returns
// the places of each square's two bits.
func (l *layout) pack(members [][]int, order []int) [][2]int {
	places := make([][2]int, len(l.squares))
	for _, index := range order {
		width := len(members[index])
		word := slices.IndexFunc(l.words, func(f fields) bool { return bits.LeadingZeros64(f.guard) > width })
		if word < 0 {
			word = len(l.words)
			l.words, l.start = append(l.words, fields{}), append(l.start, 0)
			l.at = append(l.at, make([]uint16, 64)...)
		}
		first := bits.Len64(l.words[word].guard)
		low, guard := uint64(1)<<first, uint64(1)<<(first+width)
		l.lines[index] = line{word, guard - low, guard}
		l.words[word].low |= low
		l.words[word].guard |= guard
		l.start[word] |= guard | (guard - low)
		place := 64*word + first
		for k, i := range members[index] {
			l.at[place+k], places[i][index/l.rows] = uint16(i), place+k
		}
		l.at[place+width] = uint16(index)
	}
	return places
}

// separate makes a queen on any square of the group close the whole group.
func (l *layout) separate(group []int, places [][2]int) {
	var closed [maxWords]uint64
	for _, i := range group {
		for _, place := range places[i] {
			closed[place/64] |= 1 << (place % 64)
		}
	}
	for _, i := range group {
		keep := l.keeps(i)
		for w := range keep {
			keep[w] &^= closed[w]
		}
	}
}

// keeps returns the bits that outlast a queen on the square.
func (l *layout) keeps(square int) state { return l.keep[square*len(l.words):][:len(l.words)] }

// noQueen stands for a square where none is to be placed.
func (l *layout) noQueen() int { return len(l.squares) }

// lowest returns what the lowest set bit of x stands for, in the given word.
func (l *layout) lowest(word int, x uint64) int { return int(l.at[64*word+bits.TrailingZeros64(x)]) }

// highest is like lowest, for the highest set bit.
func (l *layout) highest(word int, x uint64) int { return int(l.at[64*word+bits.Len64(x)-1]) }

// appendColumns appends the column of each row's queen in a solved state.
func (l *layout) appendColumns(cols []uint8, s state) []uint8 {
	for _, row := range l.lines[:l.rows] {
		cols = append(cols, l.squares[l.lowest(row.word, s[row.word]&row.squares)].col)
	}
	return cols
}
