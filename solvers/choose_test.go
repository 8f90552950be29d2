package solvers

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// keepingInEachRow returns a seeded problem with the given open squares in each row.
func keepingInEachRow(n, open int, seed uint64) Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	p := Problem{N: n}
	for row := range n {
		for _, col := range random.Perm(n)[open:] {
			p.Blocked = append(p.Blocked, Square{row, col})
		}
	}
	return p
}

func TestChoiceOfSolver(t *testing.T) {
	corner := []Square{{}}
	for _, c := range []struct {
		name            string
		p               Problem
		counter, lister string
	}{
		{"open", Problem{N: 20}, "lattice", "sweep"},
		{"small", Problem{N: 8, Placed: corner}, "sweep", "sweep"},
		{"lost already", Problem{N: 30, Placed: []Square{{0, 0}, {29, 29}}}, "sweep", "sweep"},
		{"a square blocked", Problem{N: 18, Blocked: corner}, "lattice", "sweep"},
		{"a queen placed", Problem{N: 20, Placed: corner}, "lattice", "sweep"},
		{"sparse", keepingInEachRow(32, 7, 1), "tightest", "tightest"},
		{"past the grid", keepingInEachRow(56, 7, 1), "tightest", "tightest"},
	} {
		if counter, lister := fastestName(c.p, false), fastestName(c.p, true); counter != c.counter || lister != c.lister {
			t.Errorf("%s: chose %s and %s, want %s and %s", c.name, counter, lister, c.counter, c.lister)
		}
	}
}

// BenchmarkTightest times proofs that a board has no solution. It takes four of
// CSPLib's instances from the folder in QUEENS_INSTANCES, or else seeded boards
// of the same kind.
func BenchmarkTightest(b *testing.B) {
	run := func(name string, p Problem) {
		for _, threads := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/threads=%d", name, threads), func(b *testing.B) {
				for b.Loop() {
					if count, err := (tightest{}).Count(b.Context(), p, Options{Threads: threads}); err != nil || count.Sign() != 0 {
						b.Fatalf("got %v, %v; want no solution", count, err)
					}
				}
			})
		}
	}
	folder := os.Getenv("QUEENS_INSTANCES")
	if folder == "" {
		run("seeded.56", keepingInEachRow(56, 6, 2))
		run("seeded.64", keepingInEachRow(64, 6, 3))
		return
	}
	for _, c := range []struct {
		name      string
		diagonals int
	}{
		{"blockedqueens.48.1721291824", AllDiagonals},
		{"blockedqueens.56.1860560347", AllDiagonals},
		{"blockedqueens.56.1860451109", AllDiagonals},
		{"diag-21-4-259", 19},
	} {
		data, err := os.ReadFile(filepath.Join(folder, c.name+".param"))
		if err != nil {
			b.Fatal(err)
		}
		p, err := ReadInstance(bytes.NewReader(data), c.diagonals)
		if err != nil {
			b.Fatal(err)
		}
		run(c.name, p)
	}
}
