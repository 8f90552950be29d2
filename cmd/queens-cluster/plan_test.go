//go:build unix

package main

import (
	"fmt"
	"os"
	"testing"
)

// otherPlan returns the plan that a new count of the quick size does not take.
func otherPlan(t *testing.T) string {
	if newTrial(t, quickSize).count().Name() == "lattice-1" {
		return "lattice-2"
	}
	return "lattice-1"
}

func TestNewCountTakesTheFastestPlan(t *testing.T) {
	t.Parallel()
	if got := newTrial(t, 22).serve().status().Plan; got != "lattice-2" {
		t.Errorf("the plan is %s", got)
	}
}

func TestCountKeepsItsPlan(t *testing.T) {
	t.Parallel()
	usual, other := newTrial(t, quickSize).count().Name(), otherPlan(t)
	trial := stopped(t, "--plan", other)

	trial.flags = []string{"--plan", usual}
	trial.startServe().exits(2).says("started under the plan")
	trial.flags = nil
	trial.serve().server.says("the plan is " + other + ".*\n.*resuming")
	trial.server.kill()

	// Without the checkpoint, only the streams know the plan.
	must(t, os.Remove(trial.checkpoint()))
	trial.flags = []string{"--plan", usual}
	trial.startServe().exits(2).says("unfinished count of n = 12 under the plan " + other)
	trial.flags = nil
	trial.serve().awaitRecords(1)
	worker := trial.work()
	trial.ends(worker)
	worker.says("under the plan " + other)
}

// The results of a finished count must not pass for those of a second count by the other plan.
func TestSecondCountByTheOtherPlan(t *testing.T) {
	t.Parallel()
	url := jetStreamURL(t)
	for _, plan := range []string{"lattice-1", "lattice-2"} {
		trial := newTrial(t, quickSize, "--nats", url, "--plan", plan).serve()
		worker := trial.work()
		trial.ends(worker)
		worker.says(fmt.Sprintf("(?s)under the plan %s.*counted %d batches", plan, trial.count().Batches()))
	}
}
