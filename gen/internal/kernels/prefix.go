package kernels

import "github.com/queens/queens/gen/internal/vec"

// The types of the prefix join, spelled out. A driver that differs does not compile.
const (
	stripGroups = 32
	leafBytes   = 1092 * vec.Block
	leafType    = "[1092][4]uint64"
	countsType  = "*[32]uint16"
	sumsType    = "[][8]uint64"

	// MaxLayers is the most that one pass over a leaf joins.
	MaxLayers = 6
)

func prefixJoin() []Kernel {
	all := []Kernel{
		{"sift", siftSignature, sift, eachSet},
		{"spill", spillSignature, spill, eachSet},
	}
	for layers := 1; layers <= MaxLayers; layers++ {
		all = append(all, numbered("meet", layers, meetSignature, meet))
	}
	return all
}

const siftSignature = "(to, from []uint64, stride int, toSizes, fromSizes " + countsType + ", queen uint64) int"

// sift takes eight lanes at a time. Those past the end of a group are dead, and so are dropped.
func sift(m vec.Machine) {
	const lanes = 8
	to, from, stride := m.Base("to"), m.Base("from"), m.Param("stride")
	toSizes, fromSizes := m.Param("toSizes"), m.Param("fromSizes")
	m.Scale(stride, 8)
	size := m.Size(vec.Lane64)
	queen, dead := m.Repeat(size, vec.Lane64, m.Param("queen")), m.Ones(size)
	offQueen, keep := m.Disjoint(vec.Lane64, queen), m.Keeper(vec.Lane64)
	group, fullest := m.Zero(), m.Zero()
	m.Label("groups")
	i, kept, end := m.Zero(), m.Zero(), m.Read(vec.Lane16, vec.Indexed(fromSizes, group, 2))
	vec.While(m, "lanes", i, end, func() {
		for offset := 0; offset < 8*lanes; offset += size {
			masks := m.Load(size, vec.Indexed(from, i, 8).Plus(offset))
			keep(offQueen(masks), kept, vec.Item{List: vec.At(to, 0), Lanes: masks})
		}
		m.Advance(i, lanes)
	})
	for offset := 0; offset < 8*lanes; offset += size {
		m.Store(vec.Indexed(to, kept, 8).Plus(offset), dead)
	}
	m.Write16(vec.Indexed(toSizes, group, 2), kept)
	m.Raise(fullest, kept)
	m.AdvanceBy(from, stride)
	m.AdvanceBy(to, stride)
	m.CountUp(group, stripGroups, "groups")
	m.Return(fullest)
}

const sliceSignature = "(planes " + blocksType + ", masks []uint64, stride int)"

// slice transposes twice. First, for a few runs of eight lanes at a time, the number
// of a lane changes places with the number of a diagonal within its byte. Then the
// number of those runs changes places with that of the byte.
//
// Each 16 bytes of a plane come from 16 runs, which are taken in pairs. A pair is two
// groups, or where a vector holds two blocks, the sixteen lanes of one group.
func slice(m vec.Machine) {
	size := m.Widest()
	planes, stride := m.Base("planes"), m.Param("stride")
	m.Scale(stride, 8)
	rows, groupsInPair := []vec.Word{m.Base("masks")}, 2*vec.Block/size
	for len(rows) < size/16 {
		next := m.Product(stride, 8*groupsInPair)
		m.AdvanceBy(next, rows[len(rows)-1])
		rows = append(rows, next)
	}
	var firsts, seconds []vec.Mem
	for _, row := range rows {
		second := vec.Indexed(row, stride, 1)
		if groupsInPair == 1 {
			second = vec.At(row, 8*8)
		}
		firsts, seconds = append(firsts, vec.At(row, 0)), append(seconds, second)
	}
	masks := swapMasks(m)
	eightTimes(m, "groups", planes, 8*size, func(planes vec.Word) {
		var lanes [8]vec.Vector
		first, second := m.LoadCrosswise(firsts), m.LoadCrosswise(seconds)
		for i := range first {
			lanes[2*i], lanes[2*i+1] = m.Interleave(vec.Lane8, first[i], second[i])
		}
		for bit, plane := range transposeBits(m, lanes, masks) {
			m.Store(vec.At(planes, bit*size), plane)
		}
		for _, row := range rows {
			m.Point(row, vec.Indexed(row, stride, groupsInPair))
		}
	})
	eightTimes(m, "bits", planes, size, func(planes vec.Word) {
		var rows [8]vec.Vector
		for i := range rows {
			rows[i] = m.Load(size, vec.At(planes, 8*i*size))
		}
		for range 3 { // three perfect shuffles transpose 8 by 8
			before := rows
			for i := range 4 {
				rows[2*i], rows[2*i+1] = m.Interleave(vec.Lane16, before[i], before[i+4])
			}
		}
		for i, plane := range rows {
			m.Store(vec.At(planes, 8*i*size), plane)
		}
	})
	m.Return()
}

func swapMasks(m vec.Machine) (masks [3]vec.Vector) {
	for i, mask := range []uint32{0x55555555, 0x33333333, 0x0f0f0f0f} {
		masks[i] = m.Constant32(m.Widest(), mask)
	}
	return masks
}

// transposeBits exchanges the number of each vector with that of a bit within its bytes.
func transposeBits(m vec.Machine, v [8]vec.Vector, masks [3]vec.Vector) [8]vec.Vector {
	for round, mask := range masks {
		for i := range v {
			if shift := 1 << round; i&shift == 0 {
				v[i], v[i+shift] = m.SwapBits(v[i], v[i+shift], mask, shift)
			}
		}
	}
	return v
}

// eightTimes calls body with addresses that are step bytes apart.
func eightTimes(m vec.Machine, label string, first vec.Word, step int, body func(at vec.Word)) {
	next, end := m.Copy(first), m.Address(vec.At(first, 8*step))
	m.Label(label)
	body(next)
	m.Advance(next, step)
	m.JumpIf(next, vec.NotEqual, end, label)
}

const fillSignature = "(table, planes " + blocksType + ", sizes " + countsType +
	", first int, recipes [][2]uint16, squares int)"

// entryAt returns the address of a table's entry. Its offset is that for entries of one block.
func entryAt(m vec.Machine, table, offset vec.Word) vec.Mem {
	return vec.Indexed(table, offset, m.Widest()/vec.Block)
}

func fill(m vec.Machine) {
	table, next, planes, size := m.Base("table"), m.Base("table"), m.Base("planes"), m.Widest()
	recipes, end := span(m, "recipes", 4)
	squaresEnd := m.Address(vec.Indexed(recipes, m.Param("squares"), 4))

	m.Comment("Each group gets a bit for each lane that it has in this layer.")
	live := m.LowBits(vec.At(m.Param("sizes"), 0), m.Param("first"))

	part := func(from vec.Word, offset, i int) vec.Mem {
		return entryAt(m, from, field(m, vec.At(recipes, offset), i))
	}
	vec.While(m, "squares", recipes, squaresEnd, func() {
		attacked := m.Or(m.Load(size, part(planes, 0, 0)), part(planes, 0, 1))
		m.Store(vec.At(next, 0), m.AndNot(live, attacked))
		m.Advance(next, size)
		m.Advance(recipes, 4)
	})
	unrolled(m, "entries", recipes, end, 4, func(offset int) {
		entry := m.And(m.Load(size, part(table, offset, 0)), part(table, offset, 1))
		m.Store(vec.At(next, offset/4*size), entry)
	}, follower{next, size})
	m.Return()
}

const meetSignature = "(sums " + sumsType + ", tables *[6]" + leafType + ", records [][2]uint32)"

func meet(m vec.Machine, layers int) {
	sums, tables := m.Base("sums"), m.Param("tables")
	records, end := span(m, "records", 8)
	addBits := m.BitAdder(layers)
	vec.While(m, "records", records, end, func() {
		record := vec.At(records, 0)
		upper, lower, place := field(m, record, 0), field(m, record, 1), m.Read(vec.Lane32, record.Plus(4))
		var agreeing []vec.Vector
		for layer := range layers {
			entry := func(offset vec.Word) vec.Mem { return entryAt(m, tables, offset).Plus(layer * leafBytes) }
			agreeing = append(agreeing, m.And(m.Load(m.Widest(), entry(upper)), entry(lower)))
		}
		addBits(vec.Indexed(sums, place, 8), agreeing...)
		m.Advance(records, 8)
	})
	m.Return()
}

const spillSignature = "(matrix " + matrixType + ", stride int, sums " + sumsType + ", rows []uint32)"

func spill(m vec.Machine) {
	matrix, stride, sums := m.Base("matrix"), m.Param("stride"), m.Base("sums")
	rows, end := span(m, "rows", 4)
	m.Scale(stride, vec.Block)
	zeros := m.Zeros(vec.Block)
	vec.While(m, "rows", rows, end, func() {
		cells := blockAt(m, matrix, m.Read(vec.Lane32, vec.At(rows, 0)))
		for strip := range 4 {
			if strip > 0 {
				m.AdvanceBy(cells, stride)
			}
			m.Store(vec.At(cells, 0), m.Add(vec.Lane32, vec.At(cells, 0), m.LoadSums(vec.At(sums, 0), strip)))
		}
		m.Store(vec.At(sums, 0), zeros)
		m.Store(vec.At(sums, vec.Block), zeros)
		m.Advance(sums, 2*vec.Block)
		m.Advance(rows, 4)
	})
	m.Return()
}
