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

// countAlone counts a batch as a task of its own.
func (w *worker) countAlone(t testing.TB, b batch) uint128 {
	return w.countTask(t.Context(), newStreamCache(b.class), task{b})[0]
}

// valueUnder counts a batch on a worker of its own.
func valueUnder(t testing.TB, b batch, r rules, k *kernels) uint128 {
	w := newWorker(k)
	w.rules = r
	return w.countAlone(t, b)
}

// serve reports whether there are kernels for a class under rules that may not be the tuned ones.
func (k *kernels) serve(c *class, r rules) bool {
	has := func(m method) bool { return k.has(m.kind, m.layout.lookups()) }
	return has(r.method(c, light)) && has(r.method(c, crowded))
}

func (k *kernels) has(kind joinKind, lookups int) bool {
	switch kind {
	case byHits:
		return k.probe[lookups] != nil
	case byCounting:
		return k.count[lookups] != nil
	}
	return true
}

func (c *class) String() string { return fmt.Sprintf("n = %d, queens %v", c.n, c.queens) }

// A saving is a way to save work, and off switches it off.
type saving struct {
	name string
	off  func(*class, *rules)
}

// joinSavings are those of the joins, which both plans share.
var joinSavings = []saving{
	{"splitting by diagonals", func(_ *class, r *rules) { r.diagonals = 0 }},
	{"all but counting", func(_ *class, r *rules) { r.prefer = byCounting }},
	{"all but finding hits", func(_ *class, r *rules) { r.prefer = byHits }},
	{"all but the prefix join", func(_ *class, r *rules) { r.prefer = byPrefix }},
	{"holding sums", func(_ *class, r *rules) { r.prefer, r.maxSum = byPrefix, 0 }},
	{"tables of three rows", func(_ *class, r *rules) { r.tripleFrom = math.Inf(1) }},
	{"tables of two rows", func(_ *class, r *rules) { r.tripleFrom = 0 }},
	{"the cover", func(_ *class, r *rules) { r.prefer, r.mostKeyBits = byHits, 0 }},
	{"merging row sets", func(_ *class, r *rules) { r.prefer, r.mostColumns = byHits, 0 }},
	{"long sections", func(_ *class, r *rules) { r.prefer, r.sectionPicks = byHits, 20 }},
	{"encoding whole streams", func(_ *class, r *rules) { r.prefer, r.maxSection = byHits, 300 }},
	{"leaving records in place", func(_ *class, r *rules) { r.prefer, r.cachedRecords = byHits, 0 }},
	{"holding carries", func(_ *class, r *rules) { r.prefer, r.maxCarries = byHits, -1 }},
	{"parts of streams", func(_ *class, r *rules) { r.prefer, r.partsFrom = byCounting, math.Inf(1) }},
	{"whole streams", func(_ *class, r *rules) { r.prefer, r.partsFrom = byCounting, 0 }},
}

// checkSavings requires that each saving leaves the values of drawn batches as they are.
func checkSavings(t *testing.T, savings []saving, cases int, draw func(random *rand.Rand) batch) {
	for i, s := range savings {
		t.Run(s.name, func(t *testing.T) {
			withSolutions := 0
			parameters := gopter.DefaultTestParametersWithSeed(int64(i + 1))
			parameters.MinSuccessfulTests = cases
			result := prop.ForAllNoShrink(func(seed uint64) string {
				b, r := draw(rand.New(rand.NewPCG(seed, 0))), tunedRules(fastestKernels().path)
				with := valueUnder(t, b, r, fastestKernels())
				s.off(b.class, &r)
				for _, k := range []*kernels{fastestKernels(), &portableKernels} {
					if !k.serve(b.class, r) {
						continue
					}
					if without := valueUnder(t, b, r, k); with != without {
						return fmt.Sprintf("%+v: %v with it, %v without", b, with, without)
					}
				}
				withSolutions += oneIf(with != uint128{} && fastestKernels().serve(b.class, r))
				return ""
			}, gen.UInt64()).Check(parameters)
			if !result.Passed() || result.Succeeded != cases {
				t.Fatalf("%v after %d cases: %v %v", result.Status, result.Succeeded, result.Labels, result.Error)
			}
			if withSolutions < cases/8 {
				t.Errorf("only %d of %d batches had a solution", withSolutions, cases)
			}
		})
	}
}

func TestRulesChangeNoUnit(t *testing.T) {
	cases := 80
	if testing.Short() {
		cases = 24
	}
	spreadBound := saving{"the spread bound", func(c *class, _ *rules) { c.bound.need = 0 }}
	checkSavings(t, append([]saving{spreadBound}, joinSavings...), cases, randomUnits)
}

// randomUnits draws up to three units that have the same odd rows.
func randomUnits(random *rand.Rand) batch {
	for {
		b, isOpen := openBoard(12+random.IntN(8)), random.IntN(2) == 0
		if !isOpen {
			b = randomBoard(random, b.n)
		}
		classes := newClasses(b, isOpen)
		c := classes[random.IntN(min(len(classes), 4))]
		if len(c.rowSets[even]) == 0 || len(c.rowSets[odd]) == 0 {
			continue
		}
		re := random.IntN(len(c.rowSets[even]))
		ro := random.IntN(min(len(c.rowSets[odd]), c.ends(c.rowSets[even][re])[odd]))
		return batch{class: c, evens: span{max(re-random.IntN(3), 0), re + 1}, odds: span{ro, ro + 1}}
	}
}

// classesOf returns the classes that have a batch.
func classesOf(p *Plan) (classes []*class) {
	for _, b := range p.batches {
		classes = append(classes, b.class)
	}
	return slices.Compact(classes)
}

func TestEveryLayoutFitsItsTablesAndHasKernels(t *testing.T) {
	var classes []*class
	for n := 1; n <= 2*maxWidth; n++ {
		for _, name := range planNames {
			if p, err := NewPlanNamed(n, nil, name); err == nil {
				classes = append(classes, classesOf(p)...)
			}
		}
	}
	onEachPath(t, func(t *testing.T, w *worker) {
		if w.rules.tuning == (tuning{}) {
			t.Fatalf("the path %q has no tuning", w.kernels.path)
		}
		for _, c := range classes {
			isReached := c.byCycles() || c.columnsWith(len(c.sets[even]) - 1)[even].len() > 0
			if isReached && !w.kernels.serve(c, w.rules) {
				t.Errorf("%v: a kernel is missing", c)
			}
			for colour := range c.colours {
				if l := w.rules.layout(c, colour); l.entries() > tableRoom {
					t.Errorf("%v: the layout %+v has %d entries", c, l, l.entries())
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
		lost = mustCount(t, planOf(firstPlan, n, classes), Options{}) < published[n]
	}
	if !lost {
		t.Error("a stricter bound lost no solution")
	}
}
