package lattice

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

// unitValue counts one unit on a worker of its own.
func unitValue(t testing.TB, c *class, r rules, k *kernels, re, ro int) wide {
	w := newWorker(k)
	w.rules = r
	return w.countBatch(t.Context(), newShelf(c), batch{band: band{c, span{re, re + 1}}, ro: span{ro, ro + 1}})
}

// serve reports whether there are kernels for a class under rules that may not be the tuned ones.
func (k *kernels) serve(c *class, r rules) bool {
	return k.has(r.join(c, light), r.layout(c, light).lookups()) && k.has(r.join(c, crowded), r.layout(c, crowded).lookups())
}

func (k *kernels) has(kind joinKind, lookups int) bool {
	return kind == byPrefix || kind == byHits && k.probe[lookups] != nil || kind == byCounting && k.count[lookups] != nil
}

// Each way to save work must leave every unit's count as it is.
func TestRulesChangeNoUnit(t *testing.T) {
	switches := []struct {
		name string
		off  func(*class, *rules)
	}{
		{"the spread bound", func(c *class, _ *rules) { c.bound.need = 0 }},
		{"splitting by diagonals", func(_ *class, r *rules) { r.diagonals = 0 }},
		{"all but counting", func(_ *class, r *rules) { r.prefer = byCounting }},
		{"all but booking hits", func(_ *class, r *rules) { r.prefer = byHits }},
		{"all but the prefix join", func(_ *class, r *rules) { r.prefer = byPrefix }},
		{"holding sums", func(_ *class, r *rules) { r.prefer, r.maxSum = byPrefix, 0 }},
		{"tables of three rows", func(_ *class, r *rules) { r.tripleFrom = math.Inf(1) }},
		{"tables of two rows", func(_ *class, r *rules) { r.tripleFrom = 0 }},
		{"the tree of splits", func(_ *class, r *rules) { r.coverFrom = 0 }},
		{"long sections", func(_ *class, r *rules) { r.section = 37 }},
		{"holding hits", func(_ *class, r *rules) { r.maxHeld = 0 }},
	}
	cases := 150
	if testing.Short() {
		cases = 40
	}
	for i, s := range switches {
		t.Run(s.name, func(t *testing.T) {
			withSolutions, cases := 0, cases
			if s.name == "the tree of splits" {
				cases = 20 // a cover takes milliseconds, however short the list
			}
			parameters := gopter.DefaultTestParametersWithSeed(int64(i + 1))
			parameters.MinSuccessfulTests = cases
			result := prop.ForAll(func(n int, closed bool, seed uint64) string {
				random := rand.New(rand.NewPCG(seed, 0))
				b := openBoard(n)
				if closed {
					b = randomBoard(random, n)
				}
				classes := newClasses(b, !closed)
				c := classes[random.IntN(min(len(classes), 4))]
				if len(c.rowSets[even]) == 0 || len(c.rowSets[odd]) == 0 {
					return ""
				}
				re := random.IntN(len(c.rowSets[even]))
				ro := random.IntN(min(len(c.rowSets[odd]), c.ends(c.rowSets[even][re])[odd]))
				r := tunedRules(fastestKernels())
				with := unitValue(t, c, r, fastestKernels(), re, ro)
				s.off(c, &r)
				for _, k := range []*kernels{fastestKernels(), &portableKernels} {
					if !k.serve(c, r) {
						continue
					}
					if without := unitValue(t, c, r, k, re, ro); with != without {
						return fmt.Sprintf("queens %v, unit %d, %d: %v with it, %v without", c.queens, re, ro, with, without)
					}
				}
				withSolutions += oneIf(with != wide{} && fastestKernels().serve(c, r))
				return ""
			}, gen.IntRange(12, 19), gen.Bool(), gen.UInt64()).Check(parameters)
			if !result.Passed() || result.Succeeded != cases {
				t.Fatalf("%v after %d cases: %v %v, arguments %v", result.Status, result.Succeeded, result.Labels, result.Error, result.Args)
			}
			if withSolutions < cases/8 {
				t.Errorf("only %d of %d units had a solution", withSolutions, cases)
			}
		})
	}
}

func TestEveryLayoutFitsItsTablesAndHasKernels(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		for n := 1; n <= 2*maxWidth; n++ {
			for _, b := range slices.CompactFunc(mustPlan(t, n, nil).batches, func(a, b batch) bool { return a.class == b.class }) {
				for colour := range b.class.colours {
					l := w.rules.layout(b.class, colour)
					exists := w.kernels.has(w.rules.join(b.class, colour), l.lookups())
					if reached := b.class.widest(len(b.class.sets[even]) - 1)[even].len() > 0; l.entries() > tableRoom || reached && !exists {
						t.Errorf("n = %d, queens %v: the layout %+v has %d entries; its kernel exists: %v", n, b.class.queens, l, l.entries(), exists)
					}
				}
			}
		}
	})
}

// The spread bound is tight: one step stricter loses solutions. So the property
// above can fail, and the bound does sit where it has an effect.
func TestStricterSpreadBoundLosesSolutions(t *testing.T) {
	lost := false
	for n := 5; n < 14 && !lost; n++ {
		classes := newClasses(openBoard(n), true)
		for _, c := range classes {
			c.bound.need += oneIf(c.bound.need > 0)
		}
		lost = mustCount(t, planOf(n, classes), Options{}) < published[n]
	}
	if !lost {
		t.Error("a stricter bound lost no solution")
	}
}
