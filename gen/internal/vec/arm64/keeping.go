package arm64

import (
	"fmt"
	"math/bits"

	"github.com/queens/queens/gen/internal/vec"
)

// NEON packs lanes by a lookup of bytes, in an order from a table. A choice is the
// word that indexes that table, with a bit for each lane that is kept.

// gatherBits times eight bytes of 0 or 255 has a bit for each in its top byte.
// It is 0x0102040810204080, which does that for bytes of 0 or 1, over 255 modulo 2^64.
const gatherBits = 0x103070f1f3f80

// choose picks the lanes that are zero, or the others. No instruction gathers a
// mask, so each lane is folded into a byte, and one multiplication gathers those.
func (m *neon) choose(lane vec.Lane, lanes vec.Vector, zero bool) vec.Choice {
	v, fold := m.vectors[lanes], encoded("umaxp", vec.Lane8)
	bytes := m.once(fold, v.half(0), v.half(1))
	for size := lane / 2; size > vec.Lane8; size /= 2 {
		bytes = m.once(fold, bytes, bytes)
	}
	if zero {
		zeros := m.Zeros(registerBytes)
		bytes = m.once(named("VCMEQ", vec.Lane8), bytes, m.vectors[zeros].half(0))
	} else {
		bytes = m.once(named("VCMTST", vec.Lane8), bytes, bytes)
	}
	loadFactor := func() *register { return m.compute(fmt.Sprintf("MOVD $%#x, R%%d", uint64(gatherBits))) }
	factor := m.constant("gatherBits", loadFactor)
	product := m.compute("MUL R%d, R%d, R%d", factor, m.compute("FMOVD F%d, R%d", bytes))
	// Where there are four lanes, folding has left each there twice.
	kept := m.compute(fmt.Sprintf("LSR $%d, R%%d, R%%d", 64-v.size/int(lane)), product)
	if m.clip != nil {
		m.clip(kept)
	}
	return vec.Choice(m.word(kept))
}

func (m *neon) ChoosesSlowly() bool { return true }

func (m *neon) NonZero(lane vec.Lane) func(vec.Vector) vec.Choice {
	return func(v vec.Vector) vec.Choice { return m.choose(lane, v, false) }
}

func (m *neon) Disjoint(lane vec.Lane, bits vec.Vector) func(vec.Vector) vec.Choice {
	return func(v vec.Vector) vec.Choice { return m.choose(lane, m.And(v, bits), true) }
}

// Marker stores 0 for blocks with nothing in common.
func (m *neon) Marker() func(vec.Mem, int, func(int) vec.Mem) {
	return func(mark vec.Mem, blocks int, block func(int) vec.Mem) {
		common := vec.Intersection(m, vec.Block, blocks, block)
		either := m.once(named("VORR", vec.Lane8), m.vectors[common].half(0), m.vectors[common].half(1))
		m.write("FMOVS F%d", m.once(largestOf32, either), mark, 4)
	}
}

func (m *neon) Marked() func(vec.Mem) vec.Choice {
	return func(marks vec.Mem) vec.Choice { return m.choose(vec.Lane32, m.Load(vec.Block, marks), false) }
}

func (m *neon) EachVector(label string, i, end vec.Word, body func()) {
	vec.WholeVectors(m, label, i, end, vec.Block/4, body)
	m.JumpIf(i, vec.NotLess, end, label+"End")
	m.Comment("The last vector is not full.")
	m.clip = func(kept *register) {
		left := m.compute("SUB R%d, R%d, R%d", m.words[i], m.words[end])
		m.emit("BIC R%d, R%d", m.compute("LSL R%d, R%d, R%d", left, m.compute("MOVD $0xff, R%d")), kept)
	}
	body()
	m.clip = nil
	m.Label(label + "End")
}

// order loads the numbers of the bytes of the chosen lanes.
func (m *neon) order(lane vec.Lane, chosen vec.Choice) vec.Vector {
	size := m.Size(lane)
	orders := make([][]byte, 1<<(size/int(lane)))
	for kept := range orders {
		order := make([]byte, 0, size)
		for b := range size {
			if kept>>(b/int(lane))&1 != 0 {
				order = append(order, byte(b))
			}
		}
		orders[kept] = order[:size]
	}
	return m.Load(size, vec.Indexed(m.table(fmt.Sprint("orders", 8*lane), orders...), vec.Word(chosen), size))
}

func (m *neon) pack(item vec.Item, order vec.Vector, lane vec.Lane, count vec.Word) {
	v := m.vectors[item.Lanes]
	take := func(m *neon, r ...*register) {
		if v.size == registerBytes {
			lookUp(m, r[0], v.half(0), r[1])
		} else {
			m.emit("VTBL V%d.B16, [V%d.B16, V%d.B16], V%d.B16", r[1], v.half(0), v.half(1), r[0])
		}
	}
	m.Store(item.List.Item(lane, count), m.each(take, order))
}

func (m *neon) countKept(chosen vec.Choice, count vec.Word) {
	var rows [16][]byte
	for kept := range 256 {
		rows[kept/16] = append(rows[kept/16], byte(bits.OnesCount(uint(kept))))
	}
	m.AdvanceBy(count, m.Read(vec.Lane8, vec.Indexed(m.table("ones", rows[:]...), vec.Word(chosen), 1)))
}

func (m *neon) CopyingKeeper(lane vec.Lane) vec.Keeper { return m.Keeper(lane) }

func (m *neon) Keeper(lane vec.Lane) vec.Keeper {
	return func(chosen vec.Choice, count vec.Word, items ...vec.Item) {
		order := m.order(lane, chosen)
		for _, item := range items {
			m.pack(item, order, lane, count)
		}
		m.countKept(chosen, count)
	}
}

func (m *neon) NumberingKeeper() vec.NumberingKeeper {
	return func(chosen vec.Choice, count vec.Word, item vec.Item, numbers vec.Mem, first func() vec.Vector) {
		order := m.order(vec.Lane32, chosen)
		m.pack(item, order, vec.Lane32, count)
		// A lane's number is a quarter of that of its top byte.
		m.Store(numbers.Item(vec.Lane32, count), m.Or(first(), m.ShiftRight(vec.Lane32, order, 26)))
		m.countKept(chosen, count)
	}
}
