package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/queens/queens/gen/internal/vec"
)

// An instruction takes its operands in Go's order, in which the result is last.
type instruction func(...operand.Op)

// byLane has an instruction for each size of lane that needs one.
type byLane map[vec.Lane]instruction

func threeOperands(apply func(a, b, result operand.Op)) instruction {
	return func(operands ...operand.Op) { apply(operands[0], operands[1], operands[2]) }
}

func (m *avx2) newVector(size int) reg.VecVirtual {
	if size > vec.Block {
		return m.avo.ZMM()
	}
	return m.avo.YMM()
}

// name makes a register known to the kernel.
func (m *avx2) name(r reg.VecVirtual) vec.Vector {
	m.vectors = append(m.vectors, r)
	return vec.Vector(len(m.vectors) - 1)
}

func (m *avx2) operand(o vec.Operand) operand.Op {
	if at, inMemory := o.(vec.Mem); inMemory {
		return m.mem(at)
	}
	return m.vectors[o.(vec.Vector)]
}

// sizeOf returns that of the largest register, and at least a block's.
func sizeOf(operands ...operand.Op) int {
	size := vec.Block
	for _, o := range operands {
		if r, ok := o.(reg.Register); ok {
			size = max(size, int(r.Size()))
		}
	}
	return size
}

// do puts the result of an instruction in a new register.
func (m *avx2) do(apply instruction, operands ...operand.Op) reg.VecVirtual {
	result := m.newVector(sizeOf(operands...))
	apply(append(operands, result)...)
	return result
}

// commuting applies an instruction whose operands may change places. Only the first can be in memory.
func (m *avx2) commuting(apply instruction, a, b vec.Operand) vec.Vector {
	if _, inMemory := b.(vec.Mem); inMemory {
		a, b = b, a
	}
	return m.name(m.do(apply, m.operand(a), m.operand(b)))
}

// logic chooses between an instruction for 256 bits and its twin for 512.
func logic(for256 func(a, b, result operand.Op), for512 instruction) instruction {
	return func(operands ...operand.Op) {
		if sizeOf(operands...) > vec.Block {
			for512(operands...)
		} else {
			threeOperands(for256)(operands...)
		}
	}
}

func (m *avx2) and() instruction { return logic(m.avo.VPAND, m.avo.VPANDD) }

func (m *avx2) move(from, to operand.Op) {
	if sizeOf(from, to) > vec.Block {
		m.avo.VMOVDQU32(from, to)
	} else {
		m.avo.VMOVDQU(from, to)
	}
}

func (m *avx2) load(size int, from operand.Mem) reg.VecVirtual {
	v := m.newVector(size)
	m.move(from, v)
	return v
}

func (m *avx2) Size(vec.Lane) int { return vec.Block }

func (m *avx2) Widest() int { return vec.Block }

func (m *avx2) LoadCrosswise(rows []vec.Mem) [4]vec.Vector { return vec.HalvesCrosswise(m, rows) }

func (m *avx2) Load(size int, from vec.Mem) vec.Vector { return m.name(m.load(size, m.mem(from))) }
func (m *avx2) Store(to vec.Mem, v vec.Vector)         { m.move(m.vectors[v], m.mem(to)) }

func (m *avx2) LoadHalves(low, high vec.Mem) vec.Vector {
	v := m.avo.YMM()
	m.avo.VBROADCASTI128(m.mem(low), v)
	m.avo.VINSERTI128(immediate(1), m.mem(high), v, v)
	return m.name(v)
}

func (m *avx2) LoadRepeated32(from vec.Mem) vec.Vector {
	return m.name(m.do(m.avo.VPBROADCASTD, m.mem(from)))
}

func (m *avx2) LoadBytesAs32(from vec.Mem) vec.Vector {
	return m.name(m.do(m.avo.VPMOVZXBD, m.mem(from)))
}

func (m *avx2) cleared(size int) vec.Vector {
	v := m.newVector(size)
	m.avo.VPXOR(v.AsY(), v.AsY(), v.AsY()) // which clears the bits above too
	return m.name(v)
}

// Zeros gives a kernel one register of zeros, however many operations want one.
func (m *avx2) Zeros(size int) vec.Vector {
	if _, made := m.zeros[size]; !made {
		m.zeros[size] = m.cleared(size)
	}
	return m.zeros[size]
}

func (m *avx2) zeroBlock() reg.VecVirtual {
	zeros := m.Zeros(vec.Block)
	return m.vectors[zeros]
}

func (m *avx2) Ones(size int) vec.Vector { return m.name(m.load(size, m.table("ones", 1<<64-1))) }

func (m *avx2) constant(size int, value uint32) reg.VecVirtual {
	r := m.avo.GP64()
	m.avo.MOVL(operand.U32(value), r.As32())
	return m.repeat(size, vec.Lane32, r)
}

func (m *avx2) Constant32(size int, value uint32) vec.Vector { return m.name(m.constant(size, value)) }

func (m *avx2) repeat(size int, lane vec.Lane, r reg.GPVirtual) reg.VecVirtual {
	one, all := m.avo.XMM(), m.newVector(size)
	if lane == vec.Lane64 {
		m.avo.VMOVQ(r, one)
	} else {
		m.avo.VMOVD(r.As32(), one)
	}
	broadcast := byLane{vec.Lane16: m.avo.VPBROADCASTW, vec.Lane32: m.avo.VPBROADCASTD, vec.Lane64: m.avo.VPBROADCASTQ}
	broadcast[lane](one, all)
	return all
}

func (m *avx2) Repeat(size int, lane vec.Lane, w vec.Word) vec.Vector {
	return m.name(m.repeat(size, lane, m.words[w]))
}

// Uniform stays in memory, where an instruction can read it at no cost in registers.
func (m *avx2) Uniform(from vec.Mem) vec.Operand { return from }

func (m *avx2) And(a, b vec.Operand) vec.Vector { return m.commuting(m.and(), a, b) }

func (m *avx2) Or(a, b vec.Operand) vec.Vector {
	return m.commuting(logic(m.avo.VPOR, m.avo.VPORD), a, b)
}

func (m *avx2) Xor(a, b vec.Operand) vec.Vector {
	return m.commuting(logic(m.avo.VPXOR, m.avo.VPXORD), a, b)
}

func (m *avx2) AndNot(a vec.Operand, b vec.Vector) vec.Vector {
	return m.name(m.do(logic(m.avo.VPANDN, m.avo.VPANDND), m.operand(a), m.vectors[b]))
}

func (m *avx2) add(lane vec.Lane) instruction {
	return byLane{
		vec.Lane8:  m.avo.VPADDB,
		vec.Lane16: m.avo.VPADDW,
		vec.Lane32: m.avo.VPADDD,
		vec.Lane64: m.avo.VPADDQ,
	}[lane]
}

func (m *avx2) Add(lane vec.Lane, a, b vec.Operand) vec.Vector { return m.commuting(m.add(lane), a, b) }

func (m *avx2) SubtractBytes(a, b vec.Vector) vec.Vector {
	return m.name(m.do(m.avo.VPSUBB, m.vectors[b], m.vectors[a]))
}

func (m *avx2) Min(lane vec.Lane, a, b vec.Vector) vec.Vector {
	return m.commuting(byLane{vec.Lane16: m.avo.VPMINUW, vec.Lane32: m.avo.VPMINUD}[lane], a, b)
}

func (m *avx2) ShiftLeft(lane vec.Lane, v vec.Vector, bits int) vec.Vector {
	shift := byLane{vec.Lane16: m.avo.VPSLLW, vec.Lane32: m.avo.VPSLLD, vec.Lane64: m.avo.VPSLLQ}[lane]
	return m.name(m.do(shift, immediate(bits), m.vectors[v]))
}

func (m *avx2) ShiftRight(lane vec.Lane, v vec.Vector, bits int) vec.Vector {
	shift := byLane{vec.Lane16: m.avo.VPSRLW, vec.Lane32: m.avo.VPSRLD, vec.Lane64: m.avo.VPSRLQ}[lane]
	return m.name(m.do(shift, immediate(bits), m.vectors[v]))
}

func (m *avx2) ShiftEach32(v vec.Vector, bits vec.Operand) vec.Vector {
	return m.name(m.do(m.avo.VPSLLVD, m.operand(bits), m.vectors[v]))
}

func (m *avx2) Multiply16(v vec.Vector, factors vec.Operand) vec.Vector {
	return m.commuting(m.avo.VPMULLW, factors, v)
}

func (m *avx2) Interleave(lane vec.Lane, a, b vec.Vector) (lower, upper vec.Vector) {
	unpack := map[vec.Lane]struct{ lower, upper instruction }{
		vec.Lane8:  {m.avo.VPUNPCKLBW, m.avo.VPUNPCKHBW},
		vec.Lane16: {m.avo.VPUNPCKLWD, m.avo.VPUNPCKHWD},
		vec.Lane32: {m.avo.VPUNPCKLDQ, m.avo.VPUNPCKHDQ},
		vec.Lane64: {m.avo.VPUNPCKLQDQ, m.avo.VPUNPCKHQDQ},
	}[lane]
	lower = m.name(m.do(unpack.lower, m.vectors[b], m.vectors[a]))
	upper = m.name(m.do(unpack.upper, m.vectors[b], m.vectors[a]))
	return lower, upper
}
