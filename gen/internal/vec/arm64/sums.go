package arm64

import (
	"slices"

	"github.com/queens/queens/gen/internal/vec"
)

func (m *neon) Variable(size int) vec.Vector {
	return m.update(shifting("VMOVI", vec.Lane8, 0), m.vector(newVector(size)))
}

func (m *neon) Replace(variable, v vec.Vector) { m.update(named("VMOV", vec.Lane8), variable, v) }

func (m *neon) AddTo(lane vec.Lane, variable, v vec.Vector) {
	m.update(named("VADD", lane), variable, variable, v)
}

func (m *neon) AddUpperHalvesTo(variable, v vec.Vector) {
	m.update(shifting("VUSRA", vec.Lane64, 32), variable, v)
}

func (m *neon) Total(v vec.Vector) vec.Word {
	pair := m.once(named("VADD", vec.Lane64), m.vectors[v].half(0), m.vectors[v].half(1))
	return m.word(m.compute("FMOVD F%d, R%d", m.once(named("VADDP", vec.Lane64), pair, pair)))
}

// ByteTaker looks the middle bytes up, which saves a mask after the shift.
func (m *neon) ByteTaker() func(vec.Vector, int) vec.Vector {
	const none = 0xff
	var rows [][]byte
	for i := byte(1); i <= 2; i++ {
		row := slices.Repeat([]byte{none}, registerBytes)
		row[0], row[4], row[8], row[12] = i, i+4, i+8, i+12
		rows = append(rows, row)
	}
	middle := m.Load(vec.Block, vec.At(m.table("middleBytes", rows...), 0))
	return func(v vec.Vector, i int) vec.Vector {
		switch i {
		case 0:
			return m.And(v, m.Constant32(vec.Block, 0xff))
		case 3:
			return m.ShiftRight(vec.Lane32, v, 24)
		}
		return m.each(lookUp, v, m.single(m.vectors[middle].half(i-1), vec.Block))
	}
}

func (m *neon) MultiplyPairs(a, b vec.Vector) vec.Vector {
	return m.update(multiplyAddUpper, m.each(multiplyLower, a, b), a, b)
}

func (m *neon) BitAdder(vectors int) func(vec.Mem, ...vec.Vector) {
	countBits := m.BitCounter(vectors)
	return func(sums vec.Mem, vectors ...vec.Vector) {
		bytes := countBits(vectors...)
		for i, half := range m.vectors[bytes].registers {
			v := m.Load(vec.Block, sums.Plus(i*vec.Block))
			lower, upper := m.vectors[v].half(0), m.vectors[v].half(1)
			m.emit("VUADDW V%d.B8, V%d.H8, V%d.H8", half, lower, lower)
			m.emit("VUADDW2 V%d.B16, V%d.H8, V%d.H8", half, upper, upper)
			m.Store(sums.Plus(i*vec.Block), v)
		}
	}
}

func (m *neon) LoadSums(sums vec.Mem, quarter int) vec.Vector {
	r := &register{isVector: true}
	m.loadInto(r, sums.Plus(quarter*registerBytes))
	return m.extend16(r)
}
