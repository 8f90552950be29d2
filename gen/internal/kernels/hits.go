package kernels

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	filterSignature = "func(keptBusy, keptPicks, busy, picks []uint32, diagonals uint32) int"
	probeSignature  = "func(kept []uint32, tables " + tablesType + ", records []uint16, picks []uint32) int"
)

func (a assembler) filter() {
	a.function("filterAVX2", filterSignature)
	keptBusy, keptPicks, busy, picks := a.base("keptBusy"), a.base("keptPicks"), a.base("busy"), a.base("picks")
	i, end, kept, mask := a.zero(), a.length("busy"), a.zero(), a.GP64()
	a.Load(a.Param("diagonals"), mask.As32())
	diagonals, zero := a.spread(mask), a.zeroVector()
	c := a.newCompactor()
	c.overLanes("placements", i, end, func(clip func(reg.GPVirtual)) {
		values := []reg.VecVirtual{a.load(indexed(busy, i, 4)), a.load(indexed(picks, i, 4))}
		avoids := a.YMM()
		a.VPAND(diagonals, values[0], avoids)
		a.VPCMPEQD(zero, avoids, avoids)
		dropped := c.lanesOf(avoids)
		a.XORL(operand.U32(1<<vectorLanes-1), dropped.As32())
		clip(dropped)
		c.store(dropped, kept, []operand.Mem{indexed(keptBusy, kept, 4), indexed(keptPicks, kept, 4)}, values)
	})
	a.finish(kept)
}

// probe first stores a mask of every placement's empty bytes, and then drops
// the placements that have no other, eight at a time.
func (a assembler) probe(lookups int) {
	a.function(fmt.Sprintf("probe%dAVX2", lookups), probeSignature)
	kept, tables, records, picks := a.base("kept"), a.word("tables"), a.base("records"), a.base("picks")
	i, end, zero := a.zero(), a.length("picks"), a.zeroVector()
	a.unrolled("placements", i, end, 1, func(offset int) {
		pick := a.GP64()
		a.MOVL(indexed(picks, i, 4).Offset(4*offset), pick.As32())
		lanes := a.agreeing(tables, indexed(records, pick, 2), lookups)
		a.VPCMPEQB(zero, lanes, lanes)
		a.VPMOVMSKB(lanes, pick.As32())
		a.MOVL(pick.As32(), indexed(kept, i, 4).Offset(4*offset))
	})

	i, count, ones := a.zero(), a.zero(), a.YMM()
	a.VPCMPEQD(zero, zero, ones)
	c := a.newCompactor()
	c.overLanes("masks", i, end, func(clip func(reg.GPVirtual)) {
		empty := a.YMM()
		a.VPCMPEQD(indexed(kept, i, 4), ones, empty)
		dropped := c.lanesOf(empty)
		clip(dropped)
		c.store(dropped, count, []operand.Mem{indexed(kept, count, 4)}, []reg.VecVirtual{a.load(indexed(picks, i, 4))})
	})
	a.finish(count)
}

// The queue's words have 32 bits here. A word's origin is its row times 8, plus
// its number in the block.
const (
	wordsRow = iota
	originsRow
	hitsRow
)

func inQueue(queue reg.Register, row int, i reg.Register) operand.Mem {
	return indexed(queue, i, 4).Offset(row * queueRow)
}

func (a assembler) gather(lookups int) {
	a.function(fmt.Sprintf("gather%dAVX2", lookups), "func(queue "+queueType+", tables "+tablesType+", records []uint16, picks, rows []uint32) int")
	queue, tables, records, rows := a.word("queue"), a.word("tables"), a.base("records"), a.base("rows")
	picks, end, words, zero := a.base("picks"), a.length("picks"), a.zero(), a.zeroVector()
	a.LEAQ(indexed(picks, end, 4), end)
	c := a.newCompactor()
	a.while("placements", picks, end, func() {
		pick, empty, origins := a.GP64(), a.YMM(), a.YMM()
		a.MOVL(at(picks, 0), pick.As32())
		record := indexed(records, pick, 2)
		lanes := a.agreeing(tables, record, lookups)
		a.VPCMPEQD(zero, lanes, empty)
		dropped := c.lanesOf(empty)
		order := c.order(dropped)
		a.VPERMD(lanes, order, lanes)
		a.VMOVDQU(lanes, inQueue(queue, wordsRow, words))
		a.VPBROADCASTD(indexed(rows, a.field(record, lookups), 4), origins)
		a.VPSLLD(operand.Imm(3), origins, origins)
		a.VPOR(order, origins, origins)
		a.VMOVDQU(origins, inQueue(queue, originsRow, words))
		c.advance(words, dropped)
		a.ADDQ(operand.Imm(4), picks)
	})
	a.finish(words)
}

// book sweeps the queue until it is empty. A sweep takes one hit from each word,
// eight words at a time, and keeps the words that have more. Only the last step,
// the addition to a cell, is done hit by hit.
func (a assembler) book() {
	a.function("bookAVX2", "func(queue "+queueType+", words int, lanes *[256]uint32, matrix "+matrixType+") int")
	queue, end, lanes, matrix := a.word("queue"), a.word("words"), a.word("lanes"), a.base("matrix")
	hits, zero, bias := a.zero(), a.zeroVector(), a.constant(floatBias)
	c := a.newCompactor()
	a.Label("pass")
	i, kept := a.zero(), a.zero()
	c.overLanes("words", i, end, func(clip func(reg.GPVirtual)) {
		words, origins := a.load(inQueue(queue, wordsRow, i)), a.load(inQueue(queue, originsRow, i))
		hit, first, empty := a.takeLowest(words, zero), a.YMM(), a.YMM()
		a.bitNumbers(hit, bias)
		a.Comment("A hit is its row times 256, plus its lane.")
		a.VPSLLD(operand.Imm(5), origins, first)
		a.VPOR(first, hit, hit)
		a.VMOVDQU(hit, inQueue(queue, hitsRow, i))
		a.VPCMPEQD(zero, words, empty)
		dropped := c.lanesOf(empty)
		clip(dropped)
		c.store(dropped, kept, []operand.Mem{inQueue(queue, wordsRow, kept), inQueue(queue, originsRow, kept)}, []reg.VecVirtual{words, origins})
	})
	i = a.zero()
	a.unrolled("hits", i, end, 1, func(offset int) {
		hit, row, cell := inQueue(queue, hitsRow, i).Offset(4*offset), a.GP64(), a.GP64()
		a.MOVBLZX(hit, cell.As32())
		a.MOVWLZX(hit.Offset(1), row.As32())
		a.MOVL(indexed(lanes, cell, 4), cell.As32())
		a.LEAQ(indexed(cell, row, 8), cell)
		a.ADDL(operand.Imm(1), indexed(matrix, cell, 4))
	})
	a.ADDQ(end, hits)
	a.MOVQ(kept, end)
	a.TESTQ(end, end)
	a.JNE(operand.LabelRef("pass"))
	a.finish(hits)
}
