package solvers

import (
	"context"
	"flag"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"
)

var defaultUpTo = flag.Int("default-up-to", 16, "the largest size of BenchmarkDefault; 18 takes minutes")

// byDefault is [Count] and [Solutions] as a solver.
type byDefault struct{}

func (byDefault) Info() Info { return Info{Name: "default", MaxN: maxGrid, Lists: true} }

func (byDefault) Count(ctx context.Context, p Problem, opts Options) (*big.Int, error) {
	return Count(ctx, p, opts)
}

func (byDefault) Solutions(ctx context.Context, p Problem, opts Options) iter.Seq2[Board, error] {
	return Solutions(ctx, p, opts)
}

// A task returns the number of solutions that it went through.
type task func(ctx context.Context, s Solver, p Problem, opts Options) (uint64, error)

func countAll(ctx context.Context, s Solver, p Problem, opts Options) (uint64, error) {
	total, err := s.Count(ctx, p, opts)
	if err != nil {
		return 0, err
	}
	return total.Uint64(), nil
}

// listMany stops after the boards of n = 13, since a listing keeps its pace from there on.
func listMany(ctx context.Context, s Solver, p Problem, opts Options) (boards uint64, _ error) {
	for _, err := range s.Solutions(ctx, p, opts) {
		if err != nil {
			return 0, err
		}
		boards++
		if boards == 100_000 {
			break
		}
	}
	return boards, nil
}

// lightProblems returns the open board and some that are lightly constrained, by name.
func lightProblems(n int) iter.Seq2[string, Problem] {
	return func(yield func(string, Problem) bool) {
		_ = yield("open", Problem{N: n}) &&
			yield("a block", Problem{N: n, Blocked: []Square{{n / 3, n / 2}}}) &&
			yield("a queen", Problem{N: n, Placed: []Square{{n / 2, n / 4}}}) &&
			yield("two of each", Problem{
				N:       n,
				Placed:  []Square{{n / 5, n / 2}, {n - 1, n / 3}},
				Blocked: []Square{{0, 0}, {n / 2, n - 1}},
			})
	}
}

// timesOf gives the least time of each solver over some rounds, in which they take turns.
// The first sets the pace: one that takes longer than it is cut off, and left at infinity.
func timesOf(b *testing.B, do task, all []Solver, p Problem, opts Options) []float64 {
	const (
		turn    = 200 * time.Microsecond
		rounds  = 9
		enough  = 30 * time.Millisecond
		cutOffs = 2 * time.Millisecond // the least time before one
	)
	start := time.Now()
	want, err := do(b.Context(), all[0], p, opts)
	if err != nil {
		b.Fatal(err)
	}
	pace := time.Since(start)
	calls := 1 + int(min(turn/(pace+1), 200))
	times, slow := slices.Repeat([]float64{math.Inf(1)}, len(all)), make([]bool, len(all))
	if pace > enough {
		times[0], slow[0] = pace.Seconds(), true // once is enough
	}
	for round := 0; round < rounds && (round == 0 || pace*time.Duration(round) < enough); round++ {
		for i, s := range all {
			if slow[i] {
				continue
			}
			ctx, cancel := context.WithTimeout(b.Context(), max(pace*time.Duration(calls)*5/4, cutOffs))
			start := time.Now()
			for range calls {
				if got, err := do(ctx, s, p, opts); ctx.Err() == nil && (err != nil || got != want) {
					b.Fatalf("%s on %+v: got %d, %v; want %d", s.Info().Name, p, got, err, want)
				}
			}
			if spent := time.Since(start).Seconds(); ctx.Err() == nil {
				times[i] = min(times[i], spent/float64(calls))
			}
			slow[i] = i > 0 && round > 0 && math.IsInf(times[i], 1)
			cancel()
		}
	}
	return times
}

// BenchmarkDefault prints the worst ratio of the default's time to that of the best
// built-in solver, on one thread, and each problem on which it is over the goal.
func BenchmarkDefault(b *testing.B) {
	const goal = 1.25
	for _, portable := range []bool{false, true} {
		for _, name := range []string{"count", "list"} {
			do := map[string]task{"count": countAll, "list": listMany}[name]
			opts := Options{Threads: 1, Portable: portable}
			all := slices.DeleteFunc(append([]Solver{byDefault{}}, registry...), func(s Solver) bool {
				return s.Info().Slow || name == "list" && !s.Info().Lists
			})
			b.Run(fmt.Sprintf("%s/portable=%v", name, portable), func(b *testing.B) {
				worst := 0.0
				for b.Loop() {
					for n := 1; n <= *defaultUpTo; n++ {
						for kind, p := range lightProblems(n) {
							times := timesOf(b, do, all, p, opts)
							best := slices.Index(times, slices.Min(times))
							ratio := times[0] / times[best]
							worst = max(worst, ratio)
							if ratio > goal {
								ways, winner := math.Log2(newGrid(p).ways()), all[best].Info().Name
								fmt.Printf("%s, n = %d, %s, 2^%.0f ways: ", b.Name(), n, kind, ways)
								fmt.Printf("%.2f times %s, which takes %.3g µs\n", ratio, winner, times[best]*1e6)
							}
						}
					}
				}
				b.ReportMetric(worst, "worst-ratio")
			})
		}
	}
}
