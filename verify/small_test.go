package verify_test

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A problemSpy is shown each problem that is counted.
type problemSpy struct {
	solvers.Solver
	see func(solvers.Problem)
}

func (s problemSpy) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	s.see(p)
	return s.Solver.Count(ctx, p, opts)
}

func TestEverySmallProblemComesFirst(t *testing.T) {
	var orders [2]string
	for seed := range orders {
		ctx, cancel := context.WithCancel(t.Context())
		seen := map[shape]map[string]bool{}
		spy := problemSpy{lookup(t, "bitmask"), func(p solvers.Problem) {
			if seen[shapeOf(p)] == nil {
				seen[shapeOf(p)] = map[string]bool{}
			}
			seen[shapeOf(p)][fmt.Sprint(p)] = true
			if len(p.Placed)+len(p.Blocked) == 1 {
				orders[seed] += fmt.Sprint(p)
			}
		}}
		// The first case that is reported comes before any random one.
		stop := func(solvers.Problem, float64) { cancel() }
		_ = verify.Solver(ctx, spy, verify.Options{Seed: int64(seed), Passed: stop})
		for n := 1; n <= 5; n++ {
			one, two := n*n, n*n*n*n
			wanted := map[shape]int{{n, 1, 0}: one, {n, 0, 1}: one, {n, 2, 0}: two, {n, 1, 1}: two, {n, 0, 2}: two}
			for s, want := range wanted {
				if len(seen[s]) != want {
					t.Errorf("%+v: %d problems, want %d", s, len(seen[s]), want)
				}
			}
		}
		if got := len(seen[shape{4, 1, 2}]); got != 16*16*17/2 {
			t.Errorf("%d problems of n = 4 have a queen and two blocked squares", got)
		}
	}
	if orders[0] != orders[1] {
		t.Error("the seed changes the small problems")
	}
}

// overlooking returns a solver that keeps only the last of two placed queens which are related in the given way.
func overlooking(related func(a, b solvers.Square) bool) backtracker {
	return backtracker{maxN: 64, problem: func(p solvers.Problem, _ solvers.Options) solvers.Problem {
		var kept []solvers.Square
		for i, a := range p.Placed {
			if !slices.ContainsFunc(p.Placed[i+1:], func(b solvers.Square) bool { return related(a, b) }) {
				kept = append(kept, a)
			}
		}
		p.Placed = kept
		return p
	}}
}

func TestSecondQueenOfARowIsCaughtWithEverySeed(t *testing.T) {
	s := overlooking(func(a, b solvers.Square) bool { return a.Row == b.Row })
	for seed := range int64(10) {
		for _, sizes := range [][]int{nil, {8}, {20}} {
			f := failureOf(t, s, verify.Options{Seed: seed, Sizes: sizes, Cases: 1})
			if sizes == nil && shapeOf(f.Problem) != (shape{4, 2, 0}) {
				t.Errorf("want two queens at n = 4, got:\n%v", f)
			}
		}
	}
}

// relationsIn names the kind and the relation of each two constraints of p.
func relationsIn(p solvers.Problem) (names []string) {
	squares := slices.Concat(p.Placed, p.Blocked)
	kind := func(i int) string { return map[bool]string{true: "queen", false: "block"}[i < len(p.Placed)] }
	for j, b := range squares {
		for i, a := range squares[:j] {
			lines := [...]bool{a.Row == b.Row, a.Col == b.Col, a.Row+a.Col == b.Row+b.Col, a.Row-a.Col == b.Row-b.Col}
			names = append(names, fmt.Sprint(kind(i), kind(j), lines))
		}
	}
	return names
}

func TestNamedSizeGetsEveryRelation(t *testing.T) {
	const kinds, relations = 3, 6
	for _, n := range []int{6, 7, 8, 11, 13, 32} {
		all, bare := map[string]bool{}, map[string]bool{}
		spy := problemSpy{lookup(t, "sweep"), func(p solvers.Problem) {
			// Many blocked squares are in every relation by chance.
			if len(p.Blocked) > 2 {
				return
			}
			names := relationsIn(p)
			for _, name := range names {
				all[name] = true
			}
			if len(names) == 1 {
				bare[names[0]] = true
			}
		}}
		if err := verify.Solver(t.Context(), spy, verify.Options{Sizes: []int{n}}); err != nil {
			t.Fatal(err)
		}
		if len(all) != kinds*relations || n <= 12 && len(bare) != kinds*relations {
			t.Errorf("n = %d: %d relations, and %d with no other constraint", n, len(all), len(bare))
		}
	}
}

// A solver that trusts its placed queens is wrong only if the rest of the board can be filled around them.
func TestAttackingQueensCanBeCompleted(t *testing.T) {
	for slope := -1; slope <= 1; slope++ {
		var placed []solvers.Square
		s := backtracker{maxN: 64}
		s.problem = func(p solvers.Problem, _ solvers.Options) solvers.Problem { placed = p.Placed; return p }
		s.attacks = func(n int, a, b solvers.Square) bool {
			isTrusted := b.Col-a.Col == slope*(b.Row-a.Row) && slices.Contains(placed, a) && slices.Contains(placed, b)
			return attacks(n, a, b) && !isTrusted
		}
		for _, n := range []int{7, 8, 14} {
			_ = failureOf(t, s, verify.Options{Sizes: []int{n}, Cases: 1})
		}
	}
}
