package lattice

import "testing"

func TestLargeBuffersEndWithTheirClass(t *testing.T) {
	const large = 1 << 20
	var (
		w    = newWorker(fastestKernels())
		last *class
	)
	for i, b := range mustPlan(t, 10, nil).batches {
		w.lister.found = make([]placement, large)
		got := w.countAlone(t, b)
		if want := newWorker(w.kernels).countAlone(t, b); got != want {
			t.Errorf("batch %d: got %v, want %v", i, got, want)
		}
		if kept, want := cap(w.lister.found) == large, last == nil || b.class == last; kept != want {
			t.Errorf("batch %d: kept the buffer: %v, want %v", i, kept, want)
		}
		last = b.class
	}
}
