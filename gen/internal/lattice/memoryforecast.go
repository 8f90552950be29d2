package lattice

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Memory estimates the most bytes that counting takes on the given number of threads.
func (p *Plan) Memory(threads int) uint64 {
	const (
		program = 8 << 20
		worker  = 1 << 20 // its tables and queues
		spare   = 1.03    // room to grow, and buffers that were outgrown
	)
	r, random, peak := tunedRules(fastestKernels().path), rand.New(rand.NewPCG(1, 1)), 0.0
	r.workers = p.threadsFor(threads, len(p.batches))
	for i, b := range p.batches {
		c := b.class
		if i > 0 && p.batches[i-1].class == c {
			continue
		}
		own, streams := r.memory(b, random)
		// The cache of the class before is garbage for a while.
		shared := 1.25 * min(streams*float64(len(c.rowSets[odd])), float64(cacheRoom(c)))
		peak = max(peak, spare*(shared+float64(r.workers)*(worker+own+streams)))
	}
	return program + uint64(peak)
}

// memory estimates the bytes of a worker that counts the first batch of a class,
// apart from its two streams, and the bytes of those.
func (r rules) memory(b batch, random *rand.Rand) (own, streams float64) {
	const filtered = 24 // bytes for each placement of a section, on all levels
	c := b.class
	var lanes [2]float64
	var longest, stream, streamed float64
	for which, colour := range c.colours {
		streamed = float64(7 + c.queens[which][odd]) // bytes for each placement of a stream
		lanes[which], stream = c.probeList(colour.sliced, random), c.probeList(colour.streamed, random)
		longest = max(longest, lanes[which], stream)
		streams += streamed * stream
	}
	own = listedBytes * longest

	// By units, the join may change from batch to batch. So take the one that needs the most.
	r.outlying = math.SmallestNonzeroFloat64
	findsHits := r.join(c, crowded) == byHits
	if findsHits {
		own += filtered * min(stream, float64(r.maxSection))
		streams -= streamed * max(stream-float64(r.maxSection), 0)
	}
	if c.byCycles() {
		return own + r.cycleBytes(b), streams
	}
	sets := float64(b.evens.len() * max(r.mergedSets(c, r.workers), 1))
	cells := min(float64(len(c.sets[even])), longest) * min(float64(len(c.sets[odd])), longest) // of groups that occur
	own += treeLaneBytes*sets*(lanes[light]+lanes[crowded]) + 2*cellBytes*cells
	if findsHits {
		own += sets * cells
	}
	if findsHits && sets > 1 {
		own += listedBytes * sets * lanes[crowded]
	}
	return own, streams
}

// probeList estimates the length of a list by Knuth's method: the product of the
// choices along a random way down the search is right on average.
func (c *class) probeList(on *lattice, random *rand.Rand) float64 {
	const probes = 2000
	var sum float64
	for range probes {
		sets := c.rowSets[on.rowParity]
		set := sets[len(sets)-1] // where ranks go by spread, the highest has the longest crowded list
		if c.bound.need == 0 || c.n <= lastCached {
			set = sets[len(sets)-1-random.IntN((len(sets)+3)/4)]
		}
		rows := on.rows(c.sets[on.rowParity][set])
		ways, taken := 1.0, attacks{}
		for _, row := range rows {
			choices, chosen := 0, 0
			for free := on.spared(row, taken); free != 0; free &= free - 1 {
				choices++
				if random.IntN(choices) == 0 {
					chosen = bits.TrailingZeros32(free)
				}
			}
			ways, taken = ways*float64(choices), on.with(taken, row, chosen)
		}
		if ways > 0 && c.rank[on.colParity][on.own(lineSet(taken.cols), on.colParity)] >= 0 {
			sum += ways
		}
	}
	return sum / probes
}
