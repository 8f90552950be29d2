// Package unrolled is the part of the packed search that does not depend on the
// size of the board. The generator copies every file here but this one and the
// tests, and adds the steps and the masks of each packing.
//
// This file has the same step written once, for any size and row. It lets the
// package build and be tested on its own, and it is the control that shows in
// the benchmarks what generating the steps buys.
package unrolled

import (
	"context"

	"github.com/queens/queens/gen/internal/batched"
)

var (
	queensgenInStages = batched.InStages
	queensgenOneIf    = batched.OneIf
	queensgenPlace    = batched.Place
	queensgenSort     = batched.Sort
)

type queensgenVisit = func(board []uint8) bool

// Control searches the given open squares, of 2 to 32 rows, with no generated code.
func Control(ctx context.Context, open []uint32, visit func(board []uint8) bool) uint64 {
	var rows [32]uint32
	n := copy(rows[:], open)
	return controls[n].search(ctx, n, &rows, visit)
}

var controls = func() (bySize [33]queensgenPacking) {
	for n := 2; n < len(bySize); n++ {
		p := &bySize[n]
		p.rowsPerWord, p.fieldBits = 64/n, n
		for left := 2; left <= min(n, queensgenPackedRows); left++ {
			last, _ := p.place(left)
			step := &p.steps[left]
			step.count, step.list, step.masks = anyStep(last, false), anyStep(last, true), masksOf(p, left)
		}
	}
	return bySize
}()

func masksOf(p *queensgenPacking, left int) queensgenMasks {
	var lows [queensgenMaxWords]uint64
	for below := 1; below < left; below++ {
		word, bit := p.place(below)
		lows[word] |= 1 << bit
	}
	last, bit := p.place(left)
	return queensgenMasks{
		thisRow: (1<<p.fieldBits - 1) << bit,
		sharing: lows[last],
		lows:    lows[0],
		highs:   lows[0] << (p.fieldBits - 1),
	}
}

// anyStep returns the step for boards whose next row is in the given word.
func anyStep(last int, lists bool) queensgenStep {
	return func(from, to *queensgenRow, first uint8) {
		last, lists := last, lists // in registers, not in the closure
		var lows [queensgenMaxWords]uint64
		for w := range last {
			lows[w] = from.lows
		}
		lows[last] = from.sharing
		fromTop, toTop := uint(first), uint(to.size)
		for i, end := first, from.size; i < end; i++ {
			top := from.words[last][i]
			square := queensgenSquare(top & -top)
			var borrows uint64
			for w := 0; w <= last && w < queensgenMaxWords; w++ {
				word := from.words[w][i]
				child := word & from.unattacked[w][square]
				from.words[w][fromTop], to.words[w][toTop] = word, child
				borrows |= (child - lows[w]) &^ child
			}
			if lists {
				path := from.paths[i]
				from.paths[fromTop], to.paths[toTop] = path, path|from.columns[square]
			}
			top &= top - 1
			from.words[last][fromTop] = top
			fromTop = queensgenUpIf(fromTop, top&from.thisRow != 0)
			toTop = queensgenUpIf(toTop, borrows&from.highs == 0)
		}
		from.size, to.size = uint8(fromTop), uint8(toTop)
	}
}
