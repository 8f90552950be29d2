package amd64

import (
	"go/types"
	"math"
	"math/bits"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/queens/queens/gen/internal/vec"
)

// avx2 writes one kernel in AVX2. Its plain operations take vectors of 512 bits
// as well, so avx512 replaces only those that it does in another way.
type avx2 struct {
	*file
	detours vec.Detours
	words   []reg.GPVirtual             // by vec.Word, and by vec.Choice
	vectors []reg.VecVirtual            // by vec.Vector
	zeros   map[int]vec.Vector          // by size
	clip    func(dropped reg.GPVirtual) // in the last turn of EachVector, adds the lanes past the end
}

func (m *avx2) newWord() (vec.Word, reg.GPVirtual) {
	r := m.avo.GP64()
	m.words = append(m.words, r)
	return vec.Word(len(m.words) - 1), r
}

func (m *avx2) mem(at vec.Mem) operand.Mem {
	mem := operand.Mem{Base: m.words[at.Base], Disp: at.Offset}
	if at.Scale != 0 {
		mem = mem.Idx(m.words[at.Index], uint8(at.Scale))
	}
	return mem
}

func immediate(value int) operand.Constant {
	if value > math.MaxInt8 {
		return operand.U32(value)
	}
	return operand.U8(value)
}

func (m *avx2) parameter(part gotypes.Component) vec.Word {
	w, r := m.newWord()
	if resolved, err := part.Resolve(); err == nil && resolved.Type.Kind() == types.Uint32 {
		m.avo.Load(part, r.As32())
	} else {
		m.avo.Load(part, r) // which reports any error
	}
	return w
}

func (m *avx2) Param(name string) vec.Word { return m.parameter(m.avo.Param(name)) }
func (m *avx2) Base(name string) vec.Word  { return m.parameter(m.avo.Param(name).Base()) }
func (m *avx2) Len(name string) vec.Word   { return m.parameter(m.avo.Param(name).Len()) }

// Return needs VZEROUPPER, or the SSE code that Go compiles would run slowly afterwards.
func (m *avx2) Return(results ...vec.Word) {
	for i, result := range results {
		m.avo.Store(m.words[result], m.avo.ReturnIndex(i))
	}
	m.avo.VZEROUPPER()
	m.avo.RET()
	m.detours.Write()
}

func (m *avx2) Zero() vec.Word {
	w, r := m.newWord()
	m.avo.XORL(r.As32(), r.As32())
	return w
}

func (m *avx2) Copy(value vec.Word) vec.Word {
	w, _ := m.newWord()
	m.Assign(w, value)
	return w
}

func (m *avx2) Product(value vec.Word, factor int) vec.Word {
	w, r := m.newWord()
	m.avo.IMUL3Q(immediate(factor), m.words[value], r)
	return w
}

func (m *avx2) Address(of vec.Mem) vec.Word {
	w, _ := m.newWord()
	m.Point(w, of)
	return w
}

func (m *avx2) Read(lane vec.Lane, from vec.Mem) vec.Word {
	w, r := m.newWord()
	reads := map[vec.Lane]func(from, to operand.Op){
		vec.Lane8:  m.avo.MOVBLZX,
		vec.Lane16: m.avo.MOVWLZX,
		vec.Lane32: m.avo.MOVL,
	}
	reads[lane](m.mem(from), r.As32())
	return w
}

func (m *avx2) Increment8(at vec.Mem, wrapped func()) {
	m.avo.ADDB(immediate(1), m.mem(at))
	ifZero := func(label string) { m.avo.JEQ(operand.LabelRef(label)) }
	m.detours.Add(m, ifZero, func(label string) { m.avo.JMP(operand.LabelRef(label)) }, wrapped)
}

func (m *avx2) Write32(to vec.Mem, w vec.Word) { m.avo.MOVL(m.words[w].As32(), m.mem(to)) }
func (m *avx2) Write16(to vec.Mem, w vec.Word) { m.avo.MOVW(m.words[w].As16(), m.mem(to)) }

func (m *avx2) Assign(w, value vec.Word)     { m.avo.MOVQ(m.words[value], m.words[w]) }
func (m *avx2) Point(w vec.Word, at vec.Mem) { m.avo.LEAQ(m.mem(at), m.words[w]) }
func (m *avx2) Advance(w vec.Word, by int)   { m.avo.ADDQ(immediate(by), m.words[w]) }
func (m *avx2) AdvanceBy(w, by vec.Word)     { m.avo.ADDQ(m.words[by], m.words[w]) }

func (m *avx2) Scale(w vec.Word, factor int) {
	m.avo.SHLQ(immediate(bits.TrailingZeros(uint(factor))), m.words[w])
}

func (m *avx2) Raise(w, atLeast vec.Word) {
	m.avo.CMPQ(m.words[atLeast], m.words[w])
	m.avo.CMOVQGT(m.words[atLeast], m.words[w])
}

func (m *avx2) Comment(lines ...string) { m.avo.Comment(lines...) }
func (m *avx2) Label(name string)       { m.avo.Label(name) }

func (m *avx2) JumpIf(a vec.Word, is vec.Condition, b vec.Word, label string) {
	jumps := map[vec.Condition]func(operand.Op){vec.Less: m.avo.JL, vec.NotLess: m.avo.JGE, vec.NotEqual: m.avo.JNE}
	m.avo.CMPQ(m.words[a], m.words[b])
	jumps[is](operand.LabelRef(label))
}

func (m *avx2) JumpUnlessZero(w vec.Word, label string) {
	m.avo.TESTQ(m.words[w], m.words[w])
	m.avo.JNE(operand.LabelRef(label))
}

func (m *avx2) CountUp(w vec.Word, end int, label string) {
	m.avo.INCQ(m.words[w])
	m.avo.CMPQ(m.words[w], immediate(end))
	m.avo.JL(operand.LabelRef(label))
}
