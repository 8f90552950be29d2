package kernels

import (
	"math/bits"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// compactionTable has, for each mask of lanes to drop, the numbers of the
// other lanes in order, a byte each.
func (a assembler) compactionTable() operand.Mem {
	table := a.StaticGlobal("compaction")
	a.DataAttributes(attr.RODATA | attr.NOPTR)
	for dropped := range 1 << vectorLanes {
		var order uint64
		for i, kept := 0, ^uint8(dropped); kept != 0; i, kept = i+1, kept&(kept-1) {
			order |= uint64(bits.TrailingZeros8(kept)) << (8 * i)
		}
		a.AppendDatum(operand.U64(order))
	}
	return table
}

// A compactor stores the lanes of vectors that pass a test, with no branch.
type compactor struct {
	assembler
	table reg.GPVirtual
}

func (a assembler) newCompactor() compactor {
	c := compactor{a, a.GP64()}
	a.LEAQ(a.compaction, c.table)
	return c
}

// lanesOf returns a bit for each lane that is all ones.
func (c compactor) lanesOf(v reg.VecVirtual) reg.GPVirtual {
	mask := c.GP64()
	c.VMOVMSKPS(v, mask.As32())
	return mask
}

// store packs the lanes that are not dropped of each value to its place, and
// adds their number to count. It writes whole vectors, and spoils dropped.
func (c compactor) store(dropped, count reg.GPVirtual, places []operand.Mem, values []reg.VecVirtual) {
	order := c.YMM()
	c.VPMOVZXBD(indexed(c.table, dropped, 8), order)
	for i, value := range values {
		packed := c.YMM()
		c.VPERMD(value, order, packed)
		c.VMOVDQU(packed, places[i])
	}
	c.XORL(operand.U32(1<<vectorLanes-1), dropped.As32())
	c.POPCNTL(dropped.As32(), dropped.As32())
	c.ADDQ(dropped, count)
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
