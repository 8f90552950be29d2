package verify_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

type visitor = func(solvers.Board) bool

func TestSearchMayReuseItsBoardAndTakeAnyOrder(t *testing.T) {
	backwards := verify.SearchFunc(32, func(p solvers.Problem, visit visitor) {
		shared := make(solvers.Board, p.N)
		for _, b := range slices.Backward(backtracker{}.all(p, solvers.Options{})) {
			if copy(shared, b); !visit(shared) {
				return
			}
		}
	})
	if err := verify.Solver(t.Context(), backwards, verify.Options{Sizes: []int{0, 1, 2, 3, 4, 7, 20}}); err != nil {
		t.Error(err)
	}
}

func TestFaultsOfSearches(t *testing.T) {
	for name, c := range map[string]struct {
		search        func(p solvers.Problem, visit visitor)
		property, got string
	}{
		"ignores a stop": {func(p solvers.Problem, visit visitor) {
			search(p, func(b solvers.Board) bool { visit(b); return true })
		}, "early stop", "called visit again"},
		"panics at a stop": {func(p solvers.Problem, visit visitor) {
			search(p, func(b solvers.Board) bool { return visit(b) || b[len(b)] == 0 })
		}, "early stop", "search_test.go:"},
		"stops by itself": {func(p solvers.Problem, visit visitor) {
			search(p, func(b solvers.Board) bool { visit(b); return false })
		}, "boards", "1 board, without"},
		"repeats each board": {func(p solvers.Problem, visit visitor) {
			search(p, func(b solvers.Board) bool { visit(b); return visit(b) })
		}, "boards", "twice"},
		"changes the problem": {func(p solvers.Problem, visit visitor) {
			slices.Reverse(p.Blocked)
			search(p, visit)
		}, "boards", "changed the squares"},
		"ends its goroutine": {func(solvers.Problem, visitor) { runtime.Goexit() }, "boards", "t.Fatal"},
		"is nil":             {nil, "boards", "nil pointer"},
	} {
		f := failureOf(t, verify.SearchFunc(32, c.search), verify.Options{Sizes: []int{5}})
		if f.Property != c.property || !strings.Contains(f.Got, c.got) {
			t.Errorf("%s: want %q from the %s check, got:\n%v", name, c.got, c.property, f)
		}
	}
}

func TestSearchThatNeverReturns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	released := make(chan struct{})
	defer close(released)
	err := verify.Solver(ctx, verify.SearchFunc(32, func(p solvers.Problem, visit visitor) {
		if shapeOf(p) == (shape{6, 2, 0}) {
			cancel()
			<-released
		}
		search(p, visit)
	}), verify.Options{})
	f, ok := errors.AsType[*verify.Failure](err)
	if !ok || shapeOf(f.Problem) != (shape{6, 2, 0}) || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a failure with two queens at n = 6 that matches the context's error", err)
	}
}

func TestSearchGetsOnlyWhatItTakes(t *testing.T) {
	s := verify.SearchFunc(8, func(p solvers.Problem, _ visitor) { t.Errorf("the search got %v", p) })
	for want, p := range map[error]solvers.Problem{
		solvers.ErrUnsupported: {N: 9},
		solvers.ErrInvalid:     {N: 4, Placed: []solvers.Square{{Row: 4}}},
	} {
		_, counting := s.Count(t.Context(), p, solvers.Options{})
		var listing error
		for _, err := range s.Solutions(t.Context(), p, solvers.Options{}) {
			listing = err
		}
		if !errors.Is(counting, want) || !errors.Is(listing, want) {
			t.Errorf("%v: got %v and %v", p, counting, listing)
		}
	}
}
