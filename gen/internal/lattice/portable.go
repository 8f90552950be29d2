package lattice

import "math/bits"

// The portable kernels that need no unrolling, and the steps of those that do.

func and(to, a, b *block) { to[0], to[1], to[2], to[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3] }

// byteCounts replaces each byte with the number of its bits that are set.
func byteCounts(x uint64) uint64 {
	x -= x >> 1 & 0x5555555555555555
	x = x&0x3333333333333333 + x>>2&0x3333333333333333
	return (x + x>>4) & 0x0f0f0f0f0f0f0f0f
}

// The running sums carry from byte to byte, but the difference over one chunk
// does not, since no byte of it passes 248.
func tallyPortable(m []cells, strips *[layers]uint32, sums []block, step int, rows []uint32) {
	before := new(block)
	for i, row := range rows {
		after := &sums[i*step]
		w0, w1, w2, w3 := after[0]-before[0], after[1]-before[1], after[2]-before[2], after[3]-before[3]
		before = after
		for _, strip := range strips {
			c := &m[strip+row]
			c[0], c[1] = c[0]+uint32(uint8(w0)), c[1]+uint32(uint8(w0>>32))
			c[2], c[3] = c[2]+uint32(uint8(w1)), c[3]+uint32(uint8(w1>>32))
			c[4], c[5] = c[4]+uint32(uint8(w2)), c[5]+uint32(uint8(w2>>32))
			c[6], c[7] = c[6]+uint32(uint8(w3)), c[7]+uint32(uint8(w3>>32))
			w0, w1, w2, w3 = w0>>8, w1>>8, w2>>8, w3>>8
		}
	}
}

func filterPortable(keptBusy, keptPicks, busy, picks []uint32, diagonals uint32) (kept int) {
	picks, keptPicks = picks[:len(busy)], keptPicks[:len(keptBusy)]
	for i, mask := range busy {
		keptBusy[kept], keptPicks[kept] = mask, picks[i]
		kept += oneIf(mask&diagonals == 0)
	}
	return kept
}

// enqueue adds a word unless it is empty, and returns the queue's new length.
// origin is the word's row times blockLanes, plus its first lane.
func enqueue(q *queue, words int, word, origin uint64) int {
	q[0][uint(words)%queueWords], q[1][uint(words)%queueWords] = word, origin
	return words + oneIf(word != 0)
}

// scatterPortable goes through the queue until it is empty. A pass takes one hit of each
// word and keeps the words that have more, so it has no branch to mispredict.
func scatterPortable(q *queue, words int, cells []uint32, counters []counterRow, carries []uint32) (carried int) {
	lanes := (*[blockLanes]uint32)(cells)
	for words > 0 {
		kept := 0
		for i, word := range q[0][:words] {
			origin := q[1][i]
			cell := lanes[uint8(origin)+uint8(bits.TrailingZeros64(word))] + uint32(origin/blockLanes)*stripWidth
			counter := &counters[cell/stripWidth][cell%stripWidth]
			*counter++
			if *counter == 0 {
				carries[carried] = cell
				carried++
			}
			kept = enqueue(q, kept, word&(word-1), origin)
		}
		words = kept
	}
	return carried
}

func widenPortable(to []cells, from []counterRow, rows []uint32) {
	for i, row := range rows {
		c, b := &to[i], &from[row]
		c[0], c[1], c[2], c[3] = uint32(b[0]), uint32(b[1]), uint32(b[2]), uint32(b[3])
		c[4], c[5], c[6], c[7] = uint32(b[4]), uint32(b[5]), uint32(b[6]), uint32(b[7])
	}
}

func dotPortable(strip, crossing []cells, stride int) (sum, upper uint64) {
	for tile := range len(strip) / stripWidth {
		x, y := (*[stripWidth]cells)(strip[tile*stripWidth:]), (*[stripWidth]cells)(crossing[tile*stride:])
		for i := range x {
			a := uint64(x[i][0])*uint64(y[0][i]) + uint64(x[i][1])*uint64(y[1][i])
			b := uint64(x[i][2])*uint64(y[2][i]) + uint64(x[i][3])*uint64(y[3][i])
			c := uint64(x[i][4])*uint64(y[4][i]) + uint64(x[i][5])*uint64(y[5][i])
			d := uint64(x[i][6])*uint64(y[6][i]) + uint64(x[i][7])*uint64(y[7][i])
			sum += a + b + c + d
			upper += a>>32 + b>>32 + c>>32 + d>>32
		}
	}
	return sum, upper
}
