package kernels

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// nibbleOnes is the number of set bits in each nibble, as a table for VPSHUFB.
func (a assembler) nibbleOnes() operand.Mem {
	return a.table("nibbleOnes", 0x0302020102010100, 0x0403030203020201)
}

// count is a counting kernel. prepare loads any constants, and returns the code
// that replaces each byte of a vector with the number of its set bits.
func (a assembler) count(name string, lookups int, prepare func() (byteCounts func(reg.VecVirtual))) {
	a.function(name, "func(ring *[256][4]uint64, tables "+tablesType+", records []uint16)")
	ring, tables, records, end := a.word("ring"), a.word("tables"), a.base("records"), a.length("records")
	a.LEAQ(indexed(records, end, 2), end)
	sums, byteCounts := a.zeroVector(), prepare()
	a.unrolled("placements", records, end, 2*(lookups+1), func(offset int) {
		record := at(records, offset)
		lanes := a.agreeing(tables, record, lookups)
		byteCounts(lanes)
		a.VPADDB(lanes, sums, sums)
		a.VMOVDQU(sums, indexed(ring, a.field(record, lookups), 8))
	})
	a.finish()
}

// countAVX2 looks each nibble up.
func (a assembler) countAVX2(lookups int) {
	a.count(fmt.Sprintf("count%dAVX2", lookups), lookups, func() func(reg.VecVirtual) {
		ones, nibble := a.YMM(), a.constant(0x0f0f0f0f)
		a.VMOVDQU(a.nibbleOnes(), ones)
		return func(low reg.VecVirtual) {
			high := a.YMM()
			a.VPSRLW(operand.Imm(4), low, high)
			for _, half := range []reg.VecVirtual{low, high} {
				a.VPAND(nibble, half, half)
				a.VPSHUFB(half, ones, half)
			}
			a.VPADDB(high, low, low)
		}
	})
}

// countAVX512 has an instruction for the job. It keeps to 256 bits, since the
// lookups are what limits it.
func (a assembler) countAVX512(lookups int) {
	a.count(fmt.Sprintf("count%dAVX512", lookups), lookups, func() func(reg.VecVirtual) {
		return func(lanes reg.VecVirtual) { a.VPOPCNTB(lanes, lanes) }
	})
}

// tally takes byte i of each 32 bits as layer i.
func (a assembler) tally() {
	const layers = 4
	a.function("tallyAVX2", "func(matrix "+matrixType+", strips *[4]uint32, sums "+blocksType+", rows []uint32)")
	matrix, offsets, sums, rows, end := a.base("matrix"), a.word("strips"), a.base("sums"), a.base("rows"), a.length("rows")
	a.LEAQ(indexed(rows, end, 4), end)
	var strips [layers]reg.GPVirtual
	for i := range strips {
		strips[i] = a.GP64()
		a.MOVL(at(offsets, 4*i), strips[i].As32())
		a.SHLQ(operand.Imm(5), strips[i])
		a.ADDQ(matrix, strips[i])
	}
	lowByte, before := a.constant(0xff), a.zeroVector()
	a.while("chunks", rows, end, func() {
		row, added, after := a.GP64(), a.YMM(), a.load(at(sums, 0))
		a.MOVL(at(rows, 0), row.As32())
		a.SHLQ(operand.Imm(5), row)
		a.VPSUBB(before, after, added)
		a.VMOVDQA(after, before)
		for i, strip := range strips {
			layer, from := a.YMM(), added
			if i > 0 {
				a.VPSRLD(operand.Imm(uint64(8*i)), from, layer)
				from = layer
			}
			if i < layers-1 {
				a.VPAND(lowByte, from, layer)
			}
			a.VPADDD(indexed(strip, row, 1), layer, layer)
			a.VMOVDQU(layer, indexed(strip, row, 1))
		}
		a.ADDQ(operand.Imm(vectorBytes), sums)
		a.ADDQ(operand.Imm(4), rows)
	})
	a.finish()
}

func (a assembler) dot() {
	a.function("dotAVX2", "func(strip, crossing "+matrixType+", stride int) (sum, upper uint64)")
	strip, end, crossing, stride := a.base("strip"), a.length("strip"), a.base("crossing"), a.word("stride")
	a.SHLQ(operand.Imm(5), end)
	a.ADDQ(strip, end)
	a.SHLQ(operand.Imm(5), stride)
	sums, uppers := a.zeroVector(), a.zeroVector()
	a.while("tiles", strip, end, func() {
		for half := range 2 {
			for i, column := range a.columns(at(crossing, 16*half)) {
				row, pairs := a.load(at(strip, (4*half+i)*vectorBytes)), a.YMM()
				a.VPMULUDQ(row, column, pairs)
				a.VPSRLQ(operand.Imm(32), row, row)
				a.VPSRLQ(operand.Imm(32), column, column)
				a.VPMULUDQ(row, column, column)
				a.VPADDQ(column, pairs, pairs)
				a.VPADDQ(pairs, sums, sums)
				a.VPSRLQ(operand.Imm(32), pairs, pairs)
				a.VPADDQ(pairs, uppers, uppers)
			}
		}
		a.ADDQ(operand.U32(vectorLanes*vectorBytes), strip)
		a.ADDQ(stride, crossing)
	})
	a.finish(a.total(sums), a.total(uppers))
}

// columns returns four columns of an 8 by 8 tile, from the given cell on.
func (a assembler) columns(first operand.Mem) (columns [4]reg.VecVirtual) {
	a.Comment("Transpose four columns.")
	var rows, mixed [4]reg.VecVirtual // rows[i] has rows i and i+4
	for i := range rows {
		rows[i] = a.YMM()
		a.VMOVDQU(first.Offset(i*vectorBytes), rows[i].AsX())
		a.VINSERTI128(operand.Imm(1), first.Offset((i+4)*vectorBytes), rows[i], rows[i])
	}
	for i := 0; i < 4; i += 2 {
		mixed[i], mixed[i+1] = a.YMM(), a.YMM()
		a.VPUNPCKLDQ(rows[i+1], rows[i], mixed[i])
		a.VPUNPCKHDQ(rows[i+1], rows[i], mixed[i+1])
	}
	for i := range 2 {
		columns[2*i], columns[2*i+1] = a.YMM(), a.YMM()
		a.VPUNPCKLQDQ(mixed[i+2], mixed[i], columns[2*i])
		a.VPUNPCKHQDQ(mixed[i+2], mixed[i], columns[2*i+1])
	}
	return columns
}

// total adds up the four 64-bit lanes of a vector.
func (a assembler) total(v reg.VecVirtual) reg.GPVirtual {
	other, sum := a.XMM(), a.GP64()
	a.VEXTRACTI128(operand.Imm(1), v, other)
	a.VPADDQ(other, v.AsX(), v.AsX())
	a.VPSRLDQ(operand.Imm(8), v.AsX(), other)
	a.VPADDQ(other, v.AsX(), v.AsX())
	a.VMOVQ(v.AsX(), sum)
	return sum
}
