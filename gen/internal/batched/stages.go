package batched

import "math/bits"

// Batches take microseconds to set up and to empty, and give their solutions only at
// the end. So a search starts as plain backtracking, and goes on in batches once it
// has proved long. Its length is measured in dead ends.
const (
	// queensgenStages is about how many stages a listing takes. Each has its set-up, so
	// a listing backtracks that many times as long as a count does.
	queensgenStages = 4

	// After its first solution, a short listing starts again in batches, as a single stage.
	// It is short if its length looks below queensgenOneStage, as on the open board of n = 10.
	// It starts again only if that repeats less than the share queensgenRepeated of its length.
	queensgenOneStage = 1 << 21
	queensgenRepeated = 1.0 / 32

	// Any other listing goes on in stages, of which the first has at least this many rows.
	queensgenLeastStageRows = 8

	// queensgenFreeShare is about the share of a row's open squares that earlier queens leave free.
	queensgenFreeShare = 0.4
)

// queensgenBatchAtOnce lets a test run the batches on searches that are short.
var queensgenBatchAtOnce = false

// A queensgenVisit is shown a solution, and reports whether to go on. It is nil in a count.
type queensgenVisit = func(board []uint8) bool

// A queensgenBatches searches some open squares in batches. It returns the number
// of solutions, and whether to go on. A listing does not show the first few again.
type queensgenBatches func(open [32]uint32, shown uint64) (found uint64, more bool)

// queensgenInStages returns the number of solutions on a board of at least one row, and shows
// them to visit unless that is nil. The budget is the dead ends after which batches pay.
func queensgenInStages(n int, open *[32]uint32, visit queensgenVisit, budget int, batches queensgenBatches) uint64 {
	if queensgenBatchAtOnce || visit == nil && queensgenLength(open[:n]) > float64(budget) {
		found, _ := batches(*open, 0)
		return found
	}
	var b queensgenBacktracking
	b.start(n, open)
	if visit == nil {
		return b.count(budget, batches)
	}
	return b.list(visit, budget, batches)
}

// queensgenLength guesses the dead ends of a search.
func queensgenLength(open []uint32) float64 {
	deadEnds := 1.0
	for _, squares := range open {
		if free := queensgenFreeShare * float64(bits.OnesCount32(squares)); free > 1 {
			deadEnds *= free
		}
	}
	return deadEnds
}

// A queensgenBacktracking is a search that can pause.
type queensgenBacktracking struct {
	n            uint32
	open, queens [32]uint32 // by row

	// A stack of the rows that have squares still to try, with what attacks them.
	rows, untried, cols, left, right [32]uint32
	size                             uint32

	budget     int    // of dead ends, that is left
	pauseAbove uint32 // with none left, it pauses once the next row to try is before this one
}

func (b *queensgenBacktracking) start(n int, open *[32]uint32) {
	b.n, b.open, b.untried[0] = uint32(n), *open, open[0]
	if open[0] != 0 {
		b.size = 1
	}
}

// count starts again in batches if it must: one large search fills them best.
func (b *queensgenBacktracking) count(budget int, batches queensgenBatches) (found uint64) {
	b.budget, b.pauseAbove = budget, b.n
	for b.next() {
		found++
	}
	if b.size > 0 {
		found, _ = batches(b.open, 0)
	}
	return found
}

func (b *queensgenBacktracking) list(visit queensgenVisit, budget int, batches queensgenBatches) (found uint64) {
	if b.n >= queensgenLeastStageRows {
		b.pauseAbove = b.n - queensgenLeastStageRows + 1
	}
	board := make([]uint8, b.n)
	b.budget = queensgenStages * budget
	for b.next() {
		for row, queen := range b.queens[:len(board)] {
			board[row] = uint8(bits.TrailingZeros32(queen))
		}
		found++
		if !visit(board) {
			return found
		}
		if found > 1 {
			continue
		}
		spent := float64(queensgenStages*budget - b.budget)
		switch length := queensgenLength(b.open[:b.n]); {
		case length >= queensgenOneStage:
			b.budget = 0
		case length > float64(budget) && spent < length*queensgenRepeated:
			found, _ = batches(b.open, found)
			return found
		}
	}
	return b.listRest(found, batches)
}

// listRest searches under the untried squares of each row, from the last row up, so each
// batch is some times as large as all before it. It returns the solutions of the whole search.
func (b *queensgenBacktracking) listRest(found uint64, batches queensgenBatches) uint64 {
	for i := int(b.size) - 1; i >= 0; i-- {
		part, row := b.open, b.rows[i]
		for above := range row {
			part[above] = b.queens[above]
		}
		for untried := b.untried[i]; untried != 0; untried &^= part[row] {
			part[row] = untried
			if found == 0 { // the first solution must not wait for many others
				part[row] &= -untried
			}
			inPart, more := batches(part, 0)
			found += inPart
			if !more {
				return found
			}
		}
	}
	return found
}

// next goes on to the next solution, and returns false if it pauses or finishes first.
// It calls nothing, so its variables stay in registers. A row is always written to the
// stack, and kept only if it has another square, so each queen costs just one branch.
func (b *queensgenBacktracking) next() bool {
	for size, budget := b.size, b.budget; ; budget-- {
		if size == 0 || budget <= 0 && b.rows[(size-1)%32] < b.pauseAbove {
			b.size = size
			return false
		}
		size--
		top := size % 32
		row, free, cols, left, right := b.rows[top], b.untried[top], b.cols[top], b.left[top], b.right[top]
		for free != 0 {
			top, rest := size%32, free&(free-1)
			queen := free ^ rest
			b.rows[top], b.untried[top], b.cols[top], b.left[top], b.right[top] = row, rest, cols, left, right
			b.queens[row%32] = queen
			size += uint32(queensgenOneIf(rest != 0))
			row++
			cols |= queen
			left = (left | queen) >> 1
			right = (right | queen) << 1
			free = b.open[row%32] &^ (cols | left | right)
		}
		if row == b.n {
			b.size, b.budget = size, budget
			return true
		}
	}
}

// queensgenOneIf compiles to code without a branch.
func queensgenOneIf(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}
