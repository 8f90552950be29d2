package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/queens/queens/gen/internal/vec"
)

func (m *avx2) Lowest(lane vec.Lane, v vec.Vector) vec.Vector {
	zeros := m.Zeros(sizeOf(m.vectors[v]))
	subtract := byLane{vec.Lane16: m.avo.VPSUBW, vec.Lane32: m.avo.VPSUBD}[lane]
	return m.And(v, m.name(m.do(subtract, m.vectors[v], m.vectors[zeros])))
}

// floatBias is the exponent of 1 as a float32.
const floatBias = 127

// exponents takes a bit's number from its exponent as a float. Doubling drops the sign.
func (m *avx2) exponents(v vec.Vector, bias operand.Op) vec.Vector {
	float := m.do(m.avo.VCVTDQ2PS, m.vectors[v])
	biased := m.do(m.avo.VPSRLD, immediate(24), m.do(m.avo.VPADDD, float, float))
	return m.name(m.do(m.avo.VPSUBD, bias, biased))
}

func (m *avx2) BitNumberer() func(vec.Vector) vec.Vector {
	bias := m.constant(vec.Block, floatBias)
	return func(v vec.Vector) vec.Vector { return m.exponents(v, bias) }
}

func (m *avx2) BitNumbers(lane vec.Lane, v vec.Vector) vec.Vector {
	if lane == vec.Lane32 {
		return m.exponents(v, m.repeated("floatBias", lane, floatBias))
	}
	// Each shift of a de Bruijn sequence has other bits on top. The upper byte
	// of a lane looks up entry 0, which is column 0, and so stays zero.
	const sequence = 0x09af
	var columns [2]uint64
	for col := range uint64(16) {
		top := uint16(sequence<<col) >> 12
		columns[top/8] |= col << (top % 8 * 8)
	}
	shifted := m.do(m.avo.VPMULLW, m.repeated("deBruijn", lane, sequence), m.vectors[v])
	top := m.do(m.avo.VPSRLW, immediate(12), shifted)
	return m.name(m.do(m.avo.VPSHUFB, top, m.load(sizeOf(top), m.table("columns", columns[:]...))))
}

// BitCounter must look each nibble up. That takes seven instructions, and five
// make two blocks of three, one of them worth double.
func (m *avx2) BitCounter(blocks int) func(...vec.Vector) vec.Vector {
	nibble := m.constant(vec.Block, 0x0f0f0f0f)
	tables := []reg.VecVirtual{m.load(vec.Block, m.table("nibbleOnes", 0x0302020102010100, 0x0403030203020201))}
	if blocks >= 3 {
		tables = append(tables, m.do(m.avo.VPADDB, tables[0], tables[0]))
	}
	return func(ones ...vec.Vector) vec.Vector {
		var twos []vec.Vector
		for len(ones) >= 3 {
			differ := m.Xor(ones[0], ones[1])
			twos = append(twos, m.Or(m.And(ones[0], ones[1]), m.And(differ, ones[2])))
			ones = append(ones[3:], m.Xor(differ, ones[2]))
		}
		var counts reg.VecVirtual
		for worth, blocks := range [][]vec.Vector{ones, twos} {
			for _, block := range blocks {
				for _, half := range []vec.Vector{block, m.ShiftRight(vec.Lane16, block, 4)} {
					found := m.do(m.avo.VPSHUFB, m.do(m.and(), nibble, m.vectors[half]), tables[worth])
					if counts != nil {
						found = m.do(m.avo.VPADDB, found, counts)
					}
					counts = found
				}
			}
		}
		return m.name(counts)
	}
}

func (m *avx2) Remainder(set, always vec.Operand) func(vec.Vector) vec.Vector {
	return func(taken vec.Vector) vec.Vector { return m.Or(always, m.AndNot(set, taken)) }
}

func (m *avx2) SwapBits(a, b, mask vec.Vector, shift int) (newA, newB vec.Vector) {
	differ := m.And(mask, m.Xor(b, m.ShiftRight(vec.Lane16, a, shift)))
	newB = m.Xor(differ, b)
	return m.Xor(m.ShiftLeft(vec.Lane16, differ, shift), a), newB
}

func (m *avx2) LowBits(sizes vec.Mem, first vec.Word) vec.Vector {
	before := m.repeat(vec.Block, vec.Lane16, m.words[first])
	var halves [2]reg.VecVirtual
	for i := range halves {
		over := m.do(m.avo.VPSUBUSW, before, m.load(vec.Block, m.mem(sizes.Plus(i*vec.Block))))
		halves[i] = m.do(m.avo.VPMINUW, m.repeated("eights", vec.Lane16, 8), over)
	}
	counts := m.do(m.avo.VPERMQ, operand.U8(0b11_01_10_00), m.do(m.avo.VPACKUSWB, halves[1], halves[0]))
	return m.name(m.do(m.avo.VPSHUFB, counts, m.load(vec.Block, m.table("lowBits", 0x7f3f1f0f07030100, 0xff))))
}
