package batched

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/queens/queens/gen/internal/trial"
)

// A stagedRun is a search in stages, with plain backtracking in place of the batches.
type stagedRun struct {
	found   uint64
	boards  []uint8 // end to end
	batches int
	shown   uint64 // the most that batches were told to skip
}

func runInStages(squares []uint32, budget int, lists bool, limit int) (r stagedRun) {
	var open [32]uint32
	n, more := copy(open[:], squares), true
	var visit func([]uint8) bool
	if lists {
		visit = func(board []uint8) bool {
			r.boards = append(r.boards, board...)
			more = len(r.boards) != limit*n
			return more
		}
	}
	r.found = queensgenInStages(n, &open, visit, budget, func(part [32]uint32, shown uint64) (found uint64, _ bool) {
		r.batches, r.shown = r.batches+1, max(r.shown, shown)
		trial.Backtrack(part[:n], func(board []uint8) bool {
			found++
			return !lists || found <= shown || visit(board)
		})
		return found, more
	})
	return r
}

func TestStagesAgreeWithBacktracking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var none, restarted, several int
	for round := range 600 {
		n := []int{1, 4, 5, 7, 8, 9, 10, 11, 14, 20, 32}[round%11]
		open, budget := trial.Completion(random, n, 6+random.IntN(6)), 1+random.IntN(100)
		for range random.IntN(4) {
			open[random.IntN(n)] &^= 1 << random.IntN(n)
		}
		var want []uint8
		count := trial.Backtrack(open, func(board []uint8) bool {
			want = append(want, board...)
			return true
		})
		counted, listed := runInStages(open, budget, false, 0), runInStages(open, budget, true, 0)
		if counted.found != count || listed.found != count {
			t.Fatalf("%x: counted %d and listed %d, want %d", open, counted.found, listed.found, count)
		}
		if !slices.Equal(listed.boards, want) {
			t.Fatalf("%x: the boards differ", open)
		}
		limit := 1 + random.IntN(int(count)+1)
		stopped, kept := runInStages(open, budget, true, limit), min(limit, int(count))
		if stopped.found != uint64(kept) || !slices.Equal(stopped.boards, want[:kept*n]) {
			t.Fatalf("%x: listed %d when told to stop at %d of %d, or wrong boards", open, stopped.found, limit, count)
		}
		switch {
		case listed.batches == 0:
			none++
		case listed.shown > 0:
			restarted++
		case listed.batches > 1:
			several++
		}
	}
	if min(none, restarted, several) < 10 {
		t.Errorf("%d listings took no batches, %d started again, and %d took several stages", none, restarted, several)
	}
}

func TestTheFirstBoardTakesBatchesOnlyIfItIsFar(t *testing.T) {
	for n := 4; n <= 20; n++ {
		var want []uint8
		trial.Backtrack(trial.OpenBoard(n), func(board []uint8) bool {
			want = slices.Clone(board)
			return false
		})
		got := runInStages(trial.OpenBoard(n), 100, true, 1)
		if far := n >= 14; !slices.Equal(got.boards, want) || far != (got.batches > 0) {
			t.Errorf("n = %d: got %v after %d batches, want %v", n, got.boards, got.batches, want)
		}
	}
}
