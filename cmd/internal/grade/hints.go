package grade

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/solvers"
)

const (
	hintColumn   = "no column check? Queens share columns, but never a diagonal"
	hintFalling  = `a missed diagonal? Queens attack along \ only: check row - column as well as row + column`
	hintRising   = "a missed diagonal? Queens attack along / only: check row + column as well as row - column"
	hintDiagonal = "a missed diagonal? Two queens share one where their rows and their columns are equally far apart"
	hintMiddle   = "a doubled middle column? When n is odd, the boards that start in the middle column mirror each other: do not add their mirrors again"
	hintAliased  = "an aliased board? If the search goes on changing a board that it has stored, all stored boards end up alike: store a copy"
)

// hints names the known faults that have the symptoms of a failed attempt.
func hints(ctx context.Context, a attempt) []string {
	var found []string
	verdict := a.verdict()
	switch {
	case verdict == Wrong && a.answer.Boards > 0:
		found = append(found, boardHint(ctx, a.answer))
	case verdict == Wrong:
		found = append(found, countHint(ctx, a.answer))
	case verdict == Crash:
		found = append(found, crashHint(a))
	case verdict == Timeout && len(a.passed) > 0:
		found = append(found, "it may only be slow: raise --timeout, or stop at a smaller size with --sizes")
	case verdict == TooMuchOutput:
		found = append(found, "a loop that never ends, or tracing that was left on? Send tracing to standard error")
	}
	if slices.Contains(a.passed, a.n-1) && (verdict == Crash || verdict == Wrong) {
		switch a.n {
		case 9:
			found = append(found, "it is right at n = 8: is an array or a loop fixed at 8?")
		case 17, 18:
			found = append(found, "from n = 17 on, the 2n - 1 diagonals do not fit in a 32-bit word")
		}
	}
	return slices.DeleteFunc(found, func(hint string) bool { return hint == "" })
}

func crashHint(a attempt) string {
	switch code := a.result.ExitCode; {
	case code == 126 || code == 127:
		return "the shell could not start it: check the name and the path, as in ./mine or python3 mine.py"
	case code == 10 || code == 20 || code == 30:
		return "clingo and SAT solvers report success with exit codes 10, 20 and 30: accept them with --ok-exit 10,20,30"
	case len(a.passed) > 0:
		return ""
	case strings.Contains(a.program.Command, program.Placeholder):
		return "if it reads n from standard input, leave {n} out of the command"
	}
	return "n went to its standard input; if it takes n as an argument, put {n} in the command"
}

// boardHint reads the symptoms in the boards that a program printed.
func boardHint(ctx context.Context, v *judge.Verdict) string {
	column, falling, rising := v.Flaws[judge.SameColumn], v.Flaws[judge.FallingDiagonal], v.Flaws[judge.RisingDiagonal]
	asMany := v.Want != nil && v.Want.Cmp(big.NewInt(v.Boards)) == 0
	missing := v.Missing != nil && v.Missing.Sign() > 0
	switch {
	case v.Flaws[judge.NoQueens] == v.Boards, asMany && v.Identical, asMany && v.Invalid == v.Boards && wiped(v):
		return hintAliased
	case v.Invalid > 0 && column == v.Invalid && falling+rising == 0:
		return hintColumn
	case v.Invalid > 0 && falling == v.Invalid && column+rising == 0:
		return hintFalling
	case v.Invalid > 0 && rising == v.Invalid && column+falling == 0:
		return hintRising
	case v.Invalid > 0 && falling+rising >= v.Invalid && column == 0:
		return hintDiagonal
	case v.Invalid > 0:
		return ""
	case v.Repeated > 0 && !missing && v.Expect == judge.All && v.Repeated == middle(ctx, v.Problem.N):
		return hintMiddle
	case v.Repeated > 0 && asMany:
		return "the number of boards is right, but some stand in for others: does it transpose or turn a board where it should mirror it?"
	case v.Boards == 1 && missing:
		return "does the search stop at its first solution?"
	case v.Repeated == 0 && !missing:
		return countHint(ctx, v)
	}
	return ""
}

// wiped reports whether the first invalid board has the -1 of an emptied row.
func wiped(v *judge.Verdict) bool {
	f := v.Fault(judge.Invalid)
	return f != nil && f.Example != nil && slices.ContainsFunc(f.Example.Queens, func(q solvers.Square) bool { return q.Col < 0 })
}

// countHint looks for a fault that gives exactly the count that a program stated.
func countHint(ctx context.Context, v *judge.Verdict) string {
	if v.Want == nil || v.Expect == judge.Unique {
		return ""
	}
	n, stated := v.Problem.N, v.Stated
	if stated == nil {
		stated = new(big.Int)
	}
	excess := new(big.Int).Sub(stated, v.Want)
	switch {
	case excess.Sign() == 0:
		return ""
	case stated.Sign() == 0 && n == 1:
		return "the 1 by 1 board has one solution: does a shortcut assume a larger board?"
	case stated.Sign() == 0:
		return "it finds nothing: is a diagonal off by one, a queen never taken back, or a shortcut meant for larger boards?"
	}
	for _, bits := range []uint{32, 16} {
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
	count, err := solvers.Count(ctx, solvers.Problem{N: n, Placed: []solvers.Square{{Col: n / 2}}}, solvers.Options{})
	if err != nil {
		return 0
	}
	return count.Int64()
}

// ruleHint names the rules without which a search gives the stated count.
func ruleHint(n int, stated int64) string {
	if n > 8 {
		return ""
	}
	var faults []string
	for _, lax := range []laxSearch{
		{"no column check", false, true, true},
		{"a missed diagonal", true, true, false},
		{"no diagonal check", true, false, false},
	} {
		if lax.count(n, 0, 0, 0, 0) == stated {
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

func (s laxSearch) count(n, row int, cols, rising, falling uint32) (count int64) {
	if row == n {
		return 1
	}
	for col := range n {
		queen := uint32(1) << col
		if s.column && cols&queen != 0 || s.rising && rising&queen != 0 || s.falling && falling&queen != 0 {
			continue
		}
		count += s.count(n, row+1, cols|queen, (rising|queen)>>1, (falling|queen)<<1)
	}
	return count
}
