package verify

import (
	"math/rand"
	"slices"
	"testing"

	"github.com/queens/queens/solvers"
)

func TestPlantedBoardsAreSolutions(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	for _, n := range []int{1, 4, 5, 6, 7, 32, 33, 1000} {
		if err := Board(solvers.Problem{N: n}, plant(rng, n)); err != nil {
			t.Errorf("n = %d: %v", n, err)
		}
	}
}

// A case with one solution is a weak test of a count.
func TestMostCasesHaveSeveralSolutions(t *testing.T) {
	e := effortFor(solvers.Info{MaxN: maxSize, Slow: true})
	for _, n := range []int{8, 16, 24, 32, 48, 64, 257} {
		rng, rich := rand.New(rand.NewSource(1)), 0
		for index := range kinds {
			c := plantedTrial(rng, n, index, e)
			if len(c.boards) > 1 {
				rich++
			}
			for _, b := range c.boards {
				if err := Board(c.problem, b); err != nil {
					t.Errorf("n = %d: the oracle gives %v: %v", n, b, err)
				}
			}
			if empty := len(emptyRows(c.problem)); empty > maxEmpty {
				t.Errorf("n = %d: %d rows have no queen", n, empty)
			}
		}
		if rich < 4 {
			t.Errorf("n = %d: only %d of %d cases have several solutions", n, rich, len(kinds))
		}
	}
}

// The first case of each size is what fills the lanes of the lattice count.
func TestFirstCaseIsALargeUnit(t *testing.T) {
	e := effortFor(solvers.Info{MaxN: 32, Symmetry: true})
	for n := 24; n <= 32; n += 2 {
		c := plantedTrial(rand.New(rand.NewSource(1)), n, 0, e)
		for _, p := range []solvers.Problem{c.problem, c.turn.problem(c.problem)} {
			rows := emptyRows(p)
			if len(rows) < 15 || len(c.boards) < several {
				t.Errorf("n = %d: %d free rows and %d solutions", n, len(rows), len(c.boards))
			}
			for _, r := range rows {
				if slices.ContainsFunc(r.cols, func(col int) bool { return col%2 != r.cols[0]%2 }) {
					t.Errorf("n = %d: row %d has both colours open: %v", n, r.row, r.cols)
				}
			}
		}
	}
}

func TestTurnsAreTheEightSymmetries(t *testing.T) {
	for turn, want := range map[turn]solvers.Square{
		mirror:                    {Row: 0, Col: 3},
		flip:                      {Row: 4, Col: 1},
		mirror | flip:             {Row: 4, Col: 3},
		transpose:                 {Row: 1, Col: 0},
		mirror | transpose:        {Row: 3, Col: 0},
		flip | transpose:          {Row: 1, Col: 4},
		mirror | flip | transpose: {Row: 3, Col: 4},
	} {
		if got := turn.square(5, solvers.Square{Row: 0, Col: 1}); got != want {
			t.Errorf("0,1 %v is %v, want %v", turn, got, want)
		}
	}
}

func TestManySolutions(t *testing.T) {
	boards, _ := solveWithin(manySolutions, unbounded)
	if len(boards) != manySolutionsCount || len(boards) < 1<<15 {
		t.Errorf("the oracle finds %d solutions", len(boards))
	}
}

// The oracle must not pass a wrong solver by agreeing with it.
func TestOracleIsHeldToTheReference(t *testing.T) {
	s := &subject{ctx: t.Context()}
	c := plantedTrial(rand.New(rand.NewSource(1)), 11, 1, fullEffort)
	if f := s.checkOracle(c); f != nil {
		t.Error(f)
	}
	c.setBoards(c.boards[1:])
	if f := s.checkOracle(c); f == nil || f.Property != referenceProperty {
		t.Errorf("with a solution missing: %v", f)
	}
}
