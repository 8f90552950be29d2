package lattice

import (
	"context"
	"math"
	"math/bits"
)

// Counting lays the groups of a strip side by side, each in a byte of its own, in
// as many layers as the largest needs. Groups are placed by size, so little of a
// layer is padding.
//
// About half of all lanes stand on any one of the longest diagonals. A layer whose
// lanes all stand on the same one need meet only the streamed placements off it.
// So a stream has a shorter part for each of a few such diagonals, and layers that
// can use the same part share a block.
const maxParts = 4

// layeredLanes are the lanes of one set of even rows, laid out for counting.
type layeredLanes struct {
	planes   []block       // of each few blocks that the kernels take at once
	strips   []blockStrips // of each block
	partEnds []int         // of the blocks for each part of a stream, and then of those for the whole
}

// blockStrips says where in the matrix each layer of a block goes.
type blockStrips = [layers]uint32

// noStrips is for a block that only pads the planes.
var noStrips = blockStrips{math.MaxUint32}

// A layer has up to eight lanes of each group of a strip.
type layer struct {
	strip uint32
	lanes [stripWidth][8]uint64
}

// A layerRoom is the memory in which layers are made.
type layerRoom struct {
	sorted  []uint64 // lanes, by place and then by pattern: a bit for each of those diagonals
	buckets []bucket // of sorted, in the same order
	byPart  [maxParts + 1][]layer
}

type bucket struct{ first, size int32 }

// layOutLayers slices a list, whose groups have the given places and sizes.
func (j *countingJoin) layOutLayers(ctx context.Context, l *layeredLanes, g *groups, list []placement, sizes []int32) {
	l.strips, l.partEnds = l.strips[:0], l.partEnds[:0]
	if len(list) == 0 {
		return
	}
	room := &j.counting.layerRoom
	room.sort(ctx, g, list, j.partDiagonals())
	room.makeLayers(ctx, g, sizes, j.parts)
	atOnce := layers * j.kernels.blocks
	resize(&l.planes, room.fillPlanes(j.parts, atOnce)*j.kernels.blocks*planeCount)
	for _, rest := range room.byPart[:j.parts+1] {
		for ; len(rest) > 0 && ctx.Err() == nil; rest = rest[min(atOnce, len(rest)):] {
			j.sliceLayers(l, rest[:min(atOnce, len(rest))])
		}
		l.partEnds = append(l.partEnds, len(l.strips))
	}
}

// makeLayers deals the sorted lanes out to layers, each for the first part that can have it.
// The part numbered whole is the whole stream.
func (r *layerRoom) makeLayers(ctx context.Context, g *groups, sizes []int32, whole int) {
	for part := range r.byPart {
		r.byPart[part] = r.byPart[part][:0]
	}
	for strip := 0; strip < g.stripCount() && ctx.Err() == nil; strip++ {
		groups := r.buckets[strip*stripWidth<<whole:][:stripWidth<<whole]
		depth := piecesOf(int(sizes[g.ranks[strip*stripWidth]]), 8)
		for part := range whole + 1 {
			on := 1 << part &^ (1 << whole)
			for ; depth > 0 && (on == 0 || canSpare(groups, on, depth)); depth-- {
				r.byPart[part] = append(r.byPart[part], layer{strip: uint32(strip)})
				r.take(&r.byPart[part][len(r.byPart[part])-1], groups, on)
			}
		}
	}
}

// fillPlanes has each part keep a multiple of the layers that are sliced at once, and gives
// its others to the whole stream. It returns how many times layers are then sliced.
func (r *layerRoom) fillPlanes(whole, atOnce int) (times int) {
	for part := range whole {
		full := len(r.byPart[part]) / atOnce
		r.byPart[whole] = append(r.byPart[whole], r.byPart[part][full*atOnce:]...)
		r.byPart[part] = r.byPart[part][:full*atOnce]
		times += full
	}
	return times + piecesOf(len(r.byPart[whole]), atOnce)
}

// sort puts each lane in its bucket. It writes the bucket's number over a placement's busy diagonals.
func (r *layerRoom) sort(ctx context.Context, g *groups, list []placement, diagonals []uint32) {
	var d [maxParts]uint32
	parts := uint(copy(d[:], diagonals)) % 32
	resize(&r.sorted, len(list))
	resize(&r.buckets, g.spare()<<parts)
	sorted, buckets, places := r.sorted, r.buckets, g.places
	clear(buckets)
	for _, piece := range pieces(ctx, list) {
		for i := range piece {
			p := &piece[i]
			pattern := oneIf(p.busy&d[0] != 0) | oneIf(p.busy&d[1] != 0)<<1
			pattern |= oneIf(p.busy&d[2] != 0)<<2 | oneIf(p.busy&d[3] != 0)<<3
			p.busy = places[p.group]<<parts | uint32(pattern)
			buckets[p.busy].size++
		}
	}
	var end int32
	for i := range buckets {
		end += buckets[i].size
		buckets[i].first = end
	}
	for _, piece := range pieces(ctx, list) {
		for i := range piece {
			b := &buckets[piece[i].busy]
			b.first--
			sorted[b.first] = piece[i].code
		}
	}
}

// canSpare reports whether a strip that needs depth more layers can have one with
// only lanes whose patterns have the given bit, and then need one less.
func canSpare(groups []bucket, on, depth int) bool {
	patterns := len(groups) / stripWidth
	for ; len(groups) > 0; groups = groups[patterns:] {
		var all, usable int
		for pattern, b := range groups[:patterns] {
			all, usable = all+int(b.size), usable+int(b.size)*oneIf(pattern&on != 0)
		}
		if all-min(usable, 8) > 8*(depth-1) {
			return false
		}
	}
	return true
}

// take fills a layer with lanes whose patterns have the given bits. Those come
// first that are of no use to later parts.
func (r *layerRoom) take(l *layer, groups []bucket, on int) {
	shift := bits.TrailingZeros(uint(len(groups) / stripWidth))
	for g := range l.lanes {
		lanes, taken := &l.lanes[g], 0
		*lanes = [8]uint64(deadLanes[:])
		for pattern := on; pattern < 1<<shift && taken < 8; pattern = (pattern + 1) | on {
			b := &groups[g<<shift|pattern]
			for ; b.size > 0 && taken < 8; b.size, taken = b.size-1, taken+1 {
				lanes[taken] = r.sorted[b.first+b.size-1]
			}
		}
	}
}

// sliceLayers adds the blocks that are sliced at once. Each 32 bits of a block hold one group's four layers.
func (j *countingJoin) sliceLayers(l *layeredLanes, some []layer) {
	first := len(l.strips)
	for b := range j.kernels.blocks {
		masks, own := j.masks[b*blockLanes:], some[min(b*layers, len(some)):min((b+1)*layers, len(some))]
		if len(own) < layers {
			copy(masks, deadLanes[:])
		}
		var strips blockStrips
		for i := range own {
			strips[i] = own[i].strip
			for g := range own[i].lanes {
				*(*[8]uint64)(masks[32*g+8*i:]) = own[i].lanes[g]
			}
		}
		if len(own) == 0 {
			strips = noStrips
		}
		l.strips = append(l.strips, strips)
	}
	j.slice(l.planes[first*planeCount:])
}
