package lattice

import (
	"flag"
	"fmt"
	"iter"
	"testing"
)

var joinSize = flag.Int("size", 24, "the size that BenchmarkJoins samples")
var joinPlan = flag.String("plan", "", "the plan that it samples, if not the fastest")

// BenchmarkJoins estimates the seconds that each class of a plan takes, with each join
// preferred in turn. The light colour is counted where the crowded one has its hits
// found. The rules come from its figures.
func BenchmarkJoins(b *testing.B) {
	names := []string{byRule: "rule", byCounting: "counting", byHits: "hits", byPrefix: "prefix"}
	whole := mustPlanNamed(b, *joinSize, *joinPlan)
	for _, c := range classesOf(whole)[:3] {
		p := &Plan{n: c.n}
		for _, one := range whole.batches {
			if one.class == c {
				one.number = len(p.batches)
				p.batches = append(p.batches, one)
			}
		}
		for kind, name := range names {
			r := tunedRules(fastestKernels().path)
			r.prefer = joinKind(kind)
			if fastestKernels().serve(c, r) {
				label := fmt.Sprintf("%d+%d/%s", c.size(crowded), c.size(light), name)
				b.Run(label, func(b *testing.B) { sample(b, p, r) })
			}
		}
	}
}

func sample(b *testing.B, p *Plan, r rules) {
	next, stop := iter.Pull(p.timings(b.Context(), r))
	defer stop()
	var sum float64
	for b.Loop() {
		seconds, _ := next()
		sum += seconds
	}
	b.ReportMetric(sum/float64(b.N), "s/class")
}
