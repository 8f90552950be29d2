package kernels

import "github.com/queens/queens/gen/internal/vec"

const countSignature = "(ring *[256][4]uint64, tables " + tablesType + ", records []uint16)"

func count(m vec.Machine, lookups int) {
	ring, tables := m.Param("ring"), m.Param("tables")
	records, end := span(m, "records", 2)
	sums, countBits := m.Variable(m.Widest()), m.BitCounter(1)
	unrolled(m, "placements", records, end, 2*(lookups+1), func(offset int) {
		record := vec.At(records, offset)
		m.AddTo(vec.Lane8, sums, countBits(agreeing(m, tables, record, lookups)))
		m.Store(vec.Indexed(ring, field(m, record, lookups), 8), sums)
	})
	m.Return()
}

const tallySignature = "(matrix " + matrixType + ", strips *[4]uint32, sums " + blocksType +
	", step int, rows []uint32)"

// tally takes byte i of each 32 bits as layer i.
func tally(m vec.Machine) {
	matrix, offsets, sums := m.Base("matrix"), m.Param("strips"), m.Base("sums")
	rows, end := span(m, "rows", 4)
	step := m.Param("step")
	m.Scale(step, vec.Block)
	var strips [4]vec.Word
	for layer := range strips {
		strips[layer] = blockAt(m, matrix, m.Read(vec.Lane32, vec.At(offsets, 4*layer)))
	}
	takeByte, before := m.ByteTaker(), m.Variable(vec.Block)
	vec.While(m, "chunks", rows, end, func() {
		after := m.Load(vec.Block, vec.At(sums, 0))
		row := m.Read(vec.Lane32, vec.At(rows, 0))
		m.Scale(row, vec.Block)
		added := m.SubtractBytes(after, before)
		m.Replace(before, after)
		for layer, strip := range strips {
			cells := vec.Indexed(strip, row, 1)
			m.Store(cells, m.Add(vec.Lane32, cells, takeByte(added, layer)))
		}
		m.AdvanceBy(sums, step)
		m.Advance(rows, 4)
	})
	m.Return()
}

const dotSignature = "(strip, crossing " + matrixType + ", stride int) (sum, upper uint64)"

// dot takes a tile of 8 by 8 cells from each matrix at a time.
func dot(m vec.Machine) {
	strip, rows, crossing, stride := m.Base("strip"), m.Len("strip"), m.Base("crossing"), m.Param("stride")
	end := blockAt(m, strip, rows)
	m.Scale(stride, vec.Block)
	sums, uppers := m.Variable(vec.Block), m.Variable(vec.Block)
	vec.While(m, "tiles", strip, end, func() {
		for first := 0; first < 8; first += 4 {
			m.Comment("Transpose four columns.")
			for i, column := range vec.Columns(m, tileAt(crossing), first) {
				pairs := m.MultiplyPairs(m.Load(vec.Block, vec.At(strip, (first+i)*vec.Block)), column)
				m.AddTo(vec.Lane64, sums, pairs)
				m.AddUpperHalvesTo(uppers, pairs)
			}
		}
		m.Advance(strip, 8*vec.Block)
		m.AdvanceBy(crossing, stride)
	})
	m.Return(m.Total(sums), m.Total(uppers))
}
