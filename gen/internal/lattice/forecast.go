package lattice

import (
	"context"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"
)

// Timings yields estimates of the seconds that one thread needs for the whole
// plan, until ctx ends. Each comes from counting one unit, so one alone is rough,
// but their mean is unbiased. The units are the same on every run.
//
// A batch is drawn as often as it has cost, and one of its units at random. The
// draws are spread evenly over the plan, however few are made.
func (p *Plan) Timings(ctx context.Context) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		var ends []float64 // of each batch, along the sum of the costs
		var all float64
		inClass := map[*class]int{}
		for _, b := range p.batches {
			all += float64(b.cost)
			ends = append(ends, all)
			inClass[b.class]++
		}
		random, w := rand.New(rand.NewPCG(uint64(p.n), 0)), newWorker(fastestKernels())
		for at := random.Float64(); len(ends) > 0; at = math.Mod(at+math.Phi, 1) {
			i, _ := slices.BinarySearch(ends, at*all)
			b := p.batches[i]
			slicing, streaming, joining := w.timeUnit(ctx, b, random)
			if i > 0 && p.batches[i-1].band == b.band && p.n <= maxShelved {
				slicing = 0 // the worker has it from the batch before
			}
			streams := float64(b.ro.len())
			if p.n <= maxShelved { // each is made once for the class
				streams = float64(len(b.class.rowSets[odd])) / float64(inClass[b.class])
			}
			seconds := float64(b.re.len())*(slicing+float64(b.ro.len())*joining) + streams*streaming
			if ctx.Err() != nil || !yield(seconds*all/float64(b.cost)) {
				return
			}
		}
	}
}

// timeUnit counts a random unit of a batch, and returns the seconds of each stage.
func (w *worker) timeUnit(ctx context.Context, b batch, random *rand.Rand) (slicing, streaming, joining float64) {
	c := b.class
	u := unit{c.rowSets[even][b.re.first+random.IntN(b.re.len())], c.rowSets[odd][b.ro.first+random.IntN(b.ro.len())]}
	w.turnTo(c)
	w.rules = w.rules.forBatch(b)
	if len(w.band) == 0 {
		w.band = make([][2]lanes, 1)
	}
	l := &w.band[0]
	c, k := c.thinned(rand.New(rand.NewPCG(1, 1)))
	scale := float64(k * k)
	if w.rules.join(c, crowded) == byHits {
		scale *= math.Pow(0.75, math.Log2(float64(k))) // more lanes split better: see passing
	}
	timed := func(stage func()) float64 {
		start := time.Now()
		stage()
		return time.Since(start).Seconds()
	}
	slicing = timed(func() { w.slice(ctx, c, u.re, l) })
	streaming = timed(func() {
		for colour := range w.streams {
			w.streams[colour].fill(ctx, w, c, colour, u.ro)
		}
	})
	if ctx.Err() == nil && len(l[crowded].ranks) > 0 && c.widest(u.re)[odd].has(u.ro) {
		if c.n <= maxShelved { // such a unit is so short that a cold cache would show
			w.countUnit(ctx, c, u, l, &w.streams)
		}
		joining = timed(func() { w.countUnit(ctx, c, u, l, &w.streams) })
	}
	return slicing, streaming, joining * scale
}

// maxTimedList bounds the memory and the time of a sample.
const maxTimedList = 8 << 20

// thinned returns the class with only every k-th set of columns, and k, which is 1
// unless its lists are too long to time.
func (c *class) thinned(random *rand.Rand) (thin *class, k int) {
	if c.longestList() < maxTimedList { // this errs on the long side, and takes no time
		return c, 1
	}
	k = 1 + int(c.probeList(c.colours[crowded].streamed, random))/maxTimedList
	copied := *c
	for parity, ranks := range c.rank {
		copied.rank[parity] = slices.Clone(ranks)
		for set, rank := range ranks {
			if int(rank)%k != 0 {
				copied.rank[parity][set] = -1
			}
		}
	}
	return &copied, k
}

// Memory estimates the most bytes that counting takes on the given number of threads.
func (p *Plan) Memory(threads int) uint64 {
	const (
		program = 8 << 20
		worker  = 1 << 20 // its tables and queues
		spare   = 1.03    // room to grow, and buffers that were outgrown
	)
	if threads = min(threads, len(p.batches)); p.n <= smallBoard {
		threads = min(threads, smallBoardThreads)
	}
	random, peak := rand.New(rand.NewPCG(1, 1)), 0.0
	for i, b := range p.batches {
		c := b.class
		if i > 0 && p.batches[i-1].class == c {
			continue
		}
		// Bytes for each placement of the longest list, of lanes and of a stream, and for each cell.
		var longest, own, streams float64
		for _, colour := range c.colours {
			lanes, stream := c.probeList(colour.sliced, random), c.probeList(colour.streamed, random)
			longest, streams = max(longest, lanes, stream), streams+12*stream
			own += 11*float64(b.re.len())*lanes + 4*float64(len(c.sets[even]))*float64(len(c.sets[odd]))
		}
		own += 16 * longest
		// The shelf of the class before is garbage for a while.
		shared := 1.25 * min(streams*float64(len(c.rowSets[odd])), float64(shelfRoom(c)))
		peak = max(peak, spare*(shared+float64(threads)*(worker+own+streams)))
	}
	return program + uint64(peak)
}

// probeList estimates the length of a list by Knuth's method: the product of the
// choices along a random way down the search is right on average.
func (c *class) probeList(on *lattice, random *rand.Rand) float64 {
	const probes = 2000
	var sum float64
	for range probes {
		sets := c.rowSets[on.rowParity]
		rows := on.rows(c.sets[on.rowParity][sets[len(sets)-1-random.IntN((len(sets)+3)/4)]]) // the highest ranks come first
		ways, cols, taken := 1.0, uint32(0), uint64(0)
		for _, row := range rows {
			through, choices, chosen := on.diagonals(row), 0, 0
			for free := on.free[row] &^ cols; free != 0; free &= free - 1 {
				if col := bits.TrailingZeros32(free); through[col]&taken == 0 {
					if choices++; random.IntN(choices) == 0 {
						chosen = col
					}
				}
			}
			ways, cols, taken = ways*float64(choices), cols|1<<chosen, taken|through[chosen]
		}
		if ways > 0 && c.rank[on.colParity][on.own(lineSet(cols), on.colParity)] >= 0 {
			sum += ways
		}
	}
	return sum / probes
}
