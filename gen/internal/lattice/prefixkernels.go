package lattice

const (
	prefixGroups = 32 // to a strip of the prefix join, a byte of a block each
	maxLayers    = 6  // that one pass over a leaf joins
	blockBytes   = 8 * blockWords
	sumsWords    = 8

	// A leaf has at most 64 squares, and 240 entries for each half of its tail.
	leafRoom = tailQueens*maxWidth + 2*maxWidth*(maxWidth-1) + 2
)

// These are aliases, so that assembly can be declared with the same types.
type (
	// groupCounts has the number of lanes in each group of a strip.
	groupCounts = [prefixGroups]uint16

	// planes has the lanes of one block that are on each diagonal.
	planes = [planeCount]block

	// A leafTable is for one layer: see leaves.go.
	leafTable = [mostBlocks * leafRoom]block

	// A recipe is the offsets of the two items that one is made from, in bytes
	// for each block of an item. So are the offsets in a tailRecord.
	recipe = [2]uint16

	// A tailRecord has the offsets of a placement's two entries, in bytes and in 16
	// bits each, and then the offset of its sums, in words.
	tailRecord = [2]uint32

	// leafSums has 16 bits for each group of a strip, in an order that is the kernels' own affair.
	leafSums = [sumsWords]uint64
)

type (
	// A siftKernel keeps each group's lanes that are off the queen's diagonals,
	// and returns the most that any has left. Groups lie stride lanes apart, and
	// the eight lanes after each must be dead. It leaves them so in to.
	siftKernel func(to, from []uint64, stride int, toSizes, fromSizes *groupCounts, queen uint64) int

	// A sliceKernel turns the first eight lanes of each group into planes, or sixteen
	// if a vector holds two blocks. Each group's lanes are neighbouring bits.
	sliceKernel func(planes []block, masks []uint64, stride int)

	// A fillKernel makes the tables of a block that has each group's lanes from first on.
	// The given number of recipes are for squares, and the rest for entries.
	fillKernel func(table, planes []block, sizes *groupCounts, first int, recipes []recipe, squares int)

	// A meetKernel adds to each record's sums the lanes of each group that both
	// its entries have, in all the layers that the kernel is for.
	meetKernel func(sums []leafSums, tables *[maxLayers]leafTable, records []tailRecord)

	// A spillKernel adds each sums to its row in four strips of m, which are
	// stride rows apart, and clears them.
	spillKernel func(m []cells, stride int, sums []leafSums, rows []uint32)
)

// The portable kernels of the prefix join that need no unrolling.

func siftPortable(to, from []uint64, stride int, toSizes, fromSizes *groupCounts, queen uint64) (fullest int) {
	for g, size := range fromSizes {
		group, kept := to[g*stride:], 0
		for _, lane := range from[g*stride:][:size] {
			group[kept] = lane
			kept += oneIf(lane&queen == 0)
		}
		toSizes[g], fullest = uint16(kept), max(fullest, kept)
	}
	return fullest
}

// transpose takes each word as eight cells of the given number of bits, over and
// over, and swaps the number of a cell with that of its word.
func transpose(w *[8]uint64, bits uint, masks *[3]uint64) {
	swap := func(a, b *uint64, shift uint, mask uint64) {
		differ := (*a>>(shift&63) ^ *b) & mask
		*a, *b = *a^differ<<(shift&63), *b^differ
	}
	for i := range 4 {
		swap(&w[2*i], &w[2*i+1], bits, masks[0])
	}
	for _, i := range [...]int{0, 1, 4, 5} {
		swap(&w[i&7], &w[(i+2)&7], 2*bits, masks[1])
	}
	for i := range 4 {
		swap(&w[i], &w[i+4], 4*bits, masks[2])
	}
}

var (
	bitMasks  = [3]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f}
	byteMasks = [3]uint64{0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}
)

func slicePortable(to []block, masks []uint64, stride int) {
	planes := (*planes)(to)
	for word := range blockWords {
		var byBit [8][8]uint64
		for g := range 8 {
			lanes := [8]uint64(masks[(8*word+g)*stride:])
			transpose(&lanes, 1, &bitMasks)
			for bit := range lanes {
				byBit[bit][g] = lanes[bit]
			}
		}
		for bit := range byBit {
			transpose(&byBit[bit], 8, &byteMasks)
			for i, plane := range &byBit[bit] {
				planes[8*i+bit][word] = plane
			}
		}
	}
}

func fillPortable(table, planes []block, sizes *groupCounts, first int, recipes []recipe, squares int) {
	var live block
	for g, size := range sizes {
		live[g/8] |= (1<<min(max(int(size)-first, 0), 8) - 1) << (g % 8 * 8)
	}
	for i, r := range recipes[:squares] {
		a, b := &planes[r[0]/blockBytes], &planes[r[1]/blockBytes]
		to := &table[i]
		to[0], to[1] = live[0]&^(a[0]|b[0]), live[1]&^(a[1]|b[1])
		to[2], to[3] = live[2]&^(a[2]|b[2]), live[3]&^(a[3]|b[3])
	}
	for i, r := range recipes[squares:] {
		and(&table[squares+i], &table[r[0]/blockBytes], &table[r[1]/blockBytes])
	}
}

// addToSums keeps the even bytes of each word of counts in one word of sums, and the odd ones in the next.
func addToSums(sums *leafSums, a, b, c, d uint64) {
	const evenBytes = 0x00ff00ff00ff00ff
	sums[0], sums[1] = sums[0]+a&evenBytes, sums[1]+a>>8&evenBytes
	sums[2], sums[3] = sums[2]+b&evenBytes, sums[3]+b>>8&evenBytes
	sums[4], sums[5] = sums[4]+c&evenBytes, sums[5]+c>>8&evenBytes
	sums[6], sums[7] = sums[6]+d&evenBytes, sums[7]+d>>8&evenBytes
}

// meetPortable returns the kernel for a number of layers.
func meetPortable(layers int) meetKernel {
	return func(sums []leafSums, tables *[maxLayers]leafTable, records []tailRecord) {
		for _, record := range records {
			var a, b, c, d uint64
			for layer := range tables[:layers] {
				x, y := &tables[layer][uint16(record[0])/blockBytes], &tables[layer][record[0]>>16/blockBytes]
				a += byteCounts(x[0] & y[0])
				b += byteCounts(x[1] & y[1])
				c += byteCounts(x[2] & y[2])
				d += byteCounts(x[3] & y[3])
			}
			addToSums(&sums[record[1]/sumsWords], a, b, c, d)
		}
	}
}

func spillPortable(m []cells, stride int, sums []leafSums, rows []uint32) {
	for i, row := range rows {
		for strip := range prefixGroups / stripWidth {
			c := &m[strip*stride+int(row)]
			for g := range c {
				c[g] += uint32(uint16(sums[i][2*strip+g%2] >> (g / 2 * 16)))
			}
		}
		sums[i] = leafSums{}
	}
}
