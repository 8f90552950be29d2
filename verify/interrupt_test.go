package verify_test

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A hanging solver waits for its context on some problems, having made the caller's end.
type hanging struct {
	backtracker
	where  func(p solvers.Problem, opts solvers.Options) bool
	end    func()
	answer bool // it then answers as if nothing had happened
}

func (h hanging) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	if h.where(p, opts) {
		h.end()
		if <-ctx.Done(); !h.answer {
			return nil, ctx.Err()
		}
	}
	return h.backtracker.Count(ctx, p, opts)
}

func TestInterruptionNamesTheProblem(t *testing.T) {
	for _, answer := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		var hung solvers.Problem
		s := hanging{end: cancel, answer: answer, where: func(p solvers.Problem, opts solvers.Options) bool {
			hung = p
			return shapeOf(p) == shape{7, 0, 1} && opts.Threads > 1
		}}
		err := verify.Solver(ctx, s, verify.Options{})
		if !errors.Is(err, context.Canceled) || errors.As(err, new(*verify.Failure)) {
			t.Fatalf("got %v, want the context's error and no verdict", err)
		}
		texts := []string{"mine was working on the ", " at n = 7, on ", "Sizes: []int{7}", "Problem{N: 7, Blocked: "}
		for _, want := range append(verify.Draw(hung, nil, nil), texts...) {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("want %q in:\n%v", want, err)
			}
		}
	}
}

func TestInterruptedCaseNamesTheProblem(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := hanging{end: cancel, where: func(p solvers.Problem, _ solvers.Options) bool { return len(p.Placed) == 1 }}
	err := verify.Case(ctx, s, solvers.Problem{N: 5})
	isNoVerdict := errors.Is(err, context.Canceled) && !errors.As(err, new(*verify.Failure))
	if !isNoVerdict || !strings.Contains(err.Error(), "the row sum check at n = 5") {
		t.Errorf("got %v", err)
	}
}

func TestFaultOutlivesAnInterruptedShrinking(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	wrong := false
	s := hanging{end: cancel, where: func(solvers.Problem, solvers.Options) bool { return wrong }}
	s.total = func(_ solvers.Problem, _ solvers.Options, count int) int { wrong = true; return count + 1 }
	err := verify.Solver(ctx, s, verify.Options{Sizes: []int{6}})
	if f, ok := errors.AsType[*verify.Failure](err); !ok || ctx.Err() == nil || f.Got != "a count of 5" {
		t.Errorf("got %v, want the wrong count", err)
	}
}
