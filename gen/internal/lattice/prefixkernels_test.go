package lattice

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The kernels of the prefix join, each against its definition.

func TestSiftKernel(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		const stride = 32
		random := rand.New(rand.NewPCG(4, 4))
		for range 20 {
			var sizes, got, want groupCounts
			from := slices.Repeat([]uint64{deadLane}, len(sizes)*stride)
			for g := range sizes {
				sizes[g] = uint16(random.IntN(stride - 7))
				for i := range int(sizes[g]) {
					from[g*stride+i] = random.Uint64()
				}
			}
			to, kept := make([]uint64, len(from)), make([]uint64, len(from))
			queen := uint64(1)<<random.IntN(64) | 1<<random.IntN(64)
			most := w.kernels.sift(to, from, stride, &got, &sizes, queen)
			if most != siftPortable(kept, from, stride, &want, &sizes, queen) || got != want {
				t.Fatalf("sift left %v with %d as the most, want %v", got, most, want)
			}
			for g, size := range got {
				group, wanted := to[g*stride:][:stride], kept[g*stride:][:size]
				isPadded := [8]uint64(group[size:]) == [8]uint64(deadLanes[:])
				needsPadding := w.kernels != &portableKernels // plain Go reads none of it
				if needsPadding && !isPadded || !slices.Equal(group[:size], wanted) {
					t.Fatalf("sift made group %d %x, want %x and then dead lanes", g, group, wanted)
				}
			}
		}
	})
}

// bitOf returns one lane of an item of the given number of blocks.
func bitOf(items []block, blocks, item, lane int) uint64 {
	return items[item*blocks+lane/blockLanes][lane/64%blockWords] >> (lane % 64) & 1
}

func TestSliceKernel(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		k := w.kernels
		random := rand.New(rand.NewPCG(3, 4))
		for _, stride := range []int{k.groupLanes(), 24, 40} {
			masks, planes := make([]uint64, prefixGroups*stride), make([]block, k.blocks*planeCount)
			for i := range masks {
				masks[i] = random.Uint64()
			}
			k.slice(planes, masks, stride)
			for lane := range k.lanes() {
				var got uint64
				for diagonal := range planeCount {
					got |= bitOf(planes, k.blocks, diagonal, lane) << diagonal
				}
				if want := masks[lane/k.groupLanes()*stride+lane%k.groupLanes()]; got != want {
					t.Fatalf("stride %d, lane %d: got %x, want %x", stride, lane, got, want)
				}
			}
		}
	})
}

func TestFillKernel(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		k := w.kernels
		random, planes := rand.New(rand.NewPCG(5, 5)), make([]block, k.blocks*planeCount)
		var sizes groupCounts
		for length := range 30 {
			randomBlocks(random, planes, 1)
			for g := range sizes {
				sizes[g] = uint16(random.IntN(40) + random.IntN(2)<<(5+random.IntN(10)))
			}
			recipes, squares, first := make([]recipe, length), min(length, 1+random.IntN(9)), 8*random.IntN(3)
			for i := range recipes {
				among := planeCount
				if i >= squares {
					among = i
				}
				recipes[i] = recipe{uint16(random.IntN(among) * blockBytes), uint16(random.IntN(among) * blockBytes)}
			}
			table := make([]block, (length+1)*k.blocks) // whose last entry must stay empty
			k.fill(table, planes, &sizes, first, recipes, squares)
			for lane := range k.lanes() {
				isLive := first+lane%k.groupLanes() < int(sizes[lane/k.groupLanes()])
				want := make([]uint64, length+1)
				for i, r := range recipes {
					a, b := int(r[0]/blockBytes), int(r[1]/blockBytes)
					if i >= squares {
						want[i] = want[a] & want[b]
					} else if isLive {
						want[i] = 1 &^ (bitOf(planes, k.blocks, a, lane) | bitOf(planes, k.blocks, b, lane))
					}
				}
				for i := range want {
					if got := bitOf(table, k.blocks, i, lane); got != want[i] {
						t.Fatalf("entry %d of %d, lane %d: got %d, want %d", i, length, lane, got, want[i])
					}
				}
			}
		}
	})
}

// The order of the sums is a path's own, so they are compared once they are spilled.
func TestMeetAndSpillKernels(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		random, leaves, rows := rand.New(rand.NewPCG(6, 6)), new([maxLayers]leafTable), []uint32{2, 0, 1}
		records, k := make([]tailRecord, 500), w.kernels
		for i := range records {
			entries := random.IntN(leafRoom) | random.IntN(leafRoom)<<16
			records[i] = tailRecord{uint32(entries * blockBytes), uint32(random.IntN(len(rows)) * sumsWords)}
		}
		before := slices.Repeat([]cells{{1, 1<<16 - 1, 1<<31 - 1}}, 4*len(rows))
		want := matrix{slices.Clone(before), len(rows)}
		for layers := 1; layers <= maxLayers; layers++ {
			table := leaves[layers-1][:]
			randomBlocks(random, table, 0)
			for _, record := range records {
				upper, lower := int(uint16(record[0])/blockBytes), int(record[0]>>16/blockBytes)
				for lane := range k.lanes() {
					agrees := bitOf(table, k.blocks, upper, lane) & bitOf(table, k.blocks, lower, lane)
					*want.at(lane/k.groupLanes(), int(rows[record[1]/sumsWords])) += uint32(agrees)
				}
			}
			sums, got := make([]leafSums, len(rows)), slices.Clone(before)
			w.kernels.meet[layers](sums, leaves, records)
			w.kernels.spill(got, len(rows), sums, rows)
			w.kernels.spill(got, len(rows), sums, rows) // which must find them cleared
			if !slices.Equal(got, want.cells) {
				t.Fatalf("%d layers: got %v, want %v", layers, got, want.cells)
			}
		}
	})
}
