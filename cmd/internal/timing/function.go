package timing

import (
	"context"
	"fmt"
	"time"

	"github.com/queens/queens/cmd/internal/exam"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/cmd/internal/source"
)

// A function is somebody's interview answer, which is timed inside its process.
type function struct {
	outside
	remembers bool // only the first call in a process does the work
	slowFrom  int  // the size from which one call is a run; 0 until a call has been that slow
}

const (
	// calling is how long a quick function is called again and again. The first half is its
	// warm-up, which is enough for the compilers of Java and JavaScript to reach a small search.
	calling = 200 * time.Millisecond

	// slowCall is a call that is its own warm-up.
	slowCall = time.Second

	driverStartUp = 2 * time.Second // what a process gets beyond the limit on its calls
)

// startUp is nothing, since the driver starts its own clock. It finds out whether the function
// remembers its answers, at a size where that is plain.
func (f *function) startUp(ctx context.Context, _ int, _ time.Duration) (float64, error) {
	const telling = 8
	r, err := f.candidate.Call(ctx, []int{telling, telling}, calling)
	if err == nil && r.Result.Outcome == program.Finished {
		// No search of that board takes a few microseconds, and no warm-up gains so much.
		later := timeOf(r.Calls, r.Result).Wall
		f.remembers = later < 3e-6 && 100*later < r.Calls[0].Time.Seconds() && !f.expect.OneIsEnough()
	}
	return 0, err
}

func (f *function) run(ctx context.Context, n int, limit time.Duration) (Sample, error) {
	c, sizes := f.candidate, []int{n, n}
	if f.slowFrom > 0 && n >= f.slowFrom {
		sizes = sizes[:1]
	}
	if limit > 0 {
		c.Timeout = time.Duration(len(sizes))*limit + driverStartUp
	}
	r, err := c.Call(ctx, sizes, calling)
	if err != nil {
		return Sample{}, err
	}
	if r.Result.Outcome == program.TimedOut || limit > 0 && len(r.Calls) > 0 && r.Calls[len(r.Calls)-1].Time > limit {
		return Sample{}, &failure{exam.TimeOut, fmt.Sprintf("a call takes over %v", limit), f.replay(n)}
	}
	if err := f.judge(ctx, r); err != nil {
		return Sample{}, err
	}
	if f.remembers {
		r.Calls = r.Calls[:1]
	}
	sample := timeOf(r.Calls, r.Result)
	sample.Remembered = f.remembers
	if f.slowFrom == 0 && sample.Wall > slowCall.Seconds() {
		f.slowFrom = n
	}
	return sample, nil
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
