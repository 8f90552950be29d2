package lattice

import (
	"math"
	"math/big"
	"slices"
	"testing"
)

// onEachPath runs a test with a worker for each kind of processor.
func onEachPath(t *testing.T, test func(t *testing.T, w *worker)) {
	queensgenEachPath(t, func(t *testing.T) { test(t, newWorker(fastestKernels())) })
}

// worstJoin returns a join in which one group of lanes meets one
// streamed group, and every pair agrees. Its placements have no queens.
func worstJoin(t *testing.T, w *worker, laneCount, streamed int, forHits bool) join {
	c := newClasses(openBoard(8), false)[0]
	colour, l := c.colours[crowded], new([2]lanes)
	l[light].placeGroups(c, 0, odd, []int32{1})
	sizes, list := []int32{int32(laneCount)}, make([]placement, laneCount)
	l[crowded].placeGroups(c, 0, even, sizes)
	s := &stream{lookups: 3} // both joins have a kernel for that many
	s.cutChunks([]int32{int32(streamed)})
	resize(&s.records, streamed*s.stride())
	resize(&s.busy, streamed)
	if forHits {
		l[crowded].layOutSplit(t.Context(), colour, nil, list, w.rules)
		l[crowded].pointAtMatrix(l[light].spare() + 1)
	} else {
		l[crowded].layOutLayers(t.Context(), colour.sliced, nil, list, sizes)
		s.pointAtRing(t.Context())
	}
	for which := range w.matrices {
		w.matrices[which].reset(t.Context(), &l[which], &l[1-which])
	}
	return join{&l[crowded], s, colour.streamed, span{0, 1}, span{0, len(s.chunkRank)}, l[light].places, &w.matrices[crowded]}
}

// The largest groups that are ever counted fill every byte counter to its brim,
// go round the ring, and still fit a cell.
func TestLargestCountedGroups(t *testing.T) {
	const largest = 8 * 7 * 6 * 5 * 4 * 3 * 2
	onEachPath(t, func(t *testing.T, w *worker) {
		j := worstJoin(t, w, largest, largest, false)
		w.count(t.Context(), j)
		if got := *j.matrix.at(0, 0); got != largest*largest {
			t.Errorf("got %d pairs, want %d", got, largest*largest)
		}
	})
}

func TestLargerGroupsAreGuarded(t *testing.T) {
	r := tunedRules(fastestKernels())
	r.prefer = byCounting
	for n := 1; n <= 2*maxWidth; n++ {
		for _, c := range newClasses(openBoard(n), false) {
			for colour, queens := range c.queens {
				if (colour == light || r.join(c, colour) != byHits) && max(queens[even], queens[odd]) > 8 {
					t.Errorf("n = %d: a colour with %v queens has no guard", n, queens)
				}
			}
		}
	}
}

// The fullest groups meet the most alike leaf, and every pair agrees. The 16-bit
// sums would wrap many times over, so the guard must fire to get this right.
func TestPrefixSumsAreSpilledInTime(t *testing.T) {
	const laneCount, leaves = 8 * 7 * 6 * 5 * 4 * 3 * 2, 3
	onEachPath(t, func(t *testing.T, w *worker) {
		c, l := newClasses(openBoard(8), false)[0], new([2]lanes)
		l[light].placeGroups(c, 0, odd, []int32{1})
		l[crowded].placeGroups(c, 0, even, []int32{laneCount})
		l[crowded].layOutMasks(t.Context(), c.colours[crowded].sliced, nil, make([]placement, laneCount), []int32{laneCount})
		s := &stream{prefix: 1, recipes: make([]recipe, 1), tails: make([]tailRecord, mostAlike)}
		for i := range leaves {
			s.leaves = append(s.leaves, leaf{queens: [maxPrefix]uint64{1 << i}, squares: span{0, 1}, entries: span{1, 1}, records: span{0, mostAlike}})
		}
		pairs := func() uint32 {
			m := &w.matrices[crowded]
			m.reset(t.Context(), &l[crowded], &l[light])
			w.joinByPrefix(t.Context(), join{lanes: &l[crowded], stream: s, ranks: span{0, 1}, rows: l[light].places, matrix: m})
			return *m.at(0, 0)
		}
		const want = laneCount * leaves * mostAlike
		if got := pairs(); got != want {
			t.Errorf("got %d pairs, want %d", got, want)
		}
		if w.rules.maxSum = math.MaxInt; pairs() == want {
			t.Error("the sums did not wrap without the guard")
		}
	})
}

// Hits are settled before a cell could wrap. Reaching 2^32 of them takes many
// seconds, so the cell starts as if all but the last had been booked.
func TestHitsAreSettledInTime(t *testing.T) {
	const laneCount, streamed = 3 * blockLanes, 4 * queueSize
	onEachPath(t, func(t *testing.T, w *worker) {
		j := worstJoin(t, w, laneCount, streamed, true)
		cell := j.matrix.at(0, 0)
		const left = 2 * queueSize * blockLanes
		booked := uint32(w.rules.maxHeld - left)
		w.rules.maxHeld = left
		*cell = booked
		var total uint64
		settle := func() {
			total += uint64(*cell) - uint64(booked)
			*cell = booked
		}
		w.bookHits(t.Context(), j, settle)
		if settle(); total != laneCount*streamed {
			t.Errorf("got %d hits, want %d", total, laneCount*streamed)
		}
	})
}

// The guard must be wired into a unit too. Settling leaves only the hits since the
// last time in the matrix, and settling once more must find those alone.
func TestUnitSettlesWhenTheGuardFires(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		all := mustPlan(t, 18, nil).batches
		b := all[slices.IndexFunc(all, func(b batch) bool { return w.rules.join(b.class, crowded) == byHits })]
		b.ro.first = b.ro.end - 1
		held := func() (hits uint64) {
			for _, row := range w.matrices[crowded].cells {
				for _, cell := range row {
					hits += uint64(cell)
				}
			}
			return hits
		}
		want, unguarded := w.countBatch(t.Context(), newShelf(b.class), b), held()
		w.rules.maxHeld = 0
		if got := w.countBatch(t.Context(), newShelf(b.class), b); got != want || held() != 0 || unguarded == 0 {
			t.Errorf("got %v with %d hits left, want %v with none of the %d", got, held(), want, unguarded)
		}
	})
}

// The widest matrices, full of the largest cells, give their exact product.
func TestLargestProducts(t *testing.T) {
	const wideGroups, narrowGroups = 12870, 9 // 12,870 is C(16, 8)
	const lightCell, crowdedCell = 1<<31 - 1, 1<<32 - 1
	onEachPath(t, func(t *testing.T, w *worker) {
		c, l := newClasses(openBoard(8), false)[0], new([2]lanes)
		l[light].placeGroups(c, 0, odd, slices.Repeat([]int32{1}, narrowGroups))
		l[crowded].placeGroups(c, 0, even, slices.Repeat([]int32{1}, wideGroups))
		x, y := &w.matrices[light], &w.matrices[crowded]
		x.reset(t.Context(), &l[light], &l[crowded])
		y.reset(t.Context(), &l[crowded], &l[light])
		for i := range narrowGroups {
			for j := range wideGroups {
				*x.at(i, j), *y.at(j, i) = lightCell, crowdedCell
			}
		}
		w.settle(t.Context(), c, unit{}, l)
		want := new(big.Int).SetUint64(lightCell * crowdedCell)
		if want.Mul(want, big.NewInt(wideGroups*narrowGroups*twelfths)); w.sum.big().Cmp(want) != 0 {
			t.Errorf("got %v, want %v", w.sum.big(), want)
		}
	})
}
