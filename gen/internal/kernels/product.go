package kernels

import "github.com/queens/queens/gen/internal/vec"

// tileAt returns the rows of a tile of 8 by 8 cells that lie end to end.
func tileAt(first vec.Word) (rows [8]vec.Mem) {
	for i := range rows {
		rows[i] = vec.At(first, i*vec.Block)
	}
	return rows
}

// transposeTile stores the columns of one tile as the rows of another.
func transposeTile(m vec.Machine, to, from [8]vec.Mem) {
	for first := 0; first < 8; first += 4 {
		for i, column := range vec.Columns(m, from, first) {
			m.Store(to[first+i], column)
		}
	}
}

const unstripSignature = "(to " + matrixType + ", starts *[8]uint32, strip " + matrixType + ")"

func unstrip(m vec.Machine) {
	to, starts, strip := m.Base("to"), m.Param("starts"), m.Base("strip")
	end, column := blockAt(m, strip, m.Len("strip")), m.Zero()
	var rows [8]vec.Mem
	for i := range rows {
		rows[i] = vec.Indexed(blockAt(m, to, m.Read(vec.Lane32, vec.At(starts, 4*i))), column, 1)
	}
	vec.While(m, "tiles", strip, end, func() {
		transposeTile(m, rows, tileAt(strip))
		m.Advance(strip, 8*vec.Block)
		m.Advance(column, vec.Block)
	})
	m.Return()
}

const interleaveSignature = "(to, s0, s1, s2, s3, s4, s5, s6, s7 " + matrixType + ", first, width, stride int)"

func interleave(m vec.Machine) {
	bytes := func(name string) vec.Word {
		cells := m.Param(name)
		m.Scale(cells, vec.Block)
		return cells
	}
	to, at := m.Base("to"), bytes("first")
	end := blockAt(m, to, m.Len("to"))
	var rows [8]vec.Mem
	for i := range rows {
		rows[i] = vec.Indexed(m.Base("s"+string(rune('0'+i))), at, 1)
	}
	rowStart := m.Copy(at)
	vec.While(m, "rows", to, end, func() {
		rowEnd := bytes("width")
		m.AdvanceBy(rowEnd, rowStart)
		m.Assign(at, rowStart)
		vec.DoWhile(m, "tiles", at, rowEnd, func() {
			transposeTile(m, tileAt(to), rows)
			m.Advance(to, 8*vec.Block)
			m.Advance(at, vec.Block)
		})
		m.AdvanceBy(rowStart, bytes("stride"))
	})
	m.Return()
}

const productSignature = "(lights, crowdeds " + matrixType + ", terms [][2]uint16) (sum, upper uint64)"

func product(m vec.Machine) {
	lights, crowdeds := m.Base("lights"), m.Base("crowdeds")
	terms, end := span(m, "terms", 4)
	sums, uppers := m.Variable(vec.Block), m.Variable(vec.Block)
	unrolled(m, "terms", terms, end, 4, func(offset int) {
		cells := func(tile vec.Word, colour int) vec.Vector {
			return m.Load(vec.Block, vec.Indexed(tile, field(m, vec.At(terms, offset), colour), 8))
		}
		pairs := m.MultiplyPairs(cells(lights, 0), cells(crowdeds, 1))
		m.AddTo(vec.Lane64, sums, pairs)
		m.AddUpperHalvesTo(uppers, pairs)
	})
	m.Return(m.Total(sums), m.Total(uppers))
}
