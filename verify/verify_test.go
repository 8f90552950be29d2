package verify_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func failureOf(t *testing.T, s solvers.Solver, opts verify.Options) *verify.Failure {
	t.Helper()
	err := verify.Solver(t.Context(), s, opts)
	f, ok := errors.AsType[*verify.Failure](err)
	if !ok {
		t.Fatalf("got %v, want a failure", err)
	}
	return f
}

func TestEachFaultIsCaughtAndReplays(t *testing.T) {
	for _, fault := range faults() {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			f := failureOf(t, fault.solver, fault.opts)
			inRange := f.Problem.N >= fault.from && f.Problem.N <= fault.to
			if f.Solver != "mine" || f.Property != fault.property || !inRange {
				t.Errorf("want a failure of %s at n = %d to %d, got:\n%v", fault.property, fault.from, fault.to, f)
			}
			if testing.Short() {
				return
			}
			again := failureOf(t, fault.solver, f.Replay)
			again.Hints = f.Hints // some rest on the other sizes
			if again.Error() != f.Error() {
				t.Errorf("the replay of\n%v\ngives\n%v", f, again)
			}
		})
	}
}

// The faults are caught for what was planted in them, not for their frame.
func TestSoundSolversOfAUserPass(t *testing.T) {
	opts := verify.Options{Sizes: []int{0, 1, 2, 3, 4, 5, 6, 7, 17, 20, 32, 33, 64}}
	if testing.Short() {
		opts.Cases = 2
	}
	for name, s := range map[string]solvers.Solver{
		"plain":     backtracker{maxN: 64},
		"unordered": halved(func(n int) int { return n / 2 }, mirrored),
	} {
		if err := verify.Solver(t.Context(), s, opts); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFailureIsShrunk(t *testing.T) {
	firstOnly := backtracker{total: func(_ solvers.Problem, _ solvers.Options, count int) int { return min(count, 1) }}
	f := failureOf(t, firstOnly, verify.Options{Sizes: []int{24}})
	if f.Got != "a count of 1" || f.Want != "a count of 2" || len(f.Problem.Blocked) > 0 {
		t.Errorf("want a problem with two solutions and no blocked square, got:\n%v", f)
	}
	count, err := (backtracker{}).Count(t.Context(), f.Problem, f.Options)
	if err != nil || f.Want != "a count of "+count.String() {
		t.Errorf("the problem shown has %v solutions (%v)", count, err)
	}
}

func TestFailureShrinksAcrossSizes(t *testing.T) {
	// Only a random case has these options together.
	s := backtracker{total: func(_ solvers.Problem, o solvers.Options, count int) int {
		if o.Portable && o.Seed != nil && o.Progress != nil {
			return min(count, 1)
		}
		return count
	}}
	for seed := range seeds() {
		f := failureOf(t, s, verify.Options{Seed: seed, Cases: 1})
		if shapeOf(f.Problem) != (shape{n: 4}) || f.Options.ReuseBoard || f.Options.Threads != 1 {
			t.Errorf("want the open board of n = 4, with no needless option, got:\n%v", f)
		}
		if again := failureOf(t, s, f.Replay); again.Error() != f.Error() {
			t.Errorf("the replay of\n%v\ngives\n%v", f, again)
		}
		if len(f.Replay.Sizes) > 1 {
			return
		}
	}
	t.Error("no seed found the fault at a larger size")
}

func TestFailureKeepsItsCause(t *testing.T) {
	if f := failureOf(t, refusing{}, verify.Options{}); !errors.Is(f, errRefused) {
		t.Errorf("the solver's error is lost in:\n%v", f)
	}
	panics := backtracker{problem: func(solvers.Problem, solvers.Options) solvers.Problem { panic("oops") }}
	f := failureOf(t, panics, verify.Options{})
	if !strings.Contains(f.Got, "panic: oops") || !strings.Contains(f.Got, "verify_test.go:") {
		t.Errorf("the panic and its place are lost in:\n%v", f)
	}
}

func TestSeedPicksTheCases(t *testing.T) {
	cases := func(seed int64, sizes ...int) (squares []solvers.Square) {
		opts := verify.Options{Seed: seed, Sizes: sizes, Cases: 2, Passed: func(p solvers.Problem, _ float64) {
			if p.N == 14 {
				squares = append(squares, p.Blocked...)
			}
		}}
		if err := verify.Solver(t.Context(), backtracker{}, opts); err != nil || len(squares) == 0 {
			t.Fatalf("%d squares were blocked (%v)", len(squares), err)
		}
		return squares
	}
	if !slices.Equal(cases(1, 14), cases(1, 5, 14)) {
		t.Error("the cases of a size depend on the other sizes")
	}
	if slices.Equal(cases(1, 14), cases(2, 14)) {
		t.Error("the seed changes nothing")
	}
}

func TestBadOptionsAreNoFailure(t *testing.T) {
	for want, opts := range map[string]verify.Options{
		"is negative":            {Cases: -1},
		"want sizes from 0":      {Sizes: []int{4, -1}},
		"to 10000":               {Sizes: []int{10001}},
		"published for n = 0 to": {OpenUpTo: 29},
		"takes n up to 32":       {Sizes: []int{33}},
	} {
		err := verify.Solver(t.Context(), backtracker{}, opts)
		if err == nil || !strings.Contains(err.Error(), want) || errors.As(err, new(*verify.Failure)) {
			t.Errorf("%+v: got %v, want an error with %q", opts, err, want)
		}
	}
	if err := verify.Solver(t.Context(), nil, verify.Options{}); err == nil {
		t.Error("a nil solver passes")
	}
}

func TestCancelIsNoFailure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	passed := 0
	err := verify.Solver(ctx, solvers.All()[1], verify.Options{Passed: func(solvers.Problem, float64) {
		passed++
		if passed == 20 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || errors.As(err, new(*verify.Failure)) || passed != 20 {
		t.Errorf("got %v after %d cases, want the context's error after 20", err, passed)
	}
}
