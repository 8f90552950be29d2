package solvers_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

type speedCase struct {
	solver     string
	n, threads int
	portable   bool
}

// run times work, and fails if that does not give the published count.
func (c speedCase) run(b *testing.B, work func(*testing.B, solvers.Solver, solvers.Problem, solvers.Options) uint64) {
	name := fmt.Sprintf("solver=%s/n=%d/threads=%d/portable=%v", c.solver, c.n, c.threads, c.portable)
	b.Run(name, func(b *testing.B) {
		s := lookup(b, c.solver)
		want, _, _ := verify.Published(c.n)
		b.ReportAllocs()
		for b.Loop() {
			got := work(b, s, solvers.Problem{N: c.n}, solvers.Options{Threads: c.threads, Portable: c.portable})
			if got != want.Uint64() {
				b.Fatalf("got %d, want %v", got, want)
			}
		}
	})
}

func BenchmarkCount(b *testing.B) {
	for _, c := range []speedCase{
		{"bitmask", 15, 1, false}, {"unrolled", 15, 1, false}, {"sweep", 15, 1, false},
		{"lattice", 12, 1, false}, {"lattice", 16, 1, false}, {"lattice", 17, 1, false},
		{"lattice", 18, 1, false}, {"lattice", 18, 2, false}, {"lattice", 18, 1, true},
		{"lattice", 19, 1, false}, {"lattice", 20, 1, false},
	} {
		c.run(b, func(b *testing.B, s solvers.Solver, p solvers.Problem, opts solvers.Options) uint64 {
			total, err := s.Count(b.Context(), p, opts)
			if err != nil {
				b.Fatal(err)
			}
			return total.Uint64()
		})
	}
}

func BenchmarkList(b *testing.B) {
	for _, c := range []speedCase{
		{"bitmask", 15, 1, false}, {"unrolled", 15, 1, false},
		{"sweep", 15, 1, false}, {"sweep", 15, 2, false}, {"sweep", 15, 1, true},
	} {
		c.run(b, func(b *testing.B, s solvers.Solver, p solvers.Problem, opts solvers.Options) (boards uint64) {
			for _, err := range s.Solutions(b.Context(), p, opts) {
				if err != nil {
					b.Fatal(err)
				}
				boards++
			}
			return boards
		})
	}
}

// BenchmarkSearch gives the speed of each generated search over that of bitmask, on the
// whole board and one thread. The solvers take turns, so that a noisy machine slows them alike.
func BenchmarkSearch(b *testing.B) {
	names := []string{"bitmask", "nested", "unrolled", "sweep"}
	for n := 10; n <= 15; n++ {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			want, _, _ := verify.Published(n)
			spent := make([]time.Duration, len(names))
			for b.Loop() {
				for i, name := range names {
					s, start := lookup(b, name), time.Now()
					got, err := s.Count(b.Context(), solvers.Problem{N: n}, solvers.Options{Threads: 1})
					if err != nil || got.Cmp(want) != 0 {
						b.Fatalf("%s: got %v, %v; want %v", name, got, err, want)
					}
					spent[i] += time.Since(start)
				}
			}
			for i, name := range names[1:] {
				b.ReportMetric(float64(spent[0])/float64(spent[i+1]), "x-"+name)
			}
		})
	}
}
