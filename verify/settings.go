package verify

import (
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/queens/queens/solvers"
)

// Settings are the [solvers.Options] of a call, as a value that can be compared.
type settings struct {
	threads int
	flags   flags
}

// Flags are a set of the fields of [solvers.Options] besides Threads. Bit i stands for optionFields[i].
type flags uint8

const (
	portable flags = 1 << iota
	reuseBoard
	withProgress
	withWatch
	withSeed
)

// optionFields describes each of the flags. TestEveryOptionIsSet fails if a field has no row.
var optionFields = [...]struct {
	property string
	phrase   string // in the first line of a failure
	source   string // as Go
	set      func(*solvers.Options, *observer)
}{
	{
		"kernel path", "with the portable kernels", "Portable: true",
		func(o *solvers.Options, _ *observer) { o.Portable = true },
	}, {
		"reused board", "with ReuseBoard", "ReuseBoard: true",
		func(o *solvers.Options, _ *observer) { o.ReuseBoard = true },
	}, {
		"progress", "with Progress", `Progress: func(done float64) { fmt.Println("progress", done) }`,
		func(o *solvers.Options, seen *observer) { o.Progress = seen.progress },
	}, {
		"watch", "with Watch", `Watch: func(s solvers.Step) { fmt.Println("step", s) }`,
		func(o *solvers.Options, seen *observer) { o.Watch = seen.watch },
	}, {
		"seed", "with a Seed", fmt.Sprintf("Seed: new(int64(%d))", someSeed),
		func(o *solvers.Options, seen *observer) { o.Seed = &seen.seed },
	},
}

const (
	threadsProperty = "threads"
	someSeed        = 7
)

var oneThread = settings{threads: 1}

// threadCounts has the default, each number that may not divide a small board, and more than it has columns.
var threadCounts = [...]int{2, 3, 4, 5, 0, 16, -1}

// variedSettings has each field alone, and each once more on several threads.
var variedSettings = func() (all []settings) {
	for _, threads := range threadCounts {
		all = append(all, settings{threads: threads})
	}
	for i := range optionFields {
		all = append(all, settings{1, 1 << i}, settings{4, 1 << i})
	}
	return all
}()

func (s settings) and(more flags) settings { return settings{s.threads, s.flags | more} }

func (s settings) has(f flags) bool { return s.flags&f != 0 }

// fields returns the indices in optionFields of the flags that are set.
func (s settings) fields() (indices []int) {
	for i := range optionFields {
		if s.has(1 << i) {
			indices = append(indices, i)
		}
	}
	return indices
}

// options returns what the solver gets. Its callbacks report to seen, which may be nil if no flag is set.
func (s settings) options(seen *observer) solvers.Options {
	opts := solvers.Options{Threads: s.threads}
	for _, i := range s.fields() {
		optionFields[i].set(&opts, seen)
	}
	return opts
}

func (s settings) property() string {
	if s.flags == 0 {
		return threadsProperty
	}
	return optionFields[s.fields()[0]].property
}

// simpler returns the settings that have one field less than s.
func (s settings) simpler() []settings {
	all := []settings{{1, s.flags}}
	for _, i := range s.fields() {
		all = append(all, settings{s.threads, s.flags &^ (1 << i)})
	}
	return all
}

// phrase continues a sentence, as in ", on 3 threads, with a Seed".
func (s settings) phrase() (text string) {
	switch {
	case s.threads > 1:
		text = fmt.Sprintf(", on %d threads", s.threads)
	case s.threads < 1:
		text = fmt.Sprintf(", with Threads: %d", s.threads)
	}
	for _, i := range s.fields() {
		text += ", " + optionFields[i].phrase
	}
	return text
}

// source returns the options as Go.
func (s settings) source() string {
	fields := []string{fmt.Sprintf("Threads: %d", s.threads)}
	for _, i := range s.fields() {
		fields = append(fields, optionFields[i].source)
	}
	return "solvers.Options{" + strings.Join(fields, ", ") + "}"
}

// An observer takes the callbacks of one call. A faulty solver may make them from any goroutine, at any time.
type observer struct {
	seed int64

	progressCalls, watchCalls callback
	solutionSteps             atomic.Int64
	digest                    atomic.Uint64 // of the steps, in their order
	finished                  atomic.Bool   // the call has given its whole answer
	breach                    atomic.Pointer[mismatch]
}

// A callback counts the calls of one function.
type callback struct{ calls, running atomic.Int64 }

func newObserver() *observer { return &observer{seed: someSeed} }

func (o *observer) progress(done float64) {
	o.enter("Progress", &o.progressCalls)
	if isShare := done >= 0 && done <= 1; !isShare {
		o.note(fmt.Sprintf("a progress of %v", done), "a share from 0 to 1")
	}
}

func (o *observer) watch(s solvers.Step) {
	o.enter("Watch", &o.watchCalls)
	if s.Kind == solvers.Solution {
		o.solutionSteps.Add(1)
	}
	const prime = 1099511628211
	digest := o.digest.Load()
	for _, part := range [...]int{int(s.Kind), s.Square.Row, s.Square.Col, s.Depth} {
		digest = (digest + uint64(part) + 1) * prime
	}
	o.digest.Store(digest)
}

// enter notes a call of the named function. The first calls give way to other goroutines, so that an overlap shows.
func (o *observer) enter(name string, f *callback) {
	const slowCalls = 8
	if o.finished.Load() {
		// It is noticed during some later call, which may have other options.
		late := mismatch{got: "a call of " + name + " after the answer was given", want: "none"}
		late.property = strings.ToLower(name)
		o.breach.CompareAndSwap(nil, &late)
	}
	if f.running.Add(1) > 1 {
		o.note("calls of "+name+" that overlap", "one at a time")
	}
	if f.calls.Add(1) <= slowCalls {
		runtime.Gosched()
	}
	f.running.Add(-1)
}

func (o *observer) note(got, want string) {
	o.breach.CompareAndSwap(nil, &mismatch{got: got, want: want})
}

// verdict returns the first rule of the callbacks that the solver has broken so far, if any.
func (o *observer) verdict() *mismatch {
	if o == nil {
		return nil
	}
	if o.seed != someSeed {
		o.note("the solver changed the caller's Seed", "it unchanged")
	}
	return o.breach.Load()
}
