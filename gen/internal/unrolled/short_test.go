package unrolled_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/queens/queens/gen/internal/trial"
	"github.com/queens/queens/generated/nested"
	"github.com/queens/queens/generated/sweep"
	"github.com/queens/queens/generated/unrolled"
)

// A short count takes no memory for batches, nor any other.
func TestShortCountsAllocateNothing(t *testing.T) {
	var (
		inUnrolled unrolled.Problem10
		inSweep    sweep.Problem10
	)
	for row, col := range []int{0, 2, 5, 7} {
		inUnrolled.Place(row, col)
		inSweep.Place(row, col)
	}
	for name, count := range map[string]func() uint64{
		"unrolled.Count8": unrolled.Count8, "unrolled.Problem10": inUnrolled.Count,
		"sweep.Count6": sweep.Count6, "sweep.Problem10": inSweep.Count,
	} {
		if allocations := testing.AllocsPerRun(10, func() { count() }); allocations != 0 {
			t.Errorf("%s made %v allocations", name, allocations)
		}
	}
}

// againstNested races the three variants on some open squares. None of the searches can
// fail, and race checks their counts.
func againstNested(b *testing.B, calls int, open []uint32, visit func([]uint8) bool) {
	ctx, n := context.Background(), len(open)
	found := func(count uint64, _ error) uint64 { return count }
	race(b, calls,
		rival{"nested", func() uint64 { return found(nested.SearchQueens(ctx, n, open, nil, visit)) }},
		rival{"unrolled", func() uint64 { return found(unrolled.SearchQueens(ctx, n, open, nil, visit)) }},
		rival{"sweep", func() uint64 { return found(sweep.Search(ctx, sweep.Task{N: n, Open: open}, visit)) }})
}

// BenchmarkFirstBoard gives the speed over that of nested, which should be at least 0.5.
func BenchmarkFirstBoard(b *testing.B) {
	for _, n := range []int{4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			againstNested(b, max(17-n, 1), trial.OpenBoard(n), func([]uint8) bool { return false })
		})
	}
}

// BenchmarkCompletion does the same for boards with some rows left to fill.
func BenchmarkCompletion(b *testing.B) {
	completions := []struct{ n, free int }{
		{8, 6}, {10, 5}, {10, 8}, {12, 8}, {12, 10}, {16, 9}, {16, 11}, {20, 11}, {32, 10}, {32, 12},
	}
	for _, c := range completions {
		open := trial.Completion(rand.New(rand.NewPCG(1, 1)), c.n, c.free)
		name := fmt.Sprintf("n=%d/free=%d", c.n, c.free)
		b.Run(name+"/count", func(b *testing.B) { againstNested(b, 10, open, nil) })
		b.Run(name+"/list", func(b *testing.B) { againstNested(b, 10, open, func([]uint8) bool { return true }) })
	}
}

// BenchmarkSymmetry gives the speed of each Count function over the search of the whole board.
func BenchmarkSymmetry(b *testing.B) {
	for _, c := range []struct {
		n               int
		unrolled, sweep func() uint64
	}{
		{8, unrolled.Count8, sweep.Count8},
		{10, unrolled.Count10, sweep.Count10},
		{12, unrolled.Count12, sweep.Count12},
		{13, unrolled.Count13, sweep.Count13},
		{14, unrolled.Count14, sweep.Count14},
	} {
		b.Run(fmt.Sprint("unrolled/n=", c.n), func(b *testing.B) {
			race(b, 1, rival{"whole", general(unrolled.SearchQueens, c.n, nil)}, rival{"cases", c.unrolled})
		})
		b.Run(fmt.Sprint("sweep/n=", c.n), func(b *testing.B) {
			whole := func() uint64 {
				count, _ := sweep.Search(context.Background(), sweep.Task{N: c.n}, nil) // race checks the count
				return count
			}
			race(b, 1, rival{"whole", whole}, rival{"cases", c.sweep})
		})
	}
}
