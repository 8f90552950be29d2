package verify

import (
	"fmt"
	"math/rand"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/queens/queens/solvers"
)

// constrain places some queens of a board, and blocks squares that it does not use.
func constrain(rng *rand.Rand, planted solvers.Board, placed, blocked int) solvers.Problem {
	n := len(planted)
	p := solvers.Problem{N: n}
	for _, row := range rng.Perm(n)[:placed] {
		p.Placed = append(p.Placed, solvers.Square{Row: row, Col: planted[row]})
	}
	for range blocked {
		if s := (solvers.Square{Row: rng.Intn(n), Col: rng.Intn(n)}); planted[s.Row] != s.Col {
			p.Blocked = append(p.Blocked, s)
		}
	}
	return p
}

func TestAny(t *testing.T) {
	agrees := func(p solvers.Problem, seed int64, solvable bool) string {
		for _, opts := range []solvers.Options{{Threads: 2}, {Seed: &seed}} {
			b, found, err := solvers.Any(t.Context(), p, opts)
			if found && err == nil {
				err = Board(p, b)
			}
			if err != nil || found != solvable {
				return fmt.Sprintf("n = %d with %d squares: found %v, %v", p.N, squaresOf(p), found, err)
			}
		}
		return ""
	}
	run := func(cases int, name string, property gopter.Prop) {
		params := gopter.DefaultTestParametersWithSeed(1)
		params.MinSuccessfulTests, params.MaxShrinkCount = cases, 0
		properties := gopter.NewProperties(params)
		properties.Property(name, property)
		properties.TestingRun(t)
	}
	run(150, "it solves a planted problem", prop.ForAll(func(seed int64, n int) string {
		rng := rand.New(rand.NewSource(seed))
		open := rng.Intn(1 + n>>rng.Intn(8))
		return agrees(constrain(rng, plant(rng, n), n-open, rng.Intn(min(n*n/2, 50_000))), seed, true)
	}, gen.Int64(), gen.OneGenOf(gen.IntRange(4, 100), gen.IntRange(100, 1000), gen.Const(maxSize))))

	reference, err := solvers.Lookup("reference")
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[bool]int{}
	run(2000, "it agrees with the reference", prop.ForAll(func(seed int64, n int) string {
		rng := rand.New(rand.NewSource(seed))
		p := constrain(rng, rng.Perm(n), rng.Intn(min(n, 3)), rng.Intn(n*n))
		count, err := reference.Count(t.Context(), p, solvers.Options{Threads: 1})
		if err != nil {
			return err.Error()
		}
		outcomes[count.Sign() > 0]++
		return agrees(p, seed, count.Sign() > 0)
	}, gen.Int64(), gen.IntRange(1, 10)))
	if min(outcomes[true], outcomes[false]) < 500 {
		t.Errorf("the cases are one-sided: %v", outcomes)
	}
}
