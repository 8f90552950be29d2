package lattice

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// In a tree of splits, the lanes off a diagonal gain nothing by it. A cover does
// better on a long list. A key is a set of the busiest diagonals. From the keys
// that let the least of a stream pass to those that let the most, each takes whole
// blocks of the remaining lanes that stand on all its diagonals.
const (
	keyBits = 14 // finding the cover takes 3^keyBits steps
	keys    = 1 << keyBits
)

// A quota gives some lanes that stand on the same busiest diagonals to a key.
type quota struct {
	key   uint16
	lanes int32
}

// cover adds the steps for a whole list. queens and width are the stream's.
func (s *splitter) cover(list []placement, open uint32, queens, width int) {
	var diagonals [keyBits]uint32 // by the bit of a key; the busiest is the highest
	for bit, rest := keyBits-1, open; bit >= 0; bit-- {
		diagonals[bit] = s.best(list, rest)
		rest &^= diagonals[bit]
	}
	var patterns [4][256]uint16 // turns each byte of busy diagonals into bits of a key
	passing := make([]float64, keys)
	passing[0] = 1
	for bit, diagonal := range diagonals {
		d := bits.TrailingZeros32(diagonal) % 32
		for value := range 256 {
			patterns[d/8][value] |= uint16(uint32(value)<<(d/8*8)&diagonal>>d) << bit
		}
		off := math.Max(1-float64(s.worth[d]*queens)/float64(width*width), 0.1)
		for key := range 1 << bit {
			passing[1<<bit|key] = passing[key] * off
		}
	}
	left := make([]int32, keys)
	for _, piece := range pieces(s.ctx, list) {
		for i := range piece {
			busy := piece[i].busy
			piece[i].key = patterns[0][uint8(busy)] | patterns[1][uint8(busy>>8)] | patterns[2][uint8(busy>>16)] | patterns[3][busy>>24]
			left[piece[i].key]++
		}
	}
	quotas, sizes := allot(left, passing)
	for _, piece := range pieces(s.ctx, list) {
		for i := range piece {
			q := &quotas[piece[i].key]
			piece[i].key = (*q)[0].key
			if (*q)[0].lanes--; (*q)[0].lanes == 0 {
				*q = (*q)[1:]
			}
		}
	}
	if ends := s.sortByKey(list, sizes); s.ctx.Err() == nil {
		s.branch(list, ends, &diagonals, 0, keyBits, 0, open)
	}
}

// allot gives the lanes of each pattern to keys, and returns how many each key got.
func allot(left []int32, passing []float64) (quotas [][]quota, sizes []int32) {
	quotas, sizes = make([][]quota, keys), make([]int32, keys)
	order := make([]uint16, keys)
	for key := range order {
		order[key] = uint16(key)
	}
	slices.SortFunc(order[1:], func(a, b uint16) int { return cmp.Compare(passing[a], passing[b]) })
	for _, key := range append(order[1:], 0) {
		var wanted int32
		for pattern := int(key); pattern < keys; pattern = (pattern + 1) | int(key) {
			wanted += left[pattern]
		}
		if key != 0 {
			wanted -= wanted % blockLanes
		}
		sizes[key] = wanted
		for pattern := int(key); wanted > 0; pattern = (pattern + 1) | int(key) {
			if taken := min(left[pattern], wanted); taken > 0 {
				quotas[pattern] = append(quotas[pattern], quota{key, taken})
				left[pattern], wanted = left[pattern]-taken, wanted-taken
			}
		}
	}
	return quotas, sizes
}

// sortByKey puts the highest keys first, in place. The lanes of a key are from
// ends[key+1] up to ends[key].
func (s *splitter) sortByKey(list []placement, sizes []int32) (ends []int32) {
	ends = make([]int32, keys+1)
	for key := keys - 1; key >= 0; key-- {
		ends[key] = ends[key+1] + sizes[key]
	}
	next := slices.Clone(ends[1:])
	for key := range next {
		for moves := 0; next[key] < ends[key]; moves++ {
			if moves%pieceSize == 0 && s.ctx.Err() != nil {
				return nil
			}
			p := &list[next[key]]
			to := &next[p.key]
			*p, list[*to] = list[*to], *p
			*to++
		}
	}
	return ends
}

// branch adds the steps for the keys that differ from first in their lowest bits.
// Keys that share a diagonal share the filter by it.
func (s *splitter) branch(list []placement, ends []int32, diagonals *[keyBits]uint32, first, lowest, depth int, open uint32) {
	lanes := list[ends[first+1<<lowest]:ends[first]]
	if len(lanes) == 0 {
		return
	}
	if lowest == 0 || len(lanes) <= blockLanes {
		s.divide(lanes, depth, open)
		return
	}
	bit := lowest - 1
	on := first + 1<<bit
	switch size := ends[on] - ends[first+1<<lowest]; {
	case size > blockLanes:
		s.steps = append(s.steps, step{depth, diagonals[bit]})
		s.branch(list, ends, diagonals, on, bit, depth+1, open&^diagonals[bit])
	case size > 0:
		s.branch(list, ends, diagonals, on, bit, depth, open)
	}
	s.branch(list, ends, diagonals, first, bit, depth, open)
}
