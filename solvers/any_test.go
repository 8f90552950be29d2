package solvers_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func TestAnyFindsABoardWhereThereIsOne(t *testing.T) {
	check := func(p solvers.Problem, want bool) {
		t.Helper()
		b, found, err := solvers.Any(t.Context(), p, solvers.Options{})
		if found {
			err = verify.Board(p, b)
		}
		if err != nil || found != want {
			problem := fmt.Sprintf("n = %d, %d placed, %d blocked", p.N, len(p.Placed), len(p.Blocked))
			t.Errorf("%s: found %v, %v; want %v", problem, found, err, want)
		}
	}
	for n := range 600 {
		check(solvers.Problem{N: n}, n != 2 && n != 3)
	}
	for n := 100_000; n < 100_006; n++ {
		check(solvers.Problem{N: n}, true)
	}
	corner := []solvers.Square{{}}
	check(solvers.Problem{N: 6, Placed: corner}, false)
	check(solvers.Problem{N: 64, Blocked: corner}, true)
	check(solvers.Problem{N: 65, Placed: corner}, true)
	check(solvers.Problem{N: 8, Placed: corner, Blocked: corner}, false)
	check(solvers.Problem{N: 8, Placed: []solvers.Square{{}, {}}}, true)
	check(solvers.Problem{N: 8, Placed: []solvers.Square{{}, {Col: 5}}}, false)

	// The largest constrained board, with as many rows open as it may have.
	whole, _, _ := solvers.Any(t.Context(), solvers.Problem{N: 10000}, solvers.Options{})
	p := solvers.Problem{N: len(whole)}
	for row, col := range whole {
		if row%157 != 0 {
			p.Placed = append(p.Placed, solvers.Square{Row: row, Col: col})
		}
	}
	check(p, true)
}

func TestAnyFailures(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	corner := []solvers.Square{{}}
	for _, c := range []struct {
		p    solvers.Problem
		want error
	}{
		{solvers.Problem{N: -1}, solvers.ErrInvalid},
		{solvers.Problem{N: 0, Placed: corner}, solvers.ErrInvalid},
		{solvers.Problem{N: 10_000_001}, solvers.ErrUnsupported},
		{solvers.Problem{N: 1_000_001, Placed: corner}, solvers.ErrUnsupported},
		{solvers.Problem{N: 8}, context.Canceled},
		{solvers.Problem{N: 8, Placed: corner}, context.Canceled},
	} {
		if _, found, err := solvers.Any(ended, c.p, solvers.Options{}); found || !errors.Is(err, c.want) {
			t.Errorf("%v: found %v, %v; want %v", c.p, found, err, c.want)
		}
	}
}

func BenchmarkAnyMillion(b *testing.B) {
	p := solvers.Problem{N: 1_000_000}
	for b.Loop() {
		board, _, err := solvers.Any(b.Context(), p, solvers.Options{})
		if err := errors.Join(err, verify.Board(p, board)); err != nil {
			b.Fatal(err)
		}
	}
}
