package lattice

// Tables settle a streamed placement's 256 pairs with a block in a few lookups.
// Each table stands for two or three of the stream's rows. It has an entry for
// each choice of their columns: the lanes that queens there leave alone.

// A layout says how a stream's rows are shared among tables: three each for the
// first few, and then two each.
type layout struct{ width, queens, triples int }

// lookups returns the number of tables. Without queens there is one, of one entry.
func (l layout) lookups() int { return max(l.triples+(l.queens-3*l.triples+1)/2, 1) }

// entries returns the room that the tables take.
func (l layout) entries() int {
	return (l.triples*l.width + l.lookups() - l.triples) * l.width * l.width
}

// encode stores in record the offset of a placement's entry in each table.
func (l layout) encode(record []uint16, columns uint64) {
	first := 0
	for table := range record {
		entry, size := int(columns&15)+int(columns>>4&15)*l.width, l.width*l.width
		columns >>= 8
		if table < l.triples {
			entry, size = entry+int(columns&15)*size, size*l.width
			columns >>= 4
		}
		record[table] = uint16((first + entry) * blockWords)
		first += size
	}
}

// fillTables prepares one block for a stream.
func (w *worker) fillTables(planes []block, on *lattice, s *stream) {
	live := planes[livePlane(on.n):][:1] // the table of no rows
	w.tables[0] = live[0]
	extend := w.kernels.extend[s.width]
	rows, room := s.rows, w.tables[:]
	for i := 0; len(rows) > 0; i++ {
		// A table grows from its last row up, and its last stage is built in place.
		count := min(2+oneIf(i < s.triples), len(rows))
		table := live
		for stage := range count {
			extended := room
			if stage < count-1 {
				extended = w.stages[stage][:]
			}
			falling, rising := on.firstDiagonals(rows[count-1-stage])
			extend(extended, planes[falling:][:s.width], planes[rising:][:s.width], table)
			table = extended[:len(table)*s.width]
		}
		rows, room = rows[count:], room[len(table):]
	}
}
