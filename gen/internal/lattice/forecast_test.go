package lattice

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
)

// watching is a context that calls a function whenever it is asked.
type watching struct {
	context.Context
	asked func()
}

func (w watching) Err() error {
	w.asked()
	return nil
}

func TestUnderwayRisesWithinABatch(t *testing.T) {
	const batch = 0
	sizes := []int{18, 20, 22} // between them, each join
	if testing.Short() {
		sizes = sizes[:1]
	}
	for _, n := range sizes {
		for _, name := range planNames {
			p := mustPlanNamed(t, n, name)
			p.batches[batch].cost = 1000
			var seen []uint64
			ctx := watching{t.Context(), func() { seen = append(seen, p.Underway()) }}
			if _, err := p.Value(ctx, batch, false); err != nil {
				t.Fatal(err)
			}
			seen = slices.Compact(seen)
			most := slices.Max(seen)
			rises := seen[0] == 0 && len(seen) >= 10 && slices.IsSorted(seen[:len(seen)-1])
			if !rises || most < 800 || most > 1000 || p.Underway() != 0 {
				t.Errorf("n = %d, %s: the cost underway went %v, and then %d", n, name, seen, p.Underway())
			}
		}
	}
}

func TestTimingsGoOnUntilStopped(t *testing.T) {
	for _, p := range []*Plan{mustPlan(t, 14, nil), planInCycles(6), planInCycles(16)} {
		ctx, cancel := context.WithCancel(t.Context())
		samples := 0
		for seconds := range p.Timings(ctx) {
			samples++
			if seconds < 0 {
				t.Errorf("sample %d is %v", samples, seconds)
			}
			if samples == 50 {
				cancel()
			}
		}
		cancel()
		if samples != 50 {
			t.Errorf("%s: got %d samples, want 50", p.name, samples)
		}
	}
}

func TestTimingsEndCleanlyAtAnyPoll(t *testing.T) {
	for _, p := range []*Plan{mustPlan(t, 15, nil), planInCycles(16)} {
		before := 0
		for polls := 0; before < 8; polls += 1 + polls/8 {
			samples := len(slices.Collect(p.Timings(&endsAfter{t.Context(), polls})))
			if samples < before {
				t.Fatalf("%s: %d polls gave %d samples, and fewer gave %d", p.name, polls, samples, before)
			}
			before = samples
		}
	}
}

func TestOnlyLongListsAreThinned(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	if _, k := newClasses(openBoard(28), true)[0].thinned(); k != 1 {
		t.Error("the most even class of n = 28 was thinned")
	}
	thin, k := newClasses(openBoard(32), true)[2].thinned()
	length := thin.probeList(thin.colours[crowded].streamed, random)
	if k < 2 || length == 0 || length > 2*maxTimedList {
		t.Errorf("one set in %d leaves a list of %v at n = 32", k, length)
	}
}

// These are the limits that the docs state.
func TestMemoryIsWithinTheLimits(t *testing.T) {
	for _, name := range []string{firstPlan, ""} {
		if got := mustPlanNamed(t, 20, name).Memory(4096); got > 256e6 || got < 64e6 {
			t.Errorf("plan %q, n = 20 on any number of threads: %d bytes", name, got)
		}
		for n := 23; n < 28; n++ {
			if got := mustPlanNamed(t, n, name).Memory(1); got > 1e9 {
				t.Errorf("plan %q, n = %d: %d bytes on one thread", name, n, got)
			}
		}
		p := mustPlanNamed(t, 28, name)
		if one, many := p.Memory(1), p.Memory(10); one > 1e9 || one < 300e6 || many < 9*one {
			t.Errorf("plan %q, n = 28: %d bytes on one thread, and %d on ten", name, one, many)
		}
		if got := mustPlanNamed(t, 30, name).Memory(1); got > 6.1e9 {
			t.Errorf("plan %q, n = 30: %d bytes on one thread", name, got)
		}
	}
}
