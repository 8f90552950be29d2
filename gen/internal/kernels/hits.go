package kernels

import "github.com/queens/queens/gen/internal/vec"

const filterSignature = "(keptBusy, keptPicks, busy, picks []uint32, diagonals uint32) int"

func filter(m vec.Machine) {
	keptBusy, keptPicks, busy, picks := m.Base("keptBusy"), m.Base("keptPicks"), m.Base("busy"), m.Base("picks")
	i, end, kept, size := m.Zero(), m.Len("busy"), m.Zero(), m.Size(vec.Lane32)
	avoiding := m.Disjoint(vec.Lane32, m.Repeat(size, vec.Lane32, m.Param("diagonals")))
	keep := m.Keeper(vec.Lane32)
	m.EachVector("placements", i, end, func() {
		masks := vec.Item{List: vec.At(keptBusy, 0), Lanes: m.Load(size, vec.Indexed(busy, i, 4))}
		offsets := vec.Item{List: vec.At(keptPicks, 0), Lanes: m.Load(size, vec.Indexed(picks, i, 4))}
		keep(avoiding(masks.Lanes), kept, masks, offsets)
	})
	m.Return(kept)
}

const probeSignature = "(kept []uint32, tables " + tablesType + ", records []uint16, picks []uint32) int"

// probe first stores a mark for every placement, and then replaces the marks with
// the placements that have a hit, a vector at a time.
func probe(m vec.Machine, lookups int) {
	kept, tables, records, picks := m.Base("kept"), m.Param("tables"), m.Base("records"), m.Base("picks")
	i, end, mark := m.Zero(), m.Len("picks"), m.Marker()
	unrolled(m, "placements", i, end, 1, func(offset int) {
		pick := m.Read(vec.Lane32, vec.Indexed(picks, i, 4).Plus(4*offset))
		mark(vec.Indexed(kept, i, 4).Plus(4*offset), lookups, entries(m, tables, vec.Indexed(records, pick, 2)))
	})

	i, count := m.Zero(), m.Zero()
	marked, keep := m.Marked(), m.Keeper(vec.Lane32)
	m.EachVector("masks", i, end, func() {
		hitting := marked(vec.Indexed(kept, i, 4))
		offsets := m.Load(m.Size(vec.Lane32), vec.Indexed(picks, i, 4))
		keep(hitting, count, vec.Item{List: vec.At(kept, 0), Lanes: offsets})
	})
	m.Return(count)
}

// The queue is three lists, and its words have 32 bits here. A hit has its row in its
// upper 16 bits, and its lane in the lower. A word's origin is its first lane's hit, over 32.
type queue struct{ words, origins, hits vec.Mem }

const queueType = "*[3][2064]uint64"

func queueAt(start vec.Word) queue {
	const listBytes = 2064 * 8
	return queue{vec.At(start, 0), vec.At(start, listBytes), vec.At(start, 2*listBytes)}
}

const gatherSignature = "(queue " + queueType + ", tables " + tablesType +
	", records []uint16, picks, rows []uint32) int"

func gather(m vec.Machine, lookups int) {
	q, tables, records, rows := queueAt(m.Param("queue")), m.Param("tables"), m.Base("records"), m.Base("rows")
	picks, end := span(m, "picks", 4)
	words, nonZero, keep := m.Zero(), m.NonZero(vec.Lane32), m.NumberingKeeper()
	vec.While(m, "placements", picks, end, func() {
		record := vec.Indexed(records, m.Read(vec.Lane32, vec.At(picks, 0)), 2)
		lanes := agreeing(m, tables, record, lookups)
		keep(nonZero(lanes), words, vec.Item{List: q.words, Lanes: lanes}, q.origins, func() vec.Vector {
			row := m.LoadRepeated32(vec.Indexed(rows, field(m, record, lookups), 4))
			return m.ShiftLeft(vec.Lane32, row, 16-5)
		})
		m.Advance(picks, 4)
	})
	m.Return(words)
}

const scatterSignature = "(queue " + queueType + ", words int, lanes []uint32, counters [][8]uint8" +
	", carries []uint32) int"

// scatter goes through the queue until it is empty. A pass takes one hit from each
// word, a vector of words at a time, and keeps the words that have more. Only the last
// step, the addition to a counter, is done hit by hit.
func scatter(m vec.Machine) {
	q, end, lanes := queueAt(m.Param("queue")), m.Param("words"), m.Base("lanes")
	counters, carries, carried := m.Base("counters"), m.Base("carries"), m.Zero()
	nonZero, bitNumbers, keep := m.NonZero(vec.Lane32), m.BitNumberer(), m.Keeper(vec.Lane32)
	m.Zeros(m.Widest()) // for Lowest, which may first run after the loop of whole vectors
	m.Label("pass")
	i, kept := m.Zero(), m.Zero()
	m.EachVector("words", i, end, func() {
		words := m.Load(m.Widest(), q.words.Item(vec.Lane32, i))
		origins := m.Load(m.Widest(), q.origins.Item(vec.Lane32, i))
		hit := m.Lowest(vec.Lane32, words)
		words = m.Xor(hit, words)
		lane := bitNumbers(hit)
		m.Store(q.hits.Item(vec.Lane32, i), m.Or(m.ShiftLeft(vec.Lane32, origins, 5), lane))
		keep(nonZero(words), kept, vec.Item{List: q.words, Lanes: words}, vec.Item{List: q.origins, Lanes: origins})
	})
	i = m.Zero()
	unrolled(m, "hits", i, end, 1, func(offset int) {
		hit := q.hits.Item(vec.Lane32, i).Plus(4 * offset)
		lane, row := m.Read(vec.Lane16, hit), m.Read(vec.Lane16, hit.Plus(2))
		cell := m.Address(vec.Indexed(m.Read(vec.Lane32, vec.Indexed(lanes, lane, 4)), row, 8))
		m.Increment8(vec.Indexed(counters, cell, 1), func() {
			m.Write32(vec.Indexed(carries, carried, 4), cell)
			m.Advance(carried, 1)
		})
	})
	m.Assign(end, kept)
	m.JumpUnlessZero(end, "pass")
	m.Return(carried)
}

const widenSignature = "(to " + matrixType + ", from [][8]uint8, rows []uint32)"

func widen(m vec.Machine) {
	to, from := m.Base("to"), m.Base("from")
	rows, end := span(m, "rows", 4)
	vec.While(m, "rows", rows, end, func() {
		m.Store(vec.At(to, 0), m.LoadBytesAs32(vec.Indexed(from, m.Read(vec.Lane32, vec.At(rows, 0)), 8)))
		m.Advance(to, vec.Block)
		m.Advance(rows, 4)
	})
	m.Return()
}
