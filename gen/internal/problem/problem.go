package problem

import "iter"

// A queensgenProblem is a board with placed queens and blocked squares, of the size of
// its solutions.
type queensgenProblem[Board queensgenColumns] struct{ closed queensgenClosedSquares }

// Place puts a queen on a square: every solution has it. Rows and columns count from
// 0, and a square off the board panics, as an index does. Queens that attack each other,
// or stand on a blocked square, leave no solution.
func (p *queensgenProblem[Board]) Place(row, col int) {
	var b Board
	_, _ = b[row], b[col]
	p.closed.place(len(b), row, col)
}

// Block closes a square: no solution has a queen on it. A square off the board panics.
func (p *queensgenProblem[Board]) Block(row, col int) {
	var b Board
	_, _ = b[row], b[col]
	p.closed[row] |= 1 << col
}

// Count returns the number of solutions. It runs on the calling goroutine.
func (p queensgenProblem[Board]) Count() uint64 {
	var b Board
	return p.closed.search(len(b), nil)
}

// Solutions yields the solutions in lexicographic order. Each holds the column of the
// queen in every row. Later changes to the problem do not change the sequence.
func (p queensgenProblem[Board]) Solutions() iter.Seq[Board] {
	return func(yield func(Board) bool) {
		var b Board
		p.closed.search(len(b), func(cols []uint8) bool { return yield(Board(cols)) })
	}
}

// First returns the first of the solutions, and whether there is one.
func (p queensgenProblem[Board]) First() (Board, bool) {
	var first Board
	found := p.closed.search(len(first), func(cols []uint8) bool {
		first = Board(cols)
		return false
	})
	return first, found > 0
}

// queensgenClosedSquares has bit col of each row set where no queen may stand.
type queensgenClosedSquares [32]uint32

// place closes the rest of a queen's row, and all that it attacks in the other rows.
func (closed *queensgenClosedSquares) place(n, row, col int) {
	queen := uint32(1) << col
	closed[row] |= ^queen
	for below := row + 1; below < n; below++ {
		closed[below] |= queen | queen<<(below-row) | queen>>(below-row)
	}
	for above := range row {
		closed[above] |= queen | queen<<(row-above) | queen>>(row-above)
	}
}

// search returns the number of solutions, and shows them to visit unless that is nil.
func (closed *queensgenClosedSquares) search(n int, visit func(board []uint8) bool) uint64 {
	var (
		open                [32]uint32
		openCols, anyClosed uint32
	)
	all := uint32(uint64(1)<<n - 1)
	for row, squares := range closed[:n] {
		open[row] = all &^ squares
		if open[row] == 0 {
			return 0
		}
		openCols, anyClosed = openCols|open[row], anyClosed|squares
	}
	switch {
	case openCols != all: // a search would find that out only in its last row
		return 0
	case anyClosed == 0 && visit == nil:
		return queensgenCount(n)
	}
	return queensgenSearchSquares(n, &open, visit)
}
