package timing

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
)

// A script is a runner that makes its times up, so that no test depends on a clock.
type script struct {
	name  string
	wall  func(n, run int) float64 // run 0 is the warm-up
	fault func(n, run int) (judge.Verdict, error)
	runs  map[int]int
	log   *[]string
}

func (*script) unfit(solvers.Problem) string { return "" }

func (s *script) run(_ context.Context, p solvers.Problem, limit time.Duration) (Sample, judge.Result, error) {
	n, run := p.N, s.runs[p.N]
	s.runs[n]++
	if s.log != nil {
		*s.log = append(*s.log, s.name)
	}
	if s.fault != nil {
		if verdict, err := s.fault(n, run); verdict != judge.OK {
			return Sample{}, judge.Failed(verdict, p, ""), err
		}
	}
	wall := s.wall(n, run)
	if limit > 0 && wall > limit.Seconds() {
		return Sample{}, tooSlow(judge.Dropped, p, limit), nil
	}
	return Sample{Wall: wall, CPU: wall / 2, Calls: 1, Memory: int64(1000 + run)}, judge.Result{Verdict: judge.OK}, nil
}

func scripted(name string, wall func(n, run int) float64) (Entrant, *script) {
	s := &script{name: name, wall: wall, runs: map[int]int{}}
	return Entrant{Name: name, runner: s}, s
}

// about gives times just over base, which differ from run to run.
func about(base float64) func(n, run int) float64 {
	return func(_, run int) float64 { return base * (1 + float64(run)/100) }
}

func contest(t *testing.T, c Contest) *Results {
	t.Helper()
	c.Threads, c.Replay = 1, func(Entrant, judge.Result) string { return "" }
	results, err := c.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func near(a, b float64) bool { return math.Abs(a/b-1) < 1e-9 }

func TestRunsAreInterleavedAfterAWarmUp(t *testing.T) {
	var log []string
	var entrants []Entrant
	for name, wall := range []float64{0.1, 0.2, 3} {
		e, s := scripted(string(rune('a'+name)), about(wall))
		e.Named = true
		s.log, entrants = &log, append(entrants, e)
	}
	contest(t, Contest{Sizes: []int{8}, Entrants: entrants, Runs: 3})
	if got := strings.Join(log, ""); got != "abc"+"abc"+"bca"+"cab" {
		t.Errorf("with --runs 3 the order is %s", got)
	}
	log = nil
	contest(t, Contest{Sizes: []int{9}, Entrants: entrants})
	if got := strings.Join(log, ""); got != "abc"+"abc"+"ba"+"ab"+"abc"+"ba"+"ab"+"abc"+"ba"+"ab"+"ab" {
		t.Errorf("with one slow entrant the order is %s", got)
	}
}

func TestTrailingSolverGetsJustAnInterval(t *testing.T) {
	for _, test := range []struct {
		wall  float64
		named bool
		asked int

		samples, runs int
	}{
		{wall: 0.005, samples: 10, runs: 11},
		{wall: 0.3, samples: RunsForInterval, runs: RunsForInterval},
		{wall: 0.3, named: true, samples: 10, runs: 11},
		{wall: 0.3, asked: 8, samples: 8, runs: 9},
	} {
		fast, _ := scripted("fast", about(0.001))
		slow, s := scripted("slow", about(test.wall))
		slow.Named = test.named
		row := contest(t, Contest{Sizes: []int{8}, Entrants: []Entrant{slow, fast}, Runs: test.asked}).Rows[1]
		if len(row.Samples) != test.samples || s.runs[8] != test.runs || row.Interval == nil {
			t.Errorf("%+v: %d runs gave %+v", test, s.runs[8], row.Figures)
		}
	}
}

func TestFigures(t *testing.T) {
	slow, _ := scripted("slow", func(n, run int) float64 {
		return math.Pow(3, float64(n-8)) * []float64{900, 14, 12, 90, 11, 13, 15, 10}[run] / 1000
	})
	twin, _ := scripted("twin", about(0.00102))
	fast, _ := scripted("fast", about(0.001))
	fast.StartUp = 0.0009
	entrants := []Entrant{slow, twin, fast}
	rows := contest(t, Contest{Sizes: []int{8, 10}, Entrants: entrants, Runs: 7, Timeout: new(time.Hour)}).Rows

	got := []string{rows[0].Solver, rows[1].Solver, rows[2].Solver}
	if !slices.Equal(got, []string{"fast", "twin", "slow"}) {
		t.Fatalf("ranked %v", got)
	}
	f := rows[2].Figures
	hasItsTimes := f.Wall == 0.013 && f.CPU == 0.0065 && *f.Interval == Span{0.010, 0.090}
	if !hasItsTimes || !near(f.Ratio, 0.013/0.00104) || f.Memory != 1007 {
		t.Errorf("slow: %+v, interval %v", f, f.Interval)
	}
	if f.Samples[0].Wall != 0.014 || f.Samples[2].Wall != 0.090 {
		t.Errorf("the samples are not as taken: %v", f.Samples)
	}
	if f.Growth != 0 || !near(rows[5].Growth, 3) {
		t.Errorf("growth %v and %v, want none and 3", f.Growth, rows[5].Growth)
	}
	if rows[0].NoiseOf != "" || rows[1].NoiseOf != "fast" || f.NoiseOf != "" {
		t.Errorf("within noise of %q, %q and %q", rows[0].NoiseOf, rows[1].NoiseOf, f.NoiseOf)
	}
	if !rows[0].StartUpDominates || f.StartUpDominates {
		t.Error("start-up should dominate fast alone")
	}
}

func TestFewRuns(t *testing.T) {
	for runs := 1; runs <= RunsForInterval; runs++ {
		fast, _ := scripted("fast", about(1))
		slow, _ := scripted("slow", about(2))
		row := contest(t, Contest{Sizes: []int{8}, Entrants: []Entrant{fast, slow}, Runs: runs}).Rows[1]
		if (row.Interval != nil) != (runs == RunsForInterval) || row.NoiseOf != "" || len(row.Samples) != runs {
			t.Errorf("%d runs: %+v", runs, row.Figures)
		}
	}
}

func TestDropping(t *testing.T) {
	for _, test := range []struct {
		name              string
		named             bool
		timeout           *time.Duration
		lastTimed, lastIn int
	}{
		{"by default", false, nil, 12, 12},
		{"named", true, nil, 14, 14},
		{"with a time-out", false, new(10 * time.Minute), 15, 15},
		{"named, with a time-out", true, new(10 * time.Minute), 15, 16},
		{"with no limit", false, new(time.Duration(0)), 17, 17},
	} {
		e, s := scripted("e", func(n, _ int) float64 { return 2 * math.Pow(5, float64(n-12)) })
		e.Named = test.named
		c := Contest{Sizes: []int{10, 11, 12, 13, 14, 15, 16, 17}, Entrants: []Entrant{e}, Timeout: test.timeout}
		for _, row := range contest(t, c).Rows {
			isDropped, wasRun := row.Status == judge.Dropped, s.runs[row.N] > 0
			if isDropped != (row.N > test.lastTimed) || wasRun != (row.N <= test.lastIn) {
				t.Errorf("%s: n = %d is %s after %d runs", test.name, row.N, row.Status, s.runs[row.N])
			}
		}
	}
}

func TestSlowStartIsNotGrowth(t *testing.T) {
	e, _ := scripted("e", about(2))
	e.Named, e.StartUp = true, 1.9
	if row := contest(t, Contest{Sizes: []int{8, 16}, Entrants: []Entrant{e}}).Rows[1]; row.Status != judge.OK {
		t.Error(row.Err())
	}
}

func TestWarmUpBelowTheClock(t *testing.T) {
	e, _ := scripted("e", func(_, run int) float64 { return float64(min(run, 1)) / 1e6 })
	if row := contest(t, Contest{Sizes: []int{1, 2}, Entrants: []Entrant{e}}).Rows[1]; row.Growth != 1 {
		t.Errorf("%+v", row.Figures)
	}
}

func TestOneWrongRunForfeitsTheTime(t *testing.T) {
	e, s := scripted("e", about(0.1))
	s.fault = func(n, run int) (judge.Verdict, error) {
		if n == 8 && run == 7 {
			return judge.Wrong, nil
		}
		return judge.OK, nil
	}
	rows := contest(t, Contest{Sizes: []int{8, 9}, Entrants: []Entrant{e}}).Rows
	if rows[0].Status != judge.Wrong || rows[0].Figures != nil || rows[1].Status != judge.OK || rows[1].Growth != 0 {
		t.Errorf("rows %+v", rows)
	}
}

func TestInterruptKeepsCompleteSizes(t *testing.T) {
	e, s := scripted("e", about(0.1))
	s.fault = func(n, run int) (judge.Verdict, error) {
		if n == 9 && run == 2 {
			return "", context.Canceled
		}
		return judge.OK, nil
	}
	results, err := Contest{Sizes: []int{8, 9, 10}, Entrants: []Entrant{e}}.Run(t.Context())
	if !errors.Is(err, context.Canceled) || !results.Interrupted || !slices.Equal(results.Sizes(), []int{8}) {
		t.Errorf("%+v, %v", results, err)
	}
}

func TestProgressRises(t *testing.T) {
	e, _ := scripted("e", about(0.1))
	var shares []float64
	note := func(_ string, _ int, done float64) { shares = append(shares, done) }
	contest(t, Contest{Sizes: []int{7, 8, 9}, Entrants: []Entrant{e}, Runs: 2, Progress: note})
	if len(shares) != 9 || !slices.IsSorted(shares) || !(shares[0] >= 0 && shares[8] < 1) {
		t.Errorf("told %v", shares)
	}
}
