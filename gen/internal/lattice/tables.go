package lattice

import (
	"math/bits"
	"slices"
)

// Tables settle a streamed placement's 256 pairs with a block in a few lookups.
// Each table stands for two or three of the stream's rows. It has an entry for
// each way to put queens at peace there: the lanes that those leave alone.
//
// A stream has a recipe for each entry, from which the fill kernel makes the
// tables of one block. First come the squares, each made from two planes. Every
// other entry is made from an earlier one and a square.

// A layout says how a stream's rows are shared among tables: three each for the
// first few, and then two each.
type layout struct{ width, queens, triples int }

// lookups returns the number of tables. Without queens there is one, of one entry.
func (l layout) lookups() int { return max(l.triples+(l.queens-3*l.triples+1)/2, 1) }

// entries bounds the room that the tables take.
func (l layout) entries() int {
	pairs := l.width * (l.width - 1)
	return l.queens*l.width + l.lookups()*pairs + l.triples*pairs*(l.width-2)
}

// recipeReach is how many entries the offsets in a recipe can name.
const recipeReach = 1 << 16 / blockBytes

// queensOf returns the queens that a table stands for.
func (l layout) queensOf(table int) span {
	first := func(table int) int { return min(2*table+min(table, l.triples), l.queens) }
	return span{first(table), first(table + 1)}
}

// The code of a streamed placement has a field for each table, with a nibble for
// each of its queens.
const maxFieldBits = 12

func (l layout) fieldBits() int { return 4 * (2 + min(l.triples, 1)) }

func (l layout) setCodes(c *codes) {
	for table := range l.lookups() {
		queens := l.queensOf(table)
		for i := range queens.len() {
			for col := range l.width {
				c[queens.first+i][col] = uint64(col) << (table*l.fieldBits() + 4*i)
			}
		}
	}
}

// entryOffsets has, by table and then by field, the offset of an entry in words.
type entryOffsets [maxLookups][1 << maxFieldBits]uint16

// writeRecipes gives the stream its recipes, and stores where each entry will be.
// It leaves out the squares on the given busy diagonals.
func (s *stream) writeRecipes(off uint32, offsets *entryOffsets) {
	on, rows := s.on, s.rows
	s.recipes = slices.Grow(s.recipes[:0], s.entries()*2/3) // few layouts have more at peace
	add := func(a, b int) (entry int) {
		s.recipes = append(s.recipes, recipe{uint16(a * blockBytes), uint16(b * blockBytes)})
		return len(s.recipes) - 1
	}
	if len(rows) == 0 {
		offsets[0][0] = uint16(add(emptyPlane, emptyPlane))
	}
	var (
		squares [maxWidth][maxWidth]uint16
		open    [maxWidth]uint32
	)
	for queen, row := range rows {
		falling, rising := on.firstDiagonals(row)
		for free := on.free[row]; free != 0; free &= free - 1 {
			if col := bits.TrailingZeros32(free); on.busy[row][col]&off == 0 {
				squares[queen][col] = uint16(add(falling+col, rising+col))
				open[queen] |= 1 << col
			}
		}
	}
	s.squares = len(s.recipes)

	for table := 0; table < s.lookups && len(rows) > 0; table++ {
		queens := s.queensOf(table)
		var extend func(queen, field, above int, a attacks)
		extend = func(queen, field, above int, a attacks) {
			for free := open[queen] & on.spared(rows[queen], a); free != 0; free &= free - 1 {
				col := bits.TrailingZeros32(free)
				entry, field := int(squares[queen][col]), field|col<<(4*(queen-queens.first))
				if queen > queens.first {
					entry = add(above, entry)
				}
				if queen+1 == queens.end {
					offsets[table][field] = uint16(entry * s.blocks * blockWords)
				} else {
					extend(queen+1, field, entry, on.with(a, rows[queen], col))
				}
			}
		}
		extend(queens.first, 0, 0, attacks{})
	}
}

// fillTables prepares the lanes of some planes for a stream.
func (w *workspace) fillTables(planes []block, s *stream) {
	w.kernels.fill(w.tables[:], planes, &wholeBlock, 0, s.recipes, s.squares)
}
