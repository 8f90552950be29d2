package verify_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func TestBoardNamesTheSquaresAtFault(t *testing.T) {
	type squares = []solvers.Square
	at := func(row, col int) solvers.Square { return solvers.Square{Row: row, Col: col} }
	four := solvers.Problem{N: 4}
	placed := solvers.Problem{N: 4, Placed: squares{at(0, 2)}}
	blocked := solvers.Problem{N: 4, Blocked: squares{at(2, 0)}}
	for _, c := range []struct {
		problem solvers.Problem
		board   solvers.Board
		reason  string
		squares squares
	}{
		{four, solvers.Board{1, 3, 0}, "the board has 3 rows, want 4", nil},
		{four, solvers.Board{1, 3, 0, 4}, "the queen on 3,4 is off the board", squares{at(3, 4)}},
		{four, solvers.Board{-1, 3, 0, 2}, "the queen on 0,-1 is off the board", squares{at(0, -1)}},
		{four, solvers.Board{1, 3, 1, 2}, "the queens on 0,1 and 2,1 share a column", squares{at(0, 1), at(2, 1)}},
		{four, solvers.Board{0, 1, 3, 2}, "the queens on 0,0 and 1,1 share a diagonal", squares{at(0, 0), at(1, 1)}},
		{four, solvers.Board{3, 2, 0, 1}, "the queens on 0,3 and 1,2 share a diagonal", squares{at(0, 3), at(1, 2)}},
		{placed, solvers.Board{1, 3, 0, 2}, "the placed queen on 0,2 is missing", squares{at(0, 2)}},
		{blocked, solvers.Board{1, 3, 0, 2}, "a queen stands on the blocked square 2,0", squares{at(2, 0)}},
	} {
		err := verify.Board(c.problem, c.board)
		got, ok := errors.AsType[*verify.BoardError](err)
		if !ok || got.Reason != c.reason || !slices.Equal(got.Squares, c.squares) {
			t.Errorf("%v: got %#v, want %q on %v", c.board, err, c.reason, c.squares)
		}
	}
	err := verify.Board(solvers.Problem{N: 1, Placed: squares{at(1, 0)}}, solvers.Board{0})
	if !errors.Is(err, solvers.ErrInvalid) {
		t.Errorf("an invalid problem: got %v", err)
	}
}

// Of all the ways to put a queen in each row, Board accepts as many as are published.
func TestBoardAcceptsOnlySolutions(t *testing.T) {
	for n := range 7 {
		var accepted int64
		for b, row := make(solvers.Board, n), 0; ; b[row]++ {
			if verify.Board(solvers.Problem{N: n}, b) == nil {
				accepted++
			}
			for row = 0; row < n && b[row] == n-1; row++ {
				b[row] = 0
			}
			if row == n {
				break
			}
		}
		if want, _, _ := verify.Published(n); accepted != want.Int64() {
			t.Errorf("n = %d: accepted %d boards, want %v", n, accepted, want)
		}
	}
}

func TestBoardOfAnySize(t *testing.T) {
	// Where n is prime to 6, knight's moves solve the board.
	for _, n := range []int{31, 35, 1001} {
		b := make(solvers.Board, n)
		for row := range b {
			b[row] = 2 * row % n
		}
		if err := verify.Board(solvers.Problem{N: n}, b); err != nil {
			t.Errorf("n = %d: %v", n, err)
		}
		b[n-1] = n - 1
		if verify.Board(solvers.Problem{N: n}, b) == nil {
			t.Errorf("n = %d: queens in opposite corners pass", n)
		}
	}
}

func TestPublished(t *testing.T) {
	for n := -1; n <= 29; n++ {
		all, unique, ok := verify.Published(n)
		if ok != (n >= 0 && n <= 28) {
			t.Fatalf("n = %d: ok is %v", n, ok)
		}
		if n < 8 || !ok {
			continue
		}
		// A class has 8 members, but for the few that a half turn leaves as they are.
		spare := 8*unique.Int64() - all.Int64()
		if spare < 0 || spare%2 != 0 || spare > int64(1)<<(n+3) {
			t.Errorf("n = %d: %v solutions do not fit %v classes", n, all, unique)
		}
		if again, _, _ := verify.Published(n); all.SetInt64(0).Cmp(again) == 0 {
			t.Errorf("n = %d: a caller can change the table", n)
		}
	}
}
