package unrolled

import (
	"context"
	"math/bits"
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

	// queensgenBudget is the dead ends of backtracking after which packing pays.
	queensgenBudget = 300
)

// A queensgenPacking is the code for the sizes that lay their rows out alike. The
// last rows are in word 0, and within a word the earlier row has the lower field.
type queensgenPacking struct {
	rowsPerWord, fieldBits int
	steps                  queensgenSteps

	// If a row fills its field, this may have the same layout for one column less.
	// Once a row has only one square, its column is left out, and each field has a spare bit.
	narrower *queensgenPacking
}

// queensgenSteps has what places the next queen, by the rows that a board has left.
type queensgenSteps [queensgenPackedRows + 1]struct {
	count, list queensgenStep
	masks       queensgenMasks
}

// A queensgenStep places a queen on the lowest free square of each board of from,
// from the given one up. Boards with another square stay, and new boards go on to.
type queensgenStep func(from, to *queensgenRow, first uint8)

// queensgenMasks say where a step finds its rows. They are not constants in its code,
// since the compiler would load each into a register again for every board.
type queensgenMasks struct {
	thisRow uint64 // the field of the queen's row
	sharing uint64 // the lowest bit of each later row in the same word
	lows    uint64 // that of each row in a full word
	highs   uint64 // the highest bit of each later row in word 0, which is the fullest
}

// A queensgenRow has the boards whose next queen goes in one row.
type queensgenRow struct {
	size uint8
	queensgenMasks
	words [queensgenMaxWords][2*queensgenBatch + 8]uint64 // the padding spreads them over the cache
	paths [2 * queensgenBatch]uint64

	// For each square of the row, by queensgenSquare: what a queen there leaves
	// of each word, and what that queen adds to a path.
	unattacked [queensgenMaxWords][64]uint64
	columns    [64]uint64

	row      int    // of the board, that the tables are for
	prepared uint32 // the columns that they have
}

// queensgenSquare gives each word with one bit set a number of its own, by a de
// Bruijn multiplication. Counting trailing zeros is slower on AMD's processors.
// The steps spell it out, since even an inlined call costs them registers.
func queensgenSquare(queen uint64) uint64 { return queen * queensgenDeBruijn >> queensgenSquareShift }

const (
	queensgenDeBruijn    = 0x03f79d71b4ca8b09
	queensgenSquareShift = 64 - 6
)

// queensgenUpIf moves a position in a stack up by one, with no branch. The result fits
// a byte, so it needs no bounds check.
func queensgenUpIf(position uint, condition bool) uint {
	return uint(uint8(position) + queensgenOneIf(condition))
}

// A queensgenPacked search backtracks over its first rows, which hold little of
// the work. Each way to fill them is a root, and is packed.
type queensgenPacked struct {
	*queensgenPacking
	n         int
	leftOfGap uint32                                // the columns before one that the fields leave out, or all
	rows      [queensgenPackedRows + 1]queensgenRow // by the rows left

	queensgenOrder
	packed int // how many rows are packed

	ctx   context.Context
	visit func(board []uint8) bool
	board [32]uint8
	found uint64
	shown uint64 // how many of the first solutions visit has seen already

	// When listing: the roots that wait, how many may, and their solutions.
	roots        [queensgenBatch][32]uint8
	rootLimit    uint8
	paths, spare []uint64
}

// queensgenPool keeps the memory and the tables of finished searches, since one
// may be over in microseconds.
var queensgenPool sync.Pool

// search returns the number of solutions, and shows them to visit unless that is nil.
func (p *queensgenPacking) search(ctx context.Context, n int, open *[32]uint32, visit queensgenVisit) uint64 {
	return queensgenInStages(n, open, visit, queensgenBudget, func(part [32]uint32, shown uint64) (uint64, bool) {
		return p.searchPacked(ctx, n, &part, visit, shown)
	})
}

// searchPacked returns what a queensgenBatches does.
func (p *queensgenPacking) searchPacked(
	ctx context.Context, n int, open *[32]uint32, visit queensgenVisit, shown uint64,
) (found uint64, more bool) {
	s, ok := queensgenPool.Get().(*queensgenPacked)
	if !ok {
		s = new(queensgenPacked)
	}
	s.ctx, s.visit, s.found, s.shown, s.rootLimit = ctx, visit, 0, shown, 1
	more = s.run(p, open[:n])
	found = s.found
	s.ctx, s.visit = nil, nil
	queensgenPool.Put(s)
	return found, more && ctx.Err() == nil
}

// run searches the open squares, which it changes, and reports whether to go on.
func (s *queensgenPacked) run(p *queensgenPacking, open []uint32) bool {
	n := len(open)
	if !s.arrange(open, s.board[:n], s.visit != nil) {
		return true
	}
	if s.undecided == 0 {
		s.found = 1
		return s.visit == nil || s.shown > 0 || s.visit(s.board[:n])
	}
	s.prepare(p, n)
	return s.descend(s.undecided, 0, 0, 0) && s.finishRoots()
}

// queensgenFree returns the open squares of a row that no queen attacks. The rows come in
// any order, so bit row+col of rising and bit 31-row+col of falling stand for a square.
func queensgenFree(open uint32, row int, cols uint32, rising, falling uint64) uint32 {
	return open &^ (cols | uint32(rising>>(row&31)) | uint32(falling>>((31-row)&31)))
}

// descend tries each free square of the next row, and reports whether to go on.
func (s *queensgenPacked) descend(left int, cols uint32, rising, falling uint64) bool {
	if left == s.packed {
		return s.addRoot(cols, rising, falling)
	}
	row := s.rowAt[left] & 31
	for free := queensgenFree(s.open[left], row, cols, rising, falling); free != 0; free &= free - 1 {
		queen := free & -free
		c, r, f := cols|queen, rising|uint64(queen)<<row, falling|uint64(queen)<<(31-row)
		if queensgenFree(s.open[left-1], s.rowAt[left-1], c, r, f) == 0 {
			continue
		}
		s.board[row] = uint8(bits.TrailingZeros32(queen))
		if !s.descend(left-1, c, r, f) {
			return false
		}
	}
	return s.ctx.Err() == nil
}

// addRoot packs the board that descend has reached, and reports whether to go on.
// Roots wait for each other, since on a large board one alone fills no batch.
func (s *queensgenPacked) addRoot(cols uint32, rising, falling uint64) bool {
	r := &s.rows[s.packed]
	word, bit := s.place(s.packed)
	var packed uint64
	for left := s.packed; left > 0; left-- {
		free := queensgenFree(s.open[left], s.rowAt[left], cols, rising, falling)
		if free == 0 {
			return true
		}
		packed |= s.field(free) << (bit & 63)
		bit += s.fieldBits
		if bit == s.rowsPerWord*s.fieldBits {
			r.words[word][r.size] = packed
			word, bit, packed = word-1, 0, 0
		}
	}
	if s.visit == nil {
		r.size++
		s.drain(s.packed, queensgenBatch)
		return true
	}
	r.paths[r.size] = uint64(r.size) << s.pathBits()
	s.roots[r.size] = s.board
	r.size++
	if r.size < s.rootLimit {
		return true
	}
	// The limit starts low, so that the first solution comes soon.
	s.rootLimit <<= queensgenOneIf(s.rootLimit < queensgenBatch)
	return s.finishRoots()
}

// pathBits is what the columns of a path take. The number of its root lies above them.
// The last row's column is left out, since it follows from the others.
func (s *queensgenPacked) pathBits() int { return queensgenColumnBits * (s.packed - 1) }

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
	to, step := &s.rows[left-1], s.steps[left].count
	if s.visit != nil {
		step = s.steps[left].list
	}
	for from.size >= least {
		step(from, to, (from.size-queensgenBatch)*queensgenOneIf(from.size > queensgenBatch))
		if to.size >= queensgenBatch {
			s.drain(left-1, queensgenBatch)
		}
	}
}
