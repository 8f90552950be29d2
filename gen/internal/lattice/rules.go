package lattice

import (
	"math"
	"math/bits"
)

// Nothing here changes a count, so all of it may be tuned again.

// cyclesPayFrom is the least size at which lattice-2 is the faster plan.
const cyclesPayFrom = 18

// lastCached is the largest open board whose streams fit in a cache. Larger
// ones need the memory for their own lists.
const lastCached = 22

// Boards up to lastSmall are counted in under 256 MB, on any number of threads.
const lastSmall = 20

// mostSmallThreads returns how many workers that has room for. So many finish in a blink anyway.
func (p *Plan) mostSmallThreads() int {
	switch {
	case p.name == firstPlan:
		return 48
	case p.n < lastSmall:
		return 32
	}
	return 10
}

func cacheRoom(c *class) (bytes int64) {
	switch {
	case c.n <= lastCached:
		return 384 << 20
	case c.longestList() < pieceSize: // blocked squares have made the lists short
		return 64 << 20
	}
	return 0
}

// A tuning is the constants that suit one kernel path.
type tuning struct {
	hitsFrom      int     // find hits in a crowded colour of this sparseness,
	smallHitsFrom int     // or of this one up to n = 18, where its lists are short
	prefixFrom    float64 // but join by prefix if a colour has this many pairs,
	prefixMargin  int     // and its sparseness is this far below 5n/4,
	outlyingFrom  float64 // or is near that and its rows are this outlying, at n = 24
	tripleFrom    float64 // placements that a block must meet for each table entry, with tables of three rows
	partsFrom     float64 // the pairs from which a counted colour's streams have parts
}

// tunings has a row for each path. Those of avx2 and portable are timed. Counting and
// the prefix join gain most by AVX-512, so its row leans towards them. NEON counts
// bits in one instruction too, and by estimate gains little in finding hits.
var tunings = map[string]tuning{
	"avx512":   {14, 14, 2e8, 12, 1.85, 1, math.Inf(1)},
	"avx2":     {14, 12, 3e8, 12, 2.0, 1, 2e6},
	"neon":     {14, 14, 3e8, 12, 2.0, 1, 2e6},
	"portable": {11, 10, 6e8, 18, 2.0, 1, 2e6},
}

// rules choose how a colour is joined. They change the time, never a count.
type rules struct {
	tuning
	prefer        joinKind // the join to use wherever it can be
	outlying      float64  // if known, the spread of the crowded colour's rows over their half of the bound
	diagonals     uint32   // the busy diagonals that lanes may be split by
	mostKeyBits   int      // see cover.go
	mostSets      int      // the even row sets that a task may merge into one tree
	mostColumns   int      // of the counters of a tree
	sectionPicks  int      // how many placements of a section should meet each block
	maxSection    int      // the most placements in one
	cachedRecords int      // the numbers in records that the cache is taken to hold
	maxCarries    int      // the carries that the counters may gather before they are settled
	maxSum        int      // the most that a sum of the prefix join can hold
	workers       int      // how many count at once
	panelSets     int      // the most sets in a panel: see product.go
	cachedAbreast int      // see pace.go
	fixedRoom     float64  // if set, replaces what room would return
}

func tunedRules(path string) rules {
	return rules{
		tuning:        tunings[path],
		diagonals:     math.MaxUint32,
		mostKeyBits:   maxKeyBits,
		mostSets:      32,
		mostColumns:   1 << 16, // a lane has 16 bits for its own
		sectionPicks:  1500,
		cachedRecords: 1 << 17,
		maxSection:    1 << 20,
		maxCarries:    1 << 22,
		maxSum:        math.MaxUint16,
		workers:       1,
		panelSets:     96,
		cachedAbreast: 4,
	}
}

// method chooses how a colour is joined.
func (r rules) method(c *class, colour int) method {
	m := method{kind: r.join(c, colour), colour: &c.colours[colour], layout: r.layout(c, colour)}
	if m.kind == byCounting && r.partsPay(c, colour) {
		m.parts = maxParts
	}
	return m
}

// longList returns the length from which a worker gives its buffers back after a
// class. Among many workers, or beside sheets, far shorter lists add up to too much.
func (r rules) longList(c *class) int {
	if r.workers > 8 || c.byCycles() && c.n >= lastSmall {
		return 1 << 12
	}
	return 1 << 18
}

// join chooses for a colour. Fewer of its pairs agree the more queens it has, and
// the more of the board's those are.
func (r rules) join(c *class, colour int) joinKind {
	queens := c.queens[colour]
	sparseness := 2*c.size(colour) - c.size(light)
	switch {
	case queens[even] > maxCounted: // only finding hits guards its cells
		return byHits
	case r.prefer == byPrefix && queens[odd] > tailQueens:
		return byPrefix
	case r.prefer == byCounting, r.prefer == byHits && colour == crowded:
		return r.prefer
	case r.prefer == byRule && queens[odd] > tailQueens && r.prefixPays(c, colour, sparseness):
		return byPrefix
	case colour == crowded && (sparseness >= r.hitsFrom || sparseness >= r.smallHitsFrom && c.n <= 18):
		return byHits
	}
	return byCounting
}

// prefixPays is fitted to BenchmarkJoins at n = 19 to 28. On short lists the prefix
// join spends too long on each leaf. In a sparse colour it spends too long on
// dropping lanes, though less so the larger the board.
func (r rules) prefixPays(c *class, colour, sparseness int) bool {
	room := 5*c.n/4 - r.prefixMargin - sparseness
	fewestPairs := r.prefixFrom
	if c.byCycles() { // a join then has a part of the stream, and so fewer placements in each leaf
		fewestPairs *= 20
	}
	switch {
	case c.pairs(colour) < fewestPairs:
		return false
	case c.byCycles() && c.hasShares(): // each share would repeat the work of a tree
		return true
	case colour == light || room < -2 || room > 3:
		return room >= 0
	case r.outlying == 0:
		return room >= 2
	}
	// On the border the rows decide, since queens on outlying ones agree far more often.
	return r.outlying >= r.outlyingFrom-0.12*float64(c.n-24)
}

// forBatch returns the rules for one batch. They differ from batch to batch only
// where no stream is cached for another.
func (r rules) forBatch(b batch) rules {
	c := b.class
	if c.bound.need > 0 && cacheRoom(c) == 0 {
		re, ro := c.rowSets[even][(b.evens.first+b.evens.end)/2], c.rowSets[odd][(b.odds.first+b.odds.end)/2]
		r.outlying = 2 * float64(c.bound.spread[even][re]+c.bound.spread[odd][ro]) / float64(c.bound.need)
	}
	return r
}

// placements estimates the length of a list. Unlike the costs, it sees that rows
// with no open square leave the others no less open.
func (c *class) placements(colour, parity int) float64 {
	on, queens := c.onRows(colour, parity), c.queens[colour][parity]
	usable := max(bits.OnesCount16(uint16(on.usableRows())), 1)
	return c.listSize(on, queens) * math.Pow(float64(on.width(parity))/float64(usable), float64(queens))
}

// pairs estimates how many a join of the colour settles.
func (c *class) pairs(colour int) float64 {
	return c.placements(colour, even) * c.placements(colour, odd)
}

// partsPay reports whether a counted colour's streams should have parts. They
// pay where a group fills several layers, and a stream meets many blocks.
func (r rules) partsPay(c *class, colour int) bool {
	fillsLayers := groupSize(c.colours[colour].sliced, c.queens[colour][even]) >= 12
	return r.partsFrom == 0 || fillsLayers && c.pairs(colour) >= r.partsFrom
}

// keyBits returns how many diagonals the cover of so many blocks should have. Each
// more of them trebles the time that finding it takes.
func (r rules) keyBits(blocks int) int {
	if blocks < 4 {
		return 0
	}
	length := bits.Len(uint(blocks))
	return min(length+max(length/4, 2), r.mostKeyBits)
}

// section returns how many placements go down a tree together. More share the
// tables of each block better, but take more of the cache.
func (r rules) section(passing float64) int {
	return max(int(min(float64(r.sectionPicks)/passing, float64(r.maxSection))), 1)
}

// mostInTree returns how many even row sets of a class have room in one tree.
func (r rules) mostInTree(c *class) int {
	return max(r.mostColumns/(len(c.sets[c.colours[crowded].sliced.colParity])+stripWidth), 1)
}

// mergedSets returns how many batches of a class to count together.
func (r rules) mergedSets(c *class, threads int) int {
	if c.byCycles() || c.n > lastSingle || r.join(c, crowded) != byHits {
		return 1
	}
	lanes := 1 << 20 // for each thread
	if c.n <= lastSmall {
		lanes = min(lanes, 3<<19/threads)
	}
	// In a small class, more sets would be too unlike in their columns, and take too long to lay out.
	alike := len(c.rowSets[even]) / 6
	if c.n <= 18 {
		alike = len(c.rowSets[even]) / 10
	}
	return min(r.mostSets, alike, r.mostInTree(c), int(float64(lanes)/max(c.placements(crowded, even), 1)))
}

// layout returns the tables for a colour's streams. One table of three rows saves
// a lookup if the queens are odd in number, and two save one otherwise. That pays
// where a block meets many more placements than those tables have entries, as it
// does only when counting.
func (r rules) layout(c *class, colour int) layout {
	if r.join(c, colour) == byHits {
		return r.layoutFor(c, colour, 0)
	}
	return r.layoutFor(c, colour, c.placements(colour, odd))
}

// layoutFor returns the tables for a block that meets the given number of placements.
func (r rules) layoutFor(c *class, colour int, met float64) layout {
	queens := c.queens[colour][odd]
	pairs := layout{width: c.width(c.colours[colour].streamed.colParity), queens: queens}
	triples := layout{pairs.width, queens, 2 - queens%2}
	fits := 3*triples.triples <= queens && triples.entries() <= recipeReach
	if fits && met > r.tripleFrom*float64(triples.entries()) {
		return triples
	}
	return pairs
}
