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

// A search goes through one share, row by row, and returns how many solutions
// it met. It shows them to visit in lexicographic order, or only counts them if
// visit is nil. It may stop short once ctx ends.
type search func(ctx context.Context, s share, portable bool, visit visitor) (uint64, error)

// A rowSolver makes a Solver of a search: it adds the limits, the threads and
// the progress reports.
type rowSolver struct {
	info   Info
	search search
}

// masked makes a solver of a search that works on bit masks.
func masked(name, summary string, search search) rowSolver {
	return rowSolver{Info{Name: name, Summary: summary, MaxN: maxGrid, Lists: true, Ordered: true}, search}
}

// plain makes a solver of a lister that looks at one square at a time, and needs
// nothing but the open squares.
func plain(name, summary string, maxN int, list func(ctx context.Context, open grid, visit visitor)) rowSolver {
	r := masked(name, summary, func(ctx context.Context, s share, _ bool, visit visitor) (uint64, error) {
		var count uint64
		list(ctx, s.squares(), func(cols []uint8) bool {
			count++
			return visit == nil || visit(cols)
		})
		return count, ctx.Err()
	})
	r.info.MaxN, r.info.Slow = maxN, true
	return r
}

func (r rowSolver) Info() Info { return r.info }

func (r rowSolver) Count(ctx context.Context, p Problem, opts Options) (*big.Int, error) {
	if err := r.Info().admit(p); err != nil {
		return nil, err
	}
	var (
		mu    sync.Mutex // guards next, total and done
		total big.Int
		done  float64
	)
	group, running := errgroup.WithContext(ctx)
	next, stop := iter.Pull(shares(running, newGrid(p)))
	defer stop()
	// Threads help themselves to shares: waking a goroutine for each would cost
	// a good part of what a share takes.
	trade := func(finished share, count uint64) (share, bool) {
		mu.Lock()
		defer mu.Unlock()
		total.Add(&total, new(big.Int).SetUint64(count))
		done += finished.fraction
		opts.report(done)
		return next()
	}
	for range opts.threads() {
		group.Go(func() error {
			for s, ok := trade(share{}, 0); ok; {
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
	l := listing{search: r.search, open: newGrid(p), opts: opts}
	if opts.threads() == 1 {
		return sequence(ctx, opts, l.inTurn)
	}
	return sequence(ctx, opts, l.inParallel)
}
