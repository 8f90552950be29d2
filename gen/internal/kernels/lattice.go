package kernels

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The lattice driver's types, spelled out. A driver that differs does not compile.
const (
	queueRow   = 2056 * 8 // in bytes
	blocksType = "[][4]uint64"
	tablesType = "*[2048][4]uint64"
	matrixType = "[][8]uint32"
	queueType  = "*[3][2056]uint64"
)

// Lattice returns the kernels of the lattice counter: pair<width>AVX2 for each
// of the widths; count, probe and gather<lookups>AVX2 for each number of lookups
// up to maxLookups; and bookAVX2, tallyAVX2, filterAVX2 and dotAVX2.
func Lattice(widths []int, maxLookups int) (Assembly, error) {
	return assemble(func(a assembler) {
		ones := a.nibbleOnes()
		for _, width := range widths {
			a.pair(width)
		}
		for lookups := 1; lookups <= maxLookups; lookups++ {
			a.count(lookups, ones)
			a.probe(lookups)
			a.gather(lookups)
		}
		a.book()
		a.tally()
		a.filter()
		a.dot()
	})
}

// pair keeps the first row's squares in registers, as far as they go, and loops
// over the second row's.
func (a assembler) pair(width int) {
	const spareRegisters = 14
	a.function(fmt.Sprintf("pair%dAVX2", width), "func(table, falling0, rising0, falling1, rising1 "+blocksType+")")
	table := a.base("table")
	falling0, rising0, falling1, rising1 := a.base("falling0"), a.base("rising0"), a.base("falling1"), a.base("rising1")
	square := func(falling, rising operand.Mem) reg.VecVirtual {
		v := a.load(falling)
		a.VPAND(rising, v, v)
		return v
	}
	var first []reg.VecVirtual
	for i := range min(width, spareRegisters) {
		first = append(first, square(at(falling0, i*vectorBytes), at(rising0, i*vectorBytes)))
	}
	offset, end := a.zero(), a.GP64()
	a.MOVL(operand.U32(width*vectorBytes), end.As32())
	a.while("second", offset, end, func() {
		second := square(indexed(falling1, offset, 1), indexed(rising1, offset, 1))
		for i := range width {
			var entry reg.VecVirtual
			if i < len(first) {
				entry = a.YMM()
				a.VPAND(first[i], second, entry)
			} else {
				entry = square(at(falling0, i*vectorBytes), at(rising0, i*vectorBytes))
				a.VPAND(second, entry, entry)
			}
			a.VMOVDQU(entry, at(table, i*vectorBytes))
		}
		a.ADDQ(end, table)
		a.ADDQ(operand.Imm(vectorBytes), offset)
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
	lanes := a.load(indexed(tables, a.field(record, 0), 1))
	for i := 1; i < lookups; i++ {
		a.VPAND(indexed(tables, a.field(record, i), 1), lanes, lanes)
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
