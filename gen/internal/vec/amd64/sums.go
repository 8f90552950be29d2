package amd64

import "github.com/queens/queens/gen/internal/vec"

func (m *avx2) Variable(size int) vec.Vector   { return m.cleared(size) }
func (m *avx2) Replace(variable, v vec.Vector) { m.avo.VMOVDQA(m.vectors[v], m.vectors[variable]) }

func (m *avx2) AddTo(lane vec.Lane, variable, v vec.Vector) {
	m.add(lane)(m.vectors[v], m.vectors[variable], m.vectors[variable])
}

func (m *avx2) AddUpperHalvesTo(variable, v vec.Vector) {
	m.AddTo(vec.Lane64, variable, m.ShiftRight(vec.Lane64, v, 32))
}

func (m *avx2) Total(v vec.Vector) vec.Word {
	sums, other := m.vectors[v], m.avo.XMM()
	w, r := m.newWord()
	m.avo.VEXTRACTI128(immediate(1), sums, other)
	m.avo.VPADDQ(other, sums.AsX(), sums.AsX())
	m.avo.VPSRLDQ(immediate(8), sums.AsX(), other)
	m.avo.VPADDQ(other, sums.AsX(), sums.AsX())
	m.avo.VMOVQ(sums.AsX(), r)
	return w
}

func (m *avx2) ByteTaker() func(vec.Vector, int) vec.Vector {
	lowByte := m.Constant32(vec.Block, 0xff)
	return func(v vec.Vector, i int) vec.Vector {
		if i > 0 {
			v = m.ShiftRight(vec.Lane32, v, 8*i)
		}
		if i < 3 {
			v = m.And(lowByte, v)
		}
		return v
	}
}

// MultiplyPairs has an instruction for the even lanes only.
func (m *avx2) MultiplyPairs(a, b vec.Vector) vec.Vector {
	even := m.commuting(m.avo.VPMULUDQ, a, b)
	odd := m.commuting(m.avo.VPMULUDQ, m.ShiftRight(vec.Lane64, a, 32), m.ShiftRight(vec.Lane64, b, 32))
	return m.Add(vec.Lane64, odd, even)
}

// BitAdder unpacks each 16 bytes apart, so the middle quarters of its sums change places.
func (m *avx2) BitAdder(vectors int) func(vec.Mem, ...vec.Vector) {
	countBits, zeros := m.BitCounter(vectors), m.zeroBlock()
	return func(sums vec.Mem, vectors ...vec.Vector) {
		bytes := countBits(vectors...)
		for half, unpack := range []instruction{m.avo.VPUNPCKLBW, m.avo.VPUNPCKHBW} {
			place := sums.Plus(half * vec.Block)
			m.Store(place, m.Add(vec.Lane16, place, m.name(m.do(unpack, zeros, m.vectors[bytes]))))
		}
	}
}

func (m *avx2) LoadSums(sums vec.Mem, quarter int) vec.Vector {
	return m.loadQuarter(sums, [...]int{0, 2, 1, 3}[quarter])
}

func (m *avx2) loadQuarter(sums vec.Mem, place int) vec.Vector {
	return m.name(m.do(m.avo.VPMOVZXWD, m.mem(sums.Plus(16*place))))
}
