package sweep

// A chunk is the last rows of a board, under fixed rows above. Each of its rows
// has a stack of partial boards. A sweep takes a batch from the top of one stack
// and puts a queen on each board's lowest free square, a vector of boards at a
// time and with no branch. Boards with another free square go back, and the new
// boards that can go on are put onto the next row's stack.
//
// Solutions come out of this in no order, so they are sorted. A board's path
// holds its columns, the top row's highest, so paths sort as boards do. A path
// holds twelve rows, and the last row follows from them.
const chunkRows = 13

// A lane holds a mask of one row. Up to maxNarrow it has 16 bits, so that a
// vector takes twice as many boards.
type lane interface{ uint16 | uint32 }

const maxNarrow = 16

// A format is how the boards of one width of lane are held.
type format struct {
	columnBits, rowsPerWord int // of a path
	batch                   int // boards, which take the same room at either width
}

var (
	narrowFormat = format{columnBits: 4, rowsPerWord: 4, batch: maxBatch}
	wideFormat   = format{columnBits: 5, rowsPerWord: 6, batch: maxBatch / 2}
)

// The fields of a partial board. The first four are squares of its next row.
const (
	colsField = iota
	leftField
	rightField
	freeField
	pathField
	pathWords = 3
	fields    = pathField + pathWords
)

// A stack is swept once it has a batch, so it never gets to hold two. A vector
// may be written past its top.
const (
	maxBatch  = 512
	maxLanes  = 32
	stackRoom = 2*maxBatch + maxLanes
)

// A stack holds boards field by field.
type stack[T lane] struct {
	boards [fields][stackRoom]T
	size   int
}

// kernels are the sweeps for one kind of processor.
type kernels struct {
	narrow rowKernels[uint16]
	wide   rowKernels[uint32]
}

// rowKernels has a kernel for each number of path words in use; counting uses none.
type rowKernels[T lane] [pathWords + 1]rowKernel[T]

// A rowKernel sweeps the boards of from, from first up to its top at end. There are from one to a batch of them.
// It puts the new boards on to, from top on, and adds their columns to the last path word in use.
// It returns the new sizes of the two stacks.
type rowKernel[T lane] func(from, to *[fields][stackRoom]T, first, end, top int, given *[givens][maxLanes]T) (int, int)

// What a sweep is given, each repeated for every lane. The vector kernels drop a
// board that leaves no square in any of the next three rows, which spares a
// quarter of the work.
const (
	givenOpen  = iota // the open squares of the next row
	givenPlace        // puts a column in its place: a factor if narrow, and else a shift
	givenLater        // for each later row, its open squares, and 1 if it is off the board
	laterRows  = 2
	givens     = givenLater + 2*laterRows
)

// setGivens prepares the sweeps of each row of a chunk.
func (s *search[T]) setGivens() {
	for depth := range s.n - 1 - s.top {
		row := s.top + depth
		given := [givens]T{givenOpen: T(s.open[row+1])}
		given[givenPlace] = T(s.columnBits * (s.rowsPerWord - 1 - depth%s.rowsPerWord))
		if s.n <= maxNarrow {
			given[givenPlace] = 1 << given[givenPlace]
		}
		for i := range laterRows {
			if later := row + 2 + i; later < s.n {
				given[givenLater+2*i] = T(s.open[later])
			} else {
				given[givenLater+2*i+1] = 1
			}
		}
		for i, value := range given {
			if lanes := &s.given[depth][i]; lanes[0] != value { // most stay as they were
				eight := [8]T{value, value, value, value, value, value, value, value}
				for l := 0; l < maxLanes; l += len(eight) {
					*(*[8]T)(lanes[l:]) = eight
				}
			}
		}
	}
}

// push puts a board whose next row is s.top on the first stack.
func (s *search[T]) push(cols, left, right, free uint32) {
	roots := &s.stacks[0]
	for field, value := range [...]uint32{colsField: cols, leftField: left, rightField: right, freeField: free} {
		roots.boards[field][roots.size] = T(value)
	}
	roots.size++
}

// countedRoots is how many roots of a count wait for each other. The context is
// looked at only after them all, and one can take plain Go ten milliseconds.
const countedRoots = 4

// drainRoots sweeps the roots of a count once there are enough, and reports whether to go on.
func (s *search[T]) drainRoots() bool {
	if s.stacks[0].size < countedRoots {
		return true
	}
	s.drain(0, 1)
	return s.ctx.Err() == nil
}

// listChunk lists the solutions under one root, and reports whether to go on.
func (s *search[T]) listChunk(cols, left, right, free uint32) bool {
	s.push(cols, left, right, free)
	s.keys = s.keys[:0]
	s.drainAll()
	return s.show(cols)
}

func (s *search[T]) drainAll() {
	for depth := range s.n - s.top {
		s.drain(depth, 1)
	}
}

// drain sweeps the stack at a depth until it has fewer boards than least.
func (s *search[T]) drain(depth, least int) {
	from := &s.stacks[depth]
	if from.size == 0 {
		return
	}
	if s.top+depth == s.n-1 {
		s.collect(from, depth)
		return
	}
	to, kernel := &s.stacks[depth+1], s.sweeps[0]
	if s.visit != nil {
		word := depth / s.rowsPerWord
		kernel = s.sweeps[1+word]
		if depth == word*s.rowsPerWord {
			clear(from.boards[pathField+word][:from.size]) // the sweeps above did not carry this word
		}
	}
	for from.size >= least {
		first := (from.size - s.batch) * oneIf(from.size > s.batch)
		s.placed += from.size - first
		from.size, to.size = kernel(&from.boards, &to.boards, first, from.size, to.size, &s.given[depth])
		if to.size >= s.batch {
			s.drain(depth+1, s.batch)
		}
	}
}
