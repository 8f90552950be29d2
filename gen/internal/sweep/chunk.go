package sweep

import "math/bits"

// A chunk is the last rows of a board, under fixed rows above. Each of its rows
// has a stack of partial boards. A sweep takes a batch from the top of one stack
// and puts a queen on each board's lowest free square, eight boards at a time
// and with no branch. Boards with another free square go back, and the new
// boards that leave the next row a square go onto that row's stack.
//
// Solutions come out of this in no order, so they are sorted. A board's path
// holds its columns, five bits each and the top row's highest, so paths sort as
// boards do. Two words of path hold twelve rows, and the last row follows from them.
const (
	columnBits  = 5
	rowsPerWord = 6
	pathWords   = 2
	chunkRows   = pathWords*rowsPerWord + 1
)

// The fields of a partial board. The first four are squares of its next row.
const (
	colsField = iota
	leftField
	rightField
	freeField
	pathField
	fields = pathField + pathWords
)

// A stack is swept once it has a batch, so it never gets to hold two. A vector
// may be written past its top.
const (
	batch     = 256
	stackRoom = 2*batch + 16
)

// partials holds boards field by field. It is an alias, so that assembly can be
// declared with the same type.
type partials = [fields][stackRoom]uint32

type stack struct {
	boards partials
	size   int
}

// kernels has a sweep for each number of path words in use; counting uses none.
// It sweeps from's boards from first up to end, and puts the new boards on to
// from top on. It adds their columns to the path, shifted left by shift, where
// the first word counts as bits 32 and up. open is for the next row. It returns
// the two stacks' new sizes.
type kernels [pathWords + 1]func(from, to *partials, first, end, top int, open, shift uint32) (fromSize, toSize int)

// chunk finishes a board whose next row is top, and reports whether to go on.
func (s *search) chunk(top int, cols, left, right, free uint32) bool {
	for field, value := range [fields]uint32{cols, left, right, free} {
		s.stacks[0].boards[field][0] = value
	}
	s.stacks[0].size = 1
	s.keys = s.keys[:0]
	for depth := range s.n - top {
		s.drain(top, depth, 1)
	}
	return s.visit == nil || s.show(top, cols)
}

// drain sweeps the stack at a depth until it has fewer boards than least.
func (s *search) drain(top, depth, least int) {
	from, row := &s.stacks[depth], top+depth
	if s.visit != nil && depth <= rowsPerWord && (depth == rowsPerWord || row == s.n-1) {
		clear(from.boards[pathField+1][:from.size]) // the sweeps above did not carry this word
	}
	if row == s.n-1 {
		s.collect(from)
		return
	}
	to := &s.stacks[depth+1]
	kernel := s.kernels[0]
	if s.visit != nil {
		kernel = s.kernels[1+depth/rowsPerWord]
	}
	shift := uint32(32*(pathWords-1-depth/rowsPerWord) + columnBits*(rowsPerWord-1-depth%rowsPerWord))
	for from.size >= least {
		from.size, to.size = kernel(&from.boards, &to.boards, max(from.size-batch, 0), from.size, to.size, s.open[row+1], shift)
		if to.size >= batch {
			s.drain(top, depth+1, batch)
		}
	}
}

// collect empties the last row's stack. Each board there has one free square,
// in the one column that is left, and so is a solution.
func (s *search) collect(last *stack) {
	if s.visit == nil {
		s.found += uint64(last.size)
	} else {
		low := last.boards[pathField+1][:last.size]
		for i, high := range last.boards[pathField][:last.size] {
			s.keys = append(s.keys, uint64(high)<<(columnBits*rowsPerWord)|uint64(low[i]))
		}
	}
	last.size = 0
}

// keyBits is the length of a whole path.
const keyBits = columnBits * rowsPerWord * pathWords

// show visits a chunk's solutions in order, and reports whether to go on.
func (s *search) show(top int, cols uint32) bool {
	s.keys, s.spare = sortKeys(s.keys, s.spare)
	board := s.board[:s.n]
	onPath := board[top : s.n-1]
	for _, key := range s.keys {
		taken := cols
		key <<= 64 - keyBits
		for i := range onPath {
			col := uint8(key >> (64 - columnBits))
			onPath[i], taken, key = col, taken|1<<col, key<<columnBits
		}
		board[s.n-1] = uint8(bits.TrailingZeros32(^taken))
		s.found++
		if !s.visit(board) {
			return false
		}
	}
	return true
}
