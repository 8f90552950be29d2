package verify_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func TestCaseRunsEveryProperty(t *testing.T) {
	given := solvers.Problem{N: 7, Blocked: []solvers.Square{{Row: 0, Col: 1}}}
	miscounts := func(where func(p solvers.Problem, o solvers.Options) bool) backtracker {
		return backtracker{total: func(p solvers.Problem, o solvers.Options, count int) int {
			if where(p, o) {
				count++
			}
			return count
		}}
	}
	want := func(property string, s solvers.Solver) {
		t.Helper()
		err := verify.Case(t.Context(), s, given)
		const problem = "solvers.Problem{N: 7, Blocked: []solvers.Square{{Row: 0, Col: 1}}}"
		const replay = "replay: verify.Case(ctx, solver, " + problem + ")"
		f, ok := errors.AsType[*verify.Failure](err)
		if !ok || f.Property != property || !strings.HasSuffix(f.Error(), replay) {
			t.Errorf("want a failure of %s, got %v", property, err)
		}
	}
	want("boards", backtracker{reuses: true})
	want("early stop", backtracker{ignoresStop: true})
	want("count", miscounts(func(solvers.Problem, solvers.Options) bool { return true }))
	want("kernel path", miscounts(func(_ solvers.Problem, o solvers.Options) bool { return o.Portable }))
	want("row sum", miscounts(func(p solvers.Problem, _ solvers.Options) bool { return len(p.Placed) > 0 }))
	for threads := 2; threads <= 5; threads++ {
		want("threads", miscounts(func(_ solvers.Problem, o solvers.Options) bool { return o.Threads == threads }))
	}
	for _, at := range [][2]int{{0, 5}, {1, 0}, {1, 6}, {5, 0}, {5, 6}, {6, 1}, {6, 5}} {
		image := solvers.Square{Row: at[0], Col: at[1]}
		want("symmetry", miscounts(func(p solvers.Problem, _ solvers.Options) bool { return p.Blocked[0] == image }))
	}
}

func TestCasePassesSoundSolvers(t *testing.T) {
	// A search in the order of the rows would never come down to these queens.
	lowAttack := solvers.Problem{N: 30, Placed: []solvers.Square{{Row: 28, Col: 4}, {Row: 29, Col: 5}}}
	lowQueens := solvers.Problem{N: 30}
	for row, col := range firstColumns(30)[10:] {
		lowQueens.Placed = append(lowQueens.Placed, solvers.Square{Row: 10 + row, Col: col})
	}
	for _, c := range []struct {
		s solvers.Solver
		p solvers.Problem
	}{
		{lookup(t, "tightest"), lowAttack}, {lookup(t, "sweep"), lowQueens}, {lookup(t, "lattice"), lowQueens},
		{lookup(t, "sweep"), solvers.Problem{}}, {lookup(t, "sweep"), solvers.Problem{N: 12}},
		{verify.Func(solvers.SolveNQueens), solvers.Problem{N: 8}},
		{verify.CountFunc(lookUp), solvers.Problem{N: 3}},
		{verify.FirstFunc(firstColumns), solvers.Problem{N: 5000}},
	} {
		if err := verify.Case(t.Context(), c.s, c.p); err != nil {
			t.Error(err)
		}
	}
}

func TestCaseRefuses(t *testing.T) {
	uncalled := func(maxN int) solvers.Solver {
		return verify.SearchFunc(maxN, func(p solvers.Problem, _ visitor) { t.Errorf("the search got %v", p) })
	}
	corner, offBoard := []solvers.Square{{}}, []solvers.Square{{Col: 4}}
	counter := verify.CountFunc(lookUp)
	for want, c := range map[string]struct {
		s    solvers.Solver
		p    solvers.Problem
		kind error
	}{
		"off the 4 by 4 board": {uncalled(32), solvers.Problem{N: 4, Blocked: offBoard}, solvers.ErrInvalid},
		"takes n up to 8":      {uncalled(8), solvers.Problem{N: 9}, solvers.ErrUnsupported},
		"takes n up to 10000":  {uncalled(1 << 30), solvers.Problem{N: 1 << 30}, solvers.ErrUnsupported},
		"over 64 rows":         {uncalled(10_000), solvers.Problem{N: 10_000, Placed: corner}, solvers.ErrUnsupported},
		"over 5000000 steps":   {uncalled(32), solvers.Problem{N: 16, Blocked: corner}, solvers.ErrUnsupported},
		"open boards only":     {counter, solvers.Problem{N: 8, Placed: corner}, solvers.ErrUnsupported},
	} {
		err := verify.Case(t.Context(), c.s, c.p)
		if !errors.Is(err, c.kind) || !strings.Contains(err.Error(), want) || errors.As(err, new(*verify.Failure)) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
