package tight

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// randomBoard spreads its rows and columns over a whole board of the given size.
func randomBoard(random *rand.Rand, rows, size int, density float64) Board {
	b := Board{Rows: random.Perm(size)[:rows], Cols: random.Perm(size)[:rows], Open: make([]uint64, rows)}
	for i := range rows * rows {
		if random.Float64() < density {
			b.Open[i/rows] |= 1 << (i % rows)
		}
	}
	return b
}

// fits reports whether the last of the queens is on an open square, safe from the rest.
func fits(b Board, cols []uint8) bool {
	i := len(cols) - 1
	for above, j := range cols[:i] {
		down, across := b.Rows[i]-b.Rows[above], b.Cols[cols[i]]-b.Cols[j]
		if across == 0 || across == down || across == -down {
			return false
		}
	}
	return b.Open[i]>>cols[i]&1 == 1
}

// plainly returns the solutions that extend cols, in order.
func plainly(b Board, cols []uint8) (all []string) {
	if len(cols) == len(b.Rows) {
		return []string{string(cols)}
	}
	for j := range uint8(len(b.Cols)) {
		if fits(b, append(cols, j)) {
			all = append(all, plainly(b, append(cols, j))...)
		}
	}
	return all
}

func listed(t *testing.T, b Board, threads int) (all []string) {
	t.Helper()
	err := b.List(t.Context(), Options{Threads: threads}, func(cols []uint8) bool {
		all = append(all, string(cols))
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// The larger boards here are searched long enough to be repacked and shared out.
func TestAgreesWithPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	boards := []Board{
		randomBoard(random, 11, 11, 1),
		randomBoard(random, 8, 2000, 0.9),
		randomBoard(random, 13, 13, 0.65),
	}
	for rows := range 200 {
		boards = append(boards, randomBoard(random, rows%9, rows%9+random.IntN(4), random.Float64()))
	}
	for i, b := range boards {
		want := plainly(b, make([]uint8, 0, MaxRows))
		for _, threads := range []int{1, 2, 7} {
			if got := listed(t, b, threads); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
				t.Errorf("board %d, %d threads: the %d listed are not the %d wanted", i, threads, len(got), len(want))
			}
			var done float64
			count, err := b.Count(t.Context(), Options{Threads: threads, Progress: func(now float64) {
				if now < done {
					t.Errorf("board %d: progress fell from %v to %v", i, done, now)
				}
				done = now
			}})
			if err != nil || count != uint64(len(want)) || math.Abs(done-1) > 1e-9 {
				t.Errorf("board %d, %d threads: got %d of %d, %v, done %v", i, threads, count, len(want), err, done)
			}
		}
	}
}

func TestOneThreadKeepsItsOrder(t *testing.T) {
	b := randomBoard(rand.New(rand.NewPCG(1, 2)), 12, 12, 0.9)
	if first := listed(t, b, 1); len(first) == 0 || !slices.Equal(first, listed(t, b, 1)) {
		t.Error("two listings differ, or are empty")
	}
}

// A line of 64 squares does not fit a word beside its guard.
func TestFullLines(t *testing.T) {
	for _, full := range []string{"first row", "last row", "column"} {
		b := Board{Open: make([]uint64, MaxRows)}
		for i := range MaxRows {
			// These lines are so far apart that no two squares share a diagonal.
			b.Rows, b.Cols = append(b.Rows, 100*i), append(b.Cols, i)
			b.Open[i] = 1 << i
		}
		// Each case adds one solution, in which the first and last rows swap queens.
		switch full {
		case "first row":
			b.Open[0], b.Open[63] = math.MaxUint64, 1<<63|1
		case "last row":
			b.Open[0], b.Open[63] = 1<<63|1, math.MaxUint64
		default:
			for i := range b.Open {
				b.Open[i] |= 1 << 63
			}
			b.Open[63] |= 1
		}
		if got := listed(t, b, 2); len(got) != 2 || got[0] == got[1] {
			t.Errorf("full %s: got %d solutions, want 2 that differ", full, len(got))
		}
	}
}

// Tried left to right, many of these take millions of steps.
func TestFirstSolutionOfLargeBoardsComesSoon(t *testing.T) {
	for n := 50; n <= MaxRows; n++ {
		b := Board{Open: slices.Repeat([]uint64{math.MaxUint64 >> (64 - n)}, n)}
		for i := range n {
			b.Rows, b.Cols = append(b.Rows, i), append(b.Cols, i)
		}
		ctx, cancel := context.WithCancel(t.Context())
		pauses := 0
		err := b.List(ctx, Options{Threads: 1, Progress: func(float64) {
			pauses++
			if pauses == 100 {
				cancel()
			}
		}}, func(cols []uint8) bool {
			for i := range cols {
				if !fits(b, cols[:i+1]) {
					t.Errorf("n = %d: %v is no solution", n, cols)
				}
			}
			return false
		})
		cancel()
		if err != nil || pauses == 0 {
			t.Errorf("n = %d: %v after %d pauses", n, err, pauses)
		}
	}
}

func TestStopsWithinAPauseOfEachThread(t *testing.T) {
	const threads, cancelAt = 4, 50
	b := randomBoard(rand.New(rand.NewPCG(3, 3)), 40, 40, 0.9)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	pauses := 0
	_, err := b.Count(ctx, Options{Threads: threads, Progress: func(float64) {
		pauses++
		if pauses == cancelAt {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || pauses > cancelAt+2*threads {
		t.Errorf("got %v after %d pauses, want it cancelled soon after %d", err, pauses, cancelAt)
	}
}

func TestListEndsWhenVisitDoes(t *testing.T) {
	b := randomBoard(rand.New(rand.NewPCG(3, 3)), 30, 30, 0.9)
	for _, threads := range []int{1, 4} {
		seen := 0
		err := b.List(t.Context(), Options{Threads: threads}, func([]uint8) bool { seen++; return seen < 1000 })
		if err != nil || seen != 1000 {
			t.Errorf("%d threads: %v after %d boards, want 1000", threads, err, seen)
		}
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%d threads: the panic of visit was lost", threads)
				}
			}()
			_ = b.List(t.Context(), Options{Threads: threads}, func([]uint8) bool { panic("in visit") })
		}()
	}
}

func TestWorkIsNearTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, b := range []Board{randomBoard(random, 12, 12, 0.9), randomBoard(random, 26, 26, 0.29)} {
		var w *worker
		for l := range b.layouts(0) {
			w = newWorker(&pool{ctx: t.Context()}, l)
			w.begin(1)
		}
		if steps, _ := b.Work(32, random); steps < float64(w.steps)/4 || steps > 4*float64(w.steps) {
			t.Errorf("%d rows: estimated %.0f steps, took %d", len(b.Rows), steps, w.steps)
		}
	}
}

// A worker rebuilds its layouts in place, so it must let go of any that it shares.
func TestGivingWorkAwayGivesItsLayoutsAway(t *testing.T) {
	for l := range randomBoard(rand.New(rand.NewPCG(6, 6)), 8, 8, 1).layouts(0) {
		threads := &pool{ctx: t.Context()}
		threads.idle.Store(1)
		w := newWorker(threads, l)
		w.owned[0], w.owned[1] = l, new(layout)
		if !w.place(&w.states[0], &l.start, l.noQueen()) || !w.branch(0, 1) {
			t.Fatal("an open board has nothing to branch on")
		}
		w.shareWork(1)
		threads.working.Wait()
		if threads.boards != 92 || w.path[0].untried != 0 || w.owned[0] != nil || w.owned[1] == nil {
			t.Errorf("the helper found %d boards", threads.boards)
			t.Errorf("the giver kept the squares %b and the layouts %v", w.path[0].untried, w.owned[:2])
		}
	}
}
