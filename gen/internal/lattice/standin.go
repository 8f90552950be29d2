// Package lattice is the part of the lattice counter that does not depend on
// the size of the board. The generator copies every file here but this one and
// the tests, and adds the kernels and the sizes.
//
// This file stands in for what the generator adds, so that the package builds
// and is tested on its own. Its kernels loop where the real ones are unrolled.
package lattice

import (
	"math"
	"slices"
)

// Need is the kernels that a size can reach. Those of two joins are named by their lookups.
type Need struct {
	Counting, Hits []int
	Prefix         bool // the prefix join, with all its kernels
}

// Needs asks the rules which kernels some board of size n can reach, with or
// without assembly. The generator writes no others.
func Needs(n int, portable bool) (need Need) {
	classes := newClasses(openBoard(n), false)
	if n%2 == 0 && n >= firstWithCycles {
		classes = append(classes, classesOfSecondPlan(openBoard(n))...)
	}
	for _, c := range slices.DeleteFunc(classes, func(c *class) bool { return !c.hasTerms() }) {
		for path := range tunings {
			if portable == (path == "portable") {
				need = need.With(tunedRules(path).needs(c, light)).With(tunedRules(path).needs(c, crowded))
			}
		}
	}
	return need
}

// hasTerms reports whether the spread bound leaves the class anything to count.
func (c *class) hasTerms() bool {
	columns := c.columnsWith(len(c.sets[even]) - 1)
	return c.byCycles() || columns[even].len() > 0 && columns[odd].len() > 0
}

// needs allows for closed squares. They can make a colour too small for the prefix
// join, and a block may then meet anything from no placement to the whole stream.
func (r rules) needs(c *class, colour int) (need Need) {
	small, outlying := r, r
	small.prefixFrom, outlying.outlying = math.Inf(1), math.Inf(1)
	need.Prefix = r.join(c, colour) == byPrefix || outlying.join(c, colour) == byPrefix
	lookups := []int{small.layout(c, colour).lookups(), r.layoutFor(c, colour, 0).lookups()}
	if small.join(c, colour) == byHits {
		need.Hits = lookups
	} else {
		need.Counting = lookups
	}
	return need
}

// With returns the kernels that either needs, in rising order and each once.
func (n Need) With(other Need) Need {
	union := func(a, b []int) []int { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	return Need{union(n.Counting, other.Counting), union(n.Hits, other.Hits), n.Prefix || other.Prefix}
}

func generatedFor(n int) bool { return n >= 1 && n <= 2*maxWidth }

var portableKernels = func() (k kernels) {
	k.path, k.blocks = "portable", 1
	for lookups := 1; lookups <= maxLookups; lookups++ {
		s := standIn(lookups)
		k.count[lookups], k.probe[lookups], k.gather[lookups] = s.count, s.probe, s.gather
	}
	k.scatter, k.widen = scatterPortable, widenPortable
	k.tally, k.filter, k.dot = tallyPortable, filterPortable, dotPortable
	for layers := 1; layers <= maxLayers; layers++ {
		k.meet[layers] = meetPortable(layers)
	}
	k.sift, k.slice, k.fill, k.spill = siftPortable, slicePortable, fillPortable, spillPortable
	k.unstrip, k.interleave, k.product = unstripPortable, interleavePortable, productPortable
	return k
}()

var kernelPaths = []kernelPath{{"portable", true, &portableKernels}}

// standIn is a number of lookups.
type standIn int

func (s standIn) safe(t *tables, record []uint16) block {
	safe := t[record[0]/blockWords]
	for _, entry := range record[1:s] {
		for w := range safe {
			safe[w] &= t[entry/blockWords][w]
		}
	}
	return safe
}

func (s standIn) count(r *ring, t *tables, records []uint16) {
	var sums block
	for ; len(records) > 0; records = records[s+1:] {
		for w, lanes := range s.safe(t, records) {
			sums[w] += byteCounts(lanes)
		}
		r[records[s]/blockWords] = sums
	}
}

func (s standIn) probe(kept []uint32, t *tables, records []uint16, picks []uint32) (count int) {
	for _, pick := range picks {
		kept[count] = pick
		count += oneIf(s.safe(t, records[pick:]) != block{})
	}
	return count
}

func (s standIn) gather(q *queue, t *tables, records []uint16, picks, rows []uint32) (words int) {
	for _, pick := range picks {
		record := records[pick:]
		for w, lanes := range s.safe(t, record) {
			words = enqueue(q, words, lanes, uint64(rows[record[s]])*blockLanes+uint64(64*w))
		}
	}
	return words
}
