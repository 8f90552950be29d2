package arm64

import (
	"fmt"

	"github.com/queens/queens/gen/internal/vec"
)

const (
	registerBytes = 16
	maxPairOffset = 1008 // of a load or store of two registers
)

// A vector has a register for each 16 bytes, or just one if those are the same.
type vector struct {
	registers []*register
	size      int
}

func (v vector) half(i int) *register { return v.registers[i%len(v.registers)] }

func newVector(size int) vector {
	low := &register{isVector: true}
	if size == registerBytes {
		return vector{[]*register{low}, size}
	}
	low.next = &register{isVector: true}
	return vector{[]*register{low, low.next}, size}
}

// vector makes a vector known to the kernel.
func (m *neon) vector(v vector) vec.Vector {
	m.vectors = append(m.vectors, v)
	return vec.Vector(len(m.vectors) - 1)
}

func (m *neon) single(r *register, size int) vec.Vector {
	return m.vector(vector{[]*register{r}, size})
}

// once puts the result of one instruction in a new register.
func (m *neon) once(op operation, operands ...*register) *register {
	result := &register{isVector: true}
	op(m, append([]*register{result}, operands...)...)
	return result
}

// each applies an instruction to each half of some vectors.
func (m *neon) each(op operation, operands ...vec.Operand) vec.Vector {
	var inputs []vec.Vector
	size, halves := 0, 0
	for _, o := range operands {
		if at, inMemory := o.(vec.Mem); inMemory {
			o = m.Load(vec.Block, at)
		}
		v := o.(vec.Vector)
		inputs = append(inputs, v)
		size, halves = max(size, m.vectors[v].size), max(halves, len(m.vectors[v].registers))
	}
	return m.update(op, m.vector(vector{newVector(halves * registerBytes).registers, size}), inputs...)
}

// update is each with the result in a given vector.
func (m *neon) update(op operation, result vec.Vector, operands ...vec.Vector) vec.Vector {
	for i, r := range m.vectors[result].registers {
		registers := []*register{r}
		for _, v := range operands {
			registers = append(registers, m.vectors[v].half(i))
		}
		op(m, registers...)
	}
	return result
}

// Size is eight lanes as far as a block goes, since one table lookup packs that many.
func (m *neon) Size(lane vec.Lane) int { return min(8*int(lane), vec.Block) }

func (m *neon) Widest() int { return vec.Block }

func (m *neon) LoadCrosswise(rows []vec.Mem) [4]vec.Vector { return vec.HalvesCrosswise(m, rows) }

// quad is memory for one register, for which Go's assembler takes no index.
func (m *neon) quad(at vec.Mem) (format string, registers []*register) {
	if at.Offset == 0 {
		return "(R%d)", []*register{m.address(at)}
	}
	return m.memory(at, registerBytes)
}

func (m *neon) loadInto(r *register, from vec.Mem) {
	format, registers := m.quad(from)
	m.emit("FMOVQ "+format+", F%d", append(registers, r)...)
}

func (m *neon) Load(size int, from vec.Mem) vec.Vector {
	v := newVector(size)
	if size == vec.Block && from.Offset <= maxPairOffset {
		base := m.address(from.Plus(-from.Offset))
		m.emit(fmt.Sprintf("FLDPQ %d(R%%d), (F%%d, F%%d)", from.Offset), base, v.half(0), v.half(1))
		return m.vector(v)
	}
	for i, r := range v.registers {
		m.loadInto(r, from.Plus(i*registerBytes))
	}
	return m.vector(v)
}

func (m *neon) Store(to vec.Mem, lanes vec.Vector) {
	v := m.vectors[lanes]
	if v.size == vec.Block && to.Offset <= maxPairOffset {
		base := m.address(to.Plus(-to.Offset))
		m.emit(fmt.Sprintf("FSTPQ (F%%d, F%%d), %d(R%%d)", to.Offset), v.half(0), v.half(1), base)
		return
	}
	for i := range v.size / registerBytes {
		format, registers := m.quad(to.Plus(i * registerBytes))
		m.emit("FMOVQ F%d, "+format, append([]*register{v.half(i)}, registers...)...)
	}
}

func (m *neon) LoadHalves(low, high vec.Mem) vec.Vector {
	v := newVector(vec.Block)
	m.loadInto(v.half(0), low)
	m.loadInto(v.half(1), high)
	return m.vector(v)
}

func (m *neon) LoadRepeated32(from vec.Mem) vec.Vector {
	r := &register{isVector: true}
	m.emit("VLD1R (R%d), [V%d.S4]", m.address(from), r)
	return m.single(r, vec.Block)
}

func (m *neon) LoadBytesAs32(from vec.Mem) vec.Vector {
	bytes, halves := &register{isVector: true}, &register{isVector: true}
	format, registers := m.memory(from, 8)
	m.emit("FMOVD "+format+", F%d", append(registers, bytes)...)
	m.emit("VUXTL V%d.B8, V%d.H8", bytes, halves)
	return m.extend16(halves)
}

// extend16 makes a block of eight 16-bit lanes.
func (m *neon) extend16(lanes *register) vec.Vector {
	v := newVector(vec.Block)
	m.emit("VUXTL V%d.H4, V%d.S4", lanes, v.half(0))
	m.emit("VUXTL2 V%d.H8, V%d.S4", lanes, v.half(1))
	return m.vector(v)
}

func (m *neon) repeat(lane vec.Lane, w *register) *register {
	r := &register{isVector: true}
	m.emit("VDUP R%d, V%d."+arrangements[lane].inGo, w, r)
	return r
}

// repeated returns a constant.
func (m *neon) repeated(size int, lane vec.Lane, value uint32) vec.Vector {
	return m.single(m.constant(fmt.Sprint(lane, value), func() *register {
		if lane == vec.Lane8 {
			return m.once(shifting("VMOVI", lane, int(value)))
		}
		return m.repeat(lane, m.compute(fmt.Sprintf("MOVD $%#x, R%%d", value)))
	}), size)
}

func (m *neon) Zeros(size int) vec.Vector { return m.repeated(size, vec.Lane8, 0) }
func (m *neon) Ones(size int) vec.Vector  { return m.repeated(size, vec.Lane8, 0xff) }
func (m *neon) Constant32(size int, value uint32) vec.Vector {
	return m.repeated(size, vec.Lane32, value)
}
func (m *neon) Uniform(from vec.Mem) vec.Operand { return m.Load(registerBytes, from) }

func (m *neon) Repeat(size int, lane vec.Lane, w vec.Word) vec.Vector {
	return m.single(m.repeat(lane, m.words[w]), size)
}

func (m *neon) And(a, b vec.Operand) vec.Vector { return m.each(named("VAND", vec.Lane8), a, b) }
func (m *neon) Or(a, b vec.Operand) vec.Vector  { return m.each(named("VORR", vec.Lane8), a, b) }
func (m *neon) Xor(a, b vec.Operand) vec.Vector { return m.each(named("VEOR", vec.Lane8), a, b) }

func (m *neon) AndNot(a vec.Operand, b vec.Vector) vec.Vector {
	return m.each(encoded("bic", vec.Lane8), a, b)
}
func (m *neon) Add(lane vec.Lane, a, b vec.Operand) vec.Vector {
	return m.each(named("VADD", lane), a, b)
}
func (m *neon) SubtractBytes(a, b vec.Vector) vec.Vector {
	return m.each(named("VSUB", vec.Lane8), a, b)
}
func (m *neon) Min(lane vec.Lane, a, b vec.Vector) vec.Vector {
	return m.each(named("VUMIN", lane), a, b)
}

func (m *neon) ShiftLeft(lane vec.Lane, v vec.Vector, bits int) vec.Vector {
	return m.each(shifting("VSHL", lane, bits), v)
}

func (m *neon) ShiftRight(lane vec.Lane, v vec.Vector, bits int) vec.Vector {
	return m.each(shifting("VUSHR", lane, bits), v)
}

func (m *neon) ShiftEach32(v vec.Vector, bits vec.Operand) vec.Vector {
	return m.each(encoded("ushl", vec.Lane32), v, bits)
}

func (m *neon) Multiply16(v vec.Vector, factors vec.Operand) vec.Vector {
	return m.each(encoded("mul", vec.Lane16), v, factors)
}

func (m *neon) Interleave(lane vec.Lane, a, b vec.Vector) (lower, upper vec.Vector) {
	return m.each(named("VZIP1", lane), a, b), m.each(named("VZIP2", lane), a, b)
}
