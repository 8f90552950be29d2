// Package lattice is the part of the lattice counter that does not depend on
// the size of the board. The generator copies every file here but this one and
// the tests, and adds the kernels and the sizes.
//
// This file stands in for what the generator adds, so that the package builds
// and is tested on its own. Its kernels loop where the real ones are unrolled.
package lattice

func generatedFor(n int) bool { return n >= 1 && n <= 2*maxWidth }

var portableKernels = func() (k kernels) {
	for width := range k.extend {
		k.extend[width] = extendPortable
	}
	for lookups := 1; lookups <= maxLookups; lookups++ {
		s := standIn(lookups)
		k.count[lookups], k.probe[lookups], k.gather[lookups] = s.count, s.probe, s.gather
	}
	k.book, k.tally, k.filter, k.dot = bookPortable, tallyPortable, filterPortable, dotPortable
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
