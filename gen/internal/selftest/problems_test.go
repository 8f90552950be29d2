package selftest

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func TestQueensgenProblems(t *testing.T) {
	for n, check := range queensgenProblems {
		t.Run(fmt.Sprint("Problem", n), func(t *testing.T) { check(t, n) })
	}
}

// queensgenMethods are those of a generated type P, whose solutions are of type B.
type queensgenMethods[P, B any] interface {
	*P
	Place(row, col int)
	Block(row, col int)
	Count() uint64
	Solutions() iter.Seq[B]
	First() (B, bool)
}

func queensgenCheckProblem[P, B any, M queensgenMethods[P, B]](t *testing.T, n int) {
	for _, p := range queensgenSomeProblems(t, n) {
		var made P
		for _, s := range p.Blocked {
			M(&made).Block(s.Row, s.Col)
		}
		for _, s := range p.Placed {
			M(&made).Place(s.Row, s.Col)
		}
		copied, solutions := made, M(&made).Solutions()
		for col := range n { // neither the copy nor the sequence may see this
			M(&made).Block(0, col)
		}
		var listed []string
		for board := range solutions {
			listed = append(listed, fmt.Sprint(board))
		}
		want := queensgenReference(t, p)
		if !slices.Equal(listed, want) {
			t.Fatalf("%+v: Solutions yielded %v, want %v", p, listed, want)
		}
		if count, none := M(&copied).Count(), M(&made).Count(); count != uint64(len(want)) || none != 0 {
			t.Fatalf("%+v: Count returned %d, want %d; and %d with a row blocked", p, count, len(want), none)
		}
		if first, found := M(&copied).First(); found != (len(want) > 0) || found && fmt.Sprint(first) != want[0] {
			t.Fatalf("%+v: First returned %v, %v, of %v", p, first, found, want)
		}
	}
	if want, _, _ := verify.Published(n); n <= 12 && M(new(P)).Count() != want.Uint64() {
		t.Errorf("the zero value counted %d, want %v", M(new(P)).Count(), want)
	}
	for _, off := range [][2]int{{-1, 0}, {0, -1}, {n, 0}, {0, n}} {
		for name, method := range map[string]func(row, col int){"Place": M(new(P)).Place, "Block": M(new(P)).Block} {
			func() {
				defer func() { _ = recover() }()
				method(off[0], off[1])
				t.Errorf("%s(%d, %d) did not panic", name, off[0], off[1])
			}()
		}
	}
}

// queensgenSomeProblems leaves a few rows of a solution open, and blocks some squares. In
// every third problem it adds a queen at random, which most often leaves no solution.
func queensgenSomeProblems(t *testing.T, n int) (all []solvers.Problem) {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	anywhere := func() solvers.Square { return solvers.Square{Row: random.IntN(n), Col: random.IntN(n)} }
	for round := range int64(9) {
		p := solvers.Problem{N: n}
		board, found, err := solvers.Any(t.Context(), p, solvers.Options{Seed: &round})
		if err != nil {
			t.Fatal(err)
		}
		for i, row := range random.Perm(n) {
			if found && i >= int(round)+2 {
				p.Placed = append(p.Placed, solvers.Square{Row: row, Col: board[row]})
			}
		}
		for range round % 4 {
			p.Blocked = append(p.Blocked, anywhere())
		}
		if round%3 == 1 {
			p.Placed = append(p.Placed, anywhere())
		}
		all = append(all, p)
	}
	return all
}

// queensgenReference returns the solutions of p in order, as they print.
func queensgenReference(t *testing.T, p solvers.Problem) (boards []string) {
	reference, err := solvers.Lookup("reference")
	if err != nil {
		t.Fatal(err)
	}
	for board, err := range reference.Solutions(t.Context(), p, solvers.Options{Threads: 1}) {
		if err != nil {
			t.Fatal(err)
		}
		boards = append(boards, fmt.Sprint([]int(board)))
	}
	return boards
}
