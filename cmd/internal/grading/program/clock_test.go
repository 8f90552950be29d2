package program

import (
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

func TestClockCountsTheTimeOnAnIdleMachine(t *testing.T) {
	const second, samples = time.Second, 100
	for name, c := range map[string]struct {
		cpu      time.Duration // in 10 seconds on 4 processors
		runnable int
		heldUp   bool
		want     time.Duration
	}{
		"one thread, idle machine":    {10 * second, 1, false, 10 * second},
		"one thread, busy machine":    {2 * second, 1, false, 2 * second},
		"two threads, idle machine":   {20 * second, 2, false, 10 * second},
		"two threads, busy machine":   {4 * second, 2, false, 2 * second},
		"500 threads, idle machine":   {40 * second, 500, false, 10 * second},
		"500 threads, busy machine":   {8 * second, 500, false, 2 * second},
		"asleep":                      {0, 0, false, 10 * second},
		"waiting for its reader":      {second, 0, true, second},
		"never given a processor":     {0, 1, false, 10 * second / greatestSlowdown},
		"more work than samples show": {40 * second, 1, false, 10 * second},
	} {
		timer := clock{processors: 4}
		for i := range time.Duration(samples) {
			now := sandbox.Activity{CPU: c.cpu * (i + 1) / samples, Runnable: c.runnable}
			timer.advance(10*second*(i+1)/samples, now, c.heldUp)
		}
		if timer.elapsed != c.want {
			t.Errorf("%s: %v, want %v", name, timer.elapsed, c.want)
		}
	}
}
