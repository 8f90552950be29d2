package program

import (
	"io"
	"runtime"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// spin is a shell line that works until it has used 0.2 s of processor time.
const spin = `while read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/$$/stat
	[ $((user + system)) -lt 20 ]; do :; done`

// onOneProcessor keeps the processes that the calling goroutine starts to the first processor that it has.
func onOneProcessor(t *testing.T) {
	runtime.LockOSThread() // for good, so that the thread ends with the goroutine
	var all, first unix.CPUSet
	if err := unix.SchedGetaffinity(0, &all); err != nil {
		t.Error(err)
		return
	}
	for cpu := 0; first.Count() == 0; cpu++ {
		if all.IsSet(cpu) {
			first.Set(cpu)
		}
	}
	if err := unix.SchedSetaffinity(0, &first); err != nil {
		t.Error(err)
	}
}

func TestLimitLeavesOutWaitingForAProcessor(t *testing.T) {
	const limit = 500 * time.Millisecond
	results := make([]Result, 6)
	var runs sync.WaitGroup
	for i := range results {
		runs.Go(func() {
			onOneProcessor(t)
			var err error
			results[i], err = Program{Command: spin, Timeout: limit}.Run(t.Context(), 8, discard)
			if err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	var longest time.Duration
	for _, result := range results {
		longest = max(longest, result.Wall)
		if result.Outcome != Finished || result.Elapsed < 150*time.Millisecond || result.Elapsed > limit {
			t.Errorf("a program that needs 0.2 s: %+v", result)
		}
	}
	if longest < limit {
		t.Errorf("no program was held up: the longest took %v", longest)
	}
}

func TestLimitLeavesOutWaitingForTheReader(t *testing.T) {
	p := Program{Command: "head -c 1000000 /dev/zero", Timeout: 200 * time.Millisecond}
	result, err := p.Run(t.Context(), 8, func(io.Reader) error {
		time.Sleep(2 * p.Timeout)
		return nil
	})
	if err != nil || result.Outcome != Finished {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestEndlessWorkRunsOutOfTime(t *testing.T) {
	const limit = 100 * time.Millisecond
	for _, command := range []string{
		"while :; do :; done",
		"for i in 1 2 3 4 5 6 7 8; do while :; do :; done & done; wait",
		"while :; do /bin/true; done",
		"while :; do echo; sleep 0.01; done",
	} {
		_, result := output(t, Program{Command: command, Timeout: limit}, 8)
		if result.Outcome != TimedOut || result.Wall < limit {
			t.Errorf("%s: %+v", command, result)
		}
	}
}
