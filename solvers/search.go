package solvers

import (
	"context"
	"iter"
	"math/big"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A visitor receives the columns of a solution, which it must not keep, and
// says whether to go on.
type visitor func(cols []uint8) bool

// A search goes through one subtree, row by row, and returns how many solutions
// it met. It shows them to visit in lexicographic order, or only counts them if
// visit is nil. It may stop short once ctx ends.
type search func(ctx context.Context, s subtree, portable bool, visit visitor) (uint64, error)

// A rowSolver makes a Solver of a search: it adds the limits, the threads and
// the progress reports.
type rowSolver struct {
	info   Info
	search search
	watch  lister[watched] // the same search, if its steps can be watched
}

// A lister is a hand-written search, which needs nothing but the open squares.
type lister[P probe] func(ctx context.Context, open grid, visit visitor, p P)

// counted runs a lister, and returns how many solutions it met. Visit may be nil.
func counted[P probe](ctx context.Context, open grid, visit visitor, p P, list lister[P]) (count uint64) {
	list(ctx, open, func(cols []uint8) bool {
		count++
		return visit == nil || visit(cols)
	}, p)
	return count
}

// masked makes a solver of a search that works on bit masks.
func masked(name, summary string, search search) rowSolver {
	return rowSolver{info: Info{Name: name, Summary: summary, MaxN: maxGrid, Lists: true, Ordered: true}, search: search}
}

// plain makes a solver of a lister that looks at one square at a time.
func plain(name, summary string, maxN int, list lister[unwatched], watch lister[watched]) rowSolver {
	r := masked(name, summary, func(ctx context.Context, s subtree, _ bool, visit visitor) (uint64, error) {
		return counted(ctx, s.squares(), visit, unwatched{}, list), ctx.Err()
	})
	r.info.MaxN, r.info.Slow = maxN, true
	return r.watchedAs(watch)
}

func (r rowSolver) watchedAs(watch lister[watched]) rowSolver {
	r.watch, r.info.Watchable = watch, true
	return r
}

// searchWatched searches the whole board in one piece, since subtrees would repeat its first rows.
func (r rowSolver) searchWatched(ctx context.Context, p Problem, opts Options, visit visitor) uint64 {
	n, first := float64(p.N), 0.0
	w := &watcher{ctx: ctx, n: p.N, watch: func(s Step) {
		if s.Kind == Place && s.Depth == 0 {
			first = float64(s.Square.Col)
		} else if s.Kind == Place && s.Depth == 1 {
			opts.report((first + float64(s.Square.Col)/n) / n)
		}
		opts.Watch(s)
	}}
	defer w.end()
	return counted(ctx, newGrid(p), func(cols []uint8) bool {
		w.tell(Step{Kind: Solution})
		return visit == nil || visit(cols)
	}, watched{w}, r.watch)
}

func (r rowSolver) Info() Info { return r.info }

func (r rowSolver) Count(ctx context.Context, p Problem, opts Options) (*big.Int, error) {
	if err := r.Info().admit(p); err != nil {
		return nil, err
	}
	if opts.Watch != nil && r.watch != nil {
		count := r.searchWatched(ctx, p, opts, nil)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		opts.report(1)
		return new(big.Int).SetUint64(count), nil
	}
	var (
		mu    sync.Mutex // guards next, total and done
		total big.Int
		done  float64
	)
	group, running := errgroup.WithContext(ctx)
	next, stop := iter.Pull(subtrees(running, newGrid(p)))
	defer stop()
	// Threads help themselves to subtrees: waking a goroutine for each would cost
	// a good part of what a subtree takes.
	trade := func(finished subtree, count uint64) (subtree, bool) {
		mu.Lock()
		defer mu.Unlock()
		total.Add(&total, new(big.Int).SetUint64(count))
		done += finished.fraction
		opts.report(done)
		return next()
	}
	for range opts.threads() {
		group.Go(func() error {
			for s, ok := trade(subtree{}, 0); ok; {
				count, err := r.search(running, s, opts.Portable, nil)
				if err != nil {
					return err
				}
				s, ok = trade(s, count)
			}
			return running.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	opts.report(1)
	return &total, nil
}

func (r rowSolver) Solutions(ctx context.Context, p Problem, opts Options) iter.Seq2[Board, error] {
	if err := r.Info().admit(p); err != nil {
		return failure(err)
	}
	if opts.Watch != nil && r.watch != nil {
		return sequence(ctx, opts, func(ctx context.Context, yield func(Board) bool) error {
			var boards boardMaker
			r.searchWatched(ctx, p, opts, func(cols []uint8) bool { return yield(boards.board(cols)) })
			return nil
		})
	}
	l := listing{search: r.search, open: newGrid(p), opts: opts}
	if opts.threads() == 1 {
		return sequence(ctx, opts, l.inTurn)
	}
	return sequence(ctx, opts, l.inParallel)
}
