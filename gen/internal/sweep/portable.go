package sweep

import "math/bits"

var portableKernels = kernels{portableSweeps[uint16](narrowFormat), portableSweeps[uint32](wideFormat)}

func portableSweeps[T lane](f format) (all rowKernels[T]) {
	all[0] = func(from, to *[fields][stackRoom]T, first, end, top int, given *[givens][maxLanes]T) (int, int) {
		return countPortable(from, to, first, end, top, given[givenOpen][0])
	}
	for words := 1; words <= (chunkRows-1)/f.rowsPerWord; words++ {
		all[words] = func(from, to *[fields][stackRoom]T, first, end, top int, given *[givens][maxLanes]T) (int, int) {
			place := given[givenPlace][0]
			if f != narrowFormat {
				place = 1 << place
			}
			return listPortable(from, to, first, end, top, words, given[givenOpen][0], place)
		}
	}
	return all
}

// positions is more than any position in a stack. A remainder by it changes none, and
// spares a bounds check.
const positions = 2 * maxBatch

// countPortable is a sweep of one board at a time. It returns the new sizes of the two stacks.
func countPortable[T lane](from, to *[fields][stackRoom]T, first, end, top int, open T) (int, int) {
	fromTop := first
	for next := first; next < end; next++ {
		i, back, onward := uint(next)%positions, uint(fromTop)%positions, uint(top)%positions
		cols, left, right, free := from[colsField][i], from[leftField][i], from[rightField][i], from[freeField][i]
		rest := free & (free - 1)
		from[colsField][back], from[leftField][back], from[rightField][back] = cols, left, right
		from[freeField][back] = rest
		fromTop += oneIf(rest != 0)

		queen := free ^ rest
		cols, left, right = cols|queen, (left|queen)>>1, (right|queen)<<1
		free = open &^ (cols | left | right)
		to[colsField][onward], to[leftField][onward], to[rightField][onward] = cols, left, right
		to[freeField][onward] = free
		top += oneIf(free != 0)
	}
	return fromTop, top
}

// listPortable also carries some words of each path, and adds the column, times place, to the last.
func listPortable[T lane](from, to *[fields][stackRoom]T, first, end, top, words int, open, place T) (int, int) {
	fromTop, last := first, &to[pathField+words-1]
	for next := first; next < end; next++ {
		i, back, onward := uint(next)%positions, uint(fromTop)%positions, uint(top)%positions
		from[pathField][back], to[pathField][onward] = from[pathField][i], from[pathField][i]
		if words > 1 {
			from[pathField+1][back], to[pathField+1][onward] = from[pathField+1][i], from[pathField+1][i]
			from[pathField+2][back], to[pathField+2][onward] = from[pathField+2][i], from[pathField+2][i]
		}
		cols, left, right, free := from[colsField][i], from[leftField][i], from[rightField][i], from[freeField][i]
		rest := free & (free - 1)
		from[colsField][back], from[leftField][back], from[rightField][back] = cols, left, right
		from[freeField][back] = rest
		fromTop += oneIf(rest != 0)

		queen := free ^ rest
		last[onward] |= T(bits.TrailingZeros32(uint32(queen))) * place
		cols, left, right = cols|queen, (left|queen)>>1, (right|queen)<<1
		free = open &^ (cols | left | right)
		to[colsField][onward], to[leftField][onward], to[rightField][onward] = cols, left, right
		to[freeField][onward] = free
		top += oneIf(free != 0)
	}
	return fromTop, top
}

// oneIf compiles to code without a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
