package lattice

import "math/bits"

// The portable kernels that need no unrolling, and the steps of those that do.

func and(a, b *block) block { return block{a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]} }

func pairPortable(table, falling0, rising0, falling1, rising1 []block) {
	var squares [maxWidth]block
	first := squares[:len(falling0)]
	for i := range first {
		first[i] = and(&falling0[i], &rising0[i])
	}
	for j := range falling1 {
		f, r := &falling1[j], &rising1[j]
		w0, w1, w2, w3 := f[0]&r[0], f[1]&r[1], f[2]&r[2], f[3]&r[3]
		entries := table[j*len(first):][:len(first)]
		for i := range entries {
			e, s := &entries[i], &first[i]
			e[0], e[1], e[2], e[3] = s[0]&w0, s[1]&w1, s[2]&w2, s[3]&w3
		}
	}
}

// byteCounts replaces each byte with the number of its bits that are set.
func byteCounts(x uint64) uint64 {
	x -= x >> 1 & 0x5555555555555555
	x = x&0x3333333333333333 + x>>2&0x3333333333333333
	return (x + x>>4) & 0x0f0f0f0f0f0f0f0f
}

// The running sums carry from byte to byte, but the difference over one chunk
// does not, since no byte of it passes 248.
func tallyPortable(m []cells, strips *[layers]uint32, sums []block, rows []uint32) {
	before := new(block)
	for i, row := range rows {
		after := &sums[i]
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

// nonZero returns a bit for each word that is not zero.
func nonZero(w0, w1, w2, w3 uint64) uint32 {
	return uint32(oneIf(w0 != 0) + 2*oneIf(w1 != 0) + 4*oneIf(w2 != 0) + 8*oneIf(w3 != 0))
}

// enqueue adds a pick unless its mask is empty, and returns the queue's new length.
func enqueue(q *queue, queued int, mask, pick uint32) int {
	q[0][uint(queued)%queueSize], q[1][uint(queued)%queueSize] = mask, pick
	return queued + oneIf(mask != 0)
}

// dequeue returns the first word in an entry's mask, the rest of the mask, and the pick.
func dequeue(q *queue, i int) (word, rest, pick uint32) {
	mask := q[0][uint(i)%queueSize]
	return uint32(bits.TrailingZeros32(mask)) % 4, mask & (mask - 1), q[1][uint(i)%queueSize]
}

// bookWord books the hits in one word of a block, on the row that starts m.
func bookWord(m []cells, lanes *laneCells, word uint32, hits uint64) (count int) {
	for ; hits != 0; hits &= hits - 1 {
		cell := lanes[uint8(64*word)+uint8(bits.TrailingZeros64(hits))]
		m[cell/stripWidth][cell%stripWidth]++
		count++
	}
	return count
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
