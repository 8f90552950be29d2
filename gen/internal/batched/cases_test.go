package batched

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/queens/queens/gen/internal/plan"
	"github.com/queens/queens/gen/internal/trial"
)

// planned returns a case of the table as the plan has it.
func planned(c queensgenCase) plan.Case {
	spans := func(closed queensgenClosed) (all []plan.Span) {
		for _, s := range closed {
			all = append(all, plan.Span{Line: int(s.line), First: int(s.first), Last: int(s.last)})
		}
		return all
	}
	p := plan.Case{Weight: int(c.weight), Rows: spans(c.rows), Cols: spans(c.cols)}
	for _, q := range c.queens {
		p.Queens = append(p.Queens, plan.Square{Row: int(q.row), Col: int(q.col)})
	}
	return p
}

// The solutions that are weighed below test the plan's reasoning, which is the same at every
// size. They are too few to notice each square that a wrong number in a table opens or closes.
func TestTableIsThePlan(t *testing.T) {
	for n := 1; n <= plan.MaxSize; n++ {
		got := queensgenCases[n]
		same := func(c queensgenCase, p plan.Case) bool { return reflect.DeepEqual(planned(c), p) }
		is := func(want []plan.Case) bool { return slices.EqualFunc(got, want, same) }
		if !is(plan.UnrolledCases(n)) && !is(plan.SweepCases(n)) {
			t.Errorf("n = %d: no variant's plan has the cases %v", n, got)
		}
	}
}

// imagesOf returns the different images of a solution under the eight symmetries.
func imagesOf(board []uint8) (images [][]uint8) {
	n := len(board)
	for quarters := range 4 {
		turned := make([]uint8, n)
		for row, col := range board {
			r, c := trial.Turned(n, row, int(col), quarters)
			turned[r] = uint8(c)
		}
		mirrored := slices.Clone(turned)
		slices.Reverse(mirrored)
		images = append(images, turned, mirrored)
	}
	slices.SortFunc(images, slices.Compare)
	return slices.CompactFunc(images, slices.Equal)
}

// telling returns solutions that put the cases to the test. Up to n = 10 those are all.
// Past that it plants queens in and beside the middle column, with every set of their turned
// images as ties, with and without a central queen, and with each symmetry. It does not
// look at the cases, so it also finds solutions that they miss.
func telling(n int) (boards [][]uint8) {
	if n <= 10 {
		trial.Backtrack(trial.OpenBoard(n), func(board []uint8) bool {
			boards = append(boards, slices.Clone(board))
			return true
		})
		return boards
	}
	random := rand.New(rand.NewPCG(uint64(n), 1))
	solve := func(open []uint32, turn trial.Turn) {
		for range 4 { // many of these boards have no solution
			if board := trial.Solution(random, open, turn); board != nil {
				boards = append(boards, board)
				return
			}
		}
	}
	centre, low := (n-1)/2, n/2-1
	for row := range n {
		for _, central := range []bool{false, true} {
			open := trial.OpenBoard(n)
			if central {
				trial.Place(open, centre, centre)
			}
			trial.Place(open, row, n/2)
			solve(open, trial.NoTurn)
			open[n/2] &^= 2<<row - 1
			if !central && row < centre { // the middle row's queen is nearer
				open[n/2] &= 1<<centre - 1
			}
			solve(open, trial.NoTurn)
		}
	}
	for row := range low {
		for ties := range 1 << 3 {
			open := withTies(n, row, ties)
			solve(open, trial.NoTurn)
			if ties&2 != 0 {
				solve(open, trial.HalfTurn)
			}
			if ties == 7 {
				solve(open, trial.QuarterTurn)
			}
		}
	}
	return boards
}

// withTies returns a board with a queen in the given row beside the middle column, none
// nearer to the centre on that line or its images, and queens on a set of her turned images.
func withTies(n, row, ties int) []uint32 {
	open, col := trial.OpenBoard(n), n/2-1
	if n%2 == 1 {
		trial.Place(open, n/2, n/2)
	}
	for quarters := range 4 {
		for nearer := row + 1; nearer < n-1-row; nearer++ {
			r, c := trial.Turned(n, nearer, col, quarters)
			open[r] &^= 1 << c
		}
		if r, c := trial.Turned(n, row, col, quarters); (2*ties+1)>>quarters&1 == 1 {
			trial.Place(open, r, c)
		} else {
			open[r] &^= 1 << c
		}
	}
	return open
}

// weigh returns an error unless, for each board, the weights of the cases that admit its
// images add up to the number of those. It also says which cases admitted any.
func weigh(n int, cases []queensgenCase, boards [][]uint8) (used []bool, err error) {
	used, opens := make([]bool, len(cases)), make([][32]uint32, len(cases))
	for i := range cases {
		opens[i] = cases[i].squares(n)
	}
	for _, board := range boards {
		images, weight := imagesOf(board), uint64(0)
		for i := range cases {
			for _, image := range images {
				admits := true
				for row := 0; row < n && admits; row++ {
					admits = opens[i][row]>>image[row]&1 == 1
				}
				if admits {
					weight, used[i] = weight+cases[i].weight, true
				}
			}
		}
		if weight != uint64(len(images)) {
			return used, fmt.Errorf("%v has %d images, which weigh %d", board, len(images), weight)
		}
	}
	return used, nil
}

// No test can count a large board, but each solution must be counted once.
func TestCasesWeighEverySolutionOnce(t *testing.T) {
	for n := 1; n <= 32; n++ {
		boards := telling(n)
		used, err := weigh(n, queensgenCases[n], boards)
		if err != nil {
			t.Errorf("n = %d: %v", n, err)
		}
		if n < 16 { // many cases have no solution
			continue
		}
		for i, c := range queensgenCases[n] {
			open := c.squares(n)
			if !used[i] && trial.Solution(rand.New(rand.NewPCG(1, 1)), open[:n], trial.NoTurn) != nil {
				t.Errorf("n = %d: no solution tried the case %v, which has some", n, c)
			}
		}
		has := func(images int) bool {
			return slices.ContainsFunc(boards, func(b []uint8) bool { return len(imagesOf(b)) == images })
		}
		if !has(4) || n%4 < 2 && !has(2) {
			t.Errorf("n = %d: no solution had a symmetry that the size allows", n)
		}
	}
}

func TestCasesGiveThePublishedCounts(t *testing.T) {
	for n, want := range []uint64{1: 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596} {
		if n > 0 && queensgenCount(n) != want {
			t.Errorf("n = %d: got %d, want %d", n, queensgenCount(n), want)
		}
	}
}

func TestCasesNeverWrap(t *testing.T) {
	c := queensgenCase{weight: 8}
	if got := c.add(7, 1<<61-1); got != 1<<64-1 {
		t.Errorf("got %d", got)
	}
	for _, terms := range [][2]uint64{{8, 1<<61 - 1}, {0, 1 << 61}} {
		func() {
			defer func() { _ = recover() }()
			t.Errorf("%d and 8 times %d made %d", terms[0], terms[1], c.add(terms[0], terms[1]))
		}()
	}
}
