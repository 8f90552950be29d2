package lattice

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

var joinSize = flag.Int("size", 24, "the size that BenchmarkJoins samples")
var joinOnly = flag.String("join", "", "time only this join, as for a profile")

// sampledUnit draws a unit of a class as often as it has terms.
func sampledUnit(random *rand.Rand, c *class) (u unit, ok bool) {
	all := len(c.sets[even]) * len(c.sets[odd])
	for range 100_000 {
		u = unit{c.rowSets[even][random.IntN(len(c.rowSets[even]))], random.IntN(len(c.sets[odd]))}
		if columns := c.columns(u); c.widest(u.re)[odd].has(u.ro) && random.IntN(all) < columns[even].len()*columns[odd].len() {
			return u, true
		}
	}
	return u, false
}

// BenchmarkJoins times each join on the same units, for each colour of the three
// most even classes. The rules come from its figures.
func BenchmarkJoins(b *testing.B) {
	names := map[joinKind]string{byCounting: "counting", byHits: "hits", byPrefix: "prefix"}
	for _, c := range newClasses(openBoard(*joinSize), true)[:3] {
		for colour := range c.colours {
			b.Run(fmt.Sprint(c.queens[colour], "of", c.queens), func(b *testing.B) {
				random, spent := rand.New(rand.NewPCG(1, 1)), map[joinKind]time.Duration{}
				w := newWorker(fastestKernels())
				for b.Loop() {
					u, _ := sampledUnit(random, c)
					for kind := range names {
						if *joinOnly != "" && names[kind] != *joinOnly {
							continue
						}
						w.rules.prefer = kind
						if lookups := w.rules.layout(c, colour).lookups(); w.rules.join(c, colour) == kind && w.kernels.has(kind, lookups) {
							spent[kind] += timeJoin(b, w, c, u, colour)
						}
					}
				}
				for kind, time := range spent {
					b.ReportMetric(time.Seconds()*1000/float64(b.N), "ms-"+names[kind])
				}
			})
		}
	}
}

func timeJoin(b *testing.B, w *worker, c *class, u unit, colour int) time.Duration {
	var l [2]lanes
	w.slice(b.Context(), c, u.re, &l)
	s, on := &w.streams[colour], c.colours[colour].streamed
	s.fill(b.Context(), w, c, colour, u.ro)
	if len(l[crowded].ranks) == 0 {
		return 0
	}
	w.matrices[colour].reset(b.Context(), &l[colour], &l[1-colour])
	ranks, start := c.columns(u)[on.colParity], time.Now()
	w.join(b.Context(), w.rules.join(c, colour), join{&l[colour], s, on, ranks, s.chunks(ranks), l[1-colour].places, &w.matrices[colour]}, nil)
	return time.Since(start)
}
