package verify_test

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"math/bits"
	"slices"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A backtracker is a plain solver, as a user might write it. It is right until
// one of its fields plants a fault.
type backtracker struct {
	maxN      int // 32 if 0
	unordered bool

	attacks func(n int, a, b solvers.Square) bool                      // replaces the rule
	problem func(p solvers.Problem, o solvers.Options) solvers.Problem // is solved instead
	boards  func(p solvers.Problem, o solvers.Options, all []solvers.Board) []solvers.Board
	total   func(p solvers.Problem, o solvers.Options, count int) int

	reuses, ignoresStop, hidesCancel bool
}

func attacks(_ int, a, b solvers.Square) bool {
	return a.Col == b.Col || a.Row+a.Col == b.Row+b.Col || a.Row-a.Col == b.Row-b.Col
}

func (s backtracker) Info() solvers.Info {
	return solvers.Info{Name: "mine", MaxN: cmp.Or(s.maxN, 32), Lists: true, Ordered: !s.unordered, Slow: true}
}

func (s backtracker) all(p solvers.Problem, opts solvers.Options) (all []solvers.Board) {
	if s.problem != nil {
		p = s.problem(p, opts)
	}
	rule := s.attacks
	if rule == nil {
		rule = attacks
	}
	closed := make([]bool, p.N*p.N)
	for _, q := range p.Blocked {
		closed[q.Row*p.N+q.Col] = true
	}
	for _, q := range p.Placed {
		for col := range p.N {
			closed[q.Row*p.N+col] = closed[q.Row*p.N+col] || col != q.Col
		}
	}
	var fill func(b solvers.Board)
	fill = func(b solvers.Board) {
		row := len(b)
		if row == p.N {
			all = append(all, slices.Clone(b))
			return
		}
		for col := range p.N {
			safe := !closed[row*p.N+col]
			for above := 0; safe && above < row; above++ {
				safe = !rule(p.N, solvers.Square{Row: above, Col: b[above]}, solvers.Square{Row: row, Col: col})
			}
			if safe {
				fill(append(b, col))
			}
		}
	}
	fill(make(solvers.Board, 0, p.N))
	return all
}

func (s backtracker) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	if ctx.Err() != nil && s.hidesCancel {
		return new(big.Int), nil
	}
	count := len(s.all(p, opts))
	if s.total != nil {
		count = s.total(p, opts, count)
	}
	return big.NewInt(int64(count)), nil
}

func (s backtracker) Solutions(_ context.Context, p solvers.Problem, opts solvers.Options) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		all := s.all(p, opts)
		if s.boards != nil {
			all = s.boards(p, opts, all)
		}
		shared := make(solvers.Board, p.N)
		for _, b := range all {
			if s.reuses {
				b = append(shared[:0], b...)
			}
			if !yield(b, nil) && !s.ignoresStop {
				return
			}
		}
	}
}

// A wrapping counter keeps its total in too few bits. To spare the tests hours,
// it looks up the true total of an open board instead of searching.
type wrapping struct {
	backtracker
	bits uint
}

func (w wrapping) Info() solvers.Info {
	return solvers.Info{Name: "mine", MaxN: 32, Symmetry: true}
}

func (w wrapping) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	if all, _, ok := verify.Published(p.N); ok && p.IsOpen() {
		return all.Mod(all, new(big.Int).Lsh(big.NewInt(1), w.bits)), nil
	}
	return w.backtracker.Count(ctx, p, opts)
}

// A refusing solver fails with an error on any board that has a placed queen.
type refusing struct{ backtracker }

var errRefused = errors.New("no placed queens, please")

func (r refusing) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	if len(p.Placed) > 0 {
		return nil, errRefused
	}
	return r.backtracker.Count(ctx, p, opts)
}

// A fast solver does not ask for shorter searches.
type fast struct{ backtracker }

func (fast) Info() solvers.Info { return solvers.Info{Name: "mine", MaxN: 32} }

// A renaming solver returns context.Canceled if its context ends during a count, for whatever reason.
type renaming struct{ backtracker }

func (r renaming) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	count, err := r.backtracker.Count(ctx, p, opts)
	if ctx.Err() != nil {
		return nil, context.Canceled
	}
	return count, err
}

// halved lists an open board from the boards whose first queen is in the first
// columns, adding for each the image that twin gives, unless that is nil.
func halved(columns func(n int) int, twin func(solvers.Board) solvers.Board) backtracker {
	list := func(p solvers.Problem, _ solvers.Options, all []solvers.Board) (out []solvers.Board) {
		if !p.IsOpen() || p.N < 2 {
			return all
		}
		for _, b := range all {
			switch {
			case b[0] < columns(p.N):
				out = append(out, b, twin(b))
			case 2*b[0] == p.N-1:
				out = append(out, b)
			}
		}
		return out
	}
	return backtracker{unordered: true, boards: list}
}

func mirrored(b solvers.Board) solvers.Board {
	image := make(solvers.Board, len(b))
	for row, col := range b {
		image[row] = len(b) - 1 - col
	}
	return image
}

func transposed(b solvers.Board) solvers.Board {
	image := make(solvers.Board, len(b))
	for row, col := range b {
		image[col] = row
	}
	return image
}

// A fault is a wrong solver, and where it must be caught: by which property, and
// first at a size in which range.
type fault struct {
	name     string
	solver   solvers.Solver
	opts     verify.Options
	property string
	from, to int
}

//nolint:lll // a table
func faults() []fault {
	type (
		square  = solvers.Square
		problem = solvers.Problem
		options = solvers.Options
		boards  = []solvers.Board
	)
	rule := func(f func(n int, a, b square) bool) backtracker { return backtracker{attacks: f} }
	listing := func(f func(p problem, o options, all boards) boards) backtracker { return backtracker{boards: f} }
	counting := func(f func(p problem, o options, count int) int) backtracker { return backtracker{total: f} }
	solving := func(f func(p problem, o options) problem) backtracker { return backtracker{problem: f} }
	// The sizes below are sound in these solvers, and only take time.
	from := func(sizes ...int) verify.Options { return verify.Options{Sizes: sizes} }
	var none verify.Options

	return []fault{
		{"no column check", rule(func(n int, a, b square) bool { return a.Col != b.Col && attacks(n, a, b) }), none, "boards", 2, 2},
		{"a diagonal unchecked", rule(func(_ int, a, b square) bool { return a.Col == b.Col || a.Row+a.Col == b.Row+b.Col }), none, "boards", 2, 2},
		{"a diagonal off by one", rule(func(n int, a, b square) bool {
			return attacks(n, a, b) || a.Row-a.Col == b.Row-b.Col+1
		}), none, "boards", 4, 4},
		{"stops at the first solution", listing(func(_ problem, _ options, all boards) boards { return all[:min(1, len(all))] }), none, "boards", 4, 4},
		{"reuses the board", backtracker{reuses: true}, none, "boards", 4, 4},
		{"doubles the middle column", halved(func(n int) int { return (n + 1) / 2 }, mirrored), none, "boards", 5, 5},
		{"transposes for a mirror", halved(func(n int) int { return n / 2 }, transposed), none, "boards", 5, 5},
		{"a fast path for large boards", counting(func(p problem, _ options, count int) int {
			if p.N > 0 && p.N < 6 {
				return 0
			}
			return count
		}), none, "count", 1, 1},
		{"a fixed array of 8", rule(func(n int, a, b square) bool {
			var cols [8]int
			cols[b.Row] = b.Col
			return attacks(n, a, square{Row: b.Row, Col: cols[b.Row]})
		}), from(8, 9, 10), "boards", 9, 9},
		{"diagonals in a 32-bit word", rule(func(n int, a, b square) bool {
			bit := func(diagonal int) uint32 { return 1 << diagonal }
			return a.Col == b.Col || bit(a.Row+a.Col)&bit(b.Row+b.Col) != 0 || bit(a.Row-a.Col+n-1)&bit(b.Row-b.Col+n-1) != 0
		}), from(17, 18, 19, 20, 21, 22), "boards", 18, 22},
		{"a 16-bit total", wrapping{bits: 16}, from(13), "count", 13, 13},
		{"a 32-bit total", wrapping{bits: 32}, verify.Options{Sizes: []int{19}, OpenUpTo: 19}, "count", 19, 19},
		{"a witness narrower than its masks", backtracker{maxN: 64, boards: func(_ problem, _ options, all boards) boards {
			for _, b := range all {
				for row := range b {
					b[row] %= 32
				}
			}
			return all
		}}, from(32, 33), "boards", 33, 33},
		{"= for += across threads", counting(func(_ problem, o options, count int) int {
			return count - count/max(1, o.Threads)*max(0, o.Threads-1)
		}), none, "threads", 4, 4},
		{"a range end off by one", listing(func(p problem, o options, all boards) boards {
			return slices.DeleteFunc(all, func(b solvers.Board) bool { return o.Threads > 1 && p.N > 1 && b[0] == p.N-1 })
		}), none, "threads", 5, 5},
		{"wrong only above n = 20", rule(func(n int, a, b square) bool {
			return attacks(n, a, b) || b.Row >= 20 && b.Col >= 20
		}), from(20, 21, 22, 23, 24), "boards", 21, 24},
		{"wrong only at n = 32", counting(func(p problem, _ options, count int) int {
			return count * min(1, bits.OnesCount32(1<<p.N))
		}), from(31, 32), "count", 32, 32},
		{"wrong on the portable path", counting(func(_ problem, o options, count int) int {
			if o.Portable {
				return count &^ 8
			}
			return count
		}), none, "kernel path", 5, 5},
		{"out of order", listing(func(_ problem, _ options, all boards) boards { slices.Reverse(all); return all }), none, "boards", 4, 4},
		{"goes on after a stop", backtracker{ignoresStop: true}, none, "early stop", 4, 5},
		{"gives a cancelled count as the answer", backtracker{hidesCancel: true}, none, "early stop", 0, 0},
		{"ignores blocked squares", solving(func(p problem, _ options) problem { p.Blocked = nil; return p }), none, "boards", 1, 4},
		{"changes the problem", solving(func(p problem, _ options) problem { slices.Reverse(p.Blocked); return p }), none, "boards", 2, 4},
		{"loses one square of one size", rule(func(n int, a, b square) bool {
			return attacks(n, a, b) || n == 32 && b == square{Row: 5, Col: 22}
		}), from(32), "boards", 32, 32},
		{"misses one diagonal of one row", rule(func(n int, a, b square) bool {
			return attacks(n, a, b) && (n != 29 || a.Row != 3 || a.Row+a.Col != b.Row+b.Col)
		}), from(29), "boards", 29, 29},
		{"refuses a problem", refusing{}, from(4), "row sum", 4, 4},
		{"wrong under ReuseBoard", listing(func(_ problem, o options, all boards) boards {
			if o.ReuseBoard && len(all) > 1 {
				return all[1:]
			}
			return all
		}), none, "reused board", 4, 4},
		{"panics under ReuseBoard at one size", listing(func(p problem, o options, all boards) boards {
			if o.ReuseBoard && p.N == 20 {
				panic("the buffer is too short")
			}
			return all
		}), from(20), "reused board", 20, 20},
		{"a 15-bit subtotal", fast{counting(func(p problem, _ options, count int) int {
			if len(p.Placed) > 0 {
				return int(int16(count))
			}
			return count
		})}, from(14), "count", 14, 14},
		{"calls a deadline a cancellation", renaming{}, none, "early stop", 0, 0},
		{"divides by the threads", counting(func(_ problem, o options, count int) int {
			return count * o.Threads / o.Threads
		}), none, "threads", 0, 0},
	}
}
