package lattice

import (
	"math"
	"math/bits"
	"slices"
)

// When a list is halved by a diagonal, the lanes off it gain nothing. A cover
// does better, so it comes first. A key is a set of the busiest diagonals,
// and a lane's pattern is those of them that it stands on. From the keys that let
// the least of a stream pass to those that let the most, each takes whole blocks
// of the remaining lanes that stand on all its diagonals.
//
// While the cover is being found, a lane has its pattern and then its key in place of
// its busy diagonals.
const maxKeyBits = 20 // finding the cover takes up to 3^bits steps

// A quota gives some lanes of one pattern to a key.
type quota struct {
	key   uint32
	lanes int32
	next  int32 // the pattern's quota before this one
}

// coverRoom is the memory for a cover. Its slices are by key or by pattern.
type coverRoom struct {
	diagonals [maxKeyBits]uint32 // by the bit of a key; the busiest is the highest
	left      []int32            // the lanes of a pattern that no key has taken
	atMost    []int32            // the lanes that stand on a key's diagonals
	order     []uint64
	quotas    []quota
	lastQuota []int32
	ends      []int32
}

// cover sorts a list by key, the highest first. The lanes of a key are then from
// ends[key+1] up to ends[key].
func (s *splitter) cover(list []placement, b board, usable uint32, keyBits int) (ends []int32) {
	worth := s.worth(list)
	for bit, rest := keyBits-1, usable; bit >= 0; bit-- {
		s.diagonals[bit] = best(worth, rest)
		rest &^= s.diagonals[bit]
	}
	s.findPatterns(list, keyBits)
	s.allot(keyBits)
	for _, piece := range pieces(s.ctx, list) {
		for i := range piece {
			last := &s.lastQuota[piece[i].busy]
			q := &s.quotas[*last]
			piece[i].busy = q.key
			q.lanes--
			if q.lanes == 0 {
				*last = q.next
			}
		}
	}
	if s.ctx.Err() == nil {
		s.sortByKey(list)
	}
	for _, piece := range pieces(s.ctx, list) {
		for i := range piece {
			piece[i].busy = b.busyOf(piece[i].code)
		}
	}
	return s.ends
}

// findPatterns gives each lane its pattern, and counts those in s.left.
func (s *splitter) findPatterns(list []placement, keyBits int) {
	var ofByte [4][256]uint32 // turns each byte of busy diagonals into bits of a key
	for bit, diagonal := range s.diagonals[:keyBits] {
		d := bits.TrailingZeros32(diagonal) % 32
		for value := range 256 {
			ofByte[d/8][value] |= uint32(value) << (d / 8 * 8) & diagonal >> d << bit
		}
	}
	resize(&s.left, 1<<keyBits)
	left := s.left
	clear(left)
	for _, piece := range pieces(s.ctx, list) {
		for i := range piece {
			busy := piece[i].busy
			pattern := ofByte[0][uint8(busy)] | ofByte[1][uint8(busy>>8)]
			pattern |= ofByte[2][uint8(busy>>16)] | ofByte[3][busy>>24]
			piece[i].busy = pattern
			left[pattern]++
		}
	}
}

// orderKeys returns the keys that might fill a block, the best first, and then the empty key.
func (s *splitter) orderKeys(keyBits int) []uint64 {
	s.atMost = append(s.atMost[:0], s.left...)
	resize(&s.order, len(s.left))
	atMost, order := s.atMost, s.order

	// Above each key stands the logarithm of the share of a stream that it lets pass.
	order[0] = 1 << 63
	for bit, diagonal := range s.diagonals[:keyBits] {
		loss := 1 + uint64(-256*math.Log2(1-s.taken[bits.TrailingZeros32(diagonal)%32]))
		for key, score := range order[:1<<bit] {
			order[1<<bit|key] = score - loss<<32 + 1<<bit
		}
		for key := 1 << bit; key < len(atMost); key = (key + 1) | 1<<bit {
			atMost[key-1<<bit] += atMost[key]
		}
	}
	fillsNoBlock := func(score uint64) bool { return uint32(score) != 0 && atMost[uint32(score)] < int32(s.lanes) }
	order = slices.DeleteFunc(order, fillsNoBlock)
	slices.Sort(order)
	return order
}

// allot shares the lanes of each pattern among the keys, and sets where those end.
func (s *splitter) allot(keyBits int) {
	left := s.left
	resize(&s.lastQuota, len(left))
	resize(&s.ends, len(left)+1)
	clear(s.ends)
	s.quotas = s.quotas[:0]
	for i, score := range s.orderKeys(keyBits) {
		if i%16 == 0 && s.ctx.Err() != nil {
			return
		}
		key, wanted := int(uint32(score)), int32(0)
		for pattern := key; pattern < len(left); pattern = (pattern + 1) | key {
			wanted += left[pattern]
		}
		if key != 0 {
			wanted -= wanted % int32(s.lanes)
		}
		s.ends[key] = wanted
		for pattern := key; wanted > 0; pattern = (pattern + 1) | key {
			if taken := min(left[pattern], wanted); taken > 0 {
				s.quotas = append(s.quotas, quota{uint32(key), taken, s.lastQuota[pattern]})
				s.lastQuota[pattern] = int32(len(s.quotas) - 1)
				left[pattern], wanted = left[pattern]-taken, wanted-taken
			}
		}
	}
	for key := len(left) - 1; key >= 0; key-- {
		s.ends[key] += s.ends[key+1]
	}
}

// sortByKey works in place. Each swap puts one lane where it belongs. The lane that
// comes back waits for the next round, so that no swap waits for the one before.
func (s *splitter) sortByKey(list []placement) {
	next := s.left // which has served its turn
	copy(next, s.ends[1:])
	for swaps := 0; swaps < len(list); {
		for key, first := range next {
			for i := first; i < s.ends[key]; i++ {
				if swaps%pieceSize == 0 && s.ctx.Err() != nil {
					return
				}
				to := &next[list[i].busy]
				list[i], list[*to] = list[*to], list[i]
				*to++
				swaps++
			}
		}
	}
}
