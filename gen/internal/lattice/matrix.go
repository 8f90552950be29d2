package lattice

// A matrix holds one colour's agreeing pairs for each two column sets: a row
// for each streamed group, and a column for each group of lanes. It is stored
// strip by strip.
type matrix struct {
	cells []cells
	rows  int // in a strip, with the spare one
}

// reshape gives the matrix room for a lane set, with any contents. Its strips are a
// multiple of the number that the join writes at once.
func (m *matrix) reshape(set *laneSet, stripsAtOnce int) {
	m.rows = set.streamed.spare() + 1
	resize(&m.cells, roundUp(set.stripCount(), stripsAtOnce)*m.rows)
}

func (m *matrix) at(lanePlace, row int) *uint32 {
	return &m.cells[lanePlace/stripWidth*m.rows+row][lanePlace%stripWidth]
}

// crossProduct multiplies the column of one group in a with its row in b.
func crossProduct(a, b *matrix, place int) (h halves) {
	column, slot := a.cells[place/stripWidth*a.rows:][:a.rows-1], uint(place)%stripWidth
	for at := place; len(column) > 0; at, column = at+b.rows, column[stripWidth:] {
		row, tile := &b.cells[at], (*[stripWidth]cells)(column)
		for i := 0; i < stripWidth; i += 2 {
			pair := uint64(tile[i][slot])*uint64(row[i]) + uint64(tile[i+1][slot])*uint64(row[i+1])
			h.sum, h.upper = h.sum+pair, h.upper+pair>>32
		}
	}
	return h
}
