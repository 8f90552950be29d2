package sweep

import "slices"

const (
	digitBits = 2 * columnBits
	fewKeys   = 48 // below this, the counting passes cost more than they save
)

// sortKeys returns the keys in order, and a buffer to pass in next time.
//
// Two counting passes order them by their first four rows without a comparison,
// and so without mispredicted branches. Few keys then share all four.
func sortKeys(keys, spare []uint64) (sorted, buffer []uint64) {
	if len(keys) < fewKeys {
		slices.Sort(keys)
		return keys, spare
	}
	const rest = keyBits - 2*digitBits
	spare = slices.Grow(spare[:0], len(keys))[:len(keys)]
	sortByDigit(spare, keys, rest)
	sortByDigit(keys, spare, rest+digitBits)
	for first := 0; first < len(keys); {
		end := first + 1
		for end < len(keys) && keys[end]>>rest == keys[first]>>rest {
			end++
		}
		if end-first > 1 {
			slices.Sort(keys[first:end])
		}
		first = end
	}
	return keys, spare
}

// sortByDigit is a stable counting sort on the digit at a shift.
func sortByDigit(to, from []uint64, shift uint) {
	const digits = 1 << digitBits
	var next [digits]int32
	shift %= 64
	for _, key := range from {
		next[key>>shift%digits]++
	}
	var start int32
	for digit := range next {
		next[digit], start = start, start+next[digit]
	}
	for _, key := range from {
		digit := key >> shift % digits
		to[next[digit]] = key
		next[digit]++
	}
}
