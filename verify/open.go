package verify

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/queens/queens/solvers"
)

// maxOracle is the largest open board whose solutions the oracle lists.
const maxOracle = 11

// checkOpen judges the listing of an open board that is too large for the oracle.
// Boards that are valid, differ and are as many as published must be all of them.
func (s subject) checkOpen(p solvers.Problem, want *big.Int) *Failure {
	var (
		keys    []uint64 // a nibble for each row, so that they sort as boards do
		invalid *Failure
	)
	err := s.visit(p, oneThread, func(b solvers.Board) bool {
		if _, invalid = s.checkEach(p, oneThread, []solvers.Board{slices.Clone(b)}); invalid != nil {
			return false
		}
		keys = append(keys, keyOf(b))
		return int64(len(keys)) <= want.Int64() // one too many is a repeat
	})
	wanted := boardCount(int(want.Int64()))
	switch {
	case invalid != nil:
		return invalid
	case err != nil:
		return s.failure(p, oneThread, nil, err.Error(), wanted).because(err)
	}
	inOrder := slices.IsSorted(keys)
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			b := boardOf(keys[i], p.N)
			return s.failure(p, oneThread, b, brief(b)+" twice", "each board once")
		}
	}
	if int64(len(keys)) < want.Int64() {
		f := s.failure(p, oneThread, nil, boardCount(len(keys)), wanted)
		// The verdict stands without this search, which only finds a board to show.
		for b := range solvers.Solutions(s.ctx, p, oneThread) {
			if _, listed := slices.BinarySearch(keys, keyOf(b)); b != nil && !listed {
				f.Board, f.Got = b, f.Got+", without "+brief(b)
				break
			}
		}
		return f
	}
	if s.info.Ordered && !inOrder {
		return s.failure(p, oneThread, nil, "the boards in another order", "lexicographic order")
	}
	return nil
}

func keyOf(b solvers.Board) (key uint64) {
	for _, col := range b {
		key = key<<4 | uint64(col)
	}
	return key
}

func boardOf(key uint64, n int) solvers.Board {
	b := make(solvers.Board, n)
	for row := n - 1; row >= 0; row, key = row-1, key>>4 {
		b[row] = int(key & 15)
	}
	return b
}

// checkOne requires a solution of an open board, unless it has none.
func (s subject) checkOne(p solvers.Problem) *Failure {
	exists, want := p.N != 2 && p.N != 3, "a solution"
	if !exists {
		want = "no solution"
	}
	got, err := s.list(p, oneThread, 1, nil)
	if _, f := s.checkEach(p, oneThread, got); f != nil {
		f.Want = want
		return f
	}
	switch {
	case err != nil:
		return s.failure(p, oneThread, nil, err.Error(), want).because(err)
	case exists && len(got) == 0:
		return s.failure(p, oneThread, nil, "no solution", want)
	}
	return nil
}

// repeats asks again for an open board that the solver has got right before.
func repeats(s subject, c *trial) *Failure {
	if !s.info.OpenOnly || c.problem.N > maxOracle && !c.smallest {
		return nil
	}
	f := answerIsRight(s, c)
	if f != nil {
		f.Want += fmt.Sprintf(", as in an earlier call for n = %d", c.problem.N)
	}
	return f
}

// answerIsRight makes one call.
func answerIsRight(s subject, c *trial) *Failure {
	if s.info.Lists {
		return boardsAreRight(s, c)
	}
	return countIsRight(s, c)
}
