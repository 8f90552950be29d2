package kernels

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of the sweep driver's partials. A driver that differs does not compile.
const (
	maskFields = 4 // columns, left, right, free
	stackRoom  = 528

	// PathWords is the most words of path that a sweep carries.
	PathWords = 2
)

// Sweep returns the kernels sweep0AVX2 to sweep2AVX2.
func Sweep() (Assembly, error) {
	return assemble(func(a assembler) {
		for words := range PathWords + 1 {
			a.sweep(words)
		}
	})
}

func (a assembler) sweep(words int) {
	a.function(fmt.Sprintf("sweep%dAVX2", words), fmt.Sprintf(
		"func(from, to *[%d][%d]uint32, first, end, top int, open, shift uint32) (fromSize, toSize int)", maskFields+PathWords, stackRoom))
	from, to, i, end, top := a.word("from"), a.word("to"), a.word("first"), a.word("end"), a.word("top")
	kept, scratch := a.GP64(), a.GP64()
	a.MOVQ(i, kept)
	a.Load(a.Param("open"), scratch.As32())
	open, zero := a.spread(scratch), a.zeroVector()
	var shift, bias reg.VecVirtual
	if words > 0 {
		a.Load(a.Param("shift"), scratch.As32())
		a.ANDL(operand.Imm(31), scratch.As32())
		shift, bias = a.spread(scratch), a.constant(floatBias)
	}
	fieldsAt := func(stack, index reg.Register) (places []operand.Mem) {
		for field := range maskFields + words {
			places = append(places, indexed(stack, index, 4).Offset(field*stackRoom*4))
		}
		return places
	}
	c := a.newCompactor()
	c.overLanes("boards", i, end, func(clip func(reg.GPVirtual)) {
		var board []reg.VecVirtual
		for _, place := range fieldsAt(from, i) {
			board = append(board, a.load(place))
		}
		cols, left, right, free := board[0], board[1], board[2], board[3]
		keepIfFree := func(stack, size reg.GPVirtual) {
			stuck := a.YMM()
			a.VPCMPEQD(zero, free, stuck)
			dropped := c.lanesOf(stuck)
			clip(dropped)
			c.store(dropped, size, fieldsAt(stack, size), board)
		}

		a.Comment("Take each board's lowest free square.")
		queen := a.takeLowest(free, zero)
		keepIfFree(from, kept)

		a.Comment("Put a queen there.")
		a.VPOR(queen, cols, cols)
		a.VPOR(queen, left, left)
		a.VPSRLD(operand.Imm(1), left, left)
		a.VPOR(queen, right, right)
		a.VPADDD(right, right, right)
		a.VPOR(cols, left, free)
		a.VPOR(right, free, free)
		a.VPANDN(open, free, free)
		if words > 0 {
			a.bitNumbers(queen, bias)
			a.VPSLLVD(shift, queen, queen)
			a.VPOR(queen, board[len(board)-1], board[len(board)-1])
		}
		keepIfFree(to, top)
	})
	a.finish(kept, top)
}
