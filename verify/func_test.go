package verify_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func TestFunc(t *testing.T) {
	changed := func(change func(n int, all [][]string) [][]string) solvers.Solver {
		return verify.Func(func(n int) [][]string { return change(n, solvers.SolveNQueens(n)) })
	}
	var sizes []int
	reversed := changed(func(_ int, all [][]string) [][]string { slices.Reverse(all); return all })
	note := func(p solvers.Problem, _ float64) { sizes = append(sizes, p.N) }
	err := verify.Solver(t.Context(), reversed, verify.Options{Passed: note})
	if err != nil || !slices.Equal(sizes, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}) {
		t.Errorf("a right function in another order: %v, after sizes %v", err, sizes)
	}

	for want, s := range map[string]solvers.Solver{
		"twice": changed(func(_ int, all [][]string) [][]string {
			for i := range all {
				all[i] = all[0]
			}
			return all
		}),
		"with one Q among dots": changed(func(n int, all [][]string) [][]string {
			return append(all, slices.Repeat([]string{strings.Repeat(".", n)}, n))
		}),
		"has 0 rows":         changed(func(_ int, all [][]string) [][]string { return append(all, nil) }),
		"0 boards, without":  changed(func(int, [][]string) [][]string { return nil }),
		"index out of range": changed(func(_ int, all [][]string) [][]string { return [][]string{all[0]} }),
		"nil pointer":        verify.Func(nil),
	} {
		if f := failureOf(t, s, verify.Options{}); !strings.Contains(f.Got, want) {
			t.Errorf("want %q in:\n%v", want, f)
		}
	}
	placed := solvers.Problem{N: 4, Placed: []solvers.Square{{Row: 0, Col: 1}}}
	if _, err := reversed.Count(t.Context(), placed, solvers.Options{}); !errors.Is(err, solvers.ErrUnsupported) {
		t.Errorf("a placed queen: got %v", err)
	}
}

// allColumns lists an open board under a rule of attack.
func allColumns(rule func(n int, a, b solvers.Square) bool) func(n int) [][]int {
	return func(n int) (all [][]int) {
		for _, b := range (backtracker{attacks: rule}).all(solvers.Problem{N: n}, solvers.Options{}) {
			all = append(all, b)
		}
		return all
	}
}

func listColumns(n int) (all [][]int) {
	for b := range solvers.Solutions(context.Background(), solvers.Problem{N: n}, solvers.Options{}) {
		all = append(all, b)
	}
	return all
}

func firstColumns(n int) []int {
	b, _, _ := solvers.Any(context.Background(), solvers.Problem{N: n}, solvers.Options{})
	return b
}

// lookUp stands in for a counter that would take hours.
func lookUp(n int) int64 {
	all, _, _ := verify.Published(n)
	return all.Int64()
}

// A wrapper, such as one that logs, keeps what the solver says of itself.
type wrapper struct{ solvers.Solver }

func TestEveryNamedSizeIsRun(t *testing.T) {
	for name, c := range map[string]struct {
		solver solvers.Solver
		sizes  []int
	}{
		"rows":    {wrapper{verify.Func(solvers.SolveNQueens)}, []int{0, 8, 12}},
		"columns": {verify.ColumnsFunc(listColumns), []int{0, 2, 13}},
		"first":   {wrapper{verify.FirstFunc(firstColumns)}, []int{0, 1, 2, 3, 29, 10_000}},
		"count":   {verify.CountFunc(lookUp), []int{0, 8, 15, 16, 28}},
	} {
		var ran []int
		note := func(p solvers.Problem, _ float64) { ran = append(ran, p.N) }
		err := verify.Solver(t.Context(), c.solver, verify.Options{Sizes: c.sizes, Passed: note})
		if err != nil || !slices.Equal(ran, c.sizes) {
			t.Errorf("%s: ran %v of %v: %v", name, ran, c.sizes, err)
		}
	}
	err := verify.Solver(t.Context(), verify.CountFunc(lookUp), verify.Options{Sizes: []int{8, 29}})
	if !errors.Is(err, solvers.ErrUnsupported) || !strings.Contains(err.Error(), "n = 29") {
		t.Errorf("a size with no published count: got %v", err)
	}
}

func TestFaultsOfFunctions(t *testing.T) {
	noColumn := allColumns(func(n int, a, b solvers.Square) bool { return a.Col != b.Col && attacks(n, a, b) })
	changed := func(change func(n int, all [][]int) [][]int) solvers.Solver {
		return verify.ColumnsFunc(func(n int) [][]int { return change(n, listColumns(n)) })
	}
	var total, lateTotal, largest int64
	var kept [][]int
	//nolint:lll // a table
	cases := map[string]struct {
		solver    solvers.Solver
		sizes     []int
		n         int
		got, hint string
	}{
		"no column check":           {verify.ColumnsFunc(noColumn), nil, 2, "share a column", "no column check? Queens"},
		"no column check, counted":  {verify.CountFunc(func(n int) int { return len(noColumn(n)) }), nil, 2, "a count of 2", "no column check? That gives exactly"},
		"a 32-bit total":            {verify.CountFunc(func(n int) uint32 { return uint32(lookUp(n)) }), []int{18, 19}, 19, "673090552", "wrapped at 32 bits"},
		"an 8-bit total":            {verify.CountFunc(func(n int) int8 { return int8(lookUp(n)) }), []int{10}, 10, "a count of -44", "wrapped at 8 bits"},
		"a kept total":              {verify.CountFunc(func(n int) int64 { total += lookUp(n); return total }), nil, 1, "a count of 2", "state kept"},
		"a kept total, at one size": {verify.CountFunc(func(n int) int64 { lateTotal += lookUp(n); return lateTotal }), []int{12}, 12, "a count of 28400", "state kept"},
		"a kept list":               {changed(func(_ int, all [][]int) [][]int { kept = append(kept, all...); return kept }), nil, 1, "twice", "state kept"},
		"a board that only grows": {verify.CountFunc(func(n int) int64 {
			largest = max(largest, int64(n))
			return lookUp(int(largest))
		}), nil, 1, "a count of 0", "state kept"},
		"an aliased board": {changed(func(n int, all [][]int) [][]int { return slices.Repeat([][]int{slices.Repeat([]int{-1}, n)}, len(all)) }), nil, 1, "off the board", "an aliased board"},
		"a fixed array":    {verify.CountFunc(func(n int) int64 { return lookUp(n) + [9]int64{}[n] }), nil, 9, "index out of range", "fixed at 8"},
		"a late gap":       {changed(func(_ int, all [][]int) [][]int { return all[1:] }), []int{12}, 12, "14199 boards, without [0 2 4 7 9 11 5 10 1 6 8 3]", ""},
		"a late repeat":    {changed(func(_ int, all [][]int) [][]int { all[9] = all[0]; return all }), []int{12}, 12, "twice", "the number of boards is right"},
		"a late attack":    {changed(func(_ int, all [][]int) [][]int { all[9][0] = all[9][1]; return all }), []int{14}, 14, "share a column", ""},
		"gives up":         {verify.FirstFunc(func(int) []int { return nil }), []int{4}, 4, "no solution", ""},
		"finds too much":   {verify.FirstFunc(func(n int) []int { return noColumn(n)[0] }), nil, 2, "share a column", "no column check"},
	}
	for name, c := range cases {
		f := failureOf(t, c.solver, verify.Options{Sizes: c.sizes})
		hints := strings.Join(f.Hints, "; ")
		isHinted := strings.Contains(hints, c.hint) && (hints == "") == (c.hint == "")
		if f.Problem.N != c.n || !strings.Contains(f.Got, c.got) || !isHinted {
			t.Errorf("%s: want %q and the hint %q at n = %d, got:\n%v", name, c.got, c.hint, c.n, f)
		}
	}
}

func TestFunctionThatNeverReturns(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	released := make(chan struct{})
	defer close(released)
	calls := 0
	err := verify.Solver(ctx, verify.CountFunc(func(n int) int64 {
		calls += n / 6
		if calls == 2 { // the second call for n = 6
			cancel()
			<-released
		}
		return lookUp(n)
	}), verify.Options{})
	f, ok := errors.AsType[*verify.Failure](err)
	isAsWanted := ok && f.Problem.N == 6 && len(f.Hints) == 0 && strings.Contains(f.Got, "not returned")
	if !isAsWanted || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a failure at n = 6 that matches the context's error", err)
	}
}
