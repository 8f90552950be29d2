package totals

import (
	"math/bits"
	"math/rand/v2"
)

// sampleWidth keeps the error of an estimate to about 3% at n = 32, so that a
// right total is never a quarter away.
const sampleWidth = 1 << 17

// estimate returns about the number of solutions of the open board, the same on every run.
func estimate(n int) float64 { return Sample(n, sampleWidth, 0) }

// Sample returns an unbiased estimate of the solutions of the open board. It
// shares no code with any solver.
//
// It goes down the tree of a plain search row by row. Where a row would have more
// partial boards than width, it keeps each by the same chance, and lets it stand for that many more.
func Sample(n, width int, seed uint64) float64 {
	type board struct{ cols, left, right, free uint32 }
	random, all := rand.New(rand.NewPCG(uint64(n), seed)), uint32(uint64(1)<<n-1)
	sample, standsFor := []board{{free: all}}, 1.0
	var next []board
	for range n {
		squares := 0
		for _, b := range sample {
			squares += bits.OnesCount32(b.free)
		}
		fraction := min(float64(width)/float64(squares), 1)
		standsFor /= fraction
		next = next[:0]
		for _, b := range sample {
			for free := b.free; free != 0; free &= free - 1 {
				if random.Float64() < fraction {
					queen := free & -free
					cols, left, right := b.cols|queen, (b.left|queen)>>1, (b.right|queen)<<1
					next = append(next, board{cols, left, right, all &^ (cols | left | right)})
				}
			}
		}
		sample, next = next, sample
	}
	return standsFor * float64(len(sample))
}
