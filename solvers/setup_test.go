package solvers

import (
	"fmt"
	"math/bits"
	"testing"
	"time"
)

// A brief search starts no goroutine and cuts no subtree, either of which would allocate.
func TestABriefCountAllocatesLittle(t *testing.T) {
	for _, name := range []string{"bitmask", "nested", "unrolled"} {
		s, err := Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		allocations := testing.AllocsPerRun(10, func() {
			if total, err := s.Count(t.Context(), Problem{N: 7}, Options{}); err != nil || total.Int64() != 40 {
				t.Errorf("%s: got %v, %v", name, total, err)
			}
		})
		if allocations > 3 { // the open squares, and a big.Int with its digits
			t.Errorf("%s made %v allocations", name, allocations)
		}
	}
}

// copyOfBitmask is countBitmask as a person would write it for an open board.
func copyOfBitmask(all, free, cols, left, right uint32) (count uint64) {
	for ; free != 0; free &= free - 1 {
		queen := free & -free
		c, l, r := cols|queen, (left|queen)>>1, (right|queen)<<1
		switch next := all &^ (c | l | r); {
		case c == all:
			count += uint64(bits.OnesCount32(free))
		case next != 0:
			count += copyOfBitmask(all, next, c, l, r)
		}
	}
	return count
}

// BenchmarkSetUp gives the time of bitmask over that of a plain function.
func BenchmarkSetUp(b *testing.B) {
	const calls = 20
	s, err := Lookup("bitmask")
	if err != nil {
		b.Fatal(err)
	}
	for n := 6; n <= 10; n++ {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			var plain, builtIn time.Duration
			for all := uint32(1)<<n - 1; b.Loop(); {
				var want uint64
				start := time.Now()
				for range calls {
					want = copyOfBitmask(all, all, 0, 0, 0)
				}
				plain += time.Since(start)
				start = time.Now()
				for range calls {
					got, err := s.Count(b.Context(), Problem{N: n}, Options{Threads: 1})
					if err != nil || got.Uint64() != want {
						b.Fatalf("got %v, %v; want %d", got, err, want)
					}
				}
				builtIn += time.Since(start)
			}
			b.ReportMetric(float64(builtIn)/float64(plain), "of-a-copy")
		})
	}
}
