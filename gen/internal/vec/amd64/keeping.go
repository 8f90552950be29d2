package amd64

import (
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/queens/queens/gen/internal/vec"
)

// AVX2 packs lanes by a permutation from a table. A choice is a word that indexes
// it: a bit for each lane of 32 bits that is dropped, or for each other lane that is kept.

const (
	blockLanes = 8 // of 32 bits
	allLanes   = 1<<blockLanes - 1
)

// dropping chooses the 32-bit lanes that are zero, or if inverted those that are all ones.
func (m *avx2) dropping(lanes reg.VecVirtual, inverted bool) vec.Choice {
	w, dropped := m.newWord()
	m.avo.VMOVMSKPS(lanes, dropped.As32())
	if inverted {
		m.avo.XORL(operand.U32(allLanes), dropped.As32())
	}
	if m.clip != nil {
		m.clip(dropped)
	}
	return vec.Choice(w)
}

func (m *avx2) ChoosesSlowly() bool { return false }

func (m *avx2) NonZero(lane vec.Lane) func(vec.Vector) vec.Choice {
	zeros := m.zeroBlock()
	return func(v vec.Vector) vec.Choice {
		if lane == vec.Lane32 {
			return m.dropping(m.do(m.avo.VPCMPEQD, zeros, m.vectors[v]), false)
		}
		// Each half of the block gets a byte, with a byte of zeros above it.
		w, kept := m.newWord()
		m.avo.VPMOVMSKB(m.do(m.avo.VPACKSSWB, zeros, m.do(m.avo.VPCMPEQW, zeros, m.vectors[v])), kept.As32())
		m.avo.XORL(operand.U32(0x00ff00ff), kept.As32())
		return vec.Choice(w)
	}
}

func (m *avx2) Disjoint(lane vec.Lane, bits vec.Vector) func(vec.Vector) vec.Choice {
	zeros := m.zeroBlock()
	return func(v vec.Vector) vec.Choice {
		common := m.do(m.and(), m.vectors[bits], m.vectors[v])
		if lane == vec.Lane32 {
			return m.dropping(m.do(m.avo.VPCMPEQD, zeros, common), true)
		}
		w, kept := m.newWord()
		m.avo.VMOVMSKPD(m.do(m.avo.VPCMPEQQ, zeros, common), kept.As32())
		return vec.Choice(w)
	}
}

// Marker stores a bit for each byte that is empty.
func (m *avx2) Marker() func(vec.Mem, int, func(int) vec.Mem) {
	zeros := m.zeroBlock()
	return func(mark vec.Mem, blocks int, block func(int) vec.Mem) {
		common, empty := vec.Intersection(m, vec.Block, blocks, block), m.avo.GP32()
		m.avo.VPMOVMSKB(m.do(m.avo.VPCMPEQB, zeros, m.vectors[common]), empty)
		m.avo.MOVL(empty, m.mem(mark))
	}
}

func (m *avx2) Marked() func(vec.Mem) vec.Choice {
	ones := m.do(m.avo.VPCMPEQD, m.zeroBlock(), m.zeroBlock())
	return func(marks vec.Mem) vec.Choice { return m.dropping(m.do(m.avo.VPCMPEQD, m.mem(marks), ones), false) }
}

func (m *avx2) EachVector(label string, i, end vec.Word, body func()) {
	vec.WholeVectors(m, label, i, end, blockLanes, body)
	m.JumpIf(i, vec.NotLess, end, label+"End")
	m.Comment("The last vector is not full.")
	m.clip = func(dropped reg.GPVirtual) {
		left, beyond := m.avo.GP64(), m.avo.GP32()
		m.avo.MOVQ(m.words[end], left)
		m.avo.SUBQ(m.words[i], left)
		m.avo.MOVL(operand.U32(allLanes), beyond)
		m.avo.SHLXL(left.As32(), beyond, beyond)
		m.avo.ORL(beyond, dropped.As32())
		m.avo.MOVBLZX(dropped.As8(), dropped.As32())
	}
	body()
	m.clip = nil
	m.Label(label + "End")
}

func (m *avx2) CopyingKeeper(lane vec.Lane) vec.Keeper { return m.Keeper(lane) }

func (m *avx2) Keeper(lane vec.Lane) vec.Keeper {
	switch lane {
	case vec.Lane16:
		return m.keeper16()
	case vec.Lane64:
		return m.keeper64()
	}
	table := m.orders32()
	return func(chosen vec.Choice, count vec.Word, items ...vec.Item) {
		order := m.do(m.avo.VPMOVZXBD, table.Idx(m.words[chosen], 8))
		for _, item := range items {
			m.permute(item, order, vec.Lane32, count)
		}
		m.countKept32(chosen, count)
	}
}

func (m *avx2) NumberingKeeper() vec.NumberingKeeper {
	table := m.orders32()
	return func(chosen vec.Choice, count vec.Word, item vec.Item, numbers vec.Mem, first func() vec.Vector) {
		order := m.do(m.avo.VPMOVZXBD, table.Idx(m.words[chosen], 8))
		m.permute(item, order, vec.Lane32, count)
		m.Store(numbers.Item(vec.Lane32, count), m.Or(m.name(order), first()))
		m.countKept32(chosen, count)
	}
}

// pointAt returns a table by way of a register, so that it can take an index.
func (m *avx2) pointAt(table operand.Mem) operand.Mem {
	r := m.avo.GP64()
	m.avo.LEAQ(table, r)
	return operand.Mem{Base: r}
}

// orders32 has, for each mask of lanes to drop, the numbers of the other lanes in order, a byte each.
func (m *avx2) orders32() operand.Mem {
	var orders []uint64
	for dropped := range allLanes + 1 {
		var order uint64
		for i, kept := 0, ^uint8(dropped); kept != 0; i, kept = i+1, kept&(kept-1) {
			order |= uint64(bits.TrailingZeros8(kept)) << (8 * i)
		}
		orders = append(orders, order)
	}
	return m.pointAt(m.table("compaction", orders...))
}

func (m *avx2) permute(item vec.Item, order reg.VecVirtual, lane vec.Lane, count vec.Word) {
	m.move(m.do(m.avo.VPERMD, m.vectors[item.Lanes], order), m.mem(item.List.Item(lane, count)))
}

func (m *avx2) countKept32(chosen vec.Choice, count vec.Word) {
	m.avo.XORL(operand.U32(allLanes), m.words[chosen].As32())
	m.addOnes(m.words[chosen], count)
}

// addOnes adds the number of set bits to count, and spoils them.
func (m *avx2) addOnes(bits reg.GPVirtual, count vec.Word) {
	m.avo.POPCNTL(bits.As32(), bits.As32())
	m.avo.ADDQ(bits, m.words[count])
}

// keeper16 packs each half of a block on its own, since AVX2 cannot move such lanes across the middle.
func (m *avx2) keeper16() vec.Keeper {
	var shuffles []uint64
	for kept := range allLanes + 1 {
		var order [2]uint64
		for i, rest := 0, uint8(kept); rest != 0; i, rest = i+1, rest&(rest-1) {
			order[i/4] |= (0x0100 + 0x0202*uint64(bits.TrailingZeros8(rest))) << (i % 4 * 16)
		}
		shuffles = append(shuffles, order[:]...)
	}
	table := m.pointAt(m.table("shuffles", shuffles...))
	return func(chosen vec.Choice, count vec.Word, items ...vec.Item) {
		order, high := m.avo.YMM(), m.words[chosen]
		middle, low := m.newWord()
		m.avo.SHLL(immediate(4), high.As32())
		m.avo.MOVWLZX(high.As16(), low.As32())
		m.avo.SHRL(immediate(16), high.As32())
		m.avo.VMOVDQU(table.Idx(low, 1), order.AsX())
		m.avo.VINSERTI128(immediate(1), table.Idx(high, 1), order, order)
		m.avo.POPCNTL(low.As32(), low.As32())
		m.avo.POPCNTL(high.As32(), high.As32())
		m.AdvanceBy(middle, count)
		for _, item := range items {
			packed := m.do(m.avo.VPSHUFB, order, m.vectors[item.Lanes])
			m.avo.VMOVDQU(packed.AsX(), m.mem(item.List.Item(vec.Lane16, count)))
			m.avo.VEXTRACTI128(immediate(1), packed, m.mem(item.List.Item(vec.Lane16, middle)))
		}
		m.Point(count, vec.Indexed(middle, vec.Word(chosen), 1))
	}
}

// keeper64 moves each lane as two of 32 bits.
func (m *avx2) keeper64() vec.Keeper {
	var orders []uint64
	for kept := range uint(16) {
		var order [4]uint64
		for i, rest := 0, kept; rest != 0; i, rest = i+1, rest&(rest-1) {
			order[i] = 1<<32 + 0x200000002*uint64(bits.TrailingZeros(rest))
		}
		orders = append(orders, order[:]...)
	}
	table := m.pointAt(m.table("orders", orders...))
	return func(chosen vec.Choice, count vec.Word, items ...vec.Item) {
		kept := m.words[chosen]
		m.avo.SHLL(immediate(5), kept.As32())
		order := m.load(vec.Block, table.Idx(kept, 1))
		for _, item := range items {
			m.permute(item, order, vec.Lane64, count)
		}
		m.addOnes(kept, count)
	}
}
