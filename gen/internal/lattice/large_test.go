package lattice

import (
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
)

// No test can count a large open board. These are the other half of what that
// would show: a batch adds up its terms.

// thinned closes squares at random, which keeps backtracking short while the
// matrices stay large.
func thinned(n int, open float64) board {
	random, b := rand.New(rand.NewPCG(uint64(n), 1)), openBoard(n)
	for square := range n * n {
		if random.Float64() > open {
			b.open[square/n] &^= 1 << (square % n)
		}
	}
	return b
}

// One worker counts bands of two row sets, from one class to the next, with no
// cache. The classes keep the open board's symmetry, which the oracle heeds too.
func TestLargeBatchesAgainstBacktracking(t *testing.T) {
	if testing.Short() {
		t.Skip("backtracks for seconds")
	}
	var batches []batch
	for _, size := range []struct {
		n    int
		open float64
	}{{23, 0.7}, {24, 0.62}, {25, 0.55}, {26, 0.5}, {27, 0.46}, {28, 0.42}} {
		for _, c := range newClasses(thinned(size.n, size.open), true)[:2] {
			re, ro := len(c.rowSets[even]), len(c.rowSets[odd])*3/4
			batches = append(batches, batch{class: c, evens: span{re - 2, re}, odds: span{ro, ro + 2}})
		}
	}
	var want []*big.Int
	for _, b := range batches {
		want = append(want, backtrackBatch(b))
		if want[len(want)-1].Sign() == 0 {
			t.Errorf("n = %d, queens %v: the batch has no solution", b.class.n, b.class.queens)
		}
	}
	onEachPath(t, func(t *testing.T, w *worker) {
		for i, b := range batches {
			for _, w.rules.prefer = range []joinKind{byRule, byHits, byPrefix} {
				full := newStreamCache(b.class)
				full.room.Store(0)
				w.class, w.counter = nil, nil // its lanes are laid out for other rules
				if got := w.countTask(t.Context(), full, task{b})[0].big(); got.Cmp(want[i]) != 0 {
					t.Errorf("%v, join %d: got %v, want %v", b.class, w.rules.prefer, got, want[i])
				}
			}
		}
	})
}

var backtrackPins = flag.Bool("oracle", false, "count the pinned batches by backtracking, which takes minutes")

// A pin is a batch of an open board's real plan, or one unit of it, and the value
// that backtrackBatch gives it.
type pin struct {
	n, batch int
	oneUnit  bool // only its last
	value    string
}

var pins = []pin{
	{22, 299, false, "445579584"},
	{22, 2724, false, "32912064"},
	{22, 3715, false, "3648"},
	{23, 1176, false, "8584465752"},
	{23, 1470, false, "384"},
	{23, 479, true, "1542920160"},
	{24, 1352, false, "32400"},
	{24, 488, true, "6362985392"},
	{24, 29, true, "2956758720"},
	{25, 14, true, "30298952448"},
}

func (p pin) of(t *testing.T) batch {
	b := mustPlan(t, p.n, nil).batches[p.batch]
	if p.oneUnit {
		b.evens.first, b.odds.first = b.evens.end-1, b.odds.end-1
	}
	return b
}

// These have the longest lists and the fullest cells that a test has time for.
func TestPinnedOpenBatches(t *testing.T) {
	if testing.Short() {
		t.Skip("counts for seconds")
	}
	for _, p := range pins {
		t.Run(fmt.Sprint(p.n, "/", p.batch), func(t *testing.T) {
			b := p.of(t)
			if *backtrackPins {
				if got := backtrackBatch(b); got.String() != p.value {
					t.Errorf("backtracking gives %v, want %s", got, p.value)
				}
				return
			}
			onEachPath(t, func(t *testing.T, w *worker) {
				if w.kernels == &portableKernels && (p.n > 24 || p.n > 22 && !p.oneUnit) {
					t.Skip("takes plain Go too long")
				}
				if got := w.countAlone(t, b).big(); got.String() != p.value {
					t.Errorf("got %v, want %s", got, p.value)
				}
			})
		})
	}
}

// The join of a crowded colour can change from one batch of a band to the next,
// and the lanes must then be laid out again.
func TestJoinChangesWithinABand(t *testing.T) {
	if testing.Short() || fastestKernels() == &portableKernels {
		t.Skip("counts for seconds")
	}
	c, w := newClasses(openBoard(24), true)[1], newWorker(fastestKernels())
	top, kinds := len(c.rowSets[even])-1, map[joinKind]bool{}
	for _, ro := range []int{0, top, 0} {
		b := batch{class: c, evens: span{top, top + 1}, odds: span{ro, ro + 1}}
		got := w.countAlone(t, b)
		kinds[w.counter.(*unitCounter).kind] = true
		if want := newWorker(w.kernels).countAlone(t, b); got != want {
			t.Errorf("odd rows %d: got %v, want %v", ro, got, want)
		}
	}
	if len(kinds) != 2 {
		t.Errorf("the joins were %v", kinds)
	}
}

func TestTotalPast64Bits(t *testing.T) {
	sum, want := uint128{high: twelfths << 20, low: twelfths}, new(big.Int).SetBit(big.NewInt(1), 84, 1)
	if got, err := new(Plan).Total(sum.big()); err != nil || got.Cmp(want) != 0 {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
