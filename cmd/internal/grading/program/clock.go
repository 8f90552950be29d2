package program

import (
	"runtime"
	"time"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// A clock estimates how long a run would have taken so far on an idle machine, so that a time limit
// does not depend on the load. It counts the program's work, spread over the processors that its
// threads can use, and the time in which all of them sleep.
//
// It takes samples, because the kernel's own count of waiting (schedstat) is lost with each process
// that ends, and includes the time that a program's threads wait for each other.
type clock struct {
	processors int

	wall    time.Duration // at the last sample
	cpu     time.Duration // likewise
	elapsed time.Duration
}

const (
	// samplesPerLimit bounds the error for a program that often changes between work and sleep.
	samplesPerLimit               = 100
	shortestSample, longestSample = 5 * time.Millisecond, 250 * time.Millisecond

	// greatestSlowdown bounds the load that is allowed for, so that every run ends.
	greatestSlowdown = 100
)

// newClock takes the processor time that is not the program's own.
func newClock(launcherCPU time.Duration) *clock {
	return &clock{processors: runtime.GOMAXPROCS(0), cpu: launcherCPU} // unlike NumCPU, that heeds a container's quota
}

// advance takes a sample. A program is held up if it waits for this process, which is not its own sleep.
func (c *clock) advance(wall time.Duration, now sandbox.Activity, heldUp bool) {
	interval, work := wall-c.wall, max(0, now.CPU-c.cpu)
	c.wall, c.cpu = wall, c.cpu+work

	counted := work / time.Duration(min(max(now.Runnable, 1), c.processors))
	if now.Runnable == 0 && !heldUp {
		counted += interval
	}
	c.elapsed = min(max(c.elapsed+counted, wall/greatestSlowdown), wall)
}

// untilNextSample is how long to wait, under a limit that has not been reached.
func (c *clock) untilNextSample(limit time.Duration) time.Duration {
	return max(shortestSample, min(limit/samplesPerLimit, longestSample, limit-c.elapsed))
}

// atEnd adds the work that was done after the last sample.
func (c *clock) atEnd(wall, cpu time.Duration) time.Duration {
	return min(wall, c.elapsed+max(0, min(wall-c.wall, cpu-c.cpu)))
}
