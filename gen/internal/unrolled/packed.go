package unrolled

import (
	"context"
	"math/bits"
	queensgenSlices "slices"
	"sync"
)

// A packed board is the free squares of all the rows that it has left, side by
// side in as few words as they fit. A queen is placed with one AND for each
// word, and a board is dropped as soon as any row is empty, not just the next.
//
// Plain backtracking spends most of its time on mispredicted branches. So each
// row has a stack of boards, and a step takes one square from each of a batch
// of them. It writes every new board, and moves on only if that one is worth
// keeping, which needs no branch.
//
// Solutions come out of this in no order. When they are listed, each board also
// carries a path: the columns of its queens, in a number that sorts as boards do.
const (
	queensgenPackedRows = 12
	queensgenMaxWords   = queensgenPackedRows / 2
	queensgenColumnBits = 5

	// A stack takes a step once it has a batch, so it never gets to hold two,
	// and a byte can index it.
	queensgenBatch = 128

	// Above the columns, a path has the number of its root. The last row's
	// column is left out, since it follows from the others.
	queensgenRootShift = queensgenColumnBits * (queensgenPackedRows - 1)
)

// A queensgenPacking is the code for the sizes that lay their rows out alike. The
// last rows are in word 0, and within a word the earlier row has the lower field.
type queensgenPacking struct {
	rowsPerWord, fieldBits int
	count, list            [queensgenPackedRows + 1]queensgenStep // by the rows left
}

// A queensgenStep places a queen on the lowest free square of each board of from,
// from the given one up. Boards with another square stay, and new boards go on to.
type queensgenStep func(from, to *queensgenRow, first uint8)

// A queensgenRow has the boards whose next queen goes in one row.
type queensgenRow struct {
	size  uint8
	words [queensgenMaxWords][2*queensgenBatch + 8]uint64 // the padding spreads them over the cache
	paths [2 * queensgenBatch]uint64

	// For each square of the row, by queensgenSquare: what a queen there leaves
	// of each word, and what she adds to a path.
	spared  [queensgenMaxWords][64]uint64
	columns [64]uint64
}

// queensgenSquare gives each word with one bit set a number of its own, by a de
// Bruijn multiplication. Counting trailing zeros is slower on AMD's processors.
func queensgenSquare(queen uint64) uint64 { return queen * 0x03f79d71b4ca8b09 >> 58 }

// queensgenOneIf compiles to code without a branch.
func queensgenOneIf(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}

// A queensgenPacked search backtracks over the first rows, which hold little of
// the work. Each way to fill them is a root, and is packed.
type queensgenPacked struct {
	*queensgenPacking
	n, top int // top is the first packed row
	rows   [queensgenPackedRows + 1]queensgenRow

	ctx   context.Context
	visit func(board []uint8) bool
	steps *[queensgenPackedRows + 1]queensgenStep
	open  [32]uint32
	above [32 - queensgenPackedRows]uint8 // the columns that descend has chosen
	board [32]uint8
	found uint64

	// When listing: the roots that wait, how many may, and their solutions.
	roots     [queensgenBatch][32 - queensgenPackedRows]uint8
	rootLimit uint8
	paths     []uint64
}

// queensgenIdle keeps the memory and the tables of finished searches, since one
// may be over in microseconds.
var queensgenIdle sync.Pool

// search returns the number of solutions, and shows them to visit unless that is nil.
func (p *queensgenPacking) search(ctx context.Context, n int, open [32]uint32, visit func(board []uint8) bool) uint64 {
	s, ok := queensgenIdle.Get().(*queensgenPacked)
	if !ok {
		s = new(queensgenPacked)
	}
	if s.queensgenPacking != p || s.n != n {
		s.prepare(p, n)
	}
	s.ctx, s.visit, s.steps, s.found, s.rootLimit = ctx, visit, &p.list, 0, 1
	if visit == nil {
		s.steps = &p.count
	}
	s.open = open
	for left := range s.rows {
		s.rows[left].size = 0 // a search that was stopped leaves boards behind
	}
	if s.descend(0, 0, 0, 0) {
		s.finishRoots()
	}
	found := s.found
	s.ctx, s.visit = nil, nil
	queensgenIdle.Put(s)
	return found
}

// place returns the word and the lowest bit of the first of the rows that are left.
func (p *queensgenPacking) place(left int) (word, bit int) {
	return (left - 1) / p.rowsPerWord, (p.rowsPerWord - 1 - (left-1)%p.rowsPerWord) * p.fieldBits
}

// prepare fills the tables for a size.
func (s *queensgenPacked) prepare(p *queensgenPacking, n int) {
	s.queensgenPacking, s.n, s.top = p, n, 0
	if n > queensgenPackedRows {
		s.top = n - queensgenPackedRows
	}
	all := uint32(uint64(1)<<n - 1)
	for left := 2; left <= n-s.top; left++ {
		r := &s.rows[left]
		_, first := p.place(left)
		for col := range n {
			queen, square := uint32(1)<<col, queensgenSquare(1<<(first+col))
			var spared [queensgenMaxWords]uint64
			for down := 1; down < left; down++ {
				word, bit := p.place(left - down)
				spared[word] |= uint64(all&^(queen|queen<<down|queen>>down)) << bit
			}
			for word := range spared {
				r.spared[word][square] = spared[word]
			}
			r.columns[square] = uint64(col) << (queensgenColumnBits * (left - 2))
		}
	}
}

// descend tries each free square of a row, and reports whether to go on.
func (s *queensgenPacked) descend(row int, cols, left, right uint32) bool {
	if row == s.top {
		return s.addRoot(cols, left, right)
	}
	for free := s.open[row] &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		s.above[row] = uint8(bits.TrailingZeros32(queen))
		if !s.descend(row+1, cols|queen, (left|queen)>>1, (right|queen)<<1) {
			return false
		}
	}
	return s.ctx.Err() == nil
}

// addRoot packs the board that descend has reached, and reports whether to go on.
// Roots wait for each other, since on a large board one alone fills no batch.
func (s *queensgenPacked) addRoot(cols, left, right uint32) bool {
	rows := s.n - s.top
	r := &s.rows[rows]
	word, bit := s.place(rows)
	var packed uint64
	for _, open := range s.open[s.top:s.n] {
		free := open &^ (cols | left | right)
		if free == 0 {
			return true
		}
		packed |= uint64(free) << (bit & 63)
		left, right, bit = left>>1, right<<1, bit+s.fieldBits
		if bit == s.rowsPerWord*s.fieldBits {
			r.words[word][r.size] = packed
			word, bit, packed = word-1, 0, 0
		}
	}
	if s.visit == nil {
		r.size++
		s.drain(rows, queensgenBatch)
		return true
	}
	r.paths[r.size] = uint64(r.size) << queensgenRootShift
	s.roots[r.size] = s.above
	if r.size++; r.size < s.rootLimit {
		return true
	}
	// The limit starts low, so that the first solution comes soon.
	s.rootLimit <<= queensgenOneIf(s.rootLimit < queensgenBatch)
	return s.finishRoots()
}

// drain takes steps in a row until it has fewer boards than least.
func (s *queensgenPacked) drain(left int, least uint8) {
	from := &s.rows[left]
	if left == 1 { // one column is left, and each of these boards has its square
		if s.visit == nil {
			s.found += uint64(from.size)
		} else {
			s.paths = append(s.paths, from.paths[:from.size]...)
		}
		from.size = 0
		return
	}
	to, step := &s.rows[left-1], s.steps[left]
	for from.size >= least {
		step(from, to, (from.size-queensgenBatch)*queensgenOneIf(from.size > queensgenBatch))
		if to.size >= queensgenBatch {
			s.drain(left-1, queensgenBatch)
		}
	}
}

// finishRoots empties every stack, visits any solutions in order, and reports
// whether to go on.
func (s *queensgenPacked) finishRoots() bool {
	s.paths = s.paths[:0]
	for left := s.n - s.top; left > 0; left-- {
		s.drain(left, 1)
	}
	queensgenSlices.Sort(s.paths)
	board := s.board[:s.n]
	// The columns 0 to n-1 have a known sum, so the others give away the last.
	allColumns := uint8(s.n * (s.n - 1) / 2)
	for _, path := range s.paths {
		last := allColumns
		for row, col := range s.roots[path>>queensgenRootShift][:s.top] {
			board[row], last = col, last-col
		}
		for row := s.n - 2; row >= s.top; row-- {
			col := uint8(path % (1 << queensgenColumnBits))
			board[row], last, path = col, last-col, path>>queensgenColumnBits
		}
		board[s.n-1] = last
		s.found++
		if !s.visit(board) {
			return false
		}
	}
	return true
}
