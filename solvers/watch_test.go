package solvers_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func watchable() []solvers.Solver {
	return slices.DeleteFunc(solvers.All(), func(s solvers.Solver) bool { return !s.Info().Watchable })
}

func stepsOf(t *testing.T, s solvers.Solver, p solvers.Problem) (steps []solvers.Step) {
	t.Helper()
	record := func(s solvers.Step) { steps = append(steps, s) }
	_, err := s.Count(t.Context(), p, solvers.Options{Threads: 3, Watch: record})
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

// The placements are the sizes of the search trees, such as 4 + 16 + 64 + 256 for naive.
func TestWatchedWork(t *testing.T) {
	for _, c := range []struct {
		name                           string
		n, placements, deadEnds, looks int
	}{
		{"naive", 4, 340, 254, 432},
		{"reference", 4, 16, 4, 0},
		{"reference", 8, 2056, 644, 0},
		{"flags", 8, 2056, 644, 0},
		{"sets", 8, 2056, 644, 0},
		{"bitmask", 8, 2056, 644, 2057 - 92},
	} {
		s, _ := solvers.Lookup(c.name)
		kinds := map[solvers.StepKind]int{}
		for _, step := range stepsOf(t, s, solvers.Problem{N: c.n}) {
			kinds[min(step.Kind, solvers.LookSquare)]++
		}
		looksDiffer := c.looks > 0 && kinds[solvers.LookSquare] != c.looks
		if kinds[solvers.Place] != c.placements || kinds[solvers.DeadEnd] != c.deadEnds || looksDiffer {
			t.Errorf("%+v: got %v", c, kinds)
		}
	}
}

// Whoever follows the steps must hold a solution each time that one is announced.
func TestStepsReplayTheSearch(t *testing.T) {
	for _, s := range watchable() {
		for _, p := range []solvers.Problem{
			{N: 0}, {N: 1}, {N: 3}, {N: 6},
			{N: 10, Placed: []solvers.Square{{Row: 4, Col: 1}}, Blocked: []solvers.Square{{Row: 0, Col: 2}}},
		} {
			if p.N > s.Info().MaxN {
				continue
			}
			steps := stepsOf(t, s, p)
			if !slices.Equal(steps, stepsOf(t, s, p)) {
				t.Errorf("%s at n = %d: two runs differ", s.Info().Name, p.N)
			}
			var standing []solvers.Square
			var found int64
			for _, step := range steps {
				switch step.Kind {
				case solvers.Place:
					standing = append(standing[:step.Depth], step.Square)
				case solvers.Solution:
					b := slices.Repeat(solvers.Board{-1}, p.N)
					for _, q := range slices.Concat(p.Placed, standing) {
						b[q.Row] = q.Col
					}
					found++
					if verify.Board(p, b) != nil {
						t.Fatalf("%s: %v is called a solution", s.Info().Name, b)
					}
				}
			}
			if want, _ := solvers.Count(t.Context(), p, solvers.Options{}); found != want.Int64() {
				t.Errorf("%s at n = %d: %d solutions, want %v", s.Info().Name, p.N, found, want)
			}
		}
	}
}

func TestWatchedSearchStops(t *testing.T) {
	for _, s := range watchable() {
		var last solvers.Step
		keepLast := solvers.Options{Watch: func(s solvers.Step) { last = s }}
		for range s.Solutions(t.Context(), solvers.Problem{N: 6}, keepLast) {
			break
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancelAtOnce := solvers.Options{Watch: func(solvers.Step) { cancel() }}
		_, err := s.Count(ctx, solvers.Problem{N: min(30, s.Info().MaxN)}, cancelAtOnce)
		cancel()
		if last.Kind != solvers.Solution || !errors.Is(err, context.Canceled) {
			t.Errorf("%s: a stopped listing ends with %+v, and a cancelled count with %v", s.Info().Name, last, err)
		}
	}
}
