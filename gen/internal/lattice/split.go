package lattice

import (
	"context"
	"math/bits"
)

// Splitting sorts lanes so that all the lanes of a block stand on some of the
// same diagonals. A streamed placement on one of those agrees with none of them,
// so it need not meet that block at all.
//
// The splits form a tree. It is built once for a set of even rows, and serves
// all its units: a unit only filters its stream on the way down.

// A step is a node of the tree, in the order of a walk from the root.
type step struct {
	depth     int    // how many filters the stream has passed
	diagonals uint32 // filter by these; or if there are none, meet the next block
}

type splitter struct {
	ctx   context.Context
	steps []step
	worth [32]int // how many streamed squares each busy diagonal has
}

// split reorders list into blocks, and returns the steps that visit them. It
// filters only by the usable diagonals, and starts with a cover if asked to.
func split(ctx context.Context, steps []step, list []placement, streamed *lattice, queens int, usable uint32, covers bool) []step {
	s := splitter{ctx: ctx, steps: steps[:0]}
	for row, free := range streamed.free {
		for ; free != 0; free &= free - 1 {
			for busy := streamed.busy[row][bits.TrailingZeros32(free)]; busy != 0; busy &= busy - 1 {
				s.worth[bits.TrailingZeros32(busy)]++
			}
		}
	}
	if covers {
		s.cover(list, usable, queens, streamed.width(streamed.colParity))
	} else {
		s.divide(list, 0, usable)
	}
	return s.steps
}

// divide adds the steps for a part of the list. Filters so far have used up the
// diagonals that are not in open. Every block but the list's last is full.
func (s *splitter) divide(list []placement, depth int, open uint32) {
	if s.ctx.Err() != nil {
		return
	}
	shared := open
	for i := 0; i < len(list) && shared != 0; i++ {
		shared &= list[i].busy
	}
	if shared != 0 {
		s.steps = append(s.steps, step{depth, shared})
		depth, open = depth+1, open&^shared
	}
	if len(list) <= blockLanes {
		s.steps = append(s.steps, step{depth: depth})
		return
	}
	// Lanes on the diagonal that do not fill a block go with those off it.
	cut := bringForward(list, s.best(list, open)) / blockLanes * blockLanes
	if cut == 0 {
		cut = (len(list)/blockLanes + 1) / 2 * blockLanes
	}
	s.divide(list[:cut], depth, open)
	s.divide(list[cut:], depth, open)
}

// sampleSize is how many lanes are asked which diagonal is best.
const sampleSize = 128

// best returns the open diagonal that rules out the most pairs, if there is one.
func (s *splitter) best(list []placement, open uint32) (diagonal uint32) {
	// Byte b of counts[i] counts the lanes on diagonal 8b+i.
	var counts [8]uint32
	for at := 0; at < len(list); at += len(list)/sampleSize + 1 {
		for i := range counts {
			counts[i] += list[at].busy >> i & 0x01010101
		}
	}
	most := 0
	for ; open != 0; open &= open - 1 {
		d := bits.TrailingZeros32(open)
		if pairs := int(uint8(counts[d%8]>>(d/8*8))) * s.worth[d]; pairs > most {
			most, diagonal = pairs, 1<<d
		}
	}
	return diagonal
}

// bringForward moves the placements on a diagonal to the front, and returns
// how many there are.
func bringForward(list []placement, diagonal uint32) (on int) {
	for i, p := range list {
		list[i], list[on] = list[on], p
		on += oneIf(p.busy&diagonal != 0)
	}
	return on
}
