package verify

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/queens/queens/solvers"
)

// Symptoms sum up a wrong answer for an open board. [Solver] and the queens
// command both gather them, and so give the same hints.
type Symptoms struct {
	N          int
	RightBelow bool     // the solver was right at N-1
	Want       *big.Int // how many boards were wanted; nil if the solver crashed, or any number would do
	Stated     *big.Int // the count that it gave, if any

	Boards, Invalid, Repeated int64 // all that it gave, and how many are no solution, or a solution again
	Column, Falling, Rising   int64 // the invalid boards with two queens on such a line
	Identical                 bool  // there are several boards, and all are the same
	Emptied                   bool  // the queens have been taken off every board

	Only solvers.Board // the board, if it gave just one
}

const (
	hintColumn   = "no column check? Queens share columns, but never a diagonal"
	hintFalling  = `a missed diagonal? Queens attack along \ only: check row - column as well as row + column`
	hintRising   = "a missed diagonal? Queens attack along / only: check row + column as well as row - column"
	hintDiagonal = "a missed diagonal? Two queens share one where their rows and their columns are equally far apart"
	hintMiddle   = "a doubled middle column? When n is odd, the boards that start in the middle column " +
		"mirror each other: do not add their mirrors again"
	hintAliased = "an aliased board? If the search goes on changing a board that it has stored, " +
		"all stored boards end up alike: store a copy, and give each row a list of its own"
	hintTransposed = "the number of boards is right, but some stand in for others: " +
		"does it transpose or turn a board where it should mirror it?"
	hintState = "state kept between calls? A total, a list or a buffer that outlives one call spoils the next: " +
		"start each call afresh, and keep only whole answers"
	hintUsedUp = "a listing that is used up? Build its state inside the function that Solutions returns"
	hintChance = "the same call was right when it was made again: is there a race, or state kept between calls?"
)

// Hints names the known faults that have these symptoms. A symptom that several faults share gets no hint.
func (s Symptoms) Hints(ctx context.Context) []string {
	hint := s.countHint
	if s.Boards > 0 {
		hint = s.boardHint
	}
	found := []string{hint(ctx)}
	switch {
	case !s.RightBelow || found[0] != "":
	case s.N == 9 && s.isStuckAt8():
		found = append(found, "it is right at n = 8: is an array or a loop fixed at 8?")
	case (s.N == 17 || s.N == 18) && s.Invalid > 0 && s.missesOnlyDiagonals():
		found = append(found, "from n = 17 on, the 2n - 1 diagonals do not fit in a 32-bit word")
	}
	return slices.DeleteFunc(found, func(hint string) bool { return hint == "" })
}

func (s Symptoms) missesOnlyDiagonals() bool { return s.Column == 0 && s.Falling+s.Rising >= s.Invalid }

// isStuckAt8 reports whether the solver crashed, or found nothing or as much as at n = 8.
func (s Symptoms) isStuckAt8() bool {
	total := big.NewInt(s.Boards)
	if s.Boards == 0 && s.Stated != nil {
		total = s.Stated
	}
	atEight, _, _ := Published(8)
	return total.Sign() == 0 || total.Cmp(atEight) == 0
}

// wantsAll reports whether every solution was wanted, not one of each class.
func (s Symptoms) wantsAll() bool {
	all, _, ok := Published(s.N)
	return ok && s.Want != nil && s.Want.Cmp(all) == 0
}

func (s Symptoms) boardHint(ctx context.Context) string {
	asMany := s.Want != nil && s.Want.Cmp(big.NewInt(s.Boards)) == 0
	missing := s.Want != nil && s.Want.Cmp(big.NewInt(s.Boards-s.Invalid-s.Repeated)) > 0
	switch {
	case s.Emptied, asMany && s.Identical:
		return hintAliased
	case s.Invalid > 0:
		return s.attackHint(missing)
	case s.Repeated > 0 && !missing && s.wantsAll() && s.Repeated == middle(ctx, s.N):
		return hintMiddle
	case s.Repeated > 0 && asMany:
		return hintTransposed
	case s.Boards == 1 && missing:
		return "does the search stop at its first solution?"
	case s.Repeated == 0 && !missing:
		return s.countHint(ctx)
	}
	return ""
}

// attackHint names the rule that invalid boards break, if a search without that rule gives
// such boards. One that is only damaged, or that a local search is stuck at, breaks a rule too.
func (s Symptoms) attackHint(missing bool) string {
	var lax laxSearch
	var hint string
	switch {
	case s.Column == s.Invalid && s.Falling+s.Rising == 0:
		lax, hint = laxSearch{rising: true, falling: true}, hintColumn
	case s.Falling == s.Invalid && s.Column+s.Rising == 0:
		lax, hint = laxSearch{column: true, rising: true}, hintFalling
	case s.Rising == s.Invalid && s.Column+s.Falling == 0:
		lax, hint = laxSearch{column: true, falling: true}, hintRising
	case s.missesOnlyDiagonals():
		lax, hint = laxSearch{column: true}, hintDiagonal
	default:
		return ""
	}
	switch {
	case s.Boards == 1 && s.N <= maxModelled && lax.startsWith(s.Only):
	case !s.wantsAll() || missing || s.Repeated > 0: // a search that lacks a rule loses no solution
		return ""
	case s.N <= maxLaxCounted && hint != hintDiagonal:
		if lax.count(s.N) != s.Boards {
			return ""
		}
	case s.Want.Cmp(big.NewInt(s.Invalid)) >= 0: // most of what it finds is no solution
		return ""
	}
	return hint
}

// countHint looks for a fault that gives exactly the count that was stated.
func (s Symptoms) countHint(ctx context.Context) string {
	if !s.wantsAll() {
		return ""
	}
	n, stated := s.N, s.Stated
	if stated == nil {
		stated = new(big.Int)
	}
	excess := new(big.Int).Sub(stated, s.Want)
	switch {
	case excess.Sign() == 0:
		return ""
	case stated.Sign() == 0 && n == 1:
		return "the 1 by 1 board has one solution: does a shortcut assume a larger board?"
	case stated.Sign() == 0:
		return ""
	}
	for _, bits := range []uint{32, 16, 8} {
		if excess.Sign() < 0 && excess.TrailingZeroBits() >= bits && stated.BitLen() <= int(bits) {
			return fmt.Sprintf("a count wrapped at %d bits: keep the total in a 64-bit integer", bits)
		}
	}
	if !stated.IsInt64() {
		return ""
	}
	if excess.IsInt64() && excess.Int64() == middle(ctx, n) {
		return hintMiddle
	}
	return ruleHint(n, stated.Int64())
}

// maxModelled is the largest size at which a hint is worth a search.
const maxModelled = 13

// middle returns how many solutions start in the middle column, or 0 if there
// is no such column or the search would be long.
func middle(ctx context.Context, n int) int64 {
	if n%2 == 0 || n > maxModelled {
		return 0
	}
	p := solvers.Problem{N: n, Placed: []solvers.Square{{Col: n / 2}}}
	count, err := solvers.Count(ctx, p, solvers.Options{})
	if err != nil {
		return 0
	}
	return count.Int64()
}

// maxLaxCounted is the largest size at which all the boards of a [laxSearch] are counted.
const maxLaxCounted = 8

// ruleHint names the rules without which a search gives the stated count.
func ruleHint(n int, stated int64) string {
	if n > maxLaxCounted {
		return ""
	}
	var faults []string
	for _, lax := range []laxSearch{
		{"no column check", false, true, true},
		{"a missed diagonal", true, true, false},
		{"no diagonal check", true, false, false},
	} {
		if lax.count(n) == stated {
			faults = append(faults, lax.fault)
		}
	}
	if len(faults) == 0 {
		return ""
	}
	return fmt.Sprintf("%s? That gives exactly %d at n = %d", strings.Join(faults, ", or "), stated, n)
}

// A laxSearch heeds only some of the rules.
type laxSearch struct {
	fault                   string
	column, rising, falling bool
}

// boards yields what the search finds, in order. A board is valid until the next.
func (s laxSearch) boards(n int) iter.Seq[solvers.Board] {
	return func(yield func(solvers.Board) bool) {
		board := make(solvers.Board, n)
		var fill func(row int, cols, rising, falling uint32) bool
		fill = func(row int, cols, rising, falling uint32) bool {
			if row == n {
				return yield(board)
			}
			for col := range n {
				queen := uint32(1) << col
				if s.column && cols&queen != 0 || s.rising && rising&queen != 0 || s.falling && falling&queen != 0 {
					continue
				}
				board[row] = col
				if !fill(row+1, cols|queen, (rising|queen)>>1, (falling|queen)<<1) {
					return false
				}
			}
			return true
		}
		fill(0, 0, 0, 0)
	}
}

func (s laxSearch) count(n int) (count int64) {
	for range s.boards(n) {
		count++
	}
	return count
}

// startsWith reports whether b is the first board of the search, by rows or by columns.
func (s laxSearch) startsWith(b solvers.Board) bool {
	for first := range s.boards(len(b)) {
		transposed := true
		for row, col := range first {
			transposed = transposed && b[col] == row
		}
		return len(b) > 0 && (transposed || slices.Equal(first, b))
	}
	return false
}
