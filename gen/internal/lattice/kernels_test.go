package lattice

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// No board that a test can count puts 9 to 16 queens on a streamed lattice and
// has solutions. So every kernel is also checked alone, against its definition.

func randomBlocks(random *rand.Rand, blocks []block, thinning int) {
	for i := range blocks {
		for w := range blocks[i] {
			blocks[i][w] = random.Uint64()
			for range thinning {
				blocks[i][w] &= random.Uint64()
			}
		}
	}
}

// Every layout of every width must give each placement the lanes off its diagonals.
func TestTables(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		random := rand.New(rand.NewPCG(1, 1))
		for lane := range w.masks {
			w.masks[lane] = 1 << (lane % emptyPlane)
		}
		planes := make([]block, w.kernels.blocks*planeCount)
		w.slice(planes)
		for width := 2; width <= maxWidth; width++ {
			on := newLattice(openBoard(2*width), odd, even)
			for queens := range width + 1 {
				rows := random.Perm(width)[:queens]
				for l := (layout{width, queens, 0}); isPossible(l); l.triples++ {
					checkTables(t, w, planes, shape{layout: l, on: on, rows: rows, blocks: w.kernels.blocks}, random)
				}
			}
		}
	})
}

func isPossible(l layout) bool {
	return l.triples == 0 || 3*l.triples <= l.queens && l.queens <= maxCounted && l.entries() <= recipeReach
}

func checkTables(t *testing.T, w *worker, planes []block, sh shape, random *rand.Rand) {
	s := &stream{shape: sh, lookups: sh.lookups(), records: make([]uint16, sh.lookups()+1)}
	s.writeRecipes(0, w.offsets)
	w.fillTables(planes, s)
	s.setCodes(&w.lister.codes)
	code, diagonals, found := randomPlacement(random, sh, &w.lister.codes)
	if !found {
		return
	}
	s.writeRecords([]placement{{code: code}}, []int32{0}, w.offsets)
	for b := range s.blocks {
		got, want := allLanes, block{}
		for _, offset := range s.records[:s.lookups] {
			and(&got, &got, &w.tables[int(offset)/blockWords+b])
		}
		for lane, mask := range w.masks[b*blockLanes:][:blockLanes] {
			want[lane/64] |= uint64(oneIf(mask&diagonals == 0)) << (lane % 64)
		}
		if got != want || len(s.recipes) > max(s.entries(), 1) {
			t.Fatalf("layout %+v, code %x: got %x from %d entries, want %x", s.layout, code, got, len(s.recipes), want)
		}
	}
}

// randomPlacement returns queens that are at peace within each table, unless it meets a dead end.
func randomPlacement(random *rand.Rand, s shape, c *codes) (code, diagonals uint64, found bool) {
	on, rows, l := s.on, s.rows, s.layout
	for table := range l.lookups() {
		var a attacks
		for queen := l.queensOf(table).first; queen < l.queensOf(table).end; queen++ {
			cols := random.Perm(l.width)
			i := slices.IndexFunc(cols, func(col int) bool { return on.spared(rows[queen], a)>>col&1 == 1 })
			if i < 0 {
				return 0, 0, false
			}
			a, code = on.with(a, rows[queen], cols[i]), code|c[queen][cols[i]]
		}
		diagonals |= a.diagonals
	}
	return code, diagonals, true
}

var allLanes = block{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}

// A bench is random tables, and a stream of three groups that looks them up.
type bench struct {
	stream
	rows    []uint32
	want    [3][]uint32 // the hits of each row in each lane
	hitting []uint32    // the picks that have a hit
}

func newBench(w *worker, lookups int, sizes []int32) *bench {
	blocks := w.kernels.blocks
	random := rand.New(rand.NewPCG(uint64(lookups), 2))
	b := &bench{stream: stream{shape: shape{blocks: blocks}, lookups: lookups}, rows: []uint32{2, 0, 1}}
	randomBlocks(random, w.tables[:], (6+blocks)/lookups) // so that some placements have no hit
	for rank, size := range sizes {
		want := make([]uint32, blocks*blockLanes)
		for range size {
			hits := slices.Repeat([]block{allLanes}, blocks)
			for range lookups {
				entry := random.IntN(tableRoom/blocks) * blocks
				b.records = append(b.records, uint16(entry*blockWords))
				for i := range hits {
					and(&hits[i], &hits[i], &w.tables[entry+i])
				}
			}
			if slices.ContainsFunc(hits, func(b block) bool { return b != block{} }) {
				b.hitting = append(b.hitting, uint32(len(b.records)-lookups))
			}
			b.records = append(b.records, uint16(rank))
			for lane := range want {
				want[lane] += uint32(hits[lane/blockLanes][lane/64%blockWords] >> (lane % 64) & 1)
			}
		}
		b.want[b.rows[rank]] = want
	}
	b.cutChunks(slices.Clone(sizes))
	return b
}

// eachBench runs test for every number of lookups for which the join has kernels.
func eachBench(t *testing.T, kind joinKind, test func(t *testing.T, w *worker, b *bench)) {
	onEachPath(t, func(t *testing.T, w *worker) {
		for lookups := 1; lookups <= maxLookups; lookups++ {
			if !w.kernels.has(kind, lookups) {
				continue
			}
			t.Run(fmt.Sprint(lookups), func(t *testing.T) {
				test(t, w, newBench(w, lookups, []int32{1, 70 + int32(lookups), 400/int32(w.kernels.blocks) - 30}))
			})
		}
	})
}

func TestCountingKernels(t *testing.T) {
	eachBench(t, byCounting, func(t *testing.T, w *worker, b *bench) {
		m, sums := &matrix{make([]cells, 3*mostBlocks*layers), 3}, new(ring)
		var rows []uint32
		for _, rank := range b.chunkRank {
			rows = append(rows, b.rows[rank])
		}
		b.pointAtRing(t.Context())
		w.kernels.count[b.lookups](sums, w.tables, b.records)
		for i := range b.blocks {
			w.kernels.tally(m.cells[3*layers*i:], &blockStrips{0, 3, 6, 9}, sums[i:], b.blocks, rows)
		}
		for row, lanes := range b.want {
			for i, byteLanes := range slices.Collect(slices.Chunk(lanes, 8)) {
				var want uint32
				for _, hits := range byteLanes {
					want += hits
				}
				layer, group := i/32*layers+i%layers, i%32/layers
				if got := *m.at(layer*stripWidth+group, row); got != want {
					t.Fatalf("row %d, byte %d: got %d, want %d", row, i, got, want)
				}
			}
		}
	})
}

// The counters start at the top, so that some wrap, and widen reads them back.
func TestHitKernels(t *testing.T) {
	eachBench(t, byHits, func(t *testing.T, w *worker, b *bench) {
		room, q := &w.hits, new(queue)
		const start, rows = 255, len(b.want)
		lanes := make([]uint32, w.kernels.lanes())
		for lane := range lanes {
			lanes[lane] = uint32(lane/stripWidth*stripWidth*rows + lane%stripWidth)
		}
		nearlyWrapped := counterRow{start, start, start, start, start, start, start, start}
		counters := slices.Repeat([]counterRow{nearlyWrapped}, rows*len(lanes)/stripWidth)
		carries := make([]uint32, len(b.hitting)*len(lanes))
		room.startSection(make([]uint32, len(b.records)/b.stride()), b.stride())
		all := room.levels[0].picks
		picks := room.probed[:w.kernels.probe[b.lookups](room.probed[:], w.tables, b.records, all)]
		if len(picks) == 0 || len(picks) == len(all) || !slices.Equal(picks, b.hitting) {
			t.Errorf("the probe kept %d of %d, and %d have a hit", len(picks), len(all), len(b.hitting))
		}
		words := w.kernels.gather[b.lookups](q, w.tables, b.records, b.hitting, b.rows)
		carries = carries[:w.kernels.scatter(q, words, lanes, counters, carries)]
		got, backwards := make([]cells, len(counters)), make([]uint32, len(counters))
		for i := range backwards {
			backwards[i] = uint32(len(counters) - 1 - i)
		}
		w.kernels.widen(got, counters, backwards)
		slices.Reverse(got)
		for _, cell := range carries {
			got[cell/stripWidth][cell%stripWidth] += 256
		}
		for row, hits := range b.want {
			for lane, want := range hits {
				got := got[lane/stripWidth*rows+row][lane%stripWidth]
				if got != start+want || len(carries) == 0 {
					t.Fatalf("row %d, lane %d: got %d, want %d; %d carries", row, lane, got, start+want, len(carries))
				}
			}
		}
	})
}

// A loop that tests too late would take one item from past the end of an empty list.
func TestKernelsTakeEmptyLists(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		var leaves [maxLayers]leafTable
		leaves[0][0] = allLanes
		for layers, meet := range w.kernels.meet {
			sums := make([]leafSums, 1)
			if meet != nil {
				meet(sums, &leaves, make([]tailRecord, 1)[:0])
			}
			if sums[0] != (leafSums{}) {
				t.Errorf("meet%d counted a record that is not there", layers)
			}
		}
	})
}

func TestFilterKernel(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		random := rand.New(rand.NewPCG(3, 3))
		const diagonals = 1<<31 | 1<<4
		for size := range 40 {
			var busy, want []uint32
			resize(&busy, size)
			for i := range busy {
				busy[i] = random.Uint32()
				if busy[i]&diagonals == 0 {
					want = append(want, uint32(3*i))
				}
			}
			j, kept := hitJoin{workspace: w.workspace}, level{}
			w.hits.startSection(busy, 3)
			j.filter(&kept, &w.hits.levels[0], diagonals)
			if !slices.Equal(kept.picks, want) {
				t.Errorf("%d placements: kept %v, want %v", size, kept.picks, want)
			}
		}
	})
}
