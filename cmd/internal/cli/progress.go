package cli

import (
	"io"
	"math"
	"os"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

const (
	barDelay = time.Second // work that ends sooner shows no bar
	barTick  = 200 * time.Millisecond
	barSteps = 10000
)

// A Bar shows progress and the time left on standard error, if that is a
// terminal and the work lasts over a second.
type Bar struct {
	done    atomic.Uint64 // the bits of a float64
	label   atomic.Pointer[string]
	stop    chan struct{}
	stopped chan struct{}
}

// StartBar starts timing work of which the share from, between 0 and 1, was
// done in an earlier run. The caller must call Stop.
func StartBar(label string, from float64) *Bar { return StartLoggedBar(label, from, 0, nil) }

// StartLoggedBar is StartBar for work that may run for days in a batch job. Where
// there is no terminal, it gives log the share done and the time left after each gap.
func StartLoggedBar(label string, from float64, gap time.Duration, log func(done float64, left string)) *Bar {
	b := &Bar{stop: make(chan struct{}), stopped: make(chan struct{})}
	b.Set(from)
	b.SetLabel(label)
	switch {
	case IsTerminal(os.Stderr):
		go b.show(from, time.Now())
	case log != nil:
		go b.logEvery(gap, from, time.Now(), log)
	default:
		close(b.stopped)
	}
	return b
}

func (b *Bar) logEvery(gap time.Duration, from float64, start time.Time, log func(done float64, left string)) {
	defer close(b.stopped)
	for tick := time.Tick(gap); ; {
		select {
		case <-b.stop:
			return
		case <-tick:
			log(b.get(), TimeLeft(time.Since(start), from, b.get()))
		}
	}
}

// Set records the share of the work that is done. It is cheap, and safe for
// concurrent use.
func (b *Bar) Set(done float64) { b.done.Store(math.Float64bits(done)) }

// SetLabel changes the words before the bar.
func (b *Bar) SetLabel(label string) { b.label.Store(new(Printable(label))) }

func (b *Bar) get() float64 { return math.Float64frombits(b.done.Load()) }

// Stop erases the bar. Call it once, before printing the result.
func (b *Bar) Stop() {
	close(b.stop)
	<-b.stopped
}

func (b *Bar) show(from float64, start time.Time) {
	defer close(b.stopped)
	select {
	case <-b.stop:
		return
	case <-time.After(barDelay):
	}
	screen := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40), mpb.WithRefreshRate(barTick))
	label := decor.Any(func(decor.Statistics) string { return *b.label.Load() + " " })
	timeLeft := decor.Any(func(decor.Statistics) string { return TimeLeft(time.Since(start), from, b.get()) })
	before, after := mpb.PrependDecorators(label, decor.NewPercentage("%.1f")), mpb.AppendDecorators(timeLeft)
	bar := screen.AddBar(barSteps+1, before, after) // one step is never reached, so that the bar stays until Stop
	defer screen.Wait()
	defer bar.Abort(true)
	for {
		bar.SetCurrent(int64(b.get() * barSteps))
		select {
		case <-b.stop:
			return
		case <-time.After(barTick):
		}
	}
}

// TimeLeft estimates the time to the end of work that went from one share done
// to another in the time elapsed, as in "1m30s left".
func TimeLeft(elapsed time.Duration, from, done float64) string {
	if done <= from {
		return "time left unknown"
	}
	return Span(elapsed.Seconds()*(1-done)/(done-from)) + " left"
}

// Width returns the columns of the terminal that w is, or else 0.
func Width(w io.Writer) int {
	if f, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil {
			return width
		}
	}
	return 0
}

// IsTerminal reports whether f is a terminal.
func IsTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
