package sweep

import "math/bits"

var portableKernels = kernels{sweepPortable, sweepPortable, sweepPortable}

// sweepPortable is a sweep of one board at a time. It carries the whole path,
// whatever is in use.
func sweepPortable(from, to *partials, first, end, top int, open, shift uint32) (fromSize, toSize int) {
	kept := first
	for i := first; i < end; i++ {
		cols, left, right, free := from[colsField][i], from[leftField][i], from[rightField][i], from[freeField][i]
		high, low := from[pathField][i], from[pathField+1][i]
		queen := free & -free
		from[colsField][kept], from[leftField][kept], from[rightField][kept] = cols, left, right
		from[freeField][kept], from[pathField][kept], from[pathField+1][kept] = free^queen, high, low
		kept += oneIf(free != queen)

		cols, left, right = cols|queen, (left|queen)>>1, (right|queen)<<1
		free = open &^ (cols | left | right)
		column := uint64(bits.TrailingZeros32(queen)) << (shift % 64)
		to[colsField][top], to[leftField][top], to[rightField][top] = cols, left, right
		to[freeField][top], to[pathField][top], to[pathField+1][top] = free, high|uint32(column>>32), low|uint32(column)
		top += oneIf(free != 0)
	}
	return kept, top
}

// oneIf compiles to code without a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
