package solvers_test

import (
	"fmt"
	"testing"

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
	b.Run(fmt.Sprintf("solver=%s/n=%d/threads=%d/portable=%v", c.solver, c.n, c.threads, c.portable), func(b *testing.B) {
		s := lookup(b, c.solver)
		want, _, _ := verify.Published(c.n)
		b.ReportAllocs()
		for b.Loop() {
			if got := work(b, s, solvers.Problem{N: c.n}, solvers.Options{Threads: c.threads, Portable: c.portable}); got != want.Uint64() {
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
