package lattice

import (
	"math/bits"
	"slices"
)

// This file says which terms each batch of the plan lattice-1 holds, and with what
// weights. Checkpoints store batches by number, so nothing that the files plan1*.go
// compute may ever change. How a batch is counted may: see units.go and rules.go.

// firstPlan counts every board, a unit at a time.
const firstPlan = "lattice-1"

// Up to lastSingle, a batch has one set of even rows. Past that, it is about
// bandSize by runSize units. Both are large enough to make the building of lists a
// small part of its work.
const (
	firstCut   = 20 // on smaller boards, a batch has all the units of its even row set
	lastSingle = 22
	shortRun   = 48 // for boards from firstCut to lastSingle
	bandSize   = 8
	runSize    = 64
	bandLanes  = 12 << 20 // fewer row sets make a band if it would have more lanes
)

// A unit is the solutions of a class in which white takes given rows: the even
// set of rank re, and the odd set of rank ro.
type unit struct{ re, ro int }

// appendFirstBatches appends the batches of a class.
func appendFirstBatches(batches []batch, c *class) []batch {
	height, run := batchShape(c)
	return cutBatches(batches, c, height, run)
}

// batchShape returns how many even and odd row sets a batch of a class spans.
func batchShape(c *class) (height, run int) {
	switch {
	case c.n < firstCut:
		return 1, len(c.rowSets[odd])
	case c.n <= lastSingle:
		// Even row sets differ in ways that costs miss. Shards come out even
		// only if each takes a part of many.
		return 1, shortRun
	}
	// Longer runs past n = 28 keep the batches few enough to plan in a moment.
	return int(max(min(bandLanes/c.longestList(), bandSize), 1)), runSize << (max(c.n-27, 0) / 2 * 2)
}

// cutBatches cuts a class into bands of even row sets, and each band into runs of
// odd ones. The highest ranks come first: they have the most terms, so threads end
// on small batches.
func cutBatches(batches []batch, c *class, height, run int) []batch {
	model := newCostModel(c)
	for end := len(c.rowSets[even]); end > 0; end -= height {
		band := span{max(end-height, 0), end}
		// The band's highest rank has the longest span of odd rows.
		ranks := c.columnsWith(c.rowSets[even][end-1])[odd]
		first, _ := slices.BinarySearch(c.rowSets[odd], ranks.first)
		last, _ := slices.BinarySearch(c.rowSets[odd], ranks.end)
		for ; first < last; first += run {
			b := batch{class: c, evens: band, odds: span{first, min(first+run, last)}}
			b.cost = model.cost(b)
			batches = appendBatch(batches, b)
		}
	}
	return batches
}

// columns returns, by parity, the column sets that a unit must count.
func (c *class) columns(u unit) [2]span { return c.bound.narrow(u, c.ends(u.re)) }

// columnsWith returns the column sets that any unit with the given even rows must
// count. The odd span holds the odd rows of all such units, too.
func (c *class) columnsWith(re int) [2]span { return c.columns(unit{re, c.ends(re)[odd] - 1}) }

// A symmetry says which terms of a class are counted, and with what weight. A
// term is one choice of white's four line sets: even and odd rows and columns.
type symmetry int

const (
	// asymmetric counts every term once. Blocked squares leave no other choice.
	asymmetric symmetry = iota

	// oddBoard: all eight symmetries keep each class. The two mirrors let the
	// even rows and the even columns each be the lesser of a set and its
	// reverse. The transpose lets the columns rank no higher than the rows.
	oddBoard

	// evenBoard: take x = (even rows, even columns, odd rows reversed, odd
	// columns reversed). The four symmetries that keep colours permute x, and
	// exactly one brings each position to the front. So count only terms whose
	// first set ranks highest, with weight 4/t if t positions share that rank.
	// The other four symmetries give the mirrored class, which doubles the weight.
	evenBoard

	// balanced is a class of an even board that is its own mirror image. There
	// the other four symmetries permute x and complement it, so each of the
	// eight sets xi and not-xi comes to the front exactly once. A set and its
	// complement get neighbouring ranks and count as a tie, and only the first
	// of the two leads. The weight is 8/t again, on half as many terms.
	balanced

	// mirrored is a class that an evenBoard class stands for.
	mirrored
)

// ordinary stands for any column set whose weight is the usual one.
const ordinary = -2

func symmetryOf(n, k int) symmetry {
	switch {
	case n%2 == 1:
		return oddBoard
	case 4*k > n:
		return evenBoard
	case 4*k == n:
		return balanced
	}
	return mirrored
}

// keeps reports whether a line set gets a rank at all.
func (c *class) keeps(set lineSet, parity int) bool {
	return c.symmetry != oddBoard || parity == odd || set <= c.reversed(set, even)
}

// asEven returns the even set that a set must rank as, and undoes that. On an even
// board it is an odd set's reverse, which has the same spread.
func (c *class) asEven(set lineSet, parity int) lineSet {
	if c.n%2 == 0 && parity == odd {
		return c.reversed(set, odd)
	}
	return set
}

// orderKey orders the sets of one parity. Those that tie go in the order of asEven.
func (c *class) orderKey(set lineSet, parity int) int {
	if c.symmetry == balanced {
		x := c.asEven(set, parity)
		return int(min(x, x^c.allLines(even)))
	}
	return c.spread(set, parity)
}

// leads reports whether the even set of this rank may be a term's rows.
func (c *class) leads(rank int) bool { return c.symmetry != balanced || rank%2 == 0 }

// ends returns, by parity, the ranks that the other three sets must stay below.
func (c *class) ends(re int) [2]int {
	switch c.symmetry {
	case oddBoard:
		return [2]int{re + 1, len(c.sets[odd])}
	case evenBoard:
		return [2]int{re + 1, re + 1}
	case balanced:
		return [2]int{re + 2, re + 2}
	}
	return [2]int{len(c.sets[even]), len(c.sets[odd])}
}

// weight returns, in twelfths, how many solutions each one of a term stands for.
func (c *class) weight(u unit, columns [2]int) uint64 {
	switch c.symmetry {
	case asymmetric:
		return twelfths
	case oddBoard:
		weight := twelfths * c.images(u.re) * c.images(columns[even])
		if columns[even] != u.re {
			weight *= 2
		}
		return weight
	}
	ties := uint64(1)
	for _, rank := range [...]int{u.ro, columns[even], columns[odd]} {
		if rank >= u.re {
			ties++
		}
	}
	return 8 * twelfths / ties
}

// images returns how many sets a mirror makes of an even set of an odd board.
func (c *class) images(rank int) uint64 {
	if rank != ordinary && c.sets[even][rank] == c.reversed(c.sets[even][rank], even) {
		return 1
	}
	return 2
}

// unusual reports whether a column set changes the weight of its terms.
func (c *class) unusual(re, parity, rank int) bool {
	u, usual := unit{re, ordinary}, [2]int{ordinary, ordinary}
	with := usual
	with[parity] = rank
	return c.weight(u, with) != c.weight(u, usual)
}

// rankSets orders the sets of one parity, and finds those that may serve as rows.
func (c *class) rankSets(parity int) {
	var sets []lineSet
	lines := c.k + c.width(parity) - c.n/2
	for x := range c.rank[parity] {
		if bits.OnesCount(uint(x)) != lines {
			continue
		}
		if set := c.asEven(lineSet(x), parity); c.keeps(set, parity) {
			sets = append(sets, set)
		}
	}
	c.sets[parity] = sortedBy(sets, func(set lineSet) int { return c.orderKey(set, parity) })
	first, second := c.onRows(light, parity), c.onRows(crowded, parity)
	usableFirst, usableSecond := first.usableRows(), second.usableRows()
	for rank, set := range c.sets[parity] {
		c.rank[parity][set] = int16(rank)
		usable := first.own(set, parity)&^usableFirst == 0 && second.own(set, parity)&^usableSecond == 0
		if usable && (parity == odd || c.leads(rank)) {
			c.rowSets[parity] = append(c.rowSets[parity], rank)
		}
	}
}

// sortedBy is a stable sort by small keys. Comparing would take most of the time of
// a large board with few open squares.
func sortedBy(sets []lineSet, key func(lineSet) int) []lineSet {
	keys, most := make([]int, len(sets)), 0
	for i, set := range sets {
		keys[i] = key(set)
		most = max(most, keys[i])
	}
	next := make([]int32, most+2)
	for _, k := range keys {
		next[k+1]++
	}
	for k := range most {
		next[k+1] += next[k]
	}
	sorted := make([]lineSet, len(sets))
	for i, k := range keys {
		sorted[next[k]] = sets[i]
		next[k]++
	}
	return sorted
}
