package lattice

import (
	"context"
	"math/bits"
)

// Splitting sorts lanes so that all the lanes of a block stand on some of the
// same diagonals. A streamed placement on one of those agrees with none of them,
// so it need not meet that block at all.
//
// Blocks that share a diagonal share the filter by it, so the filters form a tree.
// It is built once for the even rows of a task, and serves all its units.

// A step is a node of the tree, in the order of a walk from the root.
type step struct {
	depth     int    // how many filters the stream has passed
	diagonals uint32 // filter by these; or if there are none, meet the next block
	reused    bool   // each placement that passes the filter will meet several blocks
}

// A splitBlock is a block's worth of a list.
type splitBlock struct {
	first  int    // of its lanes
	shared uint32 // the busy diagonals that they all stand on
}

type splitter struct {
	ctx    context.Context
	lanes  int         // that the kernels take at once, which are called a block here
	taken  [32]float64 // about what share of a stream stands on each busy diagonal
	blocks []splitBlock
	steps  []step
	met    float64 // how many blocks a streamed placement will meet, by that estimate
	coverRoom
}

// split reorders a list of crowded lanes into blocks, and leaves those in s.blocks
// in the order in which s.steps visit them. It returns about how much of a stream
// meets each.
func (s *splitter) split(ctx context.Context, list []placement, lanes int, m method, r rules) (passing float64) {
	s.ctx, s.blocks, s.steps, s.met = ctx, s.blocks[:0], s.steps[:0], 0
	s.lanes = lanes
	on := m.colour.streamed
	for d, squares := range on.onBusy {
		s.taken[d] = min(float64(squares*m.layout.queens)/float64(max(on.squares, 1)), 0.9)
	}
	ends := s.cover(list, on.board, r.diagonals, r.keyBits(len(list)/s.lanes))
	for key := len(ends) - 2; key >= 0 && ctx.Err() == nil; key-- {
		if part := list[ends[key+1]:ends[key]]; len(part) > 0 {
			s.divide(part, int(ends[key+1]), r.diagonals)
		}
	}
	s.branch(s.blocks, 0, r.diagonals, 1)
	return s.met / float64(max(len(s.blocks), 1))
}

// divide adds the blocks of a part of the list, halving it by the best diagonal
// again and again. Every block but the list's last is full.
func (s *splitter) divide(part []placement, first int, usable uint32) {
	shared := usable
	for i := 0; i < len(part) && shared != 0; i++ {
		shared &= part[i].busy
	}
	if len(part) <= s.lanes {
		s.blocks = append(s.blocks, splitBlock{first, shared})
		return
	}
	if s.ctx.Err() != nil {
		return
	}
	// Lanes on the diagonal that do not fill a block go with those off it.
	cut := bringForward(part, best(s.worth(part), usable&^shared)) / s.lanes * s.lanes
	if cut == 0 {
		cut = (len(part)/s.lanes + 1) / 2 * s.lanes
	}
	s.divide(part[:cut], first, usable)
	s.divide(part[cut:], first+cut, usable)
}

// branch adds the steps for some blocks, which the given share of a stream reaches.
// The filters on the way have used up the diagonals that are not open.
func (s *splitter) branch(blocks []splitBlock, depth int, open uint32, passing float64) {
	shared := open
	for _, b := range blocks {
		shared &= b.shared
	}
	if shared != 0 {
		filter, met := len(s.steps), s.met
		s.steps = append(s.steps, step{depth: depth, diagonals: shared})
		defer func() { s.steps[filter].reused = s.met-met > 2*passing }()
		depth, open = depth+1, open&^shared
		for ; shared != 0; shared &= shared - 1 {
			passing *= 1 - s.taken[bits.TrailingZeros32(shared)]
		}
	}
	for len(blocks) > 0 && s.ctx.Err() == nil {
		var worth [32]float64
		for _, b := range blocks {
			for on := b.shared & open; on != 0; on &= on - 1 {
				d := bits.TrailingZeros32(on)
				worth[d] += s.taken[d]
			}
		}
		diagonal, on := best(worth, open), 0
		if diagonal == 0 {
			break
		}
		for i, b := range blocks {
			blocks[i], blocks[on] = blocks[on], b
			on += oneIf(b.shared&diagonal != 0)
		}
		s.branch(blocks[:on], depth, open, passing)
		blocks = blocks[on:]
	}
	for range blocks {
		s.steps, s.met = append(s.steps, step{depth: depth}), s.met+passing
	}
}

// sampleSize is how many lanes are asked which diagonal is best.
const sampleSize = 128

// worth returns how many pairs each busy diagonal rules out, beside the others.
func (s *splitter) worth(list []placement) (worth [32]float64) {
	// Byte b of counts[i] counts the lanes on diagonal 8b+i.
	var counts [8]uint32
	for at := 0; at < len(list); at += len(list)/sampleSize + 1 {
		for i := range counts {
			counts[i] += list[at].busy >> i & 0x01010101
		}
	}
	for d := range worth {
		worth[d] = float64(uint8(counts[d%8]>>(d/8*8))) * s.taken[d]
	}
	return worth
}

// best returns the open diagonal that is worth the most, if any is worth something.
func best(worth [32]float64, open uint32) (diagonal uint32) {
	most := 0.0
	for ; open != 0; open &= open - 1 {
		if d := bits.TrailingZeros32(open); worth[d] > most {
			most, diagonal = worth[d], 1<<d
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
