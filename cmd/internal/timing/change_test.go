package timing

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/cmd/internal/testenv"
)

func TestFindings(t *testing.T) {
	timed := func(walls ...float64) Row {
		row := Row{Status: judge.OK, Figures: &Figures{}}
		for _, wall := range walls {
			row.Samples = append(row.Samples, Sample{Wall: wall})
		}
		return row
	}
	for _, c := range []struct {
		before, now Row
		want        Finding
	}{
		{timed(1, 2, 3, 4), timed(5, 6, 7, 8), Slower},
		{timed(5, 6, 7, 8), timed(1, 2, 3, 4), Faster},
		{timed(1, 3, 5, 7), timed(2, 4, 6, 8), Same},
		{timed(1, 1, 1, 1), timed(1, 1, 1, 1), Same},
		{timed(1, 2, 3), timed(50, 60, 70), TooFewRuns},
		{timed(1, 2, 3, 4, 5, 6, 7, 8, 9, 10), timed(99), TooFewRuns},
		{timed(1), Row{Status: judge.Wrong}, Failed},
		{timed(1), Row{Status: judge.Dropped}, Failed},
		{timed(1), Row{}, OnlyOld},
		{Row{Status: judge.Dropped}, timed(1), OnlyNew},
	} {
		if got := changeOf(c.before, c.now); got.Finding != c.want {
			t.Errorf("got %+v, want %s", got, c.want)
		}
	}
}

func TestTimeOfCalls(t *testing.T) {
	for _, c := range []struct {
		micros []time.Duration
		want   time.Duration
	}{
		{[]time.Duration{700}, 700},
		{[]time.Duration{700, 800}, 800},
		{[]time.Duration{90, 30, 20, 20, 20, 20}, 20},
	} {
		var calls []source.Call
		for _, micros := range c.micros {
			calls = append(calls, source.Call{N: 8, Time: micros * time.Microsecond})
		}
		got := timeOf(calls, program.Result{Wall: 1, CPU: 1})
		if ratio := got.Wall / (c.want * time.Microsecond).Seconds(); ratio < 0.999 || ratio > 1.001 {
			t.Errorf("%v: got %+v", c.micros, got)
		}
	}
}

func TestAllGetTheLongestWarmUp(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds files")
	}
	testenv.Need(t, "python3")
	texts := map[string]string{
		"a.go": "func totalNQueens(n int) int { return n }",
		"a.py": "totalNQueens = lambda n: n",
	}
	solver := &builtIn{}
	entrants := []Entrant{{runner: solver}}
	for i, name := range []string{"a.go", "a.py"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(texts[name]), 0o600); err != nil {
			t.Fatal(err)
		}
		build, err := source.Submission{Path: path}.Compile(t.Context(), source.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer build.Close()
		f := &function{}
		f.candidate.Build = build
		entrants = append(entrants, Entrant{runner: f})
		matchWindows(entrants)
		if want := []time.Duration{shortestRun, compilingWindow}[i]; solver.job.Window != want || f.window != want {
			t.Errorf("with %s, the windows are %v and %v, want %v", name, solver.job.Window, f.window, want)
		}
	}
}

func TestRememberingIsFoundOnABusyMachine(t *testing.T) {
	for _, c := range []struct {
		name   string
		micros func(n, call int) float64
		want   bool
	}{
		{"a search", func(n, _ int) float64 { return float64(n * n * n * n) }, false},
		{"a search that is compiled as it runs", func(n, call int) float64 {
			return float64(n*n*n*n) * max(0.01, 1-float64(call))
		}, false},
		{"a search behind a fixed cost", func(n, _ int) float64 { return 1e4 + float64(n) }, false},
		{"a look-up", func(_, call int) float64 { return max(0.3, 500*(1-float64(call))) }, true},
		{"a look-up below the clock's tick", func(_, call int) float64 { return max(0, 20*(1-float64(call))) }, true},
	} {
		for _, delay := range []time.Duration{0, 50 * time.Millisecond} {
			got := remembers(func(sizes []int) (calls []source.Call) {
				for i, n := range sizes {
					took := time.Duration(1000 * c.micros(n, i))
					if i%3 != 0 { // two calls in three are held up
						took += delay
					}
					calls = append(calls, source.Call{N: n, Time: took})
				}
				return calls
			})
			if got != c.want {
				t.Errorf("%s, with delays of %v: got %v", c.name, delay, got)
			}
		}
	}
}
