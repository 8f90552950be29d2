package verify

import (
	"math/rand"
	"testing"

	"github.com/queens/queens/solvers"
)

func TestEverySquareIsInASolution(t *testing.T) {
	e := effortFor(solvers.Info{MaxN: 32, Slow: true})
	for n := 7; n <= maxThorough; n++ {
		used := map[solvers.Square]bool{}
		for _, c := range thoroughTrials(rand.New(rand.NewSource(int64(n))), n, e) {
			for _, b := range c.boards {
				for row, col := range b {
					used[solvers.Square{Row: row, Col: col}] = true
				}
			}
		}
		if len(used) != n*n {
			t.Errorf("n = %d: %d squares are in no solution", n, n*n-len(used))
		}
	}
}

func TestEveryRowHasEveryNearMiss(t *testing.T) {
	for n := 10; n <= maxThorough; n++ {
		seen := map[attack]bool{}
		for _, b := range nearMisses(solutionsOnEverySquare(rand.New(rand.NewSource(int64(n))), n)) {
			var attacks []attack
			for lower := range b {
				for upper := range lower {
					across, down := b[lower]-b[upper], lower-upper
					if across == 0 || across == down || across == -down {
						attacks = append(attacks, attack{upper, lower, across / down})
					}
				}
			}
			if len(attacks) != 1 {
				t.Fatalf("%v has the attacks %v", b, attacks)
			}
			a := attacks[0]
			seen[attack{a.upper, -1, a.slope}], seen[attack{-1, a.lower, a.slope}] = true, true
		}
		if len(seen) != 6*(n-1) {
			t.Errorf("n = %d: %d of %d kinds of near miss", n, len(seen), 6*(n-1))
		}
	}
}

func TestLopsidedSolutions(t *testing.T) {
	most := 0
	for _, b := range mostlyOneColour(rand.New(rand.NewSource(32)), 32) {
		if err := Board(solvers.Problem{N: 32}, b); err != nil {
			t.Fatal(err)
		}
		white := 0
		for row, col := range b {
			white += 1 - (row+col)%2
		}
		most = max(most, white, 32-white)
	}
	if most < 20 {
		t.Errorf("at most %d of 32 queens are on one colour", most)
	}
}

// A solver gets less effort only if it asks for that, whatever its name.
func TestEffortFollowsTheInfo(t *testing.T) {
	sweep, err := solvers.Lookup("sweep")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := effortFor(solvers.Info{Name: "new", MaxN: 32, Lists: true}), effortFor(sweep.Info()); got != want {
		t.Errorf("a new solver gets %+v, and sweep %+v", got, want)
	}
}
