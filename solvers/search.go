package solvers

import (
	"context"
	"iter"
	"math/big"
)

// A visitor receives the columns of a solution, which it must not keep, and
// says whether to go on.
type visitor func(cols []uint8) bool

// A search goes through the open squares row by row, and returns how many solutions
// it met. It shows them to visit in lexicographic order, or only counts them if
// visit is nil. It may stop short once ctx ends.
type search func(ctx context.Context, open grid, portable bool, visit visitor) (uint64, error)

// A rowSolver makes a Solver of a search: it adds the limits, the threads and
// the progress reports.
type rowSolver struct {
	info   Info
	search search
	watch  lister[watched] // the same search, if its steps can be watched

	countOrder    rowOrder // in which a count is cut into subtrees
	oneThreadWays float64  // up to these [grid.ways], the search ends before other threads could help
}

// The oneThreadWays of each kind of solver. Each is a search of some tens of microseconds.
const (
	oneThreadPlain  = 1 << 14 // the open board of n = 5
	oneThreadMasked = 1 << 30 // of n = 9
	oneThreadSweep  = 1 << 36 // of n = 10
)

// A lister is a hand-written search, which needs nothing but the open squares.
type lister[P watchMode] func(ctx context.Context, open grid, visit visitor, p P)

// counted runs a lister, and returns how many solutions it met. Visit may be nil.
func counted[P watchMode](ctx context.Context, open grid, visit visitor, p P, list lister[P]) (count uint64) {
	list(ctx, open, func(cols []uint8) bool {
		count++
		return visit == nil || visit(cols)
	}, p)
	return count
}

// masked makes a solver of a search that works on bit masks.
func masked(name, summary string, search search) *rowSolver {
	info := Info{Name: name, Summary: summary, MaxN: maxGrid, Lists: true, Ordered: true}
	return &rowSolver{info: info, search: search, countOrder: fromTheTop, oneThreadWays: oneThreadMasked}
}

// plain makes a solver of a lister that looks at one square at a time.
func plain(name, summary string, maxN int, list lister[unwatched], watch lister[watched]) *rowSolver {
	r := masked(name, summary, func(ctx context.Context, open grid, _ bool, visit visitor) (uint64, error) {
		return counted(ctx, open, visit, unwatched{}, list), ctx.Err()
	})
	r.info.MaxN, r.info.Slow, r.oneThreadWays = maxN, true, oneThreadPlain
	return r.watchedAs(watch)
}

func (r *rowSolver) watchedAs(watch lister[watched]) *rowSolver {
	r.watch, r.info.Watchable = watch, true
	return r
}

func (r *rowSolver) countedIn(order rowOrder) *rowSolver {
	r.countOrder = order
	return r
}

func (r *rowSolver) onOneThreadUpTo(ways float64) *rowSolver {
	r.oneThreadWays = ways
	return r
}

// searchWatched searches the whole board in one piece, since subtrees would repeat its first rows.
func (r *rowSolver) searchWatched(ctx context.Context, open grid, opts Options, visit visitor) uint64 {
	n, first := float64(len(open)), 0.0
	w := &watcher{ctx: ctx, n: len(open), watch: func(s Step) {
		if s.Kind == Place && s.Depth == 0 {
			first = float64(s.Square.Col)
		} else if s.Kind == Place && s.Depth == 1 {
			opts.report((first + float64(s.Square.Col)/n) / n)
		}
		opts.Watch(s)
	}}
	defer w.end()
	return counted(ctx, open, func(cols []uint8) bool {
		w.tell(Step{Kind: Solution})
		return visit == nil || visit(cols)
	}, watched{w}, r.watch)
}

func (r *rowSolver) Info() Info { return r.info }

// inOnePiece reports whether to search without cutting subtrees, on the caller's goroutine.
func (r *rowSolver) inOnePiece(ways float64, opts Options) bool {
	return ways <= r.oneThreadWays || ways <= subtreeWays && !r.info.Slow && opts.threads() == 1
}

func (r *rowSolver) Count(ctx context.Context, p Problem, opts Options) (*big.Int, error) {
	if err := r.info.admit(p); err != nil {
		return nil, err
	}
	return r.count(ctx, newGrid(p), opts)
}

func (r *rowSolver) count(ctx context.Context, open grid, opts Options) (*big.Int, error) {
	var (
		count uint64 // found one by one, so it cannot wrap in any lifetime
		err   error
	)
	switch ways := open.ways(); {
	case opts.Watch != nil && r.watch != nil:
		count, err = r.searchWatched(ctx, open, opts, nil), ctx.Err()
	case ways == 0: // a search might take years to reach the empty row
		err = ctx.Err()
	case r.inOnePiece(ways, opts):
		opts.report(0)
		count, err = r.search(ctx, open, opts.Portable, nil)
	default:
		count, err = r.countSubtrees(ctx, open, opts)
	}
	if err != nil {
		return nil, err
	}
	opts.report(1)
	return new(big.Int).SetUint64(count), nil
}

func (r *rowSolver) Solutions(ctx context.Context, p Problem, opts Options) iter.Seq2[Board, error] {
	if err := r.info.admit(p); err != nil {
		return failure(err)
	}
	return r.solutions(ctx, newGrid(p), opts)
}

func (r *rowSolver) solutions(ctx context.Context, open grid, opts Options) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		l := &listing{ctx: ctx, search: r.search, open: open, opts: opts, yield: yield}
		var err error
		switch ways := open.ways(); {
		case opts.Watch != nil && r.watch != nil:
			r.searchWatched(ctx, open, opts, l.visit)
		case ways == 0:
		case r.inOnePiece(ways, opts):
			_, err = r.search(ctx, open, opts.Portable, l.visit)
		case opts.threads() == 1:
			err = l.inTurn()
		default:
			err = l.inParallel()
		}
		if !l.stopped {
			endListing(ctx, opts, err, yield)
		}
	}
}
