package kernels

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/queens/queens/gen/internal/lattice"
)

// The lattice driver's types, spelled out. A driver that differs does not compile.
const (
	queueRow   = 2064 * 8 // in bytes
	blocksType = "[][4]uint64"
	tablesType = "*[4096][4]uint64"
	matrixType = "[][8]uint32"
	queueType  = "*[3][2064]uint64"
)

// Lattice returns the kernels of the lattice counter that are needed. All are in
// AVX2, and those that gain by it in AVX-512 as well.
func Lattice(need lattice.Need) (Assembly, error) {
	return assemble(func(a assembler) {
		if need.Prefix {
			a.prefixJoin()
		}
		for _, width := range need.Widths {
			a.extend(width)
		}
		for _, lookups := range need.Counting {
			a.countAVX2(lookups)
			a.countAVX512(lookups)
		}
		for _, lookups := range need.Booking {
			a.probe(lookups)
			a.probeAVX512(lookups)
			a.gather(lookups)
		}
		a.book()
		a.tally()
		a.filter()
		a.filterAVX512()
		a.dot()
	})
}

// extend keeps the new row's squares in registers, as far as they go.
func (a assembler) extend(width int) {
	const spareRegisters = 14
	a.function(fmt.Sprintf("extend%dAVX2", width), "func(extended, falling, rising, table "+blocksType+")")
	extended, falling, rising, table, end := a.base("extended"), a.base("falling"), a.base("rising"), a.base("table"), a.length("table")
	a.SHLQ(operand.Imm(5), end)
	a.ADDQ(table, end)
	square := func(i int) reg.VecVirtual {
		v := a.load(at(falling, i*vectorBytes))
		a.VPAND(at(rising, i*vectorBytes), v, v)
		return v
	}
	var squares []reg.VecVirtual
	for i := range min(width, spareRegisters) {
		squares = append(squares, square(i))
	}
	a.while("entries", table, end, func() {
		old := a.load(at(table, 0))
		for i := range width {
			entry := a.YMM()
			if i < len(squares) {
				a.VPAND(squares[i], old, entry)
			} else {
				a.VPAND(square(i), old, entry)
			}
			a.VMOVDQU(entry, at(extended, i*vectorBytes))
		}
		a.ADDQ(operand.U32(width*vectorBytes), extended)
		a.ADDQ(operand.Imm(vectorBytes), table)
	})
	a.finish()
}

// field loads one number of a record.
func (a assembler) field(record operand.Mem, i int) reg.GPVirtual {
	r := a.GP64()
	a.MOVWLZX(record.Offset(2*i), r.As32())
	return r
}

// agreeing returns the lanes that a record's placement leaves alone.
func (a assembler) agreeing(tables reg.Register, record operand.Mem, lookups int) reg.VecVirtual {
	lanes := a.load(indexed(tables, a.field(record, 0), 8))
	for i := 1; i < lookups; i++ {
		a.VPAND(indexed(tables, a.field(record, i), 8), lanes, lanes)
	}
	return lanes
}

// unroll is how many placements one turn of an inner loop takes.
const unroll = 4

// unrolled calls body for each step from i up to end, unroll at a time as far
// as that goes. The body's argument is its offset from i.
func (a assembler) unrolled(name string, i, end reg.GPVirtual, step int, body func(offset int)) {
	whole := a.GP64()
	a.LEAQ(at(end, -(unroll-1)*step), whole)
	a.while(name, i, whole, func() {
		for turn := range unroll {
			body(turn * step)
		}
		a.ADDQ(operand.U32(unroll*step), i)
	})
	a.while(name+"Rest", i, end, func() {
		body(0)
		a.ADDQ(operand.U32(step), i)
	})
}
