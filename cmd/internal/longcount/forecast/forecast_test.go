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

// With no time to spare, it still times two units. The count does not depend on the clock.
func TestSolutionsAreWithinThreeErrors(t *testing.T) {
	for _, n := range []int{0, 1, 2, 8, 14, 20, 22} {
		f, err := Make(t.Context(), n, 4, time.Nanosecond, func(float64) {})
		all, _, _ := verify.Published(n)
		want, _ := all.Float64()
		if err != nil || math.Abs(f.Solutions-want) > 3*f.SolutionsError || f.SolutionsError > want/10 {
			t.Errorf("n = %d: got %v ± %v (%v), want %v", n, f.Solutions, f.SolutionsError, err, want)
		}
		if n >= 8 && (f.Units != fewestUnits || f.CPU <= 0 || f.Wall != f.CPU/4 || f.Memory == 0) {
			t.Errorf("n = %d: got %+v", n, f)
		}
	}
}
