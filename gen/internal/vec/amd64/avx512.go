package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/queens/queens/gen/internal/vec"
)

// avx512 writes one kernel in AVX-512, which tests into a mask, packs lanes in one
// instruction, and counts bits in another.
type avx512 struct {
	*avx2
	masks []reg.OpmaskVirtual // by vec.Choice, with a bit for each lane that is kept
	exist reg.OpmaskVirtual   // in EachVector, the lanes before the end
}

const size512 = 2 * vec.Block

func (m *avx512) Size(vec.Lane) int { return size512 }

func (m *avx512) Widest() int { return size512 }

// LoadCrosswise loads half of a row into each half of a register, and then takes
// the even or the odd 16 bytes of two registers.
func (m *avx512) LoadCrosswise(rows []vec.Mem) (parts [4]vec.Vector) {
	const evens, odds = 0b10_00_10_00, 0b11_01_11_01
	halves := func(low, high vec.Mem) reg.VecVirtual {
		v := m.avo.ZMM()
		m.avo.VBROADCASTI64X4(m.mem(low), v)
		m.avo.VINSERTI64X4(immediate(1), m.mem(high), v, v)
		return v
	}
	for half := range 2 {
		at := half * vec.Block
		first, last := halves(rows[0].Plus(at), rows[1].Plus(at)), halves(rows[2].Plus(at), rows[3].Plus(at))
		parts[2*half] = m.name(m.do(m.avo.VSHUFI64X2, operand.U8(evens), last, first))
		parts[2*half+1] = m.name(m.do(m.avo.VSHUFI64X2, operand.U8(odds), last, first))
	}
	return parts
}

// SwapBits selects each result in one instruction, which overwrites its first operand.
func (m *avx512) SwapBits(a, b, mask vec.Vector, shift int) (newA, newB vec.Vector) {
	const firstWhereMasked, secondWhereMasked = 0xe4, 0xd8 // truth tables, with the mask as the third operand
	fromA, fromB := m.ShiftRight(vec.Lane16, a, shift), m.ShiftLeft(vec.Lane16, b, shift)
	m.avo.VPTERNLOGD(operand.U8(firstWhereMasked), m.vectors[mask], m.vectors[fromB], m.vectors[a])
	m.avo.VPTERNLOGD(operand.U8(secondWhereMasked), m.vectors[mask], m.vectors[fromA], m.vectors[b])
	return a, b
}

// LowBits shifts ones to the left, which leaves none from 16 places on.
func (m *avx512) LowBits(sizes vec.Mem, first vec.Word) vec.Vector {
	ones := m.Ones(size512)
	counts := m.do(m.avo.VPSUBUSW, m.repeat(size512, vec.Lane16, m.words[first]), m.load(size512, m.mem(sizes)))
	return m.Xor(ones, m.name(m.do(m.avo.VPSLLVW, counts, m.vectors[ones])))
}

// Load reads no memory for the lanes that do not exist.
func (m *avx512) Load(size int, from vec.Mem) vec.Vector {
	if m.exist == nil {
		return m.avx2.Load(size, from)
	}
	v := m.newVector(size)
	m.avo.VMOVDQU32_Z(m.mem(from), m.exist, v)
	return m.name(v)
}

func (m *avx512) Repeat(size int, lane vec.Lane, w vec.Word) vec.Vector {
	if lane != vec.Lane32 {
		return m.avx2.Repeat(size, lane, w)
	}
	v := m.newVector(size)
	m.avo.VPBROADCASTD(m.words[w].As32(), v)
	return m.name(v)
}

func (m *avx512) BitCounter(int) func(...vec.Vector) vec.Vector {
	return func(vectors ...vec.Vector) vec.Vector { return m.countBits(vec.Lane8, vectors) }
}

func (m *avx512) BitAdder(int) func(vec.Mem, ...vec.Vector) {
	return func(sums vec.Mem, vectors ...vec.Vector) {
		m.Store(sums, m.Add(vec.Lane16, sums, m.countBits(vec.Lane16, vectors)))
	}
}

func (m *avx512) countBits(lane vec.Lane, vectors []vec.Vector) vec.Vector {
	m.uses("AVX512BITALG")
	count := byLane{vec.Lane8: m.avo.VPOPCNTB, vec.Lane16: m.avo.VPOPCNTW}[lane]
	counts := m.do(count, m.vectors[vectors[0]])
	for _, v := range vectors[1:] {
		counts = m.do(m.add(lane), m.do(count, m.vectors[v]), counts)
	}
	return m.name(counts)
}

func (m *avx512) LoadSums(sums vec.Mem, quarter int) vec.Vector { return m.loadQuarter(sums, quarter) }

func (m *avx512) test(apply instruction, operands ...operand.Op) vec.Choice {
	kept := m.avo.K()
	apply(append(operands, kept)...)
	m.masks = append(m.masks, kept)
	return vec.Choice(len(m.masks) - 1)
}

// testExisting leaves out the lanes past the end.
func (m *avx512) testExisting(apply instruction, a, b vec.Vector) vec.Choice {
	if m.exist == nil {
		return m.test(apply, m.vectors[a], m.vectors[b])
	}
	return m.test(apply, m.vectors[a], m.vectors[b], m.exist)
}

func (m *avx512) NonZero(lane vec.Lane) func(vec.Vector) vec.Choice {
	test := byLane{vec.Lane16: m.avo.VPTESTMW, vec.Lane32: m.avo.VPTESTMD}[lane]
	return func(v vec.Vector) vec.Choice { return m.testExisting(test, v, v) }
}

func (m *avx512) Disjoint(lane vec.Lane, bits vec.Vector) func(vec.Vector) vec.Choice {
	test := byLane{vec.Lane32: m.avo.VPTESTNMD, vec.Lane64: m.avo.VPTESTNMQ}[lane]
	return func(v vec.Vector) vec.Choice { return m.testExisting(test, bits, v) }
}

// Marker stores a bit for each 32 that are not empty. The test does the last AND.
func (m *avx512) Marker() func(vec.Mem, int, func(int) vec.Mem) {
	return func(mark vec.Mem, blocks int, block func(int) vec.Mem) {
		last, others := block(blocks-1), vec.Intersection(m, size512, max(blocks-1, 1), block)
		common := m.test(m.avo.VPTESTMD, m.mem(last), m.vectors[others])
		m.avo.KMOVD(m.masks[common], m.mem(mark))
	}
}

// Marked needs no mask, since a lane past the end is loaded as zero.
func (m *avx512) Marked() func(vec.Mem) vec.Choice {
	return func(marks vec.Mem) vec.Choice {
		v := m.Load(size512, marks)
		return m.test(m.avo.VPTESTMD, m.vectors[v], m.vectors[v])
	}
}

func (m *avx512) EachVector(label string, i, end vec.Word, body func()) {
	const lanes = 2 * blockLanes
	m.exist = m.avo.K()
	m.avo.KXNORW(m.exist, m.exist, m.exist)
	vec.WholeVectors(m, label, i, end, lanes, body)
	m.Comment("The last vector is not full.")
	left, ones := m.avo.GP64(), m.avo.GP32()
	m.avo.MOVQ(m.words[end], left)
	m.avo.SUBQ(m.words[i], left)
	m.avo.MOVL(operand.U32(1<<lanes-1), ones)
	m.avo.BZHIL(left.As32(), ones, ones)
	m.avo.KMOVW(ones, m.exist)
	body()
	m.Advance(i, lanes)
	m.exist = nil
}

func (m *avx512) Keeper(lane vec.Lane) vec.Keeper        { return m.keeper(lane, false) }
func (m *avx512) CopyingKeeper(lane vec.Lane) vec.Keeper { return m.keeper(lane, true) }

func (m *avx512) NumberingKeeper() vec.NumberingKeeper {
	var pairs []uint64
	for lane := uint64(0); lane < 2*blockLanes; lane += 2 {
		pairs = append(pairs, lane|(lane+1)<<32)
	}
	numbers, keep := m.name(m.load(size512, m.table("laneNumbers", pairs...))), m.Keeper(vec.Lane32)
	return func(chosen vec.Choice, count vec.Word, item vec.Item, list vec.Mem, first func() vec.Vector) {
		keep(chosen, count, item, vec.Item{List: list, Lanes: m.Or(numbers, first())})
	}
}

func (m *avx512) LoadRepeated32(from vec.Mem) vec.Vector {
	v := m.avo.ZMM()
	m.avo.VPBROADCASTD(m.mem(from), v)
	return m.name(v)
}

func (m *avx512) BitNumberer() func(vec.Vector) vec.Vector {
	bias := m.constant(size512, floatBias)
	return func(v vec.Vector) vec.Vector { return m.exponents(v, bias) }
}

// keeper compresses over the lanes themselves, or a copy. Compressing straight to
// memory is very slow on Zen 4, and with zeros it waits for the register's old value there.
func (m *avx512) keeper(lane vec.Lane, copying bool) vec.Keeper {
	compressing := byLane{vec.Lane16: m.avo.VPCOMPRESSW, vec.Lane32: m.avo.VPCOMPRESSD, vec.Lane64: m.avo.VPCOMPRESSQ}
	moveMask := m.avo.KMOVW
	if copying || lane == vec.Lane16 {
		moveMask = m.avo.KMOVD
	}
	if lane == vec.Lane16 {
		m.uses("AVX512VBMI2")
	}
	return func(chosen vec.Choice, count vec.Word, items ...vec.Item) {
		for _, item := range items {
			packed := m.vectors[item.Lanes]
			if copying {
				packed = m.do(m.avo.VMOVDQA32, packed)
			}
			compressing[lane](m.vectors[item.Lanes], m.masks[chosen], packed)
			m.move(packed, m.mem(item.List.Item(lane, count)))
		}
		kept := m.avo.GP64()
		moveMask(m.masks[chosen], kept.As32())
		m.addOnes(kept, count)
	}
}
