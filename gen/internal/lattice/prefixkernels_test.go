package lattice

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The kernels of the prefix join, each against the one in plain Go.

func TestSiftAndSliceKernels(t *testing.T) {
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
			var planes, plain planes
			w.kernels.slice(&planes, from, stride)
			slicePortable(&plain, from, stride)
			if planes != plain {
				t.Fatalf("slice made %x, want %x", planes, plain)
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

func TestFillKernel(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		random := rand.New(rand.NewPCG(5, 5))
		var planes planes
		var sizes groupCounts
		for length := range 30 {
			randomBlocks(random, planes[:], 1)
			for g := range sizes {
				sizes[g] = uint16(random.IntN(24) + random.IntN(2)<<(5+random.IntN(10)))
			}
			recipes, squares, first := make([]recipe, length), min(length, 1+random.IntN(9)), 8*random.IntN(3)
			for i := range recipes {
				among := len(planes)
				if i >= squares {
					among = i
				}
				recipes[i] = recipe{uint16(random.IntN(among) * blockBytes), uint16(random.IntN(among) * blockBytes)}
			}
			got, want := make([]block, length+1), make([]block, length+1)
			w.kernels.fill(got, &planes, &sizes, first, recipes, squares)
			fillPortable(want, &planes, &sizes, first, recipes, squares)
			if !slices.Equal(got, want) {
				t.Fatalf("%d recipes: got %x, want %x", length, got, want)
			}
		}
	})
}

// The order of the sums is a path's own, so they are compared once they are spilled.
func TestMeetAndSpillKernels(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		random, leaves, rows := rand.New(rand.NewPCG(6, 6)), new([maxLayers]leafTable), []uint32{2, 0, 1}
		records := make([]tailRecord, 500)
		for i := range records {
			entries := random.IntN(leafRoom) | random.IntN(leafRoom)<<16
			records[i] = tailRecord{uint32(entries * blockBytes), uint32(random.IntN(len(rows)) * sumsWords)}
		}
		for layers := 1; layers <= maxLayers; layers++ {
			randomBlocks(random, leaves[layers-1][:], 0)
			spilled := func(meet meetKernel, spill spillKernel) []cells {
				sums := make([]leafSums, len(rows))
				m := slices.Repeat([]cells{{1, 1<<16 - 1, 1<<31 - 1}}, 4*len(rows))
				meet(sums, leaves, records)
				spill(m, len(rows), sums, rows)
				spill(m, len(rows), sums, rows) // which must find them cleared
				return m
			}
			got := spilled(w.kernels.meet[layers], w.kernels.spill)
			if want := spilled(meetPortable(layers), spillPortable); !slices.Equal(got, want) {
				t.Fatalf("%d layers: got %v, want %v", layers, got, want)
			}
		}
	})
}
