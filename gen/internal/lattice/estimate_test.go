package lattice

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"testing"
	"time"
)

var (
	estimateSize    = flag.Int("size", 20, "the size that BenchmarkEstimate samples")
	estimateSamples = flag.Int("samples", 24, "how many units it times in each class")
)

// BenchmarkEstimate estimates the time of a whole count from a sample of units.
//
// It draws units evenly along the running sum of their terms, so that
// each stands for the same share of its class. A unit's time, over its terms
// and times the class's, then estimates the class's joins. Lists are timed on
// their own, and charged as often as the batches make them.
func BenchmarkEstimate(b *testing.B) {
	for b.Loop() {
		var seconds, variance float64
		for _, c := range newClasses(openBoard(*estimateSize), true) {
			if e := estimateClass(b, c); e.units > 0 {
				fmt.Printf("n = %d, queens %v: %d units, %.3g s each; joins %.3g s ±%.0f%%, lists %.3g s\n",
					c.n, c.queens, e.units, e.joins/float64(e.units), e.joins, 100*e.error/e.joins, e.lists)
				seconds, variance = seconds+e.joins+e.lists, variance+e.error*e.error
			}
		}
		b.ReportMetric(seconds, "s/count")
		b.ReportMetric(math.Sqrt(variance), "s-standard-error")
	}
}

type classEstimate struct {
	units               int
	joins, error, lists float64 // in seconds
}

// eachUnit visits the units of a class that have terms, with how many.
func eachUnit(c *class, visit func(u unit, terms float64)) {
	for _, re := range c.rowSets[even] {
		ranks := c.widest(re)[odd]
		for ro := ranks.first; ro < ranks.end; ro++ {
			columns := c.columns(unit{re, ro})
			if terms := columns[even].len() * columns[odd].len(); terms > 0 {
				visit(unit{re, ro}, float64(terms))
			}
		}
	}
}

func estimateClass(b *testing.B, c *class) (e classEstimate) {
	var allTerms float64
	eachUnit(c, func(_ unit, terms float64) { e.units, allTerms = e.units+1, allTerms+terms })
	if e.units == 0 {
		return e
	}
	debug.FreeOSMemory() // of the last class
	w := newWorker(fastestKernels())
	timed := func(work func()) float64 {
		start := time.Now()
		work()
		return time.Since(start).Seconds()
	}
	var (
		l                                  [2]lanes
		samples, squares, slicing, streams float64
		step                               = allTerms / float64(*estimateSamples)
		next                               = step * rand.New(rand.NewPCG(1, 1)).Float64()
	)
	eachUnit(c, func(u unit, terms float64) {
		if next -= terms; next > 0 {
			return
		}
		next += step
		slicing += timed(func() { w.slice(b.Context(), c, u.re, &l) })
		streams += timed(func() {
			for colour := range w.streams {
				w.streams[colour].fill(b.Context(), w, c, colour, u.ro)
			}
		})
		var joins float64
		if len(l[crowded].ranks) > 0 {
			if samples == 0 && c.n < 26 {
				w.countUnit(b.Context(), c, u, &l, &w.streams) // gets the memory
			}
			joins = timed(func() { w.countUnit(b.Context(), c, u, &l, &w.streams) }) * allTerms / terms
		}
		samples, e.joins, squares = samples+1, e.joins+joins, squares+joins*joins
	})
	e.joins /= samples
	e.error = math.Sqrt(max(squares/samples-e.joins*e.joins, 0) / max(samples-1, 1))

	height, run := batchShape(c)
	made := len(c.rowSets[odd]) // once each, if they stay on the shelf
	for _, batch := range cutBatches(nil, c, height, run) {
		e.lists += slicing / samples * float64(batch.re.len())
		made += batch.ro.len() * oneIf(c.n > maxShelved)
	}
	e.lists += streams / samples * float64(made)
	return e
}
