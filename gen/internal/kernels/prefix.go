package kernels

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The types of the prefix join, spelled out. A driver that differs does not compile.
const (
	wideGroups = 32
	leafRoom   = 546
	countsType = "*[32]uint16"
	planesType = "*[64][4]uint64"
	sumsType   = "[][8]uint64"

	// MaxLayers is the most that one pass over a leaf joins.
	MaxLayers = 6
)

func (a assembler) prefixJoin() {
	a.slice()
	a.fill()
	for _, v := range []vectors{{a, false, 8}, {a, true, 8}} {
		v.sift()
		v.spill()
		for layers := 1; layers <= MaxLayers; layers++ {
			v.meet(layers)
		}
	}
}

func (v vectors) sift() {
	v.function("sift"+v.suffix(), "func(to, from []uint64, stride int, toSizes, fromSizes "+countsType+", queen uint64) int")
	to, from, stride, toSizes, fromSizes := v.base("to"), v.base("from"), v.word("stride"), v.word("toSizes"), v.word("fromSizes")
	v.SHLQ(operand.Imm(3), stride)
	queen, bitsOfQueen := v.vector(), v.XMM()
	v.VMOVQ(v.word("queen"), bitsOfQueen)
	v.VPBROADCASTQ(bitsOfQueen, queen)
	dead, keep := v.read(v.table("dead", 1<<64-1)), v.keepOff(queen)
	group, fullest := v.zero(), v.zero()
	v.Label("groups")
	i, end, kept := v.zero(), v.GP64(), v.zero()
	v.MOVWLZX(indexed(fromSizes, group, 2), end.As32())
	v.while("lanes", i, end, func() {
		for offset := 0; offset < 64; offset += v.bytes() {
			keep(v.read(indexed(from, i, 8).Offset(offset)), indexed(to, kept, 8), kept)
		}
		v.ADDQ(operand.Imm(8), i)
	})
	for offset := 0; offset < 64; offset += v.bytes() {
		v.move(dead, indexed(to, kept, 8).Offset(offset))
	}
	v.MOVW(kept.As16(), indexed(toSizes, group, 2))
	v.CMPQ(kept, fullest)
	v.CMOVQGT(kept, fullest)
	v.ADDQ(stride, from)
	v.ADDQ(stride, to)
	v.INCQ(group)
	v.CMPQ(group, operand.Imm(wideGroups))
	v.JL(operand.LabelRef("groups"))
	v.finish(fullest)
}

// keepOff returns the code that stores the 64-bit lanes which share no bit with
// the queen, packed together, and adds their number to count.
func (v vectors) keepOff(queen reg.VecVirtual) func(lanes reg.VecVirtual, to operand.Mem, count reg.GPVirtual) {
	if v.wide {
		return func(lanes reg.VecVirtual, to operand.Mem, count reg.GPVirtual) {
			off, number := v.K(), v.GP64()
			v.VPTESTNMQ(queen, lanes, off)
			v.VPCOMPRESSQ(lanes, off, lanes)
			v.move(lanes, to)
			v.KMOVW(off, number.As32())
			v.POPCNTL(number.As32(), number.As32())
			v.ADDQ(number, count)
		}
	}
	var orders []uint64
	for off := range uint(16) {
		var order [4]uint64
		for i, rest := 0, off; rest != 0; i, rest = i+1, rest&(rest-1) {
			order[i] = 1<<32 + 0x200000002*uint64(bits.TrailingZeros(rest))
		}
		orders = append(orders, order[:]...)
	}
	table, zero := v.GP64(), v.zeroVector()
	v.LEAQ(v.table("orders", orders...), table)
	return func(lanes reg.VecVirtual, to operand.Mem, count reg.GPVirtual) {
		isOff, off := v.YMM(), v.GP64()
		v.VPCMPEQQ(zero, v.and(queen, lanes), isOff)
		v.VMOVMSKPD(isOff, off.As32())
		v.SHLL(operand.Imm(5), off.As32())
		v.move(v.do(v.VPERMD, lanes, v.read(indexed(table, off, 1))), to)
		v.POPCNTL(off.As32(), off.As32())
		v.ADDQ(off, count)
	}
}

// slice transposes twice. First, for four groups at a time, the number of a lane
// changes places with the number of a diagonal within its byte. Then the number
// of the four changes places with that of the byte.
func (a assembler) slice() {
	v := vectors{a, false, 8}
	a.function("sliceAVX2", "func(planes "+planesType+", masks []uint64, stride int)")
	planes, low, stride, high := a.word("planes"), a.base("masks"), a.word("stride"), a.GP64()
	a.SHLQ(operand.Imm(3), stride)
	a.IMUL3Q(operand.Imm(wideGroups/2), stride, high)
	a.ADDQ(low, high)
	var masks []reg.VecVirtual
	for _, mask := range []uint32{0x55555555, 0x33333333, 0x0f0f0f0f} {
		masks = append(masks, a.constant(mask))
	}
	eightTimes := func(name string, step int, body func(planes reg.Register)) {
		next, end := a.GP64(), a.GP64()
		a.MOVQ(planes, next)
		a.LEAQ(at(planes, 8*step), end)
		a.Label(name)
		body(next)
		a.ADDQ(operand.U32(step), next)
		a.CMPQ(next, end)
		a.JNE(operand.LabelRef(name))
	}
	eightTimes("groups", 8*vectorBytes, func(planes reg.Register) {
		var lanes [8]reg.VecVirtual
		for pair := range 4 {
			both := func(low, high operand.Mem) reg.VecVirtual {
				halves := a.YMM()
				a.VBROADCASTI128(low.Offset(16*pair), halves)
				a.VINSERTI128(operand.Imm(1), high.Offset(16*pair), halves, halves)
				return halves
			}
			even, odd := both(at(low, 0), at(high, 0)), both(indexed(low, stride, 1), indexed(high, stride, 1))
			lanes[2*pair], lanes[2*pair+1] = v.do(a.VPUNPCKLBW, odd, even), v.do(a.VPUNPCKHBW, odd, even)
		}
		for round, mask := range masks {
			for i, shift := 0, 1<<round; i < len(lanes); i++ {
				if i&shift == 0 {
					differ := v.and(mask, v.xor(lanes[i+shift], v.do(a.VPSRLW, operand.Imm(uint64(shift)), lanes[i])))
					lanes[i+shift] = v.xor(differ, lanes[i+shift])
					lanes[i] = v.xor(v.do(a.VPSLLW, operand.Imm(uint64(shift)), differ), lanes[i])
				}
			}
		}
		for bit, plane := range lanes {
			a.VMOVDQU(plane, at(planes, bit*vectorBytes))
		}
		a.LEAQ(indexed(low, stride, 2), low)
		a.LEAQ(indexed(high, stride, 2), high)
	})
	eightTimes("bits", vectorBytes, func(planes reg.Register) {
		var rows [8]reg.VecVirtual
		for i := range rows {
			rows[i] = a.load(at(planes, 8*i*vectorBytes))
		}
		for range 3 { // three perfect shuffles transpose 8 by 8
			before := rows
			for i := range 4 {
				rows[2*i], rows[2*i+1] = v.do(a.VPUNPCKLWD, before[i+4], before[i]), v.do(a.VPUNPCKHWD, before[i+4], before[i])
			}
		}
		for i, plane := range rows {
			a.VMOVDQU(plane, at(planes, 8*i*vectorBytes))
		}
	})
	a.finish()
}

func (a assembler) fill() {
	v := vectors{a, false, 2}
	a.function("fillAVX2", fmt.Sprintf("func(table *[%d][4]uint64, planes %s, sizes %s, first int, recipes [][2]uint16, squares int)", leafRoom, planesType, countsType))
	table, planes, sizes, recipes, next := a.word("table"), a.word("planes"), a.word("sizes"), a.base("recipes"), a.word("table")
	squaresEnd, end := a.word("squares"), a.length("recipes")
	a.LEAQ(indexed(recipes, squaresEnd, 4), squaresEnd)
	a.LEAQ(indexed(recipes, end, 4), end)

	a.Comment("Each group's byte gets a bit for each lane that it has in this layer.")
	first := a.XMM()
	a.VMOVD(a.word("first").As32(), first)
	before := v.do(a.VPBROADCASTW, first)
	var left [2]reg.VecVirtual
	for half := range left {
		left[half] = v.do(a.VPMINUW, v.repeated("eights", 8), v.do(a.VPSUBUSW, before, a.load(at(sizes, half*vectorBytes))))
	}
	counts := v.do(a.VPERMQ, operand.Imm(0b11_01_10_00), v.do(a.VPACKUSWB, left[1], left[0]))
	live := v.do(a.VPSHUFB, counts, a.load(a.table("lowBits", 0x7f3f1f0f07030100, 0xff)))

	cook := func(name string, end reg.GPVirtual, from reg.Register, combine func(a reg.VecVirtual, b operand.Mem) reg.VecVirtual) {
		a.while(name, recipes, end, func() {
			made := combine(a.load(indexed(from, a.field(at(recipes, 0), 0), 1)), indexed(from, a.field(at(recipes, 0), 1), 1))
			a.VMOVDQU(made, at(next, 0))
			a.ADDQ(operand.Imm(vectorBytes), next)
			a.ADDQ(operand.Imm(4), recipes)
		})
	}
	cook("squares", squaresEnd, planes, func(falling reg.VecVirtual, rising operand.Mem) reg.VecVirtual {
		return v.without(live, v.or(rising, falling))
	})
	cook("entries", end, table, func(upper reg.VecVirtual, lower operand.Mem) reg.VecVirtual { return v.and(lower, upper) })
	a.finish()
}

// meet keeps to 256 bits until it widens the counts, also with AVX-512.
func (v vectors) meet(layers int) {
	v.function(fmt.Sprint("meet", layers, v.suffix()), fmt.Sprintf("func(sums %s, tables *[%d][%d][4]uint64, records [][2]uint32)", sumsType, MaxLayers, leafRoom))
	sums, tables, records, end := v.base("sums"), v.word("tables"), v.base("records"), v.length("records")
	v.LEAQ(indexed(records, end, 8), end)
	y := vectors{v.assembler, false, 1}
	count := y.countByInstruction
	var zero reg.VecVirtual
	if !v.wide {
		count, zero = y.countByNibbles(layers), v.zeroVector()
	}
	v.while("records", records, end, func() {
		upper, lower, row := v.field(at(records, 0), 0), v.field(at(records, 0), 1), v.GP64()
		v.MOVL(at(records, 4), row.As32())
		var agreeing []reg.VecVirtual
		for layer := range layers {
			offset := layer * leafRoom * vectorBytes
			agreeing = append(agreeing, y.and(indexed(tables, lower, 1).Offset(offset), v.load(indexed(tables, upper, 1).Offset(offset))))
		}
		counts, place := count(agreeing), indexed(sums, row, 8)
		if v.wide {
			v.move(v.do(v.VPADDW, place, v.do(v.VPMOVZXBW, counts)), place)
		} else {
			for half, unpack := range []instruction{v.VPUNPCKLBW, v.VPUNPCKHBW} {
				v.move(v.do(v.VPADDW, place.Offset(half*vectorBytes), v.do(unpack, zero, counts)), place.Offset(half*vectorBytes))
			}
		}
		v.ADDQ(operand.Imm(8), records)
	})
	v.finish()
}

// countByInstruction returns the number of set bits in each byte of all the vectors.
func (v vectors) countByInstruction(all []reg.VecVirtual) reg.VecVirtual {
	counts := v.do(v.VPOPCNTB, all[0])
	for _, lanes := range all[1:] {
		counts = v.do(v.VPADDB, v.do(v.VPOPCNTB, lanes), counts)
	}
	return counts
}

// countByNibbles returns the same for AVX2, which must look each nibble up. That
// takes seven instructions, and five make two vectors of three, one worth double.
func (v vectors) countByNibbles(vectors int) func(all []reg.VecVirtual) reg.VecVirtual {
	nibble := v.constant(0x0f0f0f0f)
	tables := []reg.VecVirtual{v.load(v.nibbleOnes())}
	if vectors >= 3 {
		tables = append(tables, v.do(v.VPADDB, tables[0], tables[0]))
	}
	return func(ones []reg.VecVirtual) (counts reg.VecVirtual) {
		var twos []reg.VecVirtual
		for len(ones) >= 3 {
			differ := v.xor(ones[0], ones[1])
			twos = append(twos, v.or(v.and(ones[0], ones[1]), v.and(differ, ones[2])))
			ones = append(ones[3:], v.xor(differ, ones[2]))
		}
		for worth, all := range [][]reg.VecVirtual{ones, twos} {
			for _, lanes := range all {
				for _, half := range []reg.VecVirtual{lanes, v.do(v.VPSRLW, operand.Imm(4), lanes)} {
					found := v.do(v.VPSHUFB, v.and(nibble, half), tables[worth])
					if counts != nil {
						found = v.do(v.VPADDB, found, counts)
					}
					counts = found
				}
			}
		}
		return counts
	}
}

func (v vectors) spill() {
	v.function("spill"+v.suffix(), "func(matrix "+matrixType+", stride int, sums "+sumsType+", rows []uint32)")
	matrix, stride, sums, rows, end := v.base("matrix"), v.word("stride"), v.base("sums"), v.base("rows"), v.length("rows")
	v.LEAQ(indexed(rows, end, 4), end)
	v.SHLQ(operand.Imm(5), stride)
	quarters := []int{0, 2, 1, 3} // as unpacking leaves them
	if v.wide {
		quarters = []int{0, 1, 2, 3}
	}
	y, zero := vectors{v.assembler, false, 4}, v.zeroVector()
	v.while("rows", rows, end, func() {
		cells := v.GP64()
		v.MOVL(at(rows, 0), cells.As32())
		v.SHLQ(operand.Imm(5), cells)
		v.ADDQ(matrix, cells)
		for strip, quarter := range quarters {
			if strip > 0 {
				v.ADDQ(stride, cells)
			}
			y.move(y.do(v.VPADDD, at(cells, 0), y.do(v.VPMOVZXWD, at(sums, 16*quarter))), at(cells, 0))
		}
		y.move(zero, at(sums, 0))
		y.move(zero, at(sums, vectorBytes))
		v.ADDQ(operand.Imm(2*vectorBytes), sums)
		v.ADDQ(operand.Imm(4), rows)
	})
	v.finish()
}
