package kernels

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels for booking hits that gain by AVX-512, which tests into a mask and
// packs 16 lanes in one instruction.

const wideLanes = 2 * vectorLanes

// packing calls body for each vector of lanes below end, with a mask of the lanes
// that exist. It packs those lanes of the values that the body keeps, and returns
// how many there were. It writes whole vectors.
func (a assembler) packing(name string, end reg.GPVirtual, to []reg.GPVirtual, body func(i, exist reg.Register) (keep reg.OpmaskVirtual, values []reg.VecVirtual)) (count reg.GPVirtual) {
	i, count, whole, exist := a.zero(), a.zero(), a.GP64(), a.K()
	step := func() {
		keep, values := body(i, exist)
		for j, value := range values {
			a.VPCOMPRESSD(value, keep, value)
			a.VMOVDQU32(value, indexed(to[j], count, 4))
		}
		number := a.GP64()
		a.KMOVW(keep, number.As32())
		a.POPCNTL(number.As32(), number.As32())
		a.ADDQ(number, count)
		a.ADDQ(operand.Imm(wideLanes), i)
	}
	a.KXNORW(exist, exist, exist)
	a.LEAQ(at(end, 1-wideLanes), whole)
	a.while(name, i, whole, step)
	a.Comment("The last vector is not full.")
	left, ones := a.GP64(), a.GP32()
	a.MOVQ(end, left)
	a.SUBQ(i, left)
	a.MOVL(operand.U32(1<<wideLanes-1), ones)
	a.BZHIL(left.As32(), ones, ones)
	a.KMOVW(ones, exist)
	step()
	return count
}

// loadExisting reads no memory for the lanes that do not exist.
func (a assembler) loadExisting(from operand.Mem, exist reg.Register) reg.VecVirtual {
	v := a.ZMM()
	a.VMOVDQU32_Z(from, exist, v)
	return v
}

func (a assembler) filterAVX512() {
	a.function("filterAVX512", filterSignature)
	to, busy, picks := []reg.GPVirtual{a.base("keptBusy"), a.base("keptPicks")}, a.base("busy"), a.base("picks")
	diagonals := a.ZMM()
	a.VPBROADCASTD(a.Load(a.Param("diagonals"), a.GP32()), diagonals)
	a.finish(a.packing("placements", a.length("busy"), to, func(i, exist reg.Register) (reg.OpmaskVirtual, []reg.VecVirtual) {
		avoids, values := a.K(), []reg.VecVirtual{a.loadExisting(indexed(busy, i, 4), exist), a.loadExisting(indexed(picks, i, 4), exist)}
		a.VPTESTNMD(diagonals, values[0], exist, avoids)
		return avoids, values
	}))
}

// probeAVX512 first stores a mask of every placement's words with a hit, and then
// drops the placements that have none.
func (a assembler) probeAVX512(lookups int) {
	a.function(fmt.Sprintf("probe%dAVX512", lookups), probeSignature)
	kept, tables, records, picks := a.base("kept"), a.word("tables"), a.base("records"), a.base("picks")
	i, end := a.zero(), a.length("picks")
	a.unrolled("placements", i, end, 1, func(offset int) {
		pick, hit := a.GP64(), a.K()
		a.MOVL(indexed(picks, i, 4).Offset(4*offset), pick.As32())
		record := indexed(records, pick, 2)
		last, lanes := indexed(tables, a.field(record, lookups-1), 8), a.agreeing(tables, record, max(lookups-1, 1))
		a.VPTESTMD(last, lanes, hit)
		a.KMOVD(hit, indexed(kept, i, 4).Offset(4*offset))
	})
	a.finish(a.packing("masks", end, []reg.GPVirtual{kept}, func(i, exist reg.Register) (reg.OpmaskVirtual, []reg.VecVirtual) {
		hit, masks := a.K(), a.loadExisting(indexed(kept, i, 4), exist)
		a.VPTESTMD(masks, masks, hit)
		return hit, []reg.VecVirtual{a.loadExisting(indexed(picks, i, 4), exist)}
	}))
}
