package solvers

import (
	"bytes"
	"context"
	"errors"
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
	defer func(speed *kernelSpeed) { speedHere = speed }(speedHere)
	speedHere = &vectorSpeed
	corner := []Square{{}}
	for _, c := range []struct {
		name             string
		p                Problem
		vector, portable string // the counter and the lister
	}{
		{"open", Problem{N: 20}, "lattice sweep", "lattice unrolled"},
		{"open and small", Problem{N: 12}, "sweep sweep", "unrolled unrolled"},
		{"small", Problem{N: 10, Placed: corner}, "sweep sweep", "unrolled unrolled"},
		{"smaller", Problem{N: 7, Placed: corner}, "nested nested", "nested nested"},
		{"lost already", Problem{N: 30, Placed: []Square{{0, 0}, {29, 29}}}, "nested nested", "nested nested"},
		{"a square blocked", Problem{N: 18, Blocked: corner}, "lattice sweep", "lattice unrolled"},
		{"a queen placed", Problem{N: 20, Placed: corner}, "lattice sweep", "lattice unrolled"},
		{"sparse", keepingInEachRow(32, 7, 1), "tightest tightest", "tightest tightest"},
		{"past the grid", keepingInEachRow(56, 7, 1), "tightest tightest", "tightest tightest"},
	} {
		for portable, want := range map[bool]string{false: c.vector, true: c.portable} {
			counter, _, errCounter := counterFor(c.p, Options{Portable: portable})
			lister, _, errLister := listerFor(c.p, Options{Portable: portable})
			if err := errors.Join(errCounter, errLister); err != nil {
				t.Fatal(err)
			}
			if got := counter.Info().Name + " " + lister.Info().Name; got != want {
				t.Errorf("%s, portable %v: chose %s, want %s", c.name, portable, got, want)
			}
		}
	}
}

func TestTinyBoardsSkipTheChoice(t *testing.T) {
	for _, speed := range []*kernelSpeed{&vectorSpeed, &neonSpeed, &portableSpeed} {
		if ways := newGrid(Problem{N: lastTiny}).ways(); ways > min(speed.nestedCounts, speed.nestedLists) {
			t.Errorf("%+v would not always choose nested at n = %d", *speed, lastTiny)
		}
	}
	for n, want := range map[int]string{1: "bitmask", 3: "bitmask", 4: "nested", 6: "nested"} {
		if s, err := Fastest(Problem{N: n, Blocked: []Square{{}}}); err != nil || s.Info().Name != want {
			t.Errorf("n = %d: got %v, %v; want %s", n, s, err, want)
		}
	}
	for _, p := range []Problem{{N: -1}, {N: 2, Placed: []Square{{2, 0}}}, {N: 5, Blocked: []Square{{0, -1}}}} {
		_, errFastest := Fastest(p)
		_, errCount := Count(t.Context(), p, Options{})
		var errList error
		for _, errList = range Solutions(t.Context(), p, Options{}) {
			break
		}
		for _, err := range []error{errFastest, errCount, errList} {
			if !errors.Is(err, ErrInvalid) {
				t.Errorf("%+v: got %v, want ErrInvalid", p, err)
			}
		}
	}
}

// A placed queen can leave a late row no square, which a search would never get to.
func TestALostProblemEndsAtOnce(t *testing.T) {
	p := Problem{N: 32, Placed: []Square{{30, 0}, {31, 1}}}
	for _, s := range []Solver{nestedSolver, unrolledSolver, sweepSolver} {
		if total, err := s.Count(t.Context(), p, Options{}); err != nil || total.Sign() != 0 {
			t.Errorf("%s counted %v, %v", s.Info().Name, total, err)
		}
		for b, err := range s.Solutions(t.Context(), p, Options{}) {
			t.Errorf("%s listed %v, %v", s.Info().Name, b, err)
		}
	}
}

func TestSymmetricCountsAgreeWithLattice(t *testing.T) {
	for n := range unrolledCounts {
		want, err := latticeSolver{}.Count(t.Context(), Problem{N: n}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, rows := range []*rowSolver{sweepSolver, unrolledSolver} {
			got, err := (symmetric{rows}).Count(t.Context(), Problem{N: n}, Options{})
			if err != nil || got.Cmp(want) != 0 {
				t.Errorf("%s at n = %d: got %v, %v; want %v", rows.info.Name, n, got, err, want)
			}
		}
	}
	cornered := Problem{N: 8, Placed: []Square{{}}}
	if got, err := (symmetric{sweepSolver}).Count(t.Context(), cornered, Options{}); err != nil || got.Int64() != 4 {
		t.Errorf("with a queen in the corner: got %v, %v; want 4", got, err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := Count(ended, Problem{N: 8}, Options{}); got != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v, %v", got, err)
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
					count, err := (tightest{}).Count(b.Context(), p, Options{Threads: threads})
					if err != nil || count.Sign() != 0 {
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
