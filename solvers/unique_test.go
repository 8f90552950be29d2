package solvers_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// earliestImage turns and flips b in all eight ways, and returns the first in order.
func earliestImage(b solvers.Board) solvers.Board {
	first := b
	for range 4 {
		turned := make(solvers.Board, len(b))
		for row, col := range b {
			turned[col] = len(b) - 1 - row
		}
		b = turned
		flipped := slices.Clone(b)
		slices.Reverse(flipped)
		first = slices.MinFunc([]solvers.Board{first, b, flipped}, slices.Compare)
	}
	return first
}

func TestUniqueListsTheFirstOfEachClass(t *testing.T) {
	for n := range 12 {
		list := func(s solvers.Solver) (all []solvers.Board) {
			for b, err := range s.Solutions(t.Context(), solvers.Problem{N: n}, solvers.Options{}) {
				if err != nil {
					t.Fatal(err)
				}
				all = append(all, b)
			}
			return all
		}
		bitmask, err := solvers.Lookup("bitmask")
		if err != nil {
			t.Fatal(err)
		}
		hasEarlierImage := func(b solvers.Board) bool { return !slices.Equal(b, earliestImage(b)) }
		want := slices.DeleteFunc(list(bitmask), hasEarlierImage)
		for _, by := range []solvers.Solver{nil, bitmask} {
			if got := list(solvers.Unique(by)); !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("n = %d: the %d boards listed are not the %d wanted, in order", n, len(got), len(want))
			}
		}
	}
}

// A claimedCount answers every count with one number, at once.
type claimedCount struct {
	solvers.Solver
	count *big.Int
}

func (c claimedCount) Count(context.Context, solvers.Problem, solvers.Options) (*big.Int, error) {
	return c.count, nil
}

func claiming(count *big.Int) solvers.Solver { return claimedCount{solvers.All()[0], count} }

func TestUniqueCounts(t *testing.T) {
	for n := range 22 {
		all, want, _ := verify.Published(n)
		// Past 13 the plain count is taken as given, to reach larger turned boards.
		var by solvers.Solver
		if n > 13 {
			by = claiming(all)
		}
		got, err := solvers.Unique(by).Count(t.Context(), solvers.Problem{N: n}, solvers.Options{Threads: 1 + n%3})
		if err != nil || got.Cmp(want) != 0 {
			t.Errorf("n = %d: got %v, %v; want %v", n, got, err, want)
		}
	}
}

func TestUniqueFailures(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	got, err := solvers.Unique(claiming(big.NewInt(91))).Count(t.Context(), solvers.Problem{N: 8}, solvers.Options{})
	if err == nil {
		t.Errorf("an impossible count gave %v classes", got)
	}
	_, err = solvers.Unique(claiming(big.NewInt(0))).Count(ended, solvers.Problem{N: 32}, solvers.Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: got %v", err)
	}
	for _, p := range []solvers.Problem{{N: 33}, {N: 8, Blocked: []solvers.Square{{}}}} {
		_, countErr := solvers.Unique(nil).Count(t.Context(), p, solvers.Options{})
		var listErr error
		for _, err := range solvers.Unique(nil).Solutions(t.Context(), p, solvers.Options{}) {
			listErr = err
		}
		if !errors.Is(countErr, solvers.ErrUnsupported) || !errors.Is(listErr, solvers.ErrUnsupported) {
			t.Errorf("%v: got %v and %v, want both refused", p, countErr, listErr)
		}
	}
}

// BenchmarkUnique times a plain count, and what counting classes adds to it.
func BenchmarkUnique(b *testing.B) {
	for _, n := range []int{16, 17, 18} {
		all, classes, _ := verify.Published(n)
		type counter = func(context.Context, solvers.Problem, solvers.Options) (*big.Int, error)
		run := func(name string, want *big.Int, count counter) {
			b.Run(fmt.Sprintf("n=%d/%s", n, name), func(b *testing.B) {
				for b.Loop() {
					got, err := count(b.Context(), solvers.Problem{N: n}, solvers.Options{})
					if err != nil || got.Cmp(want) != 0 {
						b.Fatalf("got %v, %v; want %v", got, err, want)
					}
				}
			})
		}
		run("plain", all, solvers.Count)
		run("added", classes, solvers.Unique(claiming(all)).Count)
	}
}
