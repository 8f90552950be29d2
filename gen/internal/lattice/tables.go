package lattice

// entryOffset returns where a table has its entry for two columns, a nibble each.
// The largest offset, 65,504, fits.
func entryOffset(width, table int, columns uint8) uint16 {
	return uint16(((table*width+int(columns>>4))*width + int(columns&15)) * blockBytes)
}

// fillTables prepares one block for a stream. A placement then costs one lookup
// for each two queens, and settles its 256 pairs with the block's lanes.
func (w *worker) fillTables(planes []block, on *lattice, rows []int) {
	if len(rows) == 0 {
		w.tables[0] = planes[livePlane(on.n)]
		return
	}
	width := on.width(on.colParity)
	runs := func(row int) (falling, rising []block) {
		f, r := on.firstDiagonals(row)
		return planes[f:][:width], planes[r:][:width]
	}
	table := w.tables[:]
	for ; len(rows) >= 2; rows, table = rows[2:], table[width*width:] {
		falling0, rising0 := runs(rows[0])
		falling1, rising1 := runs(rows[1])
		w.kernels.pair[width](table, falling0, rising0, falling1, rising1)
	}
	if len(rows) == 1 {
		falling, rising := runs(rows[0])
		for i := range falling {
			and(&table[i], &falling[i], &rising[i])
		}
	}
}
