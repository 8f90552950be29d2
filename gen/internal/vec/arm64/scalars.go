package arm64

import (
	"fmt"
	"go/types"
	"maps"
	"math/bits"

	"github.com/mmcloughlin/avo/gotypes"

	"github.com/queens/queens/gen/internal/vec"
)

func log2(power int) int { return bits.TrailingZeros(uint(power)) }

// word makes a register known to the kernel.
func (m *neon) word(r *register) vec.Word {
	m.words = append(m.words, r)
	return vec.Word(len(m.words) - 1)
}

// compute writes an instruction whose last operand is a new register.
func (m *neon) compute(format string, operands ...*register) *register {
	result := &register{}
	m.emit(format, append(operands, result)...)
	return result
}

// change writes an instruction whose last operand is w, and forgets the addresses made from w.
func (m *neon) change(w vec.Word, format string, operands ...*register) {
	m.emit(format, append(operands, m.words[w])...)
	usesWord := func(at vec.Mem, _ *register) bool { return at.Base == w || at.Scale != 0 && at.Index == w }
	maps.DeleteFunc(m.addresses, usesWord)
}

func addConstant(n int) string {
	if n < 0 {
		return fmt.Sprintf("SUB $%d, R%%d, R%%d", -n)
	}
	return fmt.Sprintf("ADD $%d, R%%d, R%%d", n)
}

func addScaled(scale int) string { return fmt.Sprintf("ADD R%%d<<%d, R%%d, R%%d", log2(scale)) }

// address returns a register that holds an address. It works each out once.
func (m *neon) address(at vec.Mem) *register {
	switch {
	case at.Scale == 0 && at.Offset == 0:
		return m.words[at.Base]
	case m.addresses[at] != nil:
	case at.Offset != 0:
		m.addresses[at] = m.compute(addConstant(at.Offset), m.address(at.Plus(-at.Offset)))
	default:
		m.addresses[at] = m.compute(addScaled(at.Scale), m.words[at.Index], m.words[at.Base])
	}
	return m.addresses[at]
}

// memory returns the operand for an access of the given size. That can have an
// index that is scaled by the size, or else an offset of up to 4095 times the size.
func (m *neon) memory(at vec.Mem, size int) (format string, registers []*register) {
	if at.Offset == 0 && at.Scale == 1 {
		return "(R%d)(R%d)", []*register{m.words[at.Base], m.words[at.Index]}
	}
	if at.Offset == 0 && at.Scale == size {
		return fmt.Sprintf("(R%%d)(R%%d<<%d)", log2(size)), []*register{m.words[at.Base], m.words[at.Index]}
	}
	offset := at.Offset % (4096 * size)
	return fmt.Sprintf("%d(R%%d)", offset), []*register{m.address(at.Plus(-offset))}
}

func (m *neon) read(name string, from vec.Mem, size int) *register {
	format, registers := m.memory(from, size)
	return m.compute(name+" "+format+", R%d", registers...)
}

// write takes an instruction with its first operand.
func (m *neon) write(instruction string, r *register, to vec.Mem, size int) {
	format, registers := m.memory(to, size)
	m.emit(instruction+", "+format, append([]*register{r}, registers...)...)
}

func inFrame(part gotypes.Component) (place string, kind types.BasicKind) {
	resolved, err := part.Resolve()
	if err != nil {
		panic("arm64: " + err.Error())
	}
	return resolved.Addr.Asm(), resolved.Type.Kind()
}

func (m *neon) parameter(part gotypes.Component) vec.Word {
	place, kind := inFrame(part)
	if kind == types.Uint32 {
		return m.word(m.compute("MOVWU " + place + ", R%d"))
	}
	return m.word(m.compute("MOVD " + place + ", R%d"))
}

func (m *neon) Param(name string) vec.Word { return m.parameter(m.signature.Params().Lookup(name)) }
func (m *neon) Base(name string) vec.Word {
	return m.parameter(m.signature.Params().Lookup(name).Base())
}
func (m *neon) Len(name string) vec.Word { return m.parameter(m.signature.Params().Lookup(name).Len()) }

func (m *neon) Return(results ...vec.Word) {
	for i, result := range results {
		place, _ := inFrame(m.signature.Results().At(i))
		m.emit("MOVD R%d, "+place, m.words[result])
	}
	m.emit("RET")
	m.detours.Write()
}

func (m *neon) Zero() vec.Word           { return m.word(m.compute("MOVD $0, R%d")) }
func (m *neon) Copy(w vec.Word) vec.Word { return m.word(m.compute("MOVD R%d, R%d", m.words[w])) }

func (m *neon) Product(w vec.Word, factor int) vec.Word {
	product := m.Copy(w)
	m.Scale(product, factor)
	return product
}

func (m *neon) Address(of vec.Mem) vec.Word {
	w := m.word(&register{})
	m.Point(w, of)
	return w
}

func (m *neon) Point(w vec.Word, at vec.Mem) {
	if at.Scale != 0 && at.Offset == 0 {
		m.change(w, addScaled(at.Scale), m.words[at.Index], m.words[at.Base])
	} else {
		m.change(w, addConstant(at.Offset), m.address(at.Plus(-at.Offset)))
	}
}

func (m *neon) Read(lane vec.Lane, from vec.Mem) vec.Word {
	names := map[vec.Lane]string{vec.Lane8: "MOVBU", vec.Lane16: "MOVHU", vec.Lane32: "MOVWU"}
	return m.word(m.read(names[lane], from, int(lane)))
}

func (m *neon) Write16(to vec.Mem, w vec.Word) { m.write("MOVH R%d", m.words[w], to, 2) }
func (m *neon) Write32(to vec.Mem, w vec.Word) { m.write("MOVW R%d", m.words[w], to, 4) }

func (m *neon) Increment8(at vec.Mem, wrapped func()) {
	sum := m.compute(addConstant(1), m.read("MOVBU", at, 1))
	m.write("MOVB R%d", sum, at, 1)
	ifCarry := func(label string) { m.jump("TBNZ $8, R%d,", label, sum) }
	m.detours.Add(m, ifCarry, func(label string) { m.jump("B", label) }, wrapped)
}

func (m *neon) Assign(w, value vec.Word)   { m.change(w, "MOVD R%d, R%d", m.words[value]) }
func (m *neon) Advance(w vec.Word, by int) { m.Point(w, vec.At(w, by)) }
func (m *neon) AdvanceBy(w, by vec.Word)   { m.change(w, "ADD R%d, R%d", m.words[by]) }

func (m *neon) Scale(w vec.Word, factor int) { m.change(w, fmt.Sprintf("LSL $%d, R%%d", log2(factor))) }

func (m *neon) Raise(w, atLeast vec.Word) {
	m.emit("CMP R%d, R%d", m.words[w], m.words[atLeast])
	m.change(w, "CSEL GT, R%d, R%d, R%d", m.words[atLeast], m.words[w])
}

func (m *neon) Comment(lines ...string) {
	for _, line := range lines {
		m.emit("// " + line)
	}
}

func (m *neon) Label(name string) {
	m.code = append(m.code, instruction{label: name})
	clear(m.addresses)
}

func (m *neon) jump(format, label string, registers ...*register) {
	m.code = append(m.code, instruction{format: format + " " + label, registers: registers, jumpsTo: label})
}

func (m *neon) JumpIf(a vec.Word, is vec.Condition, b vec.Word, label string) {
	m.emit("CMP R%d, R%d", m.words[b], m.words[a])
	m.jump(map[vec.Condition]string{vec.Less: "BLT", vec.NotLess: "BGE", vec.NotEqual: "BNE"}[is], label)
}

func (m *neon) JumpUnlessZero(w vec.Word, label string) { m.jump("CBNZ R%d,", label, m.words[w]) }

func (m *neon) CountUp(w vec.Word, end int, label string) {
	m.Advance(w, 1)
	m.emit(fmt.Sprintf("CMP $%d, R%%d", end), m.words[w])
	m.jump("BLT", label)
}
