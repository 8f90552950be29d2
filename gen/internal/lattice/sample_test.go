package lattice

import (
	"flag"
	"testing"

	"github.com/queens/queens/gen/internal/trial"
)

var sampledTuning = flag.String("tuning", "", "TestSampleOfCalls takes the tuning constants of this path")

// The work by which the estimates for Arm are weighted is the whole count of n = 18 by lattice-1.
func TestSampleOfCalls(t *testing.T) {
	if *sampledTuning != "" {
		fastestKernels().path, portableKernels.path = *sampledTuning, *sampledTuning
	}
	trial.SampleOfCalls(t, fastestKernels(), &portableKernels, 1000, func(portable bool) {
		p, err := NewPlan(18, nil)
		if err == nil {
			_, err = p.Count(t.Context(), Options{Threads: 1, Portable: portable})
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
