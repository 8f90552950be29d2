package verify_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A mirroring counter halves the top row wherever it thinks that it may.
type mirroring struct {
	backtracker
	where func(p solvers.Problem) bool
}

func (m mirroring) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	if !m.where(p) {
		return m.backtracker.Count(ctx, p, opts)
	}
	var count int64
	for _, b := range m.all(p, opts) {
		switch {
		case 2*b[0] < p.N-1:
			count += 2
		case 2*b[0] == p.N-1:
			count++
		}
	}
	return big.NewInt(count), nil
}

func TestMirrorOnANearlyOpenBoardIsCaught(t *testing.T) {
	from := func(n int) mirroring {
		where := func(p solvers.Problem) bool { return p.N >= n && len(p.Placed) == 0 && len(p.Blocked) <= 3 }
		return mirroring{where: where}
	}
	for _, c := range []struct {
		n    int
		opts verify.Options
	}{{10, verify.Options{}}, {8, verify.Options{Sizes: []int{8}, Cases: 1}}, {11, verify.Options{Sizes: []int{11}}}} {
		f := failureOf(t, from(c.n), c.opts)
		if f.Problem.N != c.n || len(f.Problem.Placed) != 0 || len(f.Problem.Blocked) != 1 {
			t.Errorf("want one blocked square at n = %d, got:\n%v", c.n, f)
		}
	}
	err := verify.Case(t.Context(), from(10), solvers.Problem{N: 10, Blocked: []solvers.Square{{}}})
	if f, ok := errors.AsType[*verify.Failure](err); !ok || f.Got != "a count of 596" || f.Want != "a count of 660" {
		t.Errorf("with the corner blocked: %v", err)
	}
}

func TestOverlookedQueensAreCaught(t *testing.T) {
	for heeded := range 8 {
		s := backtracker{problem: func(p solvers.Problem, _ solvers.Options) solvers.Problem {
			p.Placed = p.Placed[:min(heeded, len(p.Placed))]
			return p
		}}
		for seed := range seeds() {
			if f := failureOf(t, s, verify.Options{Sizes: []int{8}, Seed: seed}); len(f.Problem.Placed) <= heeded {
				t.Errorf("with %d queens heeded:\n%v", heeded, f)
			}
		}
		if heeded < 2 {
			_ = failureOf(t, s, verify.Options{Sizes: []int{8}, Cases: 1})
		}
	}
}

// A recorder is a fast solver that notes the shape of each problem that has a solution.
type recorder struct {
	solvers.Solver
	shapes map[shape]bool
}

type shape struct{ n, placed, blocked int }

func shapeOf(p solvers.Problem) shape { return shape{p.N, len(p.Placed), len(p.Blocked)} }

func (r recorder) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	count, err := r.Solver.Count(ctx, p, opts)
	if err == nil && count.Sign() > 0 {
		r.shapes[shapeOf(p)] = true
	}
	return count, err
}

// looseShapes are those that a size must get.
func looseShapes(n int) (shapes []shape) {
	fewest := n - 8
	if n <= 12 {
		fewest, shapes = 1, []shape{{n, 0, 1}, {n, 0, 2}, {n, 0, 3}, {n, 1, 1}}
	}
	for placed := fewest; placed < n; placed++ {
		shapes = append(shapes, shape{n, placed, 0})
	}
	return shapes
}

func lookup(t *testing.T, name string) solvers.Solver {
	t.Helper()
	s, err := solvers.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryLooseShapeIsTried(t *testing.T) {
	sizes := []int{9, 10, 12, 20, 32}
	r := recorder{lookup(t, "sweep"), map[shape]bool{}}
	if err := verify.Solver(t.Context(), r, verify.Options{Sizes: sizes}); err != nil {
		t.Fatal(err)
	}
	for _, n := range sizes {
		if missing := slices.DeleteFunc(looseShapes(n), func(s shape) bool { return r.shapes[s] }); len(missing) > 0 {
			t.Errorf("never tried: %+v", missing)
		}
	}
}

// A limited solver states any MaxN, even 0.
type limited struct {
	backtracker
	limit int
}

func (l limited) Info() solvers.Info { return solvers.Info{Name: "mine", MaxN: l.limit} }

func TestRunThatJudgesNextToNothingIsRefused(t *testing.T) {
	for _, c := range []struct {
		maxN  int
		sizes []int
	}{{0, nil}, {0, []int{0}}, {0, []int{0, 8}}, {-1, nil}, {3, nil}, {6, []int{2, 8}}} {
		err := verify.Solver(t.Context(), limited{limit: c.maxN}, verify.Options{Sizes: c.sizes})
		want := fmt.Sprint("mine has a MaxN of ", c.maxN)
		if !errors.Is(err, solvers.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
	// A failure at n = 2 is replayed at that size, and must pass once it is fixed.
	if err := verify.Solver(t.Context(), limited{limit: 2}, verify.Options{Sizes: []int{2}}); err != nil {
		t.Error(err)
	}
}
