package forecast

import (
	"math"
	"testing"
	"time"

	"github.com/queens/queens/verify"
)

func TestMean(t *testing.T) {
	var m mean
	for _, x := range []float64{2, 4, 4, 4, 5, 5, 7, 9} {
		m.add(x)
	}
	if want := math.Sqrt(32.0 / 7 / 8); m.value != 5 || math.Abs(m.standardError()-want) > 1e-12 {
		t.Errorf("got %v ± %v, want 5 ± %v", m.value, m.standardError(), want)
	}
}

func published(n int) float64 {
	all, _, _ := verify.Published(n)
	count, _ := all.Float64()
	return count
}

// However long the limit, a quick count is not sampled.
func TestQuickCountIsTimedWhole(t *testing.T) {
	for _, n := range []int{0, 1, 2, 8, 12, lastCounted} {
		f, err := Make(t.Context(), n, 4, time.Hour, func(float64) { t.Fatalf("n = %d is sampled", n) })
		if err != nil || f.Solutions != published(n) || f.SolutionsError != 0 || f.Units != 0 || f.Memory == 0 {
			t.Errorf("n = %d: got %+v, %v", n, f, err)
		}
	}
}

// With no time to spare, it still times two units. The count does not depend on the clock.
func TestSolutionsAreWithinThreeErrors(t *testing.T) {
	for _, n := range []int{lastCounted + 1, 20, 22} {
		f, err := Make(t.Context(), n, 4, time.Nanosecond, func(float64) {})
		want := published(n)
		if err != nil || math.Abs(f.Solutions-want) > 3*f.SolutionsError || f.SolutionsError > want/10 {
			t.Errorf("n = %d: got %v ± %v (%v), want %v", n, f.Solutions, f.SolutionsError, err, want)
		}
		if f.Units != fewestUnits || f.CPU <= 0 || f.Wall != f.CPU/4 || f.Memory == 0 {
			t.Errorf("n = %d: got %+v", n, f)
		}
	}
}

// The timings swing as on a busy machine, so that their error is never small enough to stop at.
func TestSamplingTakesNoLongerThanTheCount(t *testing.T) {
	const unit = time.Millisecond
	for _, c := range []struct {
		budget
		count, want time.Duration
	}{
		{budget{time.Hour, 1}, time.Second, time.Second},
		{budget{time.Hour, 8}, time.Second, time.Second / 8},
		{budget{time.Second, 8}, time.Hour, time.Second},
	} {
		var timings mean
		var elapsed time.Duration
		for !c.isSpent(elapsed, timings) {
			timings.add(c.count.Seconds() * []float64{1.9, 0.1}[timings.count%2])
			elapsed += unit
		}
		if elapsed > c.want || elapsed < c.want/2 {
			t.Errorf("%+v: sampling took %v", c, elapsed)
		}
	}
}
