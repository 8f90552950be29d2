package lattice

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

var planNames = []string{firstPlan, secondPlan}

// planInCycles is lattice-2 with every class counted by cycles that can be.
func planInCycles(n int) *Plan {
	classes := newClasses(openBoard(n), true)
	for _, c := range classes {
		if c.size(light) > 0 && len(appendFirstBatches(nil, c)) > 0 {
			c.bracelets = newBracelets(c)
		}
	}
	return planOf(secondPlan, n, classes)
}

func TestSecondPlanAtEveryEvenSize(t *testing.T) {
	for n := firstWithCycles; n < len(published); n += 2 {
		for _, p := range []*Plan{mustPlanNamed(t, n, secondPlan), planInCycles(n)} {
			if !p.batches[0].class.byCycles() && n != 6 {
				t.Errorf("n = %d: the most even class is counted by units", n)
			}
			for _, opts := range []Options{{Threads: 1}, {Threads: 3}, {Portable: true}} {
				if got := mustCount(t, p, opts); got != published[n] {
					t.Errorf("n = %d, %+v: got %d, want %d", n, opts, got, published[n])
				}
			}
		}
	}
}

func TestFastestPlan(t *testing.T) {
	for _, c := range []struct {
		board
		want string
	}{
		{openBoard(8), firstPlan}, {openBoard(20), secondPlan}, {openBoard(21), firstPlan},
		{thinned(20, 0.99), firstPlan}, {openBoard(26), secondPlan},
	} {
		if p, err := NewPlanNamed(c.n, c.open, ""); err != nil || p.Name() != c.want {
			t.Errorf("open squares %x: got an error or another plan than %s: %v", c.open, c.want, err)
		}
	}
}

// Large boards cut their squares into shares of cycles and slices of columns, and join several in a batch.
func TestCutsChangeNoTotal(t *testing.T) {
	for _, n := range []int{14, 16} {
		for _, shape := range []cut{{3, 1, 1}, {1, 4, 1}, {1, 1, 5}, {2, 3, 2}} {
			p := &Plan{name: secondPlan, n: n}
			for _, c := range classesOf(planInCycles(n)) {
				p.batches = cutCycles(p.batches, newCycleCosts(c), func(int) cut { return shape })
			}
			if got := mustCount(t, p, Options{Threads: 2}); got != published[n] {
				t.Errorf("n = %d, cut %+v: got %d, want %d", n, shape, got, published[n])
			}
		}
	}
}

// randomCycles draws a share of one square, and some of its columns.
func randomCycles(random *rand.Rand, n int) batch {
	batches := planInCycles(n).batches
	b := batches[random.IntN(len(batches))]
	b.odds.first += random.IntN(b.odds.len())
	b.odds.end = b.odds.first + 1
	b.share = share{0, 1 + random.IntN(2)}
	b.columns.first = random.IntN(2) * random.IntN(b.columns.end)
	return b
}

func TestRulesChangeNoCycle(t *testing.T) {
	cases := 24
	if testing.Short() {
		cases = 8
	}
	savings := []saving{
		{"room for trees", func(_ *class, r *rules) { r.prefer, r.fixedRoom = byHits, 1 }},
		{"room for counting", func(_ *class, r *rules) { r.prefer, r.fixedRoom = byCounting, 1 }},
		{"room for the prefix join", func(_ *class, r *rules) { r.prefer, r.fixedRoom = byPrefix, 1 }},
		{"large tiles", func(_ *class, r *rules) { r.panelSets = 1 }},
	}
	draw := func(random *rand.Rand) batch { return randomCycles(random, 12+2*random.IntN(3)) }
	checkSavings(t, append(savings, joinSavings...), cases, draw)
}

func TestSmallBatchesOfCyclesAgainstBacktracking(t *testing.T) {
	random, solved := rand.New(rand.NewPCG(1, 1)), 0
	onEachPath(t, func(t *testing.T, w *worker) {
		for i := range 30 {
			b := randomCycles(random, 8+2*(i%4))
			got, want := w.countAlone(t, b).big(), backtrackCycles(b, b.region())
			if got.Cmp(want) != 0 {
				t.Errorf("%v, batch %d: got %v, want %v", b.class, b.number, got, want)
			}
			solved += got.Sign()
		}
	})
	if solved < 10 {
		t.Errorf("only %d batches had a solution", solved)
	}
}

// The batches of a task share their lanes, and must each get the value that they have alone.
func TestMergedCyclesKeepTheirValues(t *testing.T) {
	p := planInCycles(16)
	if tasks := p.tasksOf(p.everyBatch(), 1, tunedRules(fastestKernels().path)); len(tasks) > len(p.batches)/2 {
		t.Errorf("%d batches make %d tasks", len(p.batches), len(tasks))
	}
	err := p.Values(t.Context(), p.everyBatch(), Options{Threads: 1}, func(batch int, got *big.Int) error {
		if want := newWorker(fastestKernels()).countAlone(t, p.batches[batch]).big(); got.Cmp(want) != 0 {
			t.Errorf("batch %d: got %v, and alone %v", batch, got, want)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
