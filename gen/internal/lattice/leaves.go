package lattice

import (
	"cmp"
	"context"
	"slices"
	"sort"
)

// A leaf is the placements of a stream that share a prefix: see prefix.go.
//
// Its table has only what they look up. First come the squares of the tail, each
// made from two planes. Then come the entries for two rows, each made from two squares.
type leaf struct {
	queens           [maxPrefix]uint64 // the diagonals of each
	squares, entries span              // of stream.recipes
	records          span              // of stream.tails, in the order of their ranks
}

// leafRecords appends, for each leaf, its records that have the wanted ranks.
func (s *stream) leafRecords(spans []span, wanted span) []span {
	for _, l := range s.leaves {
		from := func(rank int) int {
			reached := func(i int) bool { return int(s.tails[l.records.first+i][1]) >= rank*sumsWords }
			return l.records.first + sort.Search(l.records.len(), reached)
		}
		spans = append(spans, span{from(wanted.first), from(wanted.end)})
	}
	return spans
}

// centreFirst sorts a stream's rows from the most central one outwards. A queen on
// a central row attacks the most lanes.
func centreFirst(on *lattice, rows []int) []int {
	distance := func(row int) int {
		offset := 2*(2*row+on.rowParity) - on.n + 1
		return offset * offset
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return rows
}

// setLeafCodes gives each queen a nibble for her column, the first queen the highest.
func setLeafCodes(c *codes, queens int) {
	for queen := range queens {
		for col := range maxWidth {
			c[queen][col] = uint64(col) << (4 * (queens - 1 - queen))
		}
	}
}

// fillLeaves makes s the leaves of a list. next gives the start of each rank, and is used up.
func (s *stream) fillLeaves(ctx context.Context, room *prefixRoom, list []placement, next []int32) {
	on, rows := s.on, s.rows

	// Two counting sorts, by rank and then by prefix. Until it is encoded, a
	// record is the placement's code and its rank.
	resize(&room.byRank, len(list))
	resize(&room.leafStarts, 1<<(4*s.prefix))
	byRank, leafStarts := room.byRank, room.leafStarts
	clear(leafStarts)
	for _, piece := range pieces(ctx, list) {
		for i := range piece {
			p := &piece[i]
			byRank[next[p.group]] = tailRecord{uint32(p.code), uint32(p.group) * sumsWords}
			next[p.group]++
			leafStarts[p.code>>(4*tailQueens)]++
		}
	}
	if ctx.Err() != nil {
		return
	}
	var start int32
	for prefix, size := range leafStarts {
		if size > 0 {
			l := leaf{records: span{int(start), int(start + size)}}
			for depth, row := range rows[:s.prefix] {
				l.queens[depth] = on.diagonals[row][prefix>>(4*(s.prefix-1-depth))&15]
			}
			s.leaves = append(s.leaves, l)
		}
		leafStarts[prefix], start = start, start+size
	}
	resize(&s.tails, len(list))
	for _, piece := range pieces(ctx, byRank) {
		for _, record := range piece {
			at := &leafStarts[record[0]>>(4*tailQueens)]
			s.tails[*at] = record
			*at++
		}
	}
	for i := 0; i < len(s.leaves) && ctx.Err() == nil; i++ {
		s.encodeLeaf(&s.leaves[i], on, rows[s.prefix:])
	}
}

// encodeLeaf writes a leaf's recipes, and turns its records' columns into offsets in its table.
func (s *stream) encodeLeaf(l *leaf, on *lattice, tail []int) {
	records := s.tails[l.records.first:l.records.end]
	var used [2][256]bool // the columns of the first two rows of the tail, and of the last two
	for _, record := range records {
		used[0][uint8(record[0]>>8)], used[1][uint8(record[0])] = true, true
	}
	var (
		room     [2 * 256]recipe
		entries  = room[:0]
		squareAt [tailQueens][maxWidth]uint16 // one more than its place
		entryAt  [2][256]uint32
	)
	first := len(s.recipes)
	square := func(row, col int) uint16 {
		if squareAt[row][col] == 0 {
			falling, rising := on.firstDiagonals(tail[row])
			planes := recipe{uint16(falling+col) * blockBytes, uint16(rising+col) * blockBytes}
			s.recipes = append(s.recipes, planes)
			squareAt[row][col] = uint16(len(s.recipes) - first)
		}
		return (squareAt[row][col] - 1) * blockBytes
	}
	for half := range used {
		for pair, isUsed := range &used[half] {
			if isUsed {
				entryAt[half][pair] = uint32(len(entries))
				entries = append(entries, recipe{square(2*half, pair>>4), square(2*half+1, pair&15)})
			}
		}
	}
	l.squares = span{first, len(s.recipes)}
	s.recipes = append(s.recipes, entries...)
	l.entries = span{l.squares.end, len(s.recipes)}
	squares := uint32(l.squares.len())
	for i, record := range records {
		upper, lower := squares+entryAt[0][uint8(record[0]>>8)], squares+entryAt[1][uint8(record[0])]
		records[i][0] = (upper | lower<<16) * blockBytes
	}
}
