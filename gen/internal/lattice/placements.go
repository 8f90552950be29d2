package lattice

import (
	"context"
	"math/bits"
)

// A placement is queens at peace on given rows of one lattice.
type placement struct {
	code  uint64 // the codes of its squares, ORed
	busy  uint32 // the busy diagonals that it stands on
	group uint16 // the rank of its column set
}

// A source names a list: the placements on some rows of a lattice whose column sets are wanted.
type source struct {
	on     *lattice
	rows   lineSet // as white takes them, like the column sets
	rank   []int16 // of each column set, or -1
	ranks  int     // how many there are
	wanted span
}

// codes says, by queen and then by column, what a square adds to a placement.
// Lanes need to know their diagonals, and streams their columns.
type codes [maxWidth][maxWidth]uint64

// A lister finds placements. It reuses its memory, so a list is good until the
// next one is made.
//
// It lists the ways to fill the last few rows, the ends, only once. Then it
// backtracks over the other rows, and each queen drops the ends that she attacks,
// 64 at a time. Every end that is left completes a placement.
type lister struct {
	found []placement
	count int     // may pass len(found), which then has to grow
	codes codes   // which the caller sets
	sizes []int32 // see sizeGroups

	ctx  context.Context
	from source
	rows []int // the lattice's own numbers, by queen

	firstEnd int         // the first queen of the ends
	ends     []placement // with their columns in place of a rank
	onLine   []uint64    // for each column and then each diagonal, a bit for each end on it
	words    int         // for one line
	left     []endWord   // room for what each queen leaves
}

// An endWord has a bit for each of 64 ends.
type endWord struct {
	bits  uint64
	first int
}

const (
	maxEndRows = 4
	lineCount  = maxWidth + 64

	// pollRows is the number of rows to go above which a search looks at its context.
	pollRows = 5
)

// list returns the placements of a source, with its queens on the given rows in turn.
// It stops short if ctx ends.
func (l *lister) list(ctx context.Context, from source, rows []int) []placement {
	if from.wanted.len() == 0 {
		return nil
	}
	l.ctx, l.from, l.rows = ctx, from, rows
	all := l.listEnds()
	// A rank is for white's columns. Starting from those that white has when this
	// lattice has none, each queen flips her own.
	start := placement{group: uint16(from.on.own(0, from.on.colParity))}
	// Searching twice costs less than a list's worth of garbage: the longest
	// lists take a quarter of the memory that a thread may use.
	for {
		l.count = 0
		l.place(0, start, attacks{}, all)
		if ctx.Err() != nil {
			return nil
		}
		if l.count <= len(l.found) {
			return l.found[:l.count]
		}
		resize(&l.found, l.count)
		l.found = l.found[:cap(l.found)]
	}
}

// add returns p with one more queen.
func (l *lister) add(p placement, queen, col int) placement {
	code, busy := l.codes[queen][col], l.from.on.busy[l.rows[queen]][col]
	return placement{code: p.code | code, busy: p.busy | busy, group: p.group ^ 1<<col}
}

// listEnds finds the ends, and returns them all.
func (l *lister) listEnds() []endWord {
	endRows := min(len(l.rows)/2, maxEndRows)
	l.firstEnd, l.ends = len(l.rows)-endRows, l.ends[:0]
	most := 1
	for _, row := range l.rows[l.firstEnd:] {
		most *= bits.OnesCount32(l.from.on.free[row])
	}
	l.words = (most + 63) / 64
	resize(&l.onLine, lineCount*l.words)
	clear(l.onLine)
	l.placeEnd(l.firstEnd, placement{}, attacks{})

	resize(&l.left, (l.firstEnd+1)*l.words)
	all := l.left[l.firstEnd*l.words:][:0]
	for first := 0; first < len(l.ends); first += 64 {
		all = append(all, endWord{1<<min(len(l.ends)-first, 64) - 1, first})
	}
	return all
}

func (l *lister) placeEnd(queen int, p placement, a attacks) {
	if queen == len(l.rows) {
		l.ends = append(l.ends, p)
		return
	}
	row := l.rows[queen]
	for free := l.from.on.spared(row, a); free != 0; free &= free - 1 {
		col, first := bits.TrailingZeros32(free), len(l.ends)
		l.placeEnd(queen+1, l.add(p, queen, col), l.from.on.with(a, row, col))
		column, falling, rising := l.linesThrough(row, col)
		for word := first / 64; 64*word < len(l.ends); word++ {
			added := (uint64(1)<<min(len(l.ends)-64*word, 64) - 1) &^ (1<<max(first-64*word, 0) - 1)
			column[word] |= added
			falling[word] |= added
			rising[word] |= added
		}
	}
}

// linesThrough returns the ends on each line through a square.
func (l *lister) linesThrough(row, col int) (column, falling, rising []uint64) {
	f, r := l.from.on.firstDiagonals(row)
	line := func(i int) []uint64 { return l.onLine[i*l.words:][:l.words] }
	return line(col), line(maxWidth + f + col), line(maxWidth + r + col)
}

// place extends p, which has the given number of queens and leaves the given ends, in every way.
func (l *lister) place(queen int, p placement, a attacks, ends []endWord) {
	if queen == l.firstEnd {
		l.complete(p, ends)
		return
	}
	if len(l.rows)-queen > pollRows && l.ctx.Err() != nil {
		return
	}
	row, left := l.rows[queen], l.left[queen*l.words:][:len(ends)]
	for free := l.from.on.spared(row, a); free != 0; free &= free - 1 {
		col, kept := bits.TrailingZeros32(free), 0
		column, falling, rising := l.linesThrough(row, col)
		for _, word := range ends {
			i := uint(word.first) / 64
			word.bits &^= column[i] | falling[i] | rising[i]
			left[kept] = word
			kept += oneIf(word.bits != 0)
		}
		if kept > 0 {
			l.place(queen+1, l.add(p, queen, col), l.from.on.with(a, row, col), left[:kept])
		}
	}
}

// complete joins p to each of the ends.
func (l *lister) complete(p placement, words []endWord) {
	found, count, ends, ranks := l.found, l.count, l.ends, l.from.rank
	first, wanted := l.from.wanted.first, uint(l.from.wanted.len())
	for _, word := range words {
		for ; word.bits != 0; word.bits &= word.bits - 1 {
			end := &ends[word.first+bits.TrailingZeros64(word.bits)]
			rank := int(ranks[p.group^end.group])
			if uint(count) < uint(len(found)) {
				found[count] = placement{code: p.code | end.code, busy: p.busy | end.busy, group: uint16(rank)}
			}
			count += oneIf(uint(rank-first) < wanted)
		}
	}
	l.count = count
}

// sizeGroups returns a list, and how many of its placements have each rank. The
// sizes last until the next call. If ctx ends, both are empty.
func (l *lister) sizeGroups(ctx context.Context, list []placement, ranks int) ([]placement, []int32) {
	if len(list) == 0 { // as on most rows of a board with few open squares
		return nil, nil
	}
	resize(&l.sizes, ranks)
	sizes := l.sizes
	clear(sizes)
	for _, piece := range pieces(ctx, list) {
		for i := range piece {
			sizes[piece[i].group]++
		}
	}
	if ctx.Err() != nil {
		return nil, nil
	}
	return list, sizes
}
