package lattice

import (
	"context"
	"errors"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// The generator's tests run this file's tests on the real kernels too.

// published is OEIS A000170.
var published = []uint64{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512}

func mustPlan(t testing.TB, n int, open []uint32) *Plan {
	t.Helper()
	p, err := NewPlan(n, open)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustPlanNamed(t testing.TB, n int, name string) *Plan {
	t.Helper()
	p, err := NewPlanNamed(n, nil, name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustCount(t testing.TB, p *Plan, opts Options) uint64 {
	t.Helper()
	total, err := p.Count(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return total.Uint64()
}

// backtrack is the oracle for boards with closed squares.
func backtrack(open []uint32, cols, left, right uint32) (count uint64) {
	if len(open) == 0 {
		return 1
	}
	for free := open[0] &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := uint32(1) << bits.TrailingZeros32(free)
		count += backtrack(open[1:], cols|queen, (left|queen)>>1, (right|queen)<<1)
	}
	return count
}

// randomBoard closes about one square in five.
func randomBoard(random *rand.Rand, n int) board {
	b := openBoard(n)
	for range n * n / 5 {
		b.open[random.IntN(n)] &^= 1 << random.IntN(n)
	}
	return b
}

func TestOpenBoards(t *testing.T) {
	for n, want := range published {
		for _, portable := range []bool{false, true} {
			if got := mustCount(t, mustPlan(t, n, nil), Options{Portable: portable}); got != want {
				t.Errorf("n = %d, portable = %v: got %d, want %d", n, portable, got, want)
			}
		}
	}
	got, err := queensgenGeneral(t.Context(), openBoard(8).open, nil)
	if err != nil || got.Uint64() != published[8] {
		t.Errorf("n = 8 with every square named: got %v, %v", got, err)
	}
	t.Run("pretending", func(t *testing.T) { queensgenPretend(t, nil, nil) })
	if got := countOpen(8).Uint64(); got != published[8] {
		t.Errorf("countOpen(8) = %d", got)
	}
}

func TestSymmetryChangesNoTotal(t *testing.T) {
	for n, want := range published[:15] {
		p := planOf(firstPlan, n, newClasses(openBoard(n), false))
		if got := mustCount(t, p, Options{}); got != want {
			t.Errorf("n = %d without symmetry: got %d, want %d", n, got, want)
		}
	}
}

func TestClosedSquares(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 80 {
		b := randomBoard(random, 1+i%13)
		got := mustCount(t, mustPlan(t, b.n, b.open), Options{Threads: 3})
		if want := backtrack(b.open, 0, 0, 0); got != want {
			t.Errorf("open squares %x: got %d, want %d", b.open, got, want)
		}
	}
}

// Large boards cut their classes into bands and runs. Every unit that the
// symmetry and the spread bound leave must lie in exactly one batch.
func TestBatchesCoverEachUnitOnce(t *testing.T) {
	for _, n := range []int{12, 13, 20, 23, 24} {
		classes := newClasses(openBoard(n), true)
		covered := map[*class]map[unit]int{}
		for _, b := range planOf(firstPlan, n, classes).batches {
			c := b.class
			if covered[c] == nil {
				covered[c] = map[unit]int{}
			}
			for _, re := range c.rowSets[even][b.evens.first:b.evens.end] {
				for _, ro := range c.rowSets[odd][b.odds.first:b.odds.end] {
					covered[c][unit{re, ro}]++
				}
			}
		}
		for _, c := range classes {
			for _, re := range c.rowSets[even] {
				for ro := range c.ends(re)[odd] {
					u := unit{re, ro}
					if times := covered[c][u]; times > 1 || times == 0 && c.columns(u)[odd].len() > 0 {
						t.Fatalf("n = %d, queens %v: unit %v is in %d batches", n, c.queens, u, times)
					}
				}
			}
		}
	}
}

func TestBandsChangeNoTotal(t *testing.T) {
	for _, n := range []int{12, 13, 14} {
		p := planOf(firstPlan, n, nil)
		for _, c := range newClasses(openBoard(n), true) {
			p.batches = cutBatches(p.batches, c, 3, 5)
		}
		if got := mustCount(t, p, Options{Threads: 2}); got != published[n] {
			t.Errorf("n = %d in bands: got %d, want %d", n, got, published[n])
		}
	}
}

// A batch that is cut short must leave nothing half made for the next one.
func TestCountsOnAfterCancellation(t *testing.T) {
	rules := tunedRules(fastestKernels().path)
	findsHits := func(b batch) bool { return rules.join(b.class, crowded) == byHits }
	units := func() *Plan { return mustPlan(t, 15, nil) }
	cycles := func() *Plan { return planInCycles(16) }
	for _, newPlan := range []func() *Plan{units, cycles} {
		for _, batch := range []int{0, slices.IndexFunc(newPlan().batches, findsHits)} {
			cutAtEachPoll(t, newPlan, batch)
		}
	}
}

func cutAtEachPoll(t *testing.T, newPlan func() *Plan, batch int) {
	want, err := newPlan().Value(t.Context(), batch, false)
	if err != nil || want.Sign() == 0 {
		t.Fatalf("batch %d: got %v, %v", batch, want, err)
	}
	for polls := 1; ; polls += 1 + polls/8 {
		p := newPlan()
		_, err := p.Value(&endsAfter{t.Context(), polls}, batch, false)
		if err == nil {
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		if got, err := p.Value(t.Context(), batch, false); err != nil || got.Cmp(want) != 0 {
			t.Fatalf("%s, batch %d, after a cut at poll %d: got %v, %v; want %v", p.name, batch, polls, got, err, want)
		}
	}
}

// endsAfter is a context that ends once it has been asked often enough.
type endsAfter struct {
	context.Context
	polls int
}

func (e *endsAfter) Err() error {
	e.polls--
	if e.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestRefusals(t *testing.T) {
	for _, n := range []int{-1, 33} {
		if _, err := NewPlan(n, nil); err == nil {
			t.Errorf("n = %d was accepted", n)
		}
	}
	if _, err := NewPlan(4, make([]uint32, 3)); err == nil {
		t.Error("three rows were accepted for n = 4")
	}
	for _, b := range []board{openBoard(2), openBoard(9), thinned(8, 0.9)} {
		if _, err := NewPlanNamed(b.n, b.open, secondPlan); err == nil {
			t.Errorf("%s took the open squares %x", secondPlan, b.open)
		}
	}
	if _, err := NewPlanNamed(8, nil, "lattice-3"); err == nil {
		t.Error("an unknown plan was accepted")
	}
	p := mustPlan(t, 8, nil)
	if _, err := p.Value(t.Context(), p.Batches(), false); err == nil {
		t.Error("a batch past the last was counted")
	}
	if _, err := p.Total(big.NewInt(twelfths + 1)); err == nil {
		t.Error("a sum with a fraction of a solution was accepted")
	}
}
