// Package forecast says what the count of an open board will cost on this
// machine, and about what it will find.
package forecast

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/generated/lattice"
	"github.com/queens/queens/solvers"
)

// A Forecast is for one count. Each error is a standard error of the sampling.
type Forecast struct {
	N              int     `json:"n"`
	Threads        int     `json:"threads"`
	CPU            float64 `json:"cpu_seconds"`
	CPUError       float64 `json:"cpu_seconds_standard_error"`
	Wall           float64 `json:"wall_seconds"`
	WallError      float64 `json:"wall_seconds_standard_error"`
	Memory         uint64  `json:"peak_memory_bytes"`
	Solutions      float64 `json:"solutions"`
	SolutionsError float64 `json:"solutions_standard_error"`
	Units          int     `json:"timed_units"`
}

const (
	maxN = 32

	// These are tries at the number of solutions. Together they take about a tenth of the time.
	triesASecond = 5
	fewestTries  = 32
	tryWidth     = 1 << 13

	fewestUnits = 2    // a standard error needs them, however long they take
	manyUnits   = 500  // from here on, sampling stops once
	closeEnough = 0.01 // the error is this share of the time
)

// Make samples for at most the given time, unless two units take longer, and
// tells progress the share of that time which has passed.
func Make(ctx context.Context, n, threads int, limit time.Duration, progress func(done float64)) (Forecast, error) {
	f, start := Forecast{N: n, Threads: threads}, time.Now()
	if n > maxN {
		return f, fmt.Errorf("%w: n = %d is too large: an open board takes n up to %d", solvers.ErrUnsupported, n, maxN)
	}
	plan, err := lattice.NewPlan(n, nil)
	if err != nil {
		return f, err
	}
	var solutions, seconds mean
	for try := 0; try < max(int(triesASecond*limit.Seconds()), fewestTries) && ctx.Err() == nil; try++ {
		solutions.add(totals.Sample(n, tryWidth, uint64(try)))
	}
	sampling, stop := context.WithCancel(ctx)
	defer stop()
	for timing := range plan.Timings(sampling) {
		seconds.add(timing)
		elapsed := time.Since(start)
		progress(min(elapsed.Seconds()/limit.Seconds(), 1))
		if seconds.count == fewestUnits {
			defer time.AfterFunc(limit-limit/20-elapsed, stop).Stop()
		}
		// A unit that is cut off is more likely a slow one, so the last starts well before the limit.
		if seconds.count >= fewestUnits && elapsed > limit-limit/5 || seconds.count >= manyUnits && seconds.standardError() < closeEnough*seconds.value {
			break
		}
	}
	working := float64(max(min(threads, plan.Batches()), 1))
	f.CPU, f.CPUError, f.Units = seconds.value, seconds.standardError(), seconds.count
	f.Wall, f.WallError, f.Memory = f.CPU/working, f.CPUError/working, plan.Memory(threads)
	f.Solutions, f.SolutionsError = solutions.value, solutions.standardError()
	return f, ctx.Err()
}

// A mean is kept by Welford's method.
type mean struct {
	count          int
	value, squares float64
}

func (m *mean) add(x float64) {
	m.count++
	before := x - m.value
	m.value += before / float64(m.count)
	m.squares += before * (x - m.value)
}

func (m *mean) standardError() float64 {
	if m.count < 2 {
		return 0
	}
	return math.Sqrt(m.squares / float64(m.count-1) / float64(m.count))
}
