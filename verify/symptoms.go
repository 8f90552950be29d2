package verify

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/queens/queens/solvers"
)

// hints guesses at the cause of a failure on an open board, in a run of the given sizes.
func (s *subject) hints(f *Failure, sizes []int) []string {
	if s.ctx.Err() == nil && f.calls.last().twice {
		return []string{hintUsedUp}
	}
	isPlain := f.Property == boardsProperty || f.Property == countProperty
	if s.ctx.Err() != nil || !f.Problem.IsOpen() || !isPlain || f.shown != nil {
		return nil
	}
	n := f.Problem.N
	first := s.symptoms(f)
	first.RightBelow = slices.Contains(sizes, n-1)
	if (n == 2 || n == 3) && slices.Contains(sizes, clearerSize) {
		if better := s.secondOpinion(); len(better) > 0 {
			return better
		}
	}
	return first.Hints(s.ctx)
}

// What goes wrong at n = 2 or 3 fits many faults, and what goes wrong at clearerSize fits few.
const clearerSize = 5

func (s *subject) secondOpinion() []string {
	// The verdict is in, and must not wait for a call that hangs.
	ctx, cancel := context.WithTimeout(s.ctx, 5*time.Second)
	defer cancel()
	limited := s.within(ctx)
	f := limited.ask(s.answering(openTrial(clearerSize, effortFor(s.info))))
	if f == nil || ctx.Err() != nil {
		return nil
	}
	return limited.symptoms(f).Hints(ctx)
}

// maxExamined is the most boards that are looked at for a hint.
const maxExamined = 1 << 20

// symptoms takes a wrong count from its failure, and lists the boards once more,
// since the checks stop at the first that is wrong.
func (s *subject) symptoms(f *Failure) Symptoms {
	n := f.Problem.N
	found := Symptoms{N: n, Stated: f.count}
	want, _, _ := Published(n)
	if f.count != nil {
		found.Want = want
		return found
	}
	if !s.info.Lists || n > maxModelled {
		return found
	}
	var boards []solvers.Board
	err := guarded(func() (err error) {
		boards, err = take(s.solver.Solutions(s.ctx, solvers.Problem{N: n}, solvers.Options{Threads: 1}), maxExamined)
		return err
	})
	if bad, ok := errors.AsType[*rowsError](err); ok && len(boards) == 0 && bad.hasNoQueen() {
		return Symptoms{N: n, Boards: 1, Emptied: true}
	}
	if err != nil || len(boards) == maxExamined {
		return found
	}
	if !s.info.FirstOnly || len(boards) == 0 {
		found.Want = want
	}
	found.tally(boards)
	return found
}

func (s *Symptoms) tally(boards []solvers.Board) {
	s.Boards, s.Identical = int64(len(boards)), len(boards) > 1
	s.Emptied = s.N > 0 && s.Want != nil && s.Want.Cmp(big.NewInt(s.Boards)) == 0
	if len(boards) == 1 {
		s.Only = boards[0]
	}
	seen := map[uint64]bool{}
	for _, b := range boards {
		s.Identical = s.Identical && slices.Equal(b, boards[0])
		s.Emptied = s.Emptied && (len(b) == 0 || slices.Min(b) < 0)
		if Board(solvers.Problem{N: s.N}, b) == nil {
			if seen[keyOf(b)] {
				s.Repeated++
			}
			seen[keyOf(b)] = true
			continue
		}
		s.Invalid++
		s.tallyAttacks(b)
	}
}

// tallyAttacks counts an invalid board once for each kind of line that holds two of its queens.
func (s *Symptoms) tallyAttacks(b solvers.Board) {
	var column, falling, rising int64
	for lower := range b {
		for upper := range lower {
			switch b[lower] - b[upper] {
			case 0:
				column = 1
			case lower - upper:
				falling = 1
			case upper - lower:
				rising = 1
			}
		}
	}
	s.Column += column
	s.Falling += falling
	s.Rising += rising
}
