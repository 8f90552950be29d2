//go:build !race

package main

import (
	"syscall"
	"testing"

	"github.com/queens/queens/cmd/internal/longcount/memory"
)

// This is not parallel, since the peak of a child starts at the size of its parent.
func TestWorkerOnManyThreadsStaysWithinTheBound(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	for _, plan := range []string{"lattice-1", "lattice-2"} {
		trial := newTrial(t, 20, "--plan", plan).serve()
		worker := trial.work("--threads", "128")
		trial.ends(worker)
		peak := worker.cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
		t.Logf("%s: %d MB", plan, peak/1e6)
		if peak > memory.Bound {
			t.Errorf("%s: the worker passed the bound", plan)
		}
	}
}
