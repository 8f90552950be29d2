// Package lattice is the part of the lattice counter that does not depend on
// the size of the board. The generator copies every file here but this one and
// the tests, and adds the kernels and the sizes.
//
// This file stands in for what the generator adds, so that the package builds
// and is tested on its own. Its kernels loop where the real ones are unrolled.
package lattice

func generatedFor(n int) bool { return n >= 1 && n <= 2*maxWidth }

var portableKernels = func() (k kernels) {
	for width := range k.pair {
		k.pair[width] = pairPortable
	}
	for lookups := 1; lookups <= maxLookups; lookups++ {
		s := standIn(lookups)
		k.count[lookups], k.probe[lookups], k.book[lookups] = s.count, s.probe, s.book
	}
	k.tally, k.filter, k.dot = tallyPortable, filterPortable, dotPortable
	return k
}()

func fastestKernels() *kernels { return &portableKernels }

// standIn is a number of lookups.
type standIn int

func (s standIn) safe(t *tables, record []uint16) block {
	safe := t[record[0]/blockBytes]
	for _, entry := range record[1:s] {
		for w := range safe {
			safe[w] &= t[entry/blockBytes][w]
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
		r[records[s]/blockBytes] = sums
	}
}

func (s standIn) probe(q *queue, t *tables, records []uint16, picks []uint32) (queued int) {
	for _, pick := range picks {
		safe := s.safe(t, records[pick:])
		queued = enqueue(q, queued, nonZero(safe[0], safe[1], safe[2], safe[3]), pick)
	}
	return queued
}

func (s standIn) book(q *queue, queued int, t *tables, records []uint16, lanes *laneCells, rows []uint32, m []cells) (hits int) {
	for i := range queued {
		for q[0][i] != 0 {
			word, rest, pick := dequeue(q, i)
			hits += bookWord(m[rows[records[pick:][s]]:], lanes, word, s.safe(t, records[pick:])[word])
			q[0][i] = rest
		}
	}
	return hits
}
