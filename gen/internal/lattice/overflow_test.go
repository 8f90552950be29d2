package lattice

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// onEachPath runs a test with a worker for each kind of processor.
func onEachPath(t *testing.T, test func(t *testing.T, w *worker)) {
	queensgenEachPath(t, func(t *testing.T) { test(t, newWorker(fastestKernels())) })
}

// worstStream returns one group of placements that have no queens, and so agree with every lane.
func worstStream(size int) *stream {
	s := &stream{lookups: 3} // both joins have a kernel for that many
	s.recipes, s.squares = []recipe{{emptyPlane * blockBytes, emptyPlane * blockBytes}}, 1
	s.cutChunks([]int32{int32(size)})
	resize(&s.records, size*s.stride())
	resize(&s.busy, size)
	return s
}

// worstLanes returns one lane set with one group of lanes that stand on no diagonal, and one streamed group.
func worstLanes(size int) (sets []laneSet, list []placement, sizes []int32) {
	sets, sizes = []laneSet{{streamed: new(groups)}}, []int32{int32(size)}
	sets[0].streamed.place([]int32{1})
	sets[0].place(sizes)
	return sets, make([]placement, size), sizes
}

// worstCells returns the cell of each matrix that a join makes of such lanes.
func worstCells(t *testing.T, j join, s *stream) (cells []uint32) {
	var m matrix
	j.meet(t.Context(), s, []request{{0, span{0, 1}}}, &m, func(int) { cells = append(cells, *m.at(0, 0)) })
	return cells
}

func someMethod() method { return method{colour: &newClasses(openBoard(8), false)[0].colours[crowded]} }

// The largest groups that are ever counted fill every byte counter to its brim,
// go round the ring, and still fit a cell.
func TestLargestCountedGroups(t *testing.T) {
	const largest = 8 * 7 * 6 * 5 * 4 * 3 * 2
	onEachPath(t, func(t *testing.T, w *worker) {
		sets, list, sizes := worstLanes(largest)
		j := &countingJoin{w.workspace, someMethod(), sets, make([]layeredLanes, 1)}
		j.layOutLayers(t.Context(), &j.lanes[0], &sets[0].groups, list, sizes)
		s := worstStream(largest)
		s.blocks = w.kernels.blocks
		s.pointAtRing(t.Context())
		if got := worstCells(t, j, s)[0]; got != largest*largest {
			t.Errorf("got %d pairs, want %d", got, largest*largest)
		}
	})
}

func TestLargerGroupsAreGuarded(t *testing.T) {
	r := tunedRules(fastestKernels().path)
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
		sets, list, sizes := worstLanes(laneCount)
		j := &prefixJoin{w.workspace, someMethod(), sets, make([]maskedLanes, 1)}
		j.lanes[0].layOut(t.Context(), &sets[0].groups, list, sizes)
		s := &stream{prefix: 1, recipes: make([]recipe, 1), tails: make([]tailRecord, mostAlike)}
		for i := range leaves {
			s.leaves = append(s.leaves, leaf{[maxPrefix]uint64{1 << i}, span{0, 1}, span{1, 1}, span{0, mostAlike}})
		}
		const want = laneCount * leaves * mostAlike
		if got := worstCells(t, j, s)[0]; got != want {
			t.Errorf("got %d pairs, want %d", got, want)
		}
		w.rules.maxSum = math.MaxInt
		if worstCells(t, j, s)[0] == want {
			t.Error("the sums did not wrap without the guard")
		}
	})
}

// Every pair is a hit, so one counter wraps thousands of times. Its carries must
// all reach the cell, and be settled before there are too many.
func TestCarriesAreSettledInTime(t *testing.T) {
	const laneCount, streamed = 3*blockLanes + 1, 4*queueSize + 1
	onEachPath(t, func(t *testing.T, w *worker) {
		const inOneQueue = queueSize * blockLanes >> 8
		if largest := uint64(w.rules.maxCarries+queueSize*blockLanes)<<8 + math.MaxUint8; largest > math.MaxUint32 {
			t.Errorf("a cell may reach %d", largest)
		}
		sets, list, _ := worstLanes(laneCount)
		j := &hitJoin{workspace: w.workspace, method: someMethod(), sets: sets, lanes: make([]treeLanes, 1)}
		j.giveCounters(t.Context(), 0, list)
		j.grow(t.Context(), list)
		for _, most := range []int{w.rules.maxCarries, 2 * inOneQueue} {
			w.rules.maxCarries = most
			var total, largest uint32
			for _, cell := range worstCells(t, j, worstStream(streamed)) {
				total, largest = total+cell, max(largest, cell)
			}
			if total != laneCount*streamed || int(largest>>8) > most+inOneQueue {
				t.Errorf("with up to %d carries: got %d hits and a cell of %d", most, total, largest)
			}
		}
	})
}

// Places in a list have 31 bits. The outermost rows of the largest board have the longest lists.
func TestListsAreShortEnough(t *testing.T) {
	random, longest := rand.New(rand.NewPCG(1, 1)), 0.0
	for _, c := range newClasses(openBoard(2*maxWidth), true) {
		longest = max(longest, c.probeList(c.colours[crowded].sliced, random))
	}
	if longest < 1e9 || longest > 0.9*math.MaxInt32 {
		t.Errorf("the longest list has about %.3g placements", longest)
	}
}

// A lane has 16 bits for its column among the counters of a tree.
func TestTreesHaveFewEnoughColumns(t *testing.T) {
	r := tunedRules(fastestKernels().path)
	for _, n := range []int{22, 31, 32} {
		for _, c := range newClasses(openBoard(n), false) {
			groups := len(c.sets[c.colours[crowded].sliced.colParity])
			if columns := max(r.mostInTree(c), r.mergedSets(c, 1)) * (groups + stripWidth - 1); columns > 1<<16 {
				t.Errorf("n = %d, queens %v: a tree may have %d columns", n, c.queens, columns)
			}
		}
	}
}

// The largest cells that each colour can have.
const lightCell, crowdedCell = 1<<31 - 1, 1<<32 - 1

// The largest matrices, full of the largest cells, give their exact product.
func TestLargestProducts(t *testing.T) {
	const manyGroups, fewGroups = 12870, 9 // 12,870 is C(16, 8)
	onEachPath(t, func(t *testing.T, w *worker) {
		u := &unitCounter{workspace: w.workspace, class: newClasses(openBoard(8), false)[0]}
		u.sets, u.unusual = [2][]laneSet{{{}}, {{}}}, make([][2][]int, 1)
		lights, crowdeds := &u.sets[light][0], &u.sets[crowded][0]
		lights.place(slices.Repeat([]int32{1}, fewGroups))
		crowdeds.place(slices.Repeat([]int32{1}, manyGroups))
		lights.streamed, crowdeds.streamed = &crowdeds.groups, &lights.groups
		x, y := &u.matrices[light], &u.matrices[crowded]
		x.reshape(lights, 1)
		y.reshape(crowdeds, 1)
		for i := range fewGroups {
			for j := range manyGroups {
				*x.at(i, j), *y.at(j, i) = lightCell, crowdedCell
			}
		}
		got := u.multiply(t.Context(), pending{}).big()
		want := new(big.Int).SetUint64(lightCell * crowdedCell)
		want.Mul(want, big.NewInt(manyGroups*fewGroups*twelfths))
		if got.Cmp(want) != 0 {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

// Eight pairs of sheets, full of the largest cells, give their exact product with the
// largest weight. The tiles are as large as any.
func TestLargestProductsOfSheets(t *testing.T) {
	const cycleWeight = 2
	onEachPath(t, func(t *testing.T, w *worker) {
		cc := newCycleCounter(w.workspace, mustPlanNamed(t, 22, secondPlan).batches[0].class)
		c, m := cc.class, &cc.multiplier
		all := span{0, len(c.bracelets)}
		m.arrange(t.Context(), c, [2]span{all, all}, all.end, w.rules.panelSets)
		var pair [2]sheet
		for colour, cell := range [2]uint32{light: lightCell, crowded: crowdedCell} {
			full := cells{cell, cell, cell, cell, cell, cell, cell, cell}
			pair[colour] = slices.Repeat([]cells{full}, m.layouts[colour].size)
		}
		got := m.multiply(t.Context(), c, slices.Repeat([][2]sheet{pair}, stripWidth), cycleWeight).big()
		terms := int64(stripWidth * len(c.sets[even]) * len(c.sets[odd]))
		want := new(big.Int).SetUint64(lightCell * crowdedCell)
		want.Mul(want, big.NewInt(terms*c.termWeight(cycleWeight, false)))
		if got.Cmp(want) != 0 {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

// A term has 16 bits for each of its offsets in a tile, and a lane of a tree as many for its column.
func TestTilesAndTreesOfCyclesAreSmallEnough(t *testing.T) {
	r := tunedRules(fastestKernels().path)
	if cells := r.panelSets * roundUp(r.panelSets, stripWidth); cells > mostInTile || r.panelSets < 2*maxWidth {
		t.Errorf("a tile of panels of %d sets may have %d cells", r.panelSets, cells)
	}
	r.prefer, r.fixedRoom = byHits, math.Inf(1)
	for _, n := range []int{28, 32} {
		for _, b := range mustPlanNamed(t, n, secondPlan).batches {
			if !b.class.byCycles() {
				continue
			}
			sets := min(piecesOf(b.columns.len(), r.slices(b))*n, b.class.countSets(b.columns))
			if columns := len(b.class.bracelets[b.evens.first].sets) * roundUp(sets, stripWidth); columns > 1<<16 {
				t.Fatalf("%v: a tree may have %d columns", b.class, columns)
			}
		}
	}
}

// Unusual groups take weight away again, so a sum may borrow from its upper half.
func TestNegativeWeights(t *testing.T) {
	sum := uint128{high: 1}
	sum.addProduct(1<<40, -48)
	if sum != (uint128{low: 1<<64 - 48<<40}) {
		t.Errorf("got %x", sum)
	}
	sum.addHalves(halves{sum: 5 << 32, upper: 5}, -3)
	if sum != (uint128{low: 1<<64 - 48<<40 - 15<<32}) {
		t.Errorf("got %x", sum)
	}
}

// From n = 26 a stream has more chunks than 16 bits can number.
func TestChunksOfALongStream(t *testing.T) {
	const chunks = 1 << 17
	var s stream
	s.cutChunks([]int32{chunks * maxChunk, 0, 1})
	if got := s.chunks(span{1, 3}); got != (span{chunks, chunks + 1}) || s.chunkStart[got.first] != chunks*maxChunk {
		t.Errorf("got the chunks %v", got)
	}
}
