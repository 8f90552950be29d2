// Package forecast says what the count of an open board will cost on this
// machine, and about what it will find.
package forecast

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/queens/queens/cmd/internal/longcount/memory"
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
	Units          int     `json:"timed_units"` // 0 if the whole count was timed
	Plan           string  `json:"plan"`
}

const (
	maxN = 32

	// Up to lastCounted, the whole count is quicker than the fewest samples of it.
	lastCounted = 17

	// samplingNeed bounds the memory of a sample, which is less than a count's on the largest boards.
	samplingNeed = 1.25e9

	// These are tries at the number of solutions. Together they take about a twentieth of the time.
	triesASecond = 5
	fewestTries  = 16
	tryWidth     = 1 << 13

	fewestUnits = 2    // a standard error needs them, however long they take
	manyUnits   = 500  // from here on, sampling stops once
	closeEnough = 0.01 // the error is this share of the time
)

// Make samples the fastest plan for at most the given time, and for no longer than the count would
// take here, unless two units take longer. It tells progress the share of the limit that has passed.
func Make(ctx context.Context, n, threads int, limit time.Duration, progress func(done float64)) (Forecast, error) {
	start := time.Now()
	plan, err := planWithinRoom(n)
	if err != nil {
		return Forecast{}, err
	}
	f := Forecast{N: n, Threads: threads, Memory: plan.Memory(threads), Plan: plan.Name()}
	working := max(min(threads, plan.Batches()), 1)
	if n <= lastCounted {
		err = f.count(ctx)
	} else {
		b := budget{limit: limit, threads: min(working, runtime.GOMAXPROCS(0))}
		err = f.sample(ctx, plan, b, start, progress)
	}
	f.Wall, f.WallError = f.CPU/float64(working), f.CPUError/float64(working)
	return f, err
}

func planWithinRoom(n int) (*lattice.Plan, error) {
	if n > maxN {
		return nil, fmt.Errorf("%w: n = %d is too large: an open board takes n up to %d",
			solvers.ErrUnsupported, n, maxN)
	}
	room := memory.OwnRoom()
	room.Enforce()
	if err := room.AdmitPlan(solvers.Problem{N: n}); err != nil {
		return nil, err
	}
	plan, err := lattice.NewPlanNamed(n, nil, "")
	if err != nil {
		return nil, err
	}
	return plan, room.Admit(fmt.Sprintf("sampling n = %d", n), min(plan.Memory(1), samplingNeed))
}

// count times the whole count on one thread.
func (f *Forecast) count(ctx context.Context) error {
	start := time.Now()
	total, err := solvers.Count(ctx, solvers.Problem{N: f.N}, solvers.Options{Threads: 1})
	if err != nil {
		return err
	}
	f.CPU = time.Since(start).Seconds()
	f.Solutions, _ = total.Float64()
	return nil
}

// A budget says how long sampling may take.
type budget struct {
	limit   time.Duration
	threads int // that the count would keep busy on this machine
}

// seconds returns the time allowed for a count that takes one thread so many seconds.
func (b budget) seconds(count float64) float64 {
	return min(b.limit.Seconds(), count/float64(b.threads))
}

// isSpent reports whether to time no further unit.
func (b budget) isSpent(elapsed time.Duration, timings mean) bool {
	// A unit that is cut off is more likely a slow one, so the last starts well before the end.
	const lastStart = 0.8
	late := elapsed.Seconds() > lastStart*b.seconds(timings.value)
	known := timings.count >= manyUnits && timings.standardError() < closeEnough*timings.value
	return timings.count >= fewestUnits && (late || known)
}

func (f *Forecast) sample(
	ctx context.Context, plan *lattice.Plan, b budget, start time.Time, progress func(done float64),
) error {
	sampling, stop := context.WithCancel(ctx)
	defer stop()
	var timings mean
	for timing := range plan.Timings(sampling) {
		timings.add(timing)
		elapsed := time.Since(start)
		progress(min(elapsed.Seconds()/b.limit.Seconds(), 1))
		if b.isSpent(elapsed, timings) {
			break
		}
		if timings.count == fewestUnits {
			cutOff := b.limit - b.limit/10 // which leaves time for the solutions
			defer time.AfterFunc(cutOff-elapsed, stop).Stop()
		}
	}
	f.CPU, f.CPUError, f.Units = timings.value, timings.standardError(), timings.count

	var solutions mean
	tries := max(int(triesASecond*b.seconds(f.CPU)), fewestTries)
	for try := 0; try < tries && ctx.Err() == nil; try++ {
		solutions.add(totals.Sample(f.N, tryWidth, uint64(try)))
	}
	f.Solutions, f.SolutionsError = solutions.value, solutions.standardError()
	return ctx.Err()
}
