package unrolled_test

import (
	"context"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"testing"
	"time"

	control "github.com/queens/queens/gen/internal/unrolled"
	"github.com/queens/queens/generated/nested"
	"github.com/queens/queens/generated/unrolled"
)

// A rival is one way to do a job. It returns the number of solutions.
type rival struct {
	name string
	run  func() uint64
}

// race runs the rivals in turn, so that a noisy machine slows them alike, and
// reports how many times as fast as the first each of the others is.
func race(b *testing.B, calls int, rivals ...rival) {
	spent, want := make([]time.Duration, len(rivals)), rivals[0].run()
	for b.Loop() {
		for i, r := range rivals {
			start := time.Now()
			for range calls {
				if got := r.run(); got != want {
					b.Fatalf("%s found %d solutions, want %d", r.name, got, want)
				}
			}
			spent[i] += time.Since(start)
		}
	}
	for i, r := range rivals[1:] {
		b.ReportMetric(float64(spent[0])/float64(spent[i+1]), "x-"+r.name)
	}
}

// recurse is the counter that a person would write.
func recurse(all, cols, left, right uint32) (count uint64) {
	if cols == all {
		return 1
	}
	for free := all &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		count += recurse(all, cols|queen, (left|queen)>>1, (right|queen)<<1)
	}
	return count
}

// recurse8 is the lister that a person would write.
func recurse8(yield func([8]uint8) bool) {
	var board [8]uint8
	var fill func(row int, cols, left, right uint32) bool
	fill = func(row int, cols, left, right uint32) bool {
		if row == len(board) {
			return yield(board)
		}
		for free := 0xff &^ (cols | left | right); free != 0; free &= free - 1 {
			queen := free & -free
			board[row] = uint8(bits.TrailingZeros32(queen))
			if !fill(row+1, cols|queen, (left|queen)>>1, (right|queen)<<1) {
				return false
			}
		}
		return true
	}
	fill(0, 0, 0, 0)
}

func BenchmarkCount8(b *testing.B) {
	race(b, 100,
		rival{"recursion", func() uint64 { return recurse(0xff, 0, 0, 0) }},
		rival{"no-mirror", general(unrolled.SearchQueens, 8, nil)},
		rival{"Count8", unrolled.Count8})
}

func BenchmarkSolutions8(b *testing.B) {
	length := func(boards iter.Seq[[8]uint8]) (count uint64) {
		for range boards {
			count++
		}
		return count
	}
	race(b, 100,
		rival{"recursion", func() uint64 { return length(recurse8) }},
		rival{"Solutions8", func() uint64 { return length(unrolled.Solutions8()) }})
}

// A generalEntry is the SearchQueens of a variant.
type generalEntry func(context.Context, int, []uint32, []uint8, func([]uint8) bool) (uint64, error)

func general(search generalEntry, n int, prefix []uint8) func() uint64 {
	return func() uint64 {
		count, _ := search(context.Background(), n, nil, prefix, nil) // race checks the count
		return count
	}
}

// BenchmarkSpecialising shows what the algorithm buys, as control, and what
// generating it for the size buys on top. Past n = 14 it searches under first
// rows that stand a knight's move apart.
func BenchmarkSpecialising(b *testing.B) {
	for _, n := range []int{7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 20, 24, 28, 32} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			all := uint32(uint64(1)<<n - 1)
			open := slices.Repeat([]uint32{all}, n)
			var (
				prefix            []uint8
				cols, left, right uint32
			)
			for row := range max(n-14, 0) * 5 / 6 {
				queen := uint32(1) << (2*row + 1)
				prefix, open[row] = append(prefix, uint8(2*row+1)), queen
				cols, left, right = cols|queen, (left|queen)>>1, (right|queen)<<1
			}
			race(b, 1,
				rival{"recursion", func() uint64 { return recurse(all, cols, left, right) }},
				rival{"nested", general(nested.SearchQueens, n, prefix)},
				rival{"control", func() uint64 { return control.Control(context.Background(), open, nil) }},
				rival{"unrolled", general(unrolled.SearchQueens, n, prefix)})
		})
	}
}
