package lattice

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A package for one size has only the kernels that Needs names, whatever its board.
func TestNeedsCoverBoardsWithClosedSquares(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n <= 26; n++ {
		needs := map[bool]Need{false: Needs(n, false), true: Needs(n, true)}
		for try := range 24 {
			b := openBoard(n)
			for range try * n / 2 { // on rows of one parity, or of both
				parity := []int{even, odd, random.IntN(2)}[try%3]
				b.open[min(random.IntN(n)&^1+parity, n-1)] &^= 1 << random.IntN(n)
			}
			for _, c := range newClasses(b, false) {
				if c.hasTerms() {
					checkNeeds(t, c, needs, 2*random.Float64())
				}
			}
		}
		if n%2 == 0 && n >= firstWithCycles {
			for _, c := range classesOf(mustPlanNamed(t, n, secondPlan)) {
				checkNeeds(t, c, needs, 0)
			}
		}
	}
}

func checkNeeds(t *testing.T, c *class, needs map[bool]Need, outlying float64) {
	for path := range tunings {
		r, need := tunedRules(path), needs[path == "portable"]
		r.outlying = outlying
		for colour := range c.colours {
			m := r.method(c, colour)
			has := map[joinKind]bool{
				byPrefix:   need.Prefix,
				byHits:     slices.Contains(need.Hits, m.layout.lookups()),
				byCounting: slices.Contains(need.Counting, m.layout.lookups()),
			}
			if !has[m.kind] {
				t.Fatalf("%v, open squares %x: join %d with %+v is not in %+v", c, c.open, m.kind, m.layout, need)
			}
		}
	}
}
