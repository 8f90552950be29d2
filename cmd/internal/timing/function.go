package timing

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/solvers"
)

// A function is called by a driver, which times it inside its process.
type function struct {
	outside
	pkg       *source.Package // if queensgen wrote it
	remembers bool            // only the first call in a process does the work
	slowFrom  int             // the size from which one call is a run; 0 until a call has been that slow
	window    time.Duration   // see matchWindows
}

const (
	// compilingWindow is enough for the compilers of Java and JavaScript to reach a small search.
	compilingWindow = 100 * time.Millisecond

	// slowCall is a call that is its own warm-up.
	slowCall = time.Second

	driverStartUp = 2 * time.Second // what a process gets beyond the limit on its calls
)

// matchWindows sets how long a quick call is repeated as its warm-up, and then again for its time. All entrants get
// what the neediest does, since on a small board the processor goes on learning the branches of a search.
func matchWindows(entrants []Entrant) {
	window := shortestRun
	for _, e := range entrants {
		if f, ok := e.runner.(*function); ok && f.candidate.Build.WarmsUp() {
			window = compilingWindow
		}
	}
	for _, e := range entrants {
		switch r := e.runner.(type) {
		case *builtIn:
			r.job.Window = window
		case *function:
			r.window = window
		}
	}
}

func (f *function) unfit(p solvers.Problem) string {
	switch {
	case f.pkg != nil && !slices.Contains(f.pkg.Sizes, p.N):
		return "it was generated for n = " + ranges.Format(f.pkg.Sizes)
	case f.pkg != nil && f.expect == judge.All && p.N > source.MaxListed:
		return fmt.Sprintf("the boards of a package are checked up to n = %d", source.MaxListed)
	}
	return ""
}

// calls calls the function once with each size, in one process. It gives nothing
// after a failure, which the timed runs report.
func (f *function) calls(ctx context.Context, sizes []int) []source.Call {
	r, err := f.candidate.Call(ctx, sizes, 0)
	if err != nil || r.Result.Outcome != program.Finished {
		return nil
	}
	return r.Calls
}

// remembers reports whether a function looks up what it found before. A search of n = 8 is a hundred
// times the work of n = 4, and a look-up is the same for both. Only the fastest of many calls
// count, so a busy machine, which can only slow a call, does not change the finding.
func remembers(call func(sizes []int) []source.Call) bool {
	const small, large = 4, 8
	fastest := func(calls []source.Call, n int) float64 {
		least := math.Inf(1)
		for _, c := range calls {
			if c.N == n {
				least = min(least, c.Time.Seconds())
			}
		}
		return least
	}
	// A function that does not even gain on its first call is spared the many.
	few := call([]int{large, large, large, large})
	if len(few) == 0 || few[0].Time.Seconds() < 10*fastest(few, large) {
		return false
	}
	round := slices.Concat(slices.Repeat([]int{large}, 100), slices.Repeat([]int{small}, 100))
	many := call(slices.Repeat(round, 2))
	return len(many) > 0 && fastest(many, large) <= 4*fastest(many, small)
}

func (f *function) run(ctx context.Context, p solvers.Problem, limit time.Duration) (Sample, judge.Result, error) {
	c, sizes := f.candidate, []int{p.N, p.N}
	if f.slowFrom > 0 && p.N >= f.slowFrom {
		sizes = sizes[:1]
	}
	c.Timeout = 0
	if limit > 0 {
		c.Timeout = time.Duration(len(sizes))*limit + driverStartUp
	}
	r, err := c.Call(ctx, sizes, 2*f.window)
	if err != nil {
		return Sample{}, judge.Result{}, err
	}
	if f.remembers {
		r.Calls = r.Calls[:min(1, len(r.Calls))]
	}
	isOverLimit := limit > 0 && len(r.Calls) > 0 && r.Calls[len(r.Calls)-1].Time > limit
	if r.Result.Outcome == program.TimedOut || isOverLimit {
		if f.pkg != nil { // it may have sizes that take years, which is no fault
			return Sample{}, tooSlow(judge.Dropped, p, limit), nil
		}
		return Sample{}, tooSlow(judge.TimeOut, p, limit), nil
	}
	if passedCap := r.Result.Outcome == program.Crashed && r.Result.Blocked != ""; f.pkg != nil && passedCap {
		return Sample{}, judge.Failed(judge.Dropped, p, r.Result.Reason), nil // nor is a size that needs more room
	}
	result, err := f.judge(ctx, r, p, limit)
	if err != nil || !result.OK() {
		return Sample{}, result, err
	}
	sample := timeOf(r.Calls, r.Result)
	sample.Remembered = f.remembers
	if f.slowFrom == 0 && sample.Wall > slowCall.Seconds() {
		f.slowFrom = p.N
	}
	return sample, result, nil
}

// timeOf averages the calls that follow the warm-up.
func timeOf(calls []source.Call, process program.Result) Sample {
	total := func(calls []source.Call) (sum time.Duration) {
		for _, c := range calls {
			sum += c.Time
		}
		return sum
	}
	timed := calls
	for warming := total(calls) / 2; warming > 0 && len(timed) > 1; timed = timed[1:] {
		warming -= timed[0].Time
	}
	s := sampleOf(process)
	s.Calls, s.Wall = len(timed), max(total(timed).Seconds()/float64(len(timed)), tick)
	s.CPU = s.Wall * process.CPU.Seconds() / process.Wall.Seconds()
	return s
}
