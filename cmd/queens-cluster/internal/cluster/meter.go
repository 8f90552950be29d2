package cluster

import (
	"time"

	"github.com/queens/queens/cmd/internal/cli"
)

// The rate is taken over the shortest past that has both this length and this
// many changes: it follows workers that come and go, yet holds steady where a
// batch takes hours.
const (
	meterSpan    = 5 * time.Minute
	meterChanges = 100
)

// A meter works out the recent rate of a count.
type meter struct {
	samples []sample // one for each change
}

type sample struct {
	at    time.Time
	done  int
	share float64
}

// read notes how far the count is, and returns that with the rates.
func (m *meter) read(now time.Time, done int, share float64) progress {
	if len(m.samples) == 0 || m.samples[len(m.samples)-1].done != done {
		m.samples = append(m.samples, sample{now, done, share})
	}
	for len(m.samples) > meterChanges && now.Sub(m.samples[1].at) >= meterSpan {
		m.samples = m.samples[1:]
	}
	p, first := progress{Done: done, Share: share}, m.samples[0]
	if seconds := now.Sub(first.at).Seconds(); seconds > 0 {
		p.BatchesPerSecond = float64(done-first.done) / seconds
		p.SharePerSecond = (share - first.share) / seconds
	}
	return p
}

// secondsLeft returns nil while there is no rate.
func (p progress) secondsLeft() *float64 {
	if p.SharePerSecond <= 0 {
		return nil
	}
	return new((1 - p.Share) / p.SharePerSecond)
}

func timeLeft(seconds *float64) string {
	if seconds == nil {
		return "time left unknown"
	}
	return cli.Span(*seconds) + " left"
}
