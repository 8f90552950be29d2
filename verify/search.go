package verify

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/queens/queens/solvers"
)

// SearchFunc adapts a search of constrained boards, with n up to maxN, for [Solver] and [Case].
//
// The search calls visit with each solution of p, in any order, and must not call it again
// once it has returned false. It may reuse the board. It gets only valid problems, but
// those may name a square twice, or place queens that attack each other or are blocked.
// The result says that it is slow, so it gets searches that suit plain backtracking.
func SearchFunc(maxN int, search func(p solvers.Problem, visit func(solvers.Board) bool)) solvers.Solver {
	return &searchFunction{maxN, search}
}

type searchFunction struct {
	maxN   int
	search func(p solvers.Problem, visit func(solvers.Board) bool)
}

func (f *searchFunction) Info() solvers.Info {
	const summary = "a search with a callback"
	return solvers.Info{Name: "the function", Summary: summary, MaxN: f.maxN, Lists: true, Slow: true}
}

func (f *searchFunction) admit(ctx context.Context, p solvers.Problem) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if p.N > f.maxN {
		return tooLarge(f.Info(), p.N)
	}
	return ctx.Err()
}

func tooLarge(info solvers.Info, n int) error {
	return unsupported("n = %d is too large: %s takes n up to %d", n, info.Name, info.MaxN)
}

func (f *searchFunction) Count(ctx context.Context, p solvers.Problem, _ solvers.Options) (*big.Int, error) {
	if err := f.admit(ctx, p); err != nil {
		return nil, err
	}
	var count atomic.Int64 // a search that is left behind may go on counting
	done := start(func() {
		f.search(p, func(solvers.Board) bool {
			count.Add(1)
			return ctx.Err() == nil
		})
	})
	if err := cmp.Or(await(ctx, done), ctx.Err()); err != nil {
		return nil, err
	}
	return big.NewInt(count.Load()), nil
}

// A lateError is a fault of a search whose listing the caller has stopped. An iterator
// cannot yield after that, so it panics with this, as Go does with one that goes on.
type lateError struct{ error }

func (f *searchFunction) Solutions(ctx context.Context, p solvers.Problem, _ solvers.Options) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		if err := f.admit(ctx, p); err != nil {
			yield(nil, err)
			return
		}
		h := newHandover()
		defer h.stop()
		done := start(func() { f.search(p, h.visit) })
		for ctx.Err() == nil {
			select {
			case b := <-h.boards:
				if !yield(b, nil) {
					h.finishEarly(ctx, done)
					return
				}
				if ctx.Err() == nil {
					h.more <- struct{}{}
				}
			case err := <-done:
				if err != nil {
					yield(nil, err)
				}
				return
			case <-ctx.Done():
			}
		}
		h.stop()
		yield(nil, cmp.Or(await(ctx, done), ctx.Err()))
	}
}

// A handover passes boards from the goroutine of a search to the caller's. The search
// waits while the caller has a board, so visit gives it the caller's own answer.
type handover struct {
	boards   chan solvers.Board
	more     chan struct{}
	stopped  chan struct{}
	stop     func()
	refusals atomic.Int64 // how often visit has returned false
}

func newHandover() *handover {
	h := &handover{boards: make(chan solvers.Board), more: make(chan struct{}), stopped: make(chan struct{})}
	h.stop = sync.OnceFunc(func() { close(h.stopped) })
	return h
}

func (h *handover) visit(b solvers.Board) bool {
	select {
	case h.boards <- append(solvers.Board{}, b...):
		select {
		case <-h.more:
			return true
		case <-h.stopped:
		}
	case <-h.stopped:
	}
	h.refusals.Add(1)
	return false
}

// finishEarly stops a search whose boards are no longer wanted, and waits for it.
func (h *handover) finishEarly(ctx context.Context, done <-chan error) {
	h.stop()
	switch err := await(ctx, done); {
	case h.refusals.Load() > 1:
		panic(lateError{errors.New("the search called visit again after it had returned false")})
	case err != nil && !errors.Is(err, errNoReturn):
		panic(lateError{err})
	}
}
