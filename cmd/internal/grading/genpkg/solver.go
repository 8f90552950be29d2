package genpkg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/queens/queens/solvers"
)

// An Entry is one of the ways in which a package can be called.
type Entry string

// The entries.
const (
	OpenEntry    Entry = "open"    // such as Count12 and Solutions12, which take no problem
	ProblemEntry Entry = "problem" // such as Problem12
	GeneralEntry Entry = "general" // [Package.General]
)

// A PanicError says that the package panicked. The driver lives on.
type PanicError struct{ Message string }

func (e *PanicError) Error() string { return e.Message }

// A StopError says how a listing failed after the caller had stopped it.
// An iterator cannot yield then, so the solver panics with this.
type StopError struct{ Message string }

func (e *StopError) Error() string { return e.Message }

// Solver returns an entry of the driver's package as a solver with the given Info.
// It must be asked only about sizes that were generated, and only what that entry can do.
func (c *Connection) Solver(entry Entry, info solvers.Info) solvers.Solver {
	return &solver{c, entry, info}
}

type solver struct {
	connection *Connection
	entry      Entry
	info       solvers.Info
}

func (s *solver) Info() solvers.Info { return s.info }

func (s *solver) request(ctx context.Context, p solvers.Problem, opts solvers.Options) request {
	r := request{Entry: s.entry, N: p.N, Threads: opts.Threads, Portable: opts.Portable, Cancelled: ctx.Err() != nil}
	if s.entry == GeneralEntry {
		r.Open = openSquares(p)
	} else {
		r.Placed, r.Blocked = p.Placed, p.Blocked
	}
	return r
}

// openSquares returns the squares that are neither blocked nor attacked, or nil for the open board.
func openSquares(p solvers.Problem) []uint32 {
	if p.IsOpen() {
		return nil
	}
	open := slices.Repeat([]uint32{uint32(uint64(1)<<p.N - 1)}, p.N)
	for _, s := range p.Blocked {
		open[s.Row] &^= 1 << s.Col
	}
	for _, s := range p.Placed {
		queen := uint32(1) << s.Col
		own := open[s.Row] & queen
		for row := range open {
			distance := max(row-s.Row, s.Row-row)
			open[row] &^= queen | queen<<distance | queen>>distance
		}
		open[s.Row] = own
	}
	return open
}

// failure returns the error that ended a call, if any.
func (r reply) failure(ctx context.Context) error {
	switch {
	case r.Cancelled:
		return cmp.Or(ctx.Err(), context.Canceled)
	case r.Panicked:
		return &PanicError{r.Error}
	case r.Error != "":
		return errors.New(r.Error)
	}
	return nil
}

func (s *solver) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	r, err := exchange(s.connection, s.request(ctx, p, opts))
	if err := cmp.Or(err, r.failure(ctx)); err != nil {
		return nil, err
	}
	count, ok := new(big.Int).SetString(r.Count, 10)
	if !ok {
		return nil, fmt.Errorf("a count of %q", r.Count)
	}
	return count, nil
}

type boardSeq = iter.Seq2[solvers.Board, error]

func (s *solver) Solutions(ctx context.Context, p solvers.Problem, opts solvers.Options) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		wanted := true
		err := s.list(ctx, p, opts, func(b solvers.Board) bool {
			wanted = yield(b, nil)
			return wanted
		})
		switch {
		case err == nil:
		case wanted:
			yield(nil, err)
		default:
			panic(&StopError{err.Error()})
		}
	}
}

// list shows the boards to visit until that returns false. Either way it reads the call's last reply.
func (s *solver) list(ctx context.Context, p solvers.Problem, o solvers.Options, visit func(solvers.Board) bool) error {
	asked := s.request(ctx, p, o)
	asked.Lists = true
	r, err := exchange(s.connection, asked)
	wrongFirst := s.checkFirst(r, p.N)
	wanted := wrongFirst == nil
	for ; err == nil; r, err = exchange(s.connection, nextWord(ctx, wanted)) {
		for cols := range slices.Chunk(r.Boards, p.N) {
			wanted = wanted && visit(boardOf(cols))
		}
		if !r.Waits {
			return cmp.Or(r.failure(ctx), wrongFirst)
		}
	}
	return err
}

func nextWord(ctx context.Context, wanted bool) string {
	switch {
	case !wanted:
		return stopListing
	case ctx.Err() != nil:
		return cancelContext
	}
	return goOn
}

// checkFirst requires the First method to agree with the listing, whose first reply has at most one board.
func (s *solver) checkFirst(r reply, n int) error {
	if s.entry != ProblemEntry || slices.Equal(r.First, r.Boards) {
		return nil
	}
	describe := func(cols []byte) string {
		if len(cols) == 0 {
			return "no board"
		}
		return fmt.Sprint(boardOf(cols))
	}
	const message = "Problem%d.First gives %s, but Solutions starts with %s"
	return fmt.Errorf(message, n, describe(r.First), describe(r.Boards))
}

func boardOf(cols []byte) solvers.Board {
	b := make(solvers.Board, len(cols))
	for row, col := range cols {
		b[row] = int(col)
	}
	return b
}
