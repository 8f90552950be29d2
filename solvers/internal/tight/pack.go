package tight

import (
	"math/bits"
	"slices"
)

// newLayout packs a subproblem that has no line of 64 open squares.
func newLayout(p subproblem) *layout {
	l := &layout{subproblem: p}
	l.build()
	return l
}

// build fills in the rest of l from its subproblem.
func (l *layout) build() {
	l.lengths = zeroed(l.lengths, l.numbered)
	lengths := l.lengths
	for _, s := range l.squares {
		lengths[s.row]++
		lengths[s.col]++
		lengths[s.rising]++
		lengths[s.falling]++
	}
	l.sortByAttacks()
	l.pack()

	size := l.size
	l.onLine = zeroed(l.onLine, l.numbered*size)
	onLine := l.onLine
	var filled [firstDiagonal]uint16
	assignBit := func(i int, s square, number uint16) uint16 {
		line := &l.lines[number]
		place := uint16(64*line.word+bits.TrailingZeros64(line.squares)) + filled[number]
		filled[number]++
		l.at[place] = uint16(i)
		for _, through := range [...]uint16{s.row, s.col, s.rising, s.falling} {
			onLine[int(through)*size+line.word] |= 1 << (place % 64)
		}
		return place
	}
	l.places = l.places[:0]
	for i, s := range l.squares {
		l.places = append(l.places, places{assignBit(i, s, s.row), assignBit(i, s, s.col)})
	}

	l.keep = zeroed(l.keep, (len(l.squares)+1)*size)
	of := func(number uint16) []uint64 { return onLine[int(number)*size:][:size] }
	for i, s := range l.squares {
		keep, row, col, rising, falling := l.keeps(i), of(s.row), of(s.col), of(s.rising), of(s.falling)
		for w := range keep {
			keep[w] = ^(row[w] | col[w] | rising[w] | falling[w])
		}
		own := l.places[i]
		keep[own.inRow/64] |= 1 << (own.inRow % 64)
		keep[own.inColumn/64] |= 1 << (own.inColumn % 64)
		keep[l.lines[s.row].word] &^= l.lines[s.row].guard
		keep[l.lines[s.col].word] &^= l.lines[s.col].guard
	}
	copy(l.keeps(l.noQueen()), l.start[:])
}

// sortByAttacks orders the lines by how many squares a queen on them attacks on
// average, most first. The search breaks its ties in this order.
func (l *layout) sortByAttacks() {
	lengths := l.lengths
	var attacks [firstDiagonal]int
	for _, s := range l.squares {
		diagonals := int(lengths[s.rising]) + int(lengths[s.falling])
		attacks[s.row] += diagonals
		attacks[s.col] += diagonals
	}
	byMeanAttacks := func(a, b uint16) int { return attacks[b]*int(lengths[a]) - attacks[a]*int(lengths[b]) }
	slices.SortStableFunc(l.lacking, byMeanAttacks)
}

// pack gives each line a field in the first word with room for it.
func (l *layout) pack() {
	clear(l.words[:l.size])
	clear(l.start[:l.size])
	l.size = 0
	for _, number := range l.lacking {
		length := int(l.lengths[number])
		word := slices.IndexFunc(l.words[:], func(f fields) bool { return bits.LeadingZeros64(f.guard) > length })
		l.size = max(l.size, word+1)
		low := uint64(1) << bits.Len64(l.words[word].guard)
		guard := low << length
		l.lines[number] = line{word, guard - low, guard}
		l.words[word].low |= low
		l.words[word].guard |= guard
	}
	l.at = zeroed(l.at, 64*l.size)
	for _, number := range l.lacking {
		line := l.lines[number]
		l.start[line.word] |= line.squares | line.guard
		l.at[64*line.word+bits.TrailingZeros64(line.guard)] = number
	}
}

// rebuild makes l the layout of what is left in a state of another. It reuses
// the memory of l, because a search makes thousands of layouts a second.
func (l *layout) rebuild(from *layout, s *state) {
	l.lacking, l.squares, l.numbered = l.lacking[:0], l.squares[:0], from.numbered
	l.cols = from.appendColumns(l.cols[:0], s)
	lacks := func(number uint16) bool { return s[from.lines[number].word]&from.lines[number].guard != 0 }
	for _, number := range from.lacking {
		if lacks(number) {
			l.lacking = append(l.lacking, number)
		}
	}
	for i, places := range from.places {
		if s[places.inRow/64]>>(places.inRow%64)&1 == 1 && lacks(from.squares[i].row) {
			l.squares = append(l.squares, from.squares[i])
		}
	}
	l.build()
}

// zeroed returns n zeros, in the memory of old if that has room.
func zeroed[T any](old []T, n int) []T {
	s := slices.Grow(old[:0], n)[:n]
	clear(s)
	return s
}
