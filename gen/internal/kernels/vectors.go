package kernels

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vectors writes what AVX2 and AVX-512 spell differently, so that one kernel can
// be written for both. Each operation returns a new register.
type vectors struct {
	assembler
	wide      bool // 512 bits, not 256
	laneBytes int
}

func (v vectors) bytes() int {
	if v.wide {
		return 2 * vectorBytes
	}
	return vectorBytes
}

// suffix ends the name of a kernel.
func (v vectors) suffix() string {
	if v.wide {
		return "AVX512"
	}
	return "AVX2"
}

func (v vectors) vector() reg.VecVirtual {
	if v.wide {
		return v.ZMM()
	}
	return v.YMM()
}

type instruction func(...operand.Op)

// do applies an instruction that has both widths.
func (v vectors) do(apply instruction, operands ...operand.Op) reg.VecVirtual {
	result := v.vector()
	apply(append(operands, result)...)
	return result
}

// either applies the AVX2 instruction, or its twin in AVX-512.
func (v vectors) either(narrow func(a, b, result operand.Op), wide instruction, a, b operand.Op) reg.VecVirtual {
	if v.wide {
		return v.do(wide, a, b)
	}
	result := v.YMM()
	narrow(a, b, result)
	return result
}

func (v vectors) and(a, b operand.Op) reg.VecVirtual { return v.either(v.VPAND, v.VPANDD, a, b) }
func (v vectors) or(a, b operand.Op) reg.VecVirtual  { return v.either(v.VPOR, v.VPORD, a, b) }
func (v vectors) xor(a, b operand.Op) reg.VecVirtual { return v.either(v.VPXOR, v.VPXORD, a, b) }

// without returns a &^ b.
func (v vectors) without(a, b operand.Op) reg.VecVirtual { return v.either(v.VPANDN, v.VPANDND, a, b) }

func (v vectors) move(from, to operand.Op) {
	if v.wide {
		v.VMOVDQU32(from, to)
	} else {
		v.VMOVDQU(from, to)
	}
}

func (v vectors) read(from operand.Mem) reg.VecVirtual {
	result := v.vector()
	v.move(from, result)
	return result
}

// byLane returns the instruction for lanes of 16 bits, or the one for 32.
func (v vectors) byLane(half, whole instruction) instruction {
	if v.laneBytes == 2 {
		return half
	}
	return whole
}

// repeated returns a vector in memory with the value in every lane.
func (v vectors) repeated(name string, value uint64) operand.Mem {
	for bits := 8 * v.laneBytes; bits < 64; bits *= 2 {
		value |= value << bits
	}
	return v.table(name, value)
}
