package verify

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"runtime/pprof"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// A solver may keep a pool of goroutines, and one that is told to stop may take a moment to end.
// So a listing counts as leaking only if every one of several stops leaves a goroutine that stays.
const (
	leakProperty = "goroutines"
	leakStops    = 8
	leakPatience = 5 * time.Second
)

// leakChecks tells the goroutines of one check from those of any other in the process.
var leakChecks atomic.Int64

// checkLeaks stops the listing of c several times.
func (s *subject) checkLeaks(c *trial) (f *Failure) {
	stop := listing(c).ended(stopped, 1)
	if !s.takes(stop) {
		return nil
	}
	// A goroutine inherits the profile labels of the one that starts it.
	label := "queens-verify-" + strconv.FormatInt(leakChecks.Add(1), 10)
	before := runtime.NumGoroutine()
	pprof.Do(s.ctx, pprof.Labels(label, ""), func(context.Context) {
		for i := 0; i < leakStops && f == nil; i++ {
			f = s.ask(stop)
		}
	})
	if f != nil || runtime.NumGoroutine() <= before {
		return f
	}
	deadline := time.Now().Add(leakPatience)
	for pause := time.Millisecond; s.ctx.Err() == nil; pause *= 2 {
		left := goroutinesWith(label)
		if left < leakStops {
			break
		}
		if time.Now().After(deadline) {
			got := fmt.Sprintf("%d goroutines that stay after %d listings were stopped", left, leakStops)
			f = s.failure(&mismatch{got: got, want: "none: end what a listing has started when the caller stops it"})
			f.Property = leakProperty
			return f
		}
		time.Sleep(min(pause, leakPatience/10))
	}
	return nil
}

// goroutinesWith counts the goroutines that have a profile label.
func goroutinesWith(label string) (total int) {
	var profile bytes.Buffer
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // a buffer takes any write
	// Each stack has a line "COUNT @ ADDRESSES", and then one with its labels.
	count := 0
	for line := range strings.Lines(profile.String()) {
		if number, _, isStack := strings.Cut(line, " @ "); isStack {
			count, _ = strconv.Atoi(number)
		} else if strings.Contains(line, strconv.Quote(label)) {
			total += count
		}
	}
	return total
}
