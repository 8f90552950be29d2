package lattice

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Timings yields estimates of the seconds that one thread needs for the whole
// plan, until ctx ends. Each comes from counting a small part of one task, so one
// alone is rough, but their mean is unbiased. The parts are the same on every run.
//
// A task is drawn as often as it has cost, and a part of it at random. The draws
// are spread evenly over the plan, however few are made.
func (p *Plan) Timings(ctx context.Context) iter.Seq[float64] {
	return p.timings(ctx, tunedRules(fastestKernels().path))
}

// samplers returns a function that gives the worker for a sample of a class. A count
// takes a class's memory from the system once, but samples change their class all
// the time. That would show on a small board, so there each class has its own worker.
func samplers(r rules) func(c *class) *worker {
	workers := map[*class]*worker{}
	return func(c *class) *worker {
		if c.n > lastCached {
			c = nil
		}
		if workers[c] == nil {
			workers[c] = newWorker(fastestKernels())
			workers[c].rules = r
		}
		return workers[c]
	}
}

func (p *Plan) timings(ctx context.Context, r rules) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		random, workerFor := rand.New(rand.NewPCG(uint64(p.n), 0)), samplers(r)
		tasks := p.tasksOf(p.everyBatch(), 1, r)
		var ends []float64 // of each task, along the sum of the costs
		var all float64
		inClass := map[*class]int{}
		for _, t := range tasks {
			all += float64(t.cost())
			ends = append(ends, all)
			inClass[t[0].class]++
		}
		for at := random.Float64(); len(ends) > 0; at = math.Mod(at+math.Phi, 1) {
			i, _ := slices.BinarySearch(ends, at*all)
			t, c := tasks[i], tasks[i][0].class
			w := workerFor(c)
			w.turnTo(c)
			times := w.counter.time(ctx, t, random)
			if i > 0 && w.holds(tasks[i-1]) { // a count would have the lanes from that task
				times.layingOut = 0
			}
			if cacheRoom(c) > 0 { // each stream is made once for the class
				times.streams = float64(len(c.rowSets[odd])) / float64(inClass[c])
			}
			seconds := times.layingOut + times.streams*times.streaming + times.joining
			if ctx.Err() != nil || !yield(seconds*all/float64(t.cost())) {
				return
			}
		}
	}
}

// stageTimes are the seconds that a task takes.
type stageTimes struct {
	layingOut          float64
	streaming, streams float64 // for the streams of one set of odd rows, and how many sets there are
	joining            float64 // with multiplying
}

func timed(stage func()) (seconds float64) {
	start := time.Now()
	stage()
	return time.Since(start).Seconds()
}

// time counts the units of one set of odd rows: those that share a tree, or else one of them.
func (u *unitCounter) time(ctx context.Context, t task, random *rand.Rand) (times stageTimes) {
	t = slices.Clone(t)
	kind, sets := u.rules.forBatch(t[0]).join(t[0].class, crowded), 1.0
	if b := &t[0]; kind != byHits { // one row set stands for all
		sets = float64(b.evens.len())
		b.evens.first += random.IntN(b.evens.len())
		b.evens.end = b.evens.first + 1
	}
	cache := newStreamCache(t[0].class) // which needs the rank of every set of rows
	c, k := t[0].class.thinned()
	t[0].class = c
	u.class = nil
	times.layingOut = sets * timed(func() { u.layOut(ctx, t) })
	if ctx.Err() != nil {
		return times
	}
	odds, sums := t.oddRows(), make([]uint128, len(t))
	number := odds.first + random.IntN(odds.len())
	columns := columnsOf(u.unitsOf(t, number, sums))
	var streams [2]*stream
	times.streams = float64(odds.len())
	times.streaming = timed(func() { streams = u.streamsOf(ctx, cache, c.rowSets[odd][number], columns) })
	count := func() { u.countRow(ctx, u.unitsOf(t, number, sums), streams) }
	if c.n <= lastCached { // such a row is so short that a cold cache would show
		count()
	}
	times.joining = float64(odds.len()) * sets * thinningScale(kind, k) * timed(count)
	return times
}

// time takes one pass of the task. Of that it makes one count of each colour, or
// all that share a tree, and multiplies once.
func (cc *cycleCounter) time(ctx context.Context, t task, random *rand.Rand) (times stageTimes) {
	slices := cc.rules.slices(t[0])
	lanes, k := t[0].region().slice(random.IntN(slices), slices).thinned(random)
	cc.laidOut = region{}
	times.layingOut = float64(slices) * timed(func() { cc.layOut(ctx, lanes) })

	var passes []pass
	for _, b := range t {
		passes = append(passes, cc.passesOf(b)...)
	}
	if len(passes) == 0 || ctx.Err() != nil {
		return times
	}
	p := passes[random.IntN(len(passes))]
	cc.start(p)
	var pair [2]sheet
	for colour := range cc.colours {
		m := &cc.colours[colour]
		streaming, joining, made := m.time(ctx, &cc.agenda, random)
		if ctx.Err() != nil {
			return times
		}
		times.streaming += streaming / float64(len(p.odds))
		times.joining += joining * thinningScale(m.kind, k)
		pair[colour] = made
	}
	multiplying := timed(func() { cc.multiplier.multiply(ctx, cc.class, [][2]sheet{pair}, 1) })
	times.joining += float64(k*k*piecesOf(p.choices(), cc.pace.fewestPairs)) * multiplying
	times.joining *= float64(slices * len(passes))
	times.streams = float64(slices * len(passes) * len(p.odds))
	return times
}

// time estimates the seconds for a colour's streams in a pass, and for its joins. The
// sheet that it returns is good until the next is made.
func (m *sheetMaker) time(ctx context.Context, a *agenda, random *rand.Rand) (streaming, joining float64, made sheet) {
	var rounds [][]*count // the counts that are made together
	streams := 0
	for _, oddRows := range a.odds {
		counts := slices.Clone(a.needed(m.number, oddRows))
		streams += oneIf(len(counts) > 0)
		together := 1
		if m.kind == byHits {
			together = max(len(counts), 1)
		}
		rounds = slices.AppendSeq(rounds, slices.Chunk(counts, together))
	}
	counts := rounds[random.IntN(len(rounds))]
	var s *stream
	streaming = timed(func() { s = m.streamOf(ctx, newStreamCache(m.class), counts[0].rows[odd]) })
	for range 1 + oneIf(m.class.n <= lastCached) { // such a join is so short that a cold cache would show
		joining = timed(func() { m.joinStream(ctx, s, counts) })
		for _, c := range counts {
			if len(c.sheets) > 0 {
				made = c.sheets[0]
			}
			m.release(c)
		}
	}
	return streaming * float64(streams), joining * float64(len(rounds)), made
}

// thinningScale returns how much longer a join takes with k times the lanes and k times the stream.
func thinningScale(kind joinKind, k int) float64 {
	if kind == byHits {
		return float64(k*k) * math.Pow(2.0/3, math.Log2(float64(k))) // twice the lanes let a third less pass
	}
	return float64(k * k)
}

// thinned returns a random part of the region, with about one in k of its column sets of each parity.
func (r region) thinned(random *rand.Rand) (thin region, k int) {
	k = min(r.class.thinning(), r.columns[even].len(), r.columns[odd].len())
	for parity, bracelets := range r.columns {
		r.columns[parity] = bracelets.piece(random.IntN(k), k)
	}
	return r, k
}

// maxTimedList bounds the memory and the time of a sample.
const maxTimedList = 8 << 20

// thinning returns k such that a sample takes one in k of the column sets. It is 1
// unless the lists are too long to time.
func (c *class) thinning() (k int) {
	if c.longestList() < maxTimedList { // this errs on the long side, and takes no time
		return 1
	}
	return 1 + int(c.probeList(c.colours[crowded].streamed, rand.New(rand.NewPCG(1, 1))))/maxTimedList
}

// thinned returns the class with only every k-th set of columns, and k.
func (c *class) thinned() (thin *class, k int) {
	k = c.thinning()
	if k == 1 {
		return c, 1
	}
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
