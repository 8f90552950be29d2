package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// seeds returns how many seeds a test tries.
func seeds() int64 {
	if testing.Short() {
		return 1
	}
	return 3
}

func forAll(seed int64, cases int, g gopter.Gen, holds func(solvers.Problem) bool) *gopter.TestResult {
	params := gopter.DefaultTestParametersWithSeed(seed)
	params.MinSuccessfulTests = cases
	return prop.ForAll(holds, g).Check(params)
}

func TestProblemsHasEveryKind(t *testing.T) {
	shapes, outcomes := map[shape]bool{}, map[string]int{}
	result := forAll(1, 600, verify.Problems(9), func(p solvers.Problem) bool {
		shapes[shapeOf(p)] = true
		_, found, err := solvers.Any(t.Context(), p, solvers.Options{})
		_, _, attack := p.Attack()
		switch {
		case attack:
			outcomes["attacking queens"]++
		case !found:
			outcomes["no solution"]++
		case len(p.Blocked) > 20:
			outcomes["tight"]++
		}
		return err == nil && p.N == 9
	})
	missing := slices.DeleteFunc(append(looseShapes(9), shape{n: 9}), func(s shape) bool { return shapes[s] })
	if !result.Passed() || len(missing) > 0 || len(outcomes) != 3 {
		t.Errorf("%v, with %v and without %+v", result.Status, outcomes, missing)
	}
}

func TestCaseTakesEveryProblem(t *testing.T) {
	sizesOf := map[string][]int{"sweep": {0, 1, 2, 3, 4, 6, 8, 13, 21, 32}, "tightest": {33, 64, 65, 300}}
	for name, sizes := range sizesOf {
		s := lookup(t, name)
		forAll(2, 3*int(seeds())*len(sizes), verify.Problems(sizes...), func(p solvers.Problem) bool {
			if err := verify.Case(t.Context(), s, p); err != nil {
				t.Error(err)
			}
			return true
		})
	}
}

func TestProblemsFollowTheSeed(t *testing.T) {
	g := verify.Problems()
	drawn := func(seed int64) (text string) {
		forAll(seed, 20, g, func(p solvers.Problem) bool { text += fmt.Sprint(p); return true })
		return text
	}
	if first := drawn(1); first == drawn(2) || first != drawn(1) {
		t.Error("the problems do not follow from the seed alone")
	}
}

func TestProblemsShrinkToSmallOnes(t *testing.T) {
	always := func(solvers.Problem) bool { return true }
	hasTwoQueens := func(p solvers.Problem) bool { return len(p.Placed) >= 2 }
	hasBlocks := func(k int) func(solvers.Problem) bool {
		return func(p solvers.Problem) bool { return len(p.Blocked) >= k }
	}
	for name, c := range map[string]struct {
		sizes    []int
		fails    func(solvers.Problem) bool
		smallest shape // its queens are a bound
	}{
		"anything":           {nil, always, shape{1, 0, 0}},
		"anything, at 8":     {[]int{8}, always, shape{8, 0, 0}},
		"from n = 7":         {[]int{3, 7, 30}, func(p solvers.Problem) bool { return p.N >= 7 }, shape{7, 0, 0}},
		"two queens":         {[]int{6, 10, 20}, hasTwoQueens, shape{6, 2, 0}},
		"three blocked":      {[]int{12}, hasBlocks(3), shape{12, 0, 3}},
		"five, of very many": {[]int{24}, hasBlocks(5), shape{24, 22, 5}},
		"anything, at 200":   {[]int{200}, always, shape{200, 199, 0}},
	} {
		for seed := range seeds() {
			result := forAll(seed, 200, verify.Problems(c.sizes...), func(p solvers.Problem) bool {
				if err := p.Validate(); err != nil || c.sizes != nil && !slices.Contains(c.sizes, p.N) {
					t.Errorf("%s: got %v (%v)", name, p, err)
				}
				return !c.fails(p)
			})
			if result.Status != gopter.TestFailed {
				t.Fatalf("%s: %v", name, result.Status)
			}
			p := result.Args[0].Arg.(solvers.Problem)
			got := shapeOf(p)
			if got.n != c.smallest.n || got.blocked != c.smallest.blocked || got.placed > c.smallest.placed {
				t.Errorf("%s, seed %d: ends at %+v", name, seed, got)
			}
			if p.N > 12 {
				if err := verify.Case(t.Context(), lookup(t, "tightest"), p); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	}
}

func TestProblemsRefusesABadSize(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "want sizes from 0 to 10000") {
			t.Errorf("got %s", got)
		}
	}()
	verify.Problems(8, -1)
}
