package lattice

const (
	blockLanes = 256
	blockWords = blockLanes / 64
	tableRoom  = 4096 // blocks in all tables together
	maxLookups = maxWidth / 2
	stripWidth = 8   // column sets to a strip of a matrix
	layers     = 4   // to a block, of 64 lanes each
	ringSize   = 256 // blocks of sums, for the chunks that are counted between tallies
	mostBlocks = 2   // side by side in an item of a table
	planeCount = 64
	queueSize  = 512 // blocks that are met between two calls of scatter
	queueWords = 4 * queueSize
)

// These are aliases, so that assembly can be declared with the same types.
type (
	// A block has one bit, a lane, for each of 256 placements of a sliced lattice.
	block = [blockWords]uint64

	// tables are one block's, end to end: see tables.go.
	tables = [tableRoom]block

	// A ring holds the running byte counters as they stood after each chunk.
	ring = [ringSize]block

	// cells are one row of a strip of a matrix.
	cells = [stripWidth]uint32

	// A counterRow is one row of a strip of counters: see hits.go.
	counterRow = [stripWidth]uint8

	// A queue holds the words of a block that have hits: the words in queue[0],
	// and in queue[1] where each came from. queue[2] is scratch. The width of a
	// word is the kernels' own affair.
	queue = [3][queueWords + slack]uint64
)

// kernels are the inner loops, for one kind of processor. A pick is the offset
// of a placement's record. A kernel may touch the slack after a slice.
type kernels struct {
	path string // its name

	// blocks is how many a vector holds. Each plane, each entry of a table and each
	// place in the ring is that many blocks side by side.
	blocks int

	count   [maxLookups + 1]countKernel // by the number of lookups, like the next two
	probe   [maxLookups + 1]probeKernel
	gather  [maxLookups + 1]gatherKernel
	scatter scatterKernel
	widen   widenKernel
	tally   tallyKernel
	filter  filterKernel
	dot     dotKernel

	// See productkernels.go for these. Only counting by cycles needs them.
	unstrip    unstripKernel
	interleave interleaveKernel
	product    productKernel

	// See prefixkernels.go for these. Only the prefix join needs the last three.
	slice sliceKernel
	fill  fillKernel
	sift  siftKernel
	meet  [maxLayers + 1]meetKernel // by the number of layers
	spill spillKernel
}

// lanes returns how many the kernels take at once.
func (k *kernels) lanes() int { return k.blocks * blockLanes }

// groupLanes returns how many of those each of 32 groups has.
func (k *kernels) groupLanes() int { return k.lanes() / prefixGroups }

type (
	// A countKernel sums each placement's agreeing lanes byte by byte, from
	// zero, and stores the sums so far at the placement's place in the ring.
	countKernel func(r *ring, t *tables, records []uint16)

	// A tallyKernel adds what each chunk added to the sums, layer by layer, to
	// the chunk's row in the strips of m that start at the given offsets. The
	// sums of one chunk lie step blocks after those of the last.
	tallyKernel func(m []cells, strips *[layers]uint32, sums []block, step int, rows []uint32)

	// A filterKernel keeps the placements that avoid the diagonals, and returns how many.
	filterKernel func(keptBusy, keptPicks, busy, picks []uint32, diagonals uint32) int

	// A probeKernel keeps the picks that agree with some lane, and returns how many.
	probeKernel func(kept []uint32, t *tables, records []uint16, picks []uint32) int

	// A gatherKernel fills the queue from at most queueSize picks, or half as many if
	// a vector holds two blocks, and returns its length. rows gives each rank's row among the counters.
	gatherKernel func(q *queue, t *tables, records []uint16, picks, rows []uint32) int

	// A scatterKernel adds 1 to a byte of counters for each hit in the queue. lanes gives
	// the counter of each lane in row 0. It lists each byte that wraps to 0 in carries,
	// which has room for every hit, and returns how many.
	scatterKernel func(q *queue, words int, lanes []uint32, counters []counterRow, carries []uint32) int

	// A widenKernel makes to the given rows of from.
	widenKernel func(to []cells, from []counterRow, rows []uint32)

	// A dotKernel multiplies a strip with the eight rows that cross it in the
	// other matrix, whose strips are stride rows apart. It adds the products in
	// pairs, and returns the sum of those modulo 2^64, and the sum of their
	// upper 32 bits.
	dotKernel func(strip, crossing []cells, stride int) (sum, upper uint64)
)
