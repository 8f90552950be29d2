package kernels

import (
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A keeper stores those lanes of the values in which test is not zero, packed
// together, and adds their number to count. It takes no branch, and may write
// up to a vector past them.
type keeper func(test reg.VecVirtual, count reg.GPVirtual, to places, values []reg.VecVirtual)

// places gives where each value goes, for a count.
type places func(count reg.Register) []operand.Mem

func (v vectors) newKeeper(zero reg.VecVirtual) keeper {
	switch {
	case v.wide:
		return v.compress
	case v.laneBytes == 2:
		return v.shufflingKeeper(zero)
	}
	c := v.newCompactor()
	return func(test reg.VecVirtual, count reg.GPVirtual, to places, values []reg.VecVirtual) {
		empty := v.YMM()
		v.VPCMPEQD(zero, test, empty)
		c.store(c.lanesOf(empty), count, to(count), values)
	}
}

// compress is the keeper of AVX-512, which has an instruction for the job.
func (v vectors) compress(test reg.VecVirtual, count reg.GPVirtual, to places, values []reg.VecVirtual) {
	kept, number := v.K(), v.GP64()
	v.byLane(v.VPTESTMW, v.VPTESTMD)(test, test, kept)
	for i, value := range values {
		// Compressing straight to memory is very slow on Zen 4, and compressing
		// with zeros waits for the register's old value there.
		packed := v.do(v.VMOVDQA32, value)
		v.byLane(v.VPCOMPRESSW, v.VPCOMPRESSD)(value, kept, packed)
		v.move(packed, to(count)[i])
	}
	v.KMOVD(kept, number.As32())
	v.POPCNTL(number.As32(), number.As32())
	v.ADDQ(number, count)
}

// shufflingKeeper packs each half of a vector of 16-bit lanes on its own, since
// AVX2 cannot move such lanes across the middle.
func (v vectors) shufflingKeeper(zero reg.VecVirtual) keeper {
	var shuffles []uint64
	for kept := range 1 << vectorLanes {
		var order [2]uint64
		for i, rest := 0, uint8(kept); rest != 0; i, rest = i+1, rest&(rest-1) {
			order[i/4] |= (0x0100 + 0x0202*uint64(bits.TrailingZeros8(rest))) << (i % 4 * 16)
		}
		shuffles = append(shuffles, order[:]...)
	}
	table := v.GP64()
	v.LEAQ(v.table("shuffles", shuffles...), table)
	return func(test reg.VecVirtual, count reg.GPVirtual, to places, values []reg.VecVirtual) {
		empty, order, low, high := v.YMM(), v.YMM(), v.GP64(), v.GP64()
		v.VPCMPEQW(zero, test, empty)
		v.VPACKSSWB(zero, empty, empty)
		v.VPMOVMSKB(empty, high.As32())
		v.XORL(operand.U32(0x00ff00ff), high.As32())
		v.SHLL(operand.Imm(4), high.As32())
		v.MOVWLZX(high.As16(), low.As32())
		v.SHRL(operand.Imm(16), high.As32())
		v.VMOVDQU(indexed(table, low, 1), order.AsX())
		v.VINSERTI128(operand.Imm(1), indexed(table, high, 1), order, order)
		v.POPCNTL(low.As32(), low.As32())
		v.POPCNTL(high.As32(), high.As32())
		v.ADDQ(count, low)
		for i, value := range values {
			packed := v.do(v.VPSHUFB, order, value)
			v.VMOVDQU(packed.AsX(), to(count)[i])
			v.VEXTRACTI128(operand.Imm(1), packed, to(low)[i])
		}
		v.LEAQ(indexed(low, high, 1), count)
	}
}
