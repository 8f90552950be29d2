package kernels

import (
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// compactionTable has, for each mask of lanes to drop, the numbers of the
// other lanes in order, a byte each.
func (a assembler) compactionTable() operand.Mem {
	var orders []uint64
	for dropped := range 1 << vectorLanes {
		var order uint64
		for i, kept := 0, ^uint8(dropped); kept != 0; i, kept = i+1, kept&(kept-1) {
			order |= uint64(bits.TrailingZeros8(kept)) << (8 * i)
		}
		orders = append(orders, order)
	}
	return a.table("compaction", orders...)
}

// A compactor stores the lanes of vectors that pass a test, with no branch.
type compactor struct {
	assembler
	table reg.GPVirtual
}

func (a assembler) newCompactor() compactor {
	c := compactor{a, a.GP64()}
	a.LEAQ(a.compactionTable(), c.table)
	return c
}

// lanesOf returns a bit for each lane that is all ones.
func (c compactor) lanesOf(v reg.VecVirtual) reg.GPVirtual {
	mask := c.GP64()
	c.VMOVMSKPS(v, mask.As32())
	return mask
}

// order returns the numbers of the lanes that are not dropped, for VPERMD.
func (c compactor) order(dropped reg.GPVirtual) reg.VecVirtual {
	order := c.YMM()
	c.VPMOVZXBD(indexed(c.table, dropped, 8), order)
	return order
}

// advance adds the number of lanes that are not dropped to count, and spoils dropped.
func (c compactor) advance(count, dropped reg.GPVirtual) {
	c.XORL(operand.U32(1<<vectorLanes-1), dropped.As32())
	c.POPCNTL(dropped.As32(), dropped.As32())
	c.ADDQ(dropped, count)
}

// store packs the lanes that are not dropped of each value to its place, and
// advances count. It writes whole vectors.
func (c compactor) store(dropped, count reg.GPVirtual, places []operand.Mem, values []reg.VecVirtual) {
	order := c.order(dropped)
	for i, value := range values {
		packed := c.YMM()
		c.VPERMD(value, order, packed)
		c.VMOVDQU(packed, places[i])
	}
	c.advance(count, dropped)
}

// takeLowest removes the lowest set bit from each lane of v, and returns those bits.
func (a assembler) takeLowest(v, zero reg.VecVirtual) reg.VecVirtual {
	lowest := a.YMM()
	a.VPSUBD(v, zero, lowest)
	a.VPAND(v, lowest, lowest)
	a.VPXOR(lowest, v, v)
	return lowest
}

// floatBias is the exponent of 1 as a float32.
const floatBias = 127

// bitNumbers replaces the one set bit in each lane with its number.
func (a assembler) bitNumbers(v, bias reg.VecVirtual) {
	a.Comment("A bit's number is its exponent as a float. Doubling drops the sign.")
	a.VCVTDQ2PS(v, v)
	a.VPADDD(v, v, v)
	a.VPSRLD(operand.Imm(24), v, v)
	a.VPSUBD(bias, v, v)
}

// dropBeyond adds to dropped the lanes of the vector at i that are past end.
func (c compactor) dropBeyond(dropped, i, end reg.GPVirtual) {
	left, ones := c.GP64(), c.GP64()
	c.MOVQ(end, left)
	c.SUBQ(i, left)
	c.MOVL(operand.U32(1<<vectorLanes-1), ones.As32())
	c.SHLXL(left.As32(), ones.As32(), ones.As32())
	c.ORL(ones.As32(), dropped.As32())
	c.MOVBLZX(dropped.As8(), dropped.As32())
}

// overLanes calls body for each vector of lanes from i up to end. The body must
// pass every mask of dropped lanes through clip, which adds those past the end.
func (c compactor) overLanes(name string, i, end reg.GPVirtual, body func(clip func(dropped reg.GPVirtual))) {
	whole := c.GP64()
	c.LEAQ(at(end, 1-vectorLanes), whole)
	c.while(name, i, whole, func() {
		body(func(reg.GPVirtual) {})
		c.ADDQ(operand.Imm(vectorLanes), i)
	})
	c.CMPQ(i, end)
	c.JGE(operand.LabelRef(name + "End"))
	c.Comment("The last vector is not full.")
	body(func(dropped reg.GPVirtual) { c.dropBeyond(dropped, i, end) })
	c.Label(name + "End")
}
