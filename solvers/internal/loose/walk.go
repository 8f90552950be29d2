package loose

import "math/rand/v2"

// A Walk is a local search. Its queens never attack each other, so all that it lacks is
// some of them. It starts greedily, as Sosič and Gu's search does. Then it takes a row or a
// column that lacks a queen, and puts one on a sampled square where it displaces at most
// one other. Two such steps make one of their swaps, but never through a closed square.
type Walk struct {
	*Board
	Looks int64 // the work so far

	random    *rand.Rand
	begun     int // the rows that the greedy start has tried
	emptyRows indexSet
	emptyCols indexSet
	last      int32 // the row of the queen that was placed last, or n
}

const (
	// sampled is how many of the empty lines that cross a line are tried for a square that displaces nobody.
	sampled = 48

	// One in so many steps that find no better square displaces two queens, to leave a dead end.
	escapeOneIn = 16
)

// NewWalk starts a search, which changes b.
func NewWalk(b *Board, random *rand.Rand) *Walk {
	rows, cols := newIndexSet(b.rows, b.n), newIndexSet(b.cols, b.n)
	return &Walk{Board: b, random: random, emptyRows: rows, emptyCols: cols, last: b.n}
}

// RunUntil goes on until the walk has taken so many looks in all, and reports whether the board is solved.
func (w *Walk) RunUntil(looks int64) bool {
	for len(w.emptyRows.members) > 0 && w.Looks < looks {
		switch {
		case w.begun < len(w.rows):
			w.fill(w.rows[w.begun], true)
			w.begun++
		case w.random.IntN(2) == 0:
			w.step(w.emptyRows.pick(w.random), true)
		default:
			w.step(w.emptyCols.pick(w.random), false)
		}
	}
	return len(w.emptyRows.members) == 0
}

func square(line, crossing int32, isRow bool) (row, col int32) {
	if isRow {
		return line, crossing
	}
	return crossing, line
}

// fill tries to give a line a queen that displaces nobody.
func (w *Walk) fill(line int32, isRow bool) bool {
	empty := &w.emptyRows
	if isRow {
		empty = &w.emptyCols
	}
	for i := range min(sampled, len(empty.members)) {
		w.Looks++
		if row, col := square(line, empty.draw(w.random, i), isRow); w.isOpen(row, col) {
			w.put(row, col)
			return true
		}
	}
	return false
}

// step gives a line a queen, unless that would cost too much.
func (w *Walk) step(line int32, isRow bool) {
	if w.fill(line, isRow) {
		return
	}
	crossings, most := w.rows, 1
	if isRow {
		crossings = w.cols
	}
	if w.random.IntN(escapeOneIn) == 0 {
		most = 2
	}
	fallback, at := int32(nobody), w.random.IntN(len(crossings))
	for range crossings {
		at++
		if at == len(crossings) {
			at = 0
		}
		w.Looks++
		row, col := square(line, crossings[at], isRow)
		if cost := w.cost(row, col); cost <= most && !w.isRuledOut(row, col) {
			if cost <= 1 {
				w.put(row, col)
				return
			}
			fallback, most = crossings[at], 1
		}
	}
	if fallback != nobody {
		w.put(square(line, fallback, isRow))
	}
}

// holders returns the rows of the queens that attack a square.
func (w *Walk) holders(row, col int32) [4]int32 {
	inRow := row
	if w.queens[row] == nobody {
		inRow = nobody
	}
	return [...]int32{inRow, w.column[col], w.rising[row+col], w.falling[w.n+row-col]}
}

// cost returns how many queens one on the square would displace. The last to be
// placed counts double, so that a step is seldom undone at once.
func (w *Walk) cost(row, col int32) (cost int) {
	for _, holder := range w.holders(row, col) {
		cost += oneIf(holder != nobody) + oneIf(holder == w.last) + 2*oneIf(holder == fixed)
	}
	return cost
}

// oneIf compiles to no branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (w *Walk) put(row, col int32) {
	for _, holder := range w.holders(row, col) {
		if holder != nobody {
			w.emptyRows.add(holder)
			w.emptyCols.add(w.queens[holder])
			w.mark(holder, w.queens[holder], nobody)
			w.queens[holder] = nobody
		}
	}
	w.emptyRows.remove(row)
	w.emptyCols.remove(col)
	w.queens[row], w.last = col, row
	w.mark(row, col, row)
}
