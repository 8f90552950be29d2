package sweep

import "math/bits"

var portableKernels = kernels{portableSweeps[uint16](narrowFormat), portableSweeps[uint32](wideFormat)}

func portableSweeps[T lane](f format) (all rowKernels[T]) {
	for words := range 1 + (chunkRows-1)/f.rowsPerWord {
		all[words] = func(from, to *[fields][stackRoom]T, first, end, top int, given *[givens][maxLanes]T) (int, int) {
			return sweepPortable(from, to, first, end, top, words, given[givenOpen][0], given[givenPlace][0])
		}
	}
	return all
}

// sweepPortable is a sweep of one board at a time.
func sweepPortable[T lane](from, to *[fields][stackRoom]T, first, end, top, words int, open, place T) (fromSize, toSize int) {
	if wide := uint32(^T(0))>>maxNarrow != 0; wide {
		place = 1 << place
	}
	kept := first
	for i := first; i < end; i++ {
		cols, left, right, free := from[colsField][i], from[leftField][i], from[rightField][i], from[freeField][i]
		queen := free & -free
		if words > 0 {
			for field := pathField; field < fields; field++ {
				from[field][kept], to[field][top] = from[field][i], from[field][i]
			}
			to[pathField+words-1][top] |= T(bits.TrailingZeros32(uint32(queen))) * place
		}
		from[colsField][kept], from[leftField][kept], from[rightField][kept], from[freeField][kept] = cols, left, right, free^queen
		kept += oneIf(free != queen)

		cols, left, right = cols|queen, (left|queen)>>1, (right|queen)<<1
		free = open &^ (cols | left | right)
		to[colsField][top], to[leftField][top], to[rightField][top], to[freeField][top] = cols, left, right, free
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
