package solvers_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/queens/queens/solvers"
)

// The answers of every solver are checked in package verify. These tests are of
// the rest of the contract.

func forEachSolver(t *testing.T, test func(t *testing.T, s solvers.Solver)) {
	defer goleak.VerifyNone(t)
	for _, s := range solvers.All() {
		t.Run(s.Info().Name, func(t *testing.T) { test(t, s) })
	}
}

func lastError(boards func(func(solvers.Board, error) bool)) (last error) {
	for _, err := range boards {
		last = err
	}
	return last
}

func TestRefusals(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s solvers.Solver) {
		for _, c := range []struct {
			problem solvers.Problem
			want    error
		}{
			{solvers.Problem{N: -1}, solvers.ErrInvalid},
			{solvers.Problem{N: 4, Placed: []solvers.Square{{Row: 4}}}, solvers.ErrInvalid},
			{solvers.Problem{N: 4, Blocked: []solvers.Square{{Col: -1}}}, solvers.ErrInvalid},
			{solvers.Problem{N: 4, Blocked: []solvers.Square{{Col: 4}}}, solvers.ErrInvalid},
			{solvers.Problem{N: s.Info().MaxN + 1}, solvers.ErrUnsupported},
		} {
			total, err := s.Count(t.Context(), c.problem, solvers.Options{})
			if total != nil || !errors.Is(err, c.want) {
				t.Errorf("Count(%+v) = %v, %v; want %v", c.problem, total, err, c.want)
			}
			if !s.Info().Lists {
				c.problem, c.want = solvers.Problem{N: 4}, solvers.ErrUnsupported
			}
			if err := lastError(s.Solutions(t.Context(), c.problem, solvers.Options{})); !errors.Is(err, c.want) {
				t.Errorf("Solutions(%+v) ends in %v, want %v", c.problem, err, c.want)
			}
		}
	})
}

func TestContradictionsHaveNoSolution(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s solvers.Solver) {
		queen := solvers.Square{Row: 0, Col: 1}
		for _, p := range []solvers.Problem{
			{N: 6, Placed: []solvers.Square{queen, {Row: 0, Col: 2}}},
			{N: 6, Placed: []solvers.Square{queen, {Row: 4, Col: 1}}},
			{N: 6, Placed: []solvers.Square{queen, {Row: 4, Col: 5}}},
			{N: 6, Placed: []solvers.Square{queen}, Blocked: []solvers.Square{queen}},
		} {
			if total, err := s.Count(t.Context(), p, solvers.Options{}); err != nil || total.Sign() != 0 {
				t.Errorf("Count(%+v) = %v, %v; want 0", p, total, err)
			}
		}
		twice := solvers.Problem{N: 6, Placed: []solvers.Square{queen, queen}}
		if total, err := s.Count(t.Context(), twice, solvers.Options{}); err != nil || total.Int64() != 1 {
			t.Errorf("a queen named twice: got %v, %v; want 1", total, err)
		}
	})
}

// A search that is cut short must never pass for a finished one.
func TestCancellationIsAnError(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s solvers.Solver) {
		p := solvers.Problem{N: min(s.Info().MaxN, 18)}
		for _, threads := range []int{1, 3} {
			ctx, cancel := context.WithCancel(t.Context())
			opts := solvers.Options{Threads: threads, Progress: func(float64) { cancel() }}
			if total, err := s.Count(ctx, p, opts); total != nil || !errors.Is(err, context.Canceled) {
				t.Errorf("Count on %d threads = %v, %v", threads, total, err)
			}
			if !s.Info().Lists {
				continue
			}
			ctx, cancel = context.WithCancel(t.Context())
			var last error
			for _, last = range s.Solutions(ctx, p, solvers.Options{Threads: threads}) {
				cancel()
			}
			cancel()
			if !errors.Is(last, context.Canceled) {
				t.Errorf("Solutions on %d threads ends in %v", threads, last)
			}
		}
	})
}

// A solver that looked at its context only between the columns of the first row would take hours here.
func TestLongCountHeedsItsContext(t *testing.T) {
	p := solvers.Problem{N: 22}
	forEachSolver(t, func(t *testing.T, s solvers.Solver) {
		if s.Info().MaxN < p.N {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		ended := make(chan error, 1)
		go func() {
			_, err := s.Count(ctx, p, solvers.Options{Threads: 1})
			ended <- err
		}()
		select {
		case err := <-ended:
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v, want the context's error", err)
			}
		case <-time.After(time.Minute):
			t.Error("it still runs a minute after its context has ended")
		}
	})
}

func TestConcurrentCalls(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s solvers.Solver) {
		var callers sync.WaitGroup
		for col, want := range []int64{4, 7, 6, 6, 6, 7, 4} {
			p := solvers.Problem{N: 7, Placed: []solvers.Square{{Col: col}}}
			callers.Go(func() {
				if total, err := s.Count(t.Context(), p, solvers.Options{}); err != nil || total.Int64() != want {
					t.Errorf("Count(%+v) = %v, %v; want %d", p, total, err, want)
				}
				if !s.Info().Lists {
					return
				}
				// A count inside a listing overlaps it on any machine.
				var listed int64
				for b, err := range s.Solutions(t.Context(), p, solvers.Options{}) {
					if err == nil && b[0] == col {
						listed++
					}
					_, _ = s.Count(t.Context(), solvers.Problem{N: 5}, solvers.Options{})
				}
				if listed != want {
					t.Errorf("Solutions(%+v) has %d right boards, want %d", p, listed, want)
				}
			})
		}
		callers.Wait()
	})
}

func TestProgressRisesToOne(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s solvers.Solver) {
		var reports []float64
		opts := solvers.Options{Threads: 2, Progress: func(done float64) { reports = append(reports, done) }}
		if _, err := s.Count(t.Context(), solvers.Problem{N: 7}, opts); err != nil {
			t.Fatal(err)
		}
		if len(reports) == 0 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
			t.Errorf("got %v", reports)
		}
	})
}

// Boards share slabs of memory, which must not show.
func TestBoardsAreTheCallers(t *testing.T) {
	var boards []solvers.Board
	for b, err := range solvers.Solutions(t.Context(), solvers.Problem{N: 6}, solvers.Options{Threads: 1}) {
		if err != nil {
			t.Fatal(err)
		}
		boards = append(boards, b)
	}
	clear(append(boards[0], 0, 0, 0))
	if want := (solvers.Board{2, 5, 1, 4, 0, 3}); !slices.Equal(boards[1], want) {
		t.Errorf("the second board became %v", boards[1])
	}
}

func TestReuseBoard(t *testing.T) {
	forEachSolver(t, func(t *testing.T, s solvers.Solver) {
		if !s.Info().Lists {
			return
		}
		list := func(opts solvers.Options) (all []solvers.Board) {
			for b, err := range s.Solutions(t.Context(), solvers.Problem{N: 7}, opts) {
				if err != nil {
					t.Fatal(err)
				}
				all = append(all, slices.Clone(b))
				clear(b) // the next board must not build on this one
			}
			slices.SortFunc(all, slices.Compare)
			return all
		}
		want := list(solvers.Options{Threads: 1})
		for _, threads := range []int{1, 3} {
			got := list(solvers.Options{Threads: threads, ReuseBoard: true})
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("on %d threads: got %v, want %v", threads, got, want)
			}
		}
	})
}

// Open boards this large are cut into many shares, and fill many batches.
func TestLongListingsAgree(t *testing.T) {
	n := 13
	if testing.Short() {
		n = 11
	}
	list := func(name string, opts solvers.Options) (all []int) {
		for b, err := range lookup(t, name).Solutions(t.Context(), solvers.Problem{N: n}, opts) {
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, b...)
		}
		return all
	}
	want := list("bitmask", solvers.Options{Threads: 1})
	for _, name := range []string{"nested", "unrolled", "sweep"} {
		for _, opts := range []solvers.Options{{Threads: 1}, {Threads: 5}, {Threads: 1, Portable: true}} {
			if !slices.Equal(list(name, opts), want) {
				t.Errorf("%s with %+v differs from bitmask", name, opts)
			}
		}
	}
}

func lookup(t testing.TB, name string) solvers.Solver {
	t.Helper()
	s, err := solvers.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLookupNamesTheChoices(t *testing.T) {
	if _, err := solvers.Lookup("fastest"); err == nil || !strings.Contains(err.Error(), "bitmask") {
		t.Errorf("got %v", err)
	}
}

func TestSolveNQueensAtTheEdges(t *testing.T) {
	if got := solvers.SolveNQueens(-1); got != nil {
		t.Errorf("n = -1: got %q, want nil", got)
	}
	if got := solvers.SolveNQueens(0); len(got) != 1 || len(got[0]) != 0 {
		t.Errorf("n = 0: got %q, want one empty board", got)
	}
	if got := solvers.SolveNQueens(3); got == nil || len(got) != 0 {
		t.Errorf("n = 3: got %#v, want an empty list", got)
	}
}
