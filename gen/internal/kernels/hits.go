package kernels

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (a assembler) filter() {
	a.function("filterAVX2", "func(keptBusy, keptPicks, busy, picks []uint32, diagonals uint32) int")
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

// queuePlaces returns where the queue has the mask and the pick of an entry.
func queuePlaces(queue, i reg.Register) []operand.Mem {
	return []operand.Mem{indexed(queue, i, 4), indexed(queue, i, 4).Offset(4 * queueRoom)}
}

// probe queues a mask of the bytes that have a hit. It first stores every
// placement's, and then drops the empty ones eight at a time.
func (a assembler) probe(lookups int) {
	a.function(fmt.Sprintf("probe%dAVX2", lookups), "func(queue "+queueType+", tables "+tablesType+", records []uint16, picks []uint32) int")
	queue, tables, records, picks := a.word("queue"), a.word("tables"), a.base("records"), a.base("picks")
	i, end, zero := a.zero(), a.length("picks"), a.zeroVector()
	a.unrolled("placements", i, end, 1, func(offset int) {
		pick := a.GP64()
		a.MOVL(indexed(picks, i, 4).Offset(4*offset), pick.As32())
		lanes := a.agreeing(tables, indexed(records, pick, 2), lookups)
		a.VPCMPEQB(zero, lanes, lanes)
		a.VPMOVMSKB(lanes, pick.As32())
		a.MOVL(pick.As32(), indexed(queue, i, 4).Offset(4*offset))
	})

	i, queued, ones := a.zero(), a.zero(), a.YMM()
	a.VPCMPEQD(zero, zero, ones)
	c := a.newCompactor()
	c.overLanes("masks", i, end, func(clip func(reg.GPVirtual)) {
		masks, empty := a.YMM(), a.YMM()
		a.VPXOR(indexed(queue, i, 4), ones, masks)
		a.VPCMPEQD(zero, masks, empty)
		dropped := c.lanesOf(empty)
		clip(dropped)
		c.store(dropped, queued, queuePlaces(queue, queued), []reg.VecVirtual{masks, a.load(indexed(picks, i, 4))})
	})
	a.finish(queued)
}

// book sweeps the queue until it is empty. A sweep books one byte of each entry,
// and keeps the entries that have more. Nearly every byte has a single hit, so
// nearly every branch is predicted.
func (a assembler) book(lookups int) {
	a.function(fmt.Sprintf("book%dAVX2", lookups), "func(queue "+queueType+", queued int, tables "+tablesType+
		", records []uint16, lanes *[256]uint32, rows []uint32, matrix "+matrixType+") int")
	end, tables, records := a.word("queued"), a.word("tables"), a.base("records")
	lanes, rows, matrix := a.word("lanes"), a.base("rows"), a.base("matrix")
	queue, hits := a.word("queue"), a.zero()
	a.Label("sweep")
	i, kept := a.zero(), a.zero()
	a.while("entries", i, end, func() {
		mask, pick, offset := a.GP64(), a.GP64(), a.GP64()
		from, to := queuePlaces(queue, i), queuePlaces(queue, kept)
		a.MOVL(from[0], mask.As32())
		a.MOVL(from[1], pick.As32())
		a.TZCNTL(mask.As32(), offset.As32())
		a.BLSRL(mask.As32(), mask.As32())
		a.MOVL(mask.As32(), to[0])
		a.MOVL(pick.As32(), to[1])
		a.Comment("Keep the entry unless its mask is now empty.")
		a.CMPL(mask.As32(), operand.Imm(1))
		a.SBBQ(operand.I8(-1), kept)

		a.Comment("Look the byte up again.")
		record, entries, found := indexed(records, pick, 2), a.GP64(), a.GP64()
		a.LEAQ(indexed(tables, offset, 1), entries)
		a.MOVBLZX(indexed(entries, a.field(record, 0), 1), found.As32())
		for table := 1; table < lookups; table++ {
			a.ANDB(indexed(entries, a.field(record, table), 1), found.As8())
		}
		row := a.field(record, lookups)
		a.MOVL(indexed(rows, row, 4), row.As32())
		a.SHLQ(operand.Imm(5), row)
		a.ADDQ(matrix, row)
		a.SHLL(operand.Imm(5), offset.As32())
		a.ADDQ(lanes, offset)

		a.Label("hit")
		cell := a.GP64()
		a.TZCNTL(found.As32(), cell.As32())
		a.MOVL(indexed(offset, cell, 4), cell.As32())
		a.INCL(indexed(row, cell, 4))
		a.INCQ(hits)
		a.BLSRL(found.As32(), found.As32())
		a.JNE(operand.LabelRef("hit"))
		a.INCQ(i)
	})
	a.MOVQ(kept, end)
	a.TESTQ(end, end)
	a.JNE(operand.LabelRef("sweep"))
	a.finish(hits)
}
