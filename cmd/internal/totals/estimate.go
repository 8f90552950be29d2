package totals

import (
	"math/bits"
	"math/rand/v2"
)

// sampleWidth keeps the error of an estimate to about 3% at n = 32, so that a
// right total is never a quarter away.
const sampleWidth = 1 << 17

// estimate returns about the number of solutions of the open board, the same on
// every run. It shares no code with any solver.
//
// It goes down the tree of a plain search row by row, and keeps an even sample
// of each row's partial boards. The boards of a row are then about as many times
// those of the row above as the sample has free squares on average.
func estimate(n int) float64 {
	type board struct{ cols, left, right, free uint32 }
	random, all := rand.New(rand.NewPCG(uint64(n), 0)), uint32(uint64(1)<<n-1)
	sample, boards := []board{{free: all}}, 1.0
	var next []board
	for range n {
		squares := 0
		for _, b := range sample {
			squares += bits.OnesCount32(b.free)
		}
		boards *= float64(squares) / float64(max(len(sample), 1))
		share := min(sampleWidth/float64(squares), 1)
		next = next[:0]
		for _, b := range sample {
			for free := b.free; free != 0; free &= free - 1 {
				if random.Float64() < share {
					queen := free & -free
					cols, left, right := b.cols|queen, (b.left|queen)>>1, (b.right|queen)<<1
					next = append(next, board{cols, left, right, all &^ (cols | left | right)})
				}
			}
		}
		sample, next = next, sample
	}
	return boards
}
