package lattice

import (
	"context"
	"slices"
)

// A unitCounter counts a task unit by unit. For each unit it joins both colours,
// and multiplies their matrices.
type unitCounter struct {
	*workspace

	// The lanes of the last task, if they were laid out in full.
	class   *class
	evens   []int    // the rank of each set of even rows
	kind    joinKind // of the crowded colour's join
	joins   [2]join
	sets    [2][]laneSet // by colour; a crowded one has no groups if the light one has none
	unusual [][2][]int   // by set, then by colour: the places of groups with a weight of their own

	streams  [2]stream // for those that are not in a cache
	matrices [2]matrix
	units    []pending
	requests [2][]request // by colour, then by unit
}

// A pending unit is one that is about to be counted.
type pending struct {
	unit
	set     int // of the lanes
	columns [2]span
	sum     *uint128 // of its batch
}

// evenRows returns the ranks of the even row sets of each batch in turn.
func (t task) evenRows() (ranks []int) {
	for _, b := range t {
		ranks = append(ranks, b.class.rowSets[even][b.evens.first:b.evens.end]...)
	}
	return ranks
}

func (t task) oddRows() (odds span) {
	for _, b := range t {
		odds = odds.with(b.odds)
	}
	return odds
}

func (u *unitCounter) count(ctx context.Context, cache *streamCache, t task) []uint128 {
	first := t[0]
	findsHits := u.rules.forBatch(first).join(first.class, crowded) == byHits
	if findsHits && first.evens.len() > u.rules.mostInTree(first.class) {
		return u.countInHalves(ctx, cache, first)
	}
	sums := make([]uint128, len(t))
	u.layOut(ctx, t)
	hasLanes := func(set laneSet) bool { return len(set.groups.ranks) > 0 }
	if ctx.Err() != nil || !slices.ContainsFunc(u.sets[crowded], hasLanes) {
		return sums // as with most row sets of a board with few open squares
	}
	// Threads that start together start at different odd rows, so that they
	// fill different parts of the cache.
	const apart = 37
	odds := t.oddRows()
	for step := range u.meter.each(odds.len()) {
		if ctx.Err() != nil {
			break
		}
		if units := u.unitsOf(t, odds.first+(step+apart*first.evens.first)%odds.len(), sums); len(units) > 0 {
			u.countRow(ctx, units, u.streamsOf(ctx, cache, units[0].ro, columnsOf(units)))
		}
	}
	return sums
}

// countInHalves counts a batch that has too many row sets for one tree.
func (u *unitCounter) countInHalves(ctx context.Context, cache *streamCache, b batch) []uint128 {
	var sum uint128
	for i := range u.meter.each(2) {
		half := b
		half.evens = b.evens.piece(i, 2)
		sum.add(u.count(ctx, cache, task{half})[0])
	}
	return []uint128{sum}
}

func (u *unitCounter) holds(t task) bool {
	return u.class == t[0].class && slices.Equal(u.evens, t.evenRows())
}

// layOut gets the lanes ready for a task. If ctx ends, the counter is left without any.
func (u *unitCounter) layOut(ctx context.Context, t task) {
	c, rules := t[0].class, u.rules.forBatch(t[0])
	if u.holds(t) && u.kind == rules.join(c, crowded) {
		return
	}
	u.class, u.evens, u.kind = c, t.evenRows(), rules.join(c, crowded)
	for colour := range u.sets {
		setLength(&u.sets[colour], len(u.evens))
	}
	for colour, sets := range u.sets {
		for i, re := range u.evens {
			sets[i].source = c.source(colour, even, re, c.columnsWith(re))
			sets[i].streamed = &u.sets[1-colour][i].groups // the other colour's lanes have the same column sets
			if colour == crowded && len(sets[i].streamed.ranks) == 0 {
				sets[i].wanted = span{}
			}
		}
		u.joins[colour] = u.joinBy(rules.method(c, colour), u.joins[colour])
		u.joins[colour].layOut(ctx, sets)
	}
	u.findUnusual()
	if ctx.Err() != nil {
		u.class = nil
	}
}

func (u *unitCounter) findUnusual() {
	u.unusual = slices.Grow(u.unusual[:0], len(u.evens))[:len(u.evens)]
	for colour, sets := range u.sets {
		for i, re := range u.evens {
			places := u.unusual[i][colour][:0]
			for place, rank := range sets[i].groups.ranks {
				if u.class.unusual(re, sets[i].on.colParity, rank) {
					places = append(places, place)
				}
			}
			u.unusual[i][colour] = places
		}
	}
}

// unitsOf returns the units of a task that have the odd rows of the given number.
// They are a row of units, and share their streams. They last until the next call.
func (u *unitCounter) unitsOf(t task, number int, sums []uint128) []pending {
	c, firstSet := u.class, 0
	u.units = u.units[:0]
	for i, b := range t {
		for set := firstSet; set < firstSet+b.evens.len() && b.odds.has(number); set++ {
			one := unit{u.evens[set], c.rowSets[odd][number]}
			if len(u.sets[crowded][set].groups.ranks) == 0 || one.ro >= c.ends(one.re)[odd] {
				continue
			}
			if columns := c.columns(one); columns[even].len() > 0 && columns[odd].len() > 0 {
				u.units = append(u.units, pending{one, set, columns, &sums[i]})
			}
		}
		firstSet += b.evens.len()
	}
	return u.units
}

// columnsOf returns the column sets that any of the units must count.
func columnsOf(units []pending) (columns [2]span) {
	for _, u := range units {
		columns = [2]span{columns[even].with(u.columns[even]), columns[odd].with(u.columns[odd])}
	}
	return columns
}

// streamsOf returns each colour's stream for the odd rows of rank ro. They last until the next call.
func (u *unitCounter) streamsOf(ctx context.Context, cache *streamCache, ro int, columns [2]span) (streams [2]*stream) {
	for colour, j := range u.joins { // the crowded one comes last, since it may stay in the lister
		streams[colour] = cache.stream(ctx, j, colour, u.class.source(colour, odd, ro, columns), &u.streams[colour])
	}
	return streams
}

// countRow adds the weighted solutions of a row of units to their sums. Queens of
// different colours share no diagonal, so for each choice of columns the solutions
// are white's placements times black's.
func (u *unitCounter) countRow(ctx context.Context, units []pending, streams [2]*stream) {
	if ctx.Err() != nil {
		return
	}
	ranksOf := func(p pending, colour int) span { return p.columns[u.class.colours[colour].streamed.colParity] }
	hasPairs := func(p pending, colour int) bool {
		return u.sets[colour][p.set].streamed.hasAny(streams[colour], ranksOf(p, colour))
	}
	units = slices.DeleteFunc(units, func(p pending) bool { return !hasPairs(p, light) || !hasPairs(p, crowded) })
	if len(units) == 0 {
		return
	}
	for colour := range u.requests {
		u.requests[colour] = u.requests[colour][:0]
		for _, p := range units {
			u.requests[colour] = append(u.requests[colour], request{p.set, ranksOf(p, colour)})
		}
	}
	var current int
	multiply := func(int) { units[current].sum.add(u.multiply(ctx, units[current])) }
	u.joins[crowded].meet(ctx, streams[crowded], u.requests[crowded], &u.matrices[crowded], func(i int) {
		current = i
		u.joins[light].meet(ctx, streams[light], u.requests[light][i:i+1], &u.matrices[light], multiply)
	})
}

// multiply returns the weighted products of the two colours' cells.
//
// It gives every term the usual weight. Then it corrects that along each group
// with a weight of its own, and once more where two such groups cross.
func (u *unitCounter) multiply(ctx context.Context, p pending) (sum uint128) {
	x, y := &u.matrices[light], &u.matrices[crowded]
	xs, ys, unusual := &u.sets[light][p.set].groups, &u.sets[crowded][p.set].groups, &u.unusual[p.set]
	lightParity := u.class.colours[light].sliced.colParity
	weight := func(lightRank, crowdedRank int) int64 {
		var columns [2]int
		columns[lightParity], columns[1-lightParity] = lightRank, crowdedRank
		return int64(u.class.weight(p.unit, columns))
	}
	usual := weight(ordinary, ordinary)
	for strip := 0; strip < xs.stripCount() && ctx.Err() == nil; strip++ {
		low, upper := u.kernels.dot(x.cells[strip*x.rows:][:x.rows-1], y.cells[strip*stripWidth:], y.rows)
		sum.addHalves(halves{low, upper}, usual)
	}
	for _, j := range unusual[crowded] {
		sum.addHalves(crossProduct(y, x, j), weight(ordinary, ys.ranks[j])-usual)
	}
	for _, i := range unusual[light] {
		own := weight(xs.ranks[i], ordinary)
		sum.addHalves(crossProduct(x, y, i), own-usual)
		for _, j := range unusual[crowded] {
			given := own + weight(ordinary, ys.ranks[j]) - usual
			sum.addProduct(uint64(*x.at(i, j))*uint64(*y.at(j, i)), weight(xs.ranks[i], ys.ranks[j])-given)
		}
	}
	return sum
}
