package lattice

import (
	"cmp"
	"math"
	"slices"
)

// This file says which terms each batch of the plan lattice-2 holds, and with what
// weights. Checkpoints store batches by number, so nothing that the files plan2*.go
// compute may ever change. How a batch is counted may: see cycles.go and rules.go.
//
// The two mirrors of mirrors.go, taken in turn, lead from a choice of rows through a
// cycle of choices and back. Each step changes the count of one colour only. A batch
// holds whole cycles of rows with whole cycles of columns, so it needs few counts.

// secondPlan counts the open boards of even size.
const secondPlan = "lattice-2"

const (
	firstWithCycles = 4

	// These are shares of the queens that the crowded colour has, in hundredths.
	mostForCycles = 64 // a more crowded class gains nothing by cycles, and is counted by units
	mostForShares = 58 // a more crowded class is cut by columns: see cutOf

	// mostForAnyJoin is the most queens of one lattice for which a class is cut into shares.
	mostForAnyJoin = 8
)

// wantedCost gives, by size, about the most that a batch costs. On a Zen 5 that is half
// a second at n = 22, five minutes at 28, and half an hour at 30. Smaller
// boards have a batch for each square. At n = 32, the batches must be few enough to plan.
var wantedCost = map[int]float64{22: 5e5, 24: 1.5e7, 26: 1e8, 28: 4.5e8, 30: 2.4e9, 32: 2.4e11}

// sliceLanes is about the most lanes in a batch that is cut by columns.
const sliceLanes = 4e7

// classesOfSecondPlan returns the classes of an open board. Those that are counted by cycles have bracelets.
func classesOfSecondPlan(b board) []*class {
	classes := newClasses(b, true)
	for _, c := range classes {
		if c.size(light) > 0 && 100*c.size(crowded) <= mostForCycles*c.n {
			c.bracelets = newBracelets(c)
		}
	}
	return classes
}

// A bracelet is a set of lines of one parity, with all its rotations and their
// reverses. Both mirrors and the half turn keep a set within its bracelet.
type bracelet struct {
	sets []lineSet // rising

	// A key is a span of bracelets: this one alone, or in a balanced class this one
	// and that of its complements. The key of a choice is the later of its two sets'.
	key span
}

// newBracelets returns the bracelets of a class: the smallest first, and those of one
// size by their least set. In a balanced class, each is followed by its complement.
func newBracelets(c *class) (all []bracelet) {
	var found [][]lineSet
	seen := make([]bool, 1<<c.width(even))
	for _, set := range slices.Sorted(slices.Values(c.sets[even])) {
		if !seen[set] {
			found = append(found, c.braceletOf(set, seen))
		}
	}
	slices.SortStableFunc(found, func(a, b []lineSet) int { return cmp.Compare(len(a), len(b)) })
	clear(seen)
	for _, sets := range found {
		first := len(all)
		leaders := []lineSet{sets[0]}
		if c.symmetry == balanced {
			leaders = append(leaders, sets[0]^c.allLines(even))
		}
		for _, set := range leaders {
			if !seen[set] {
				all = append(all, bracelet{sets: c.braceletOf(set, seen)})
			}
		}
		for i := first; i < len(all); i++ {
			all[i].key = span{first, len(all)}
		}
	}
	return all
}

// braceletOf returns the sets in the bracelet of one, and marks them as seen.
func (b board) braceletOf(set lineSet, seen []bool) (sets []lineSet) {
	for range b.width(even) {
		sets = append(sets, set, b.reversed(set, even))
		seen[set], seen[b.reversed(set, even)] = true, true
		set = b.rotated(set)
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

// A cycle is the choices of rows that the mirrors lead through, each once.
type cycle struct {
	choices []choice
	weight  int // how many cycles it stands for
}

// A square is the choices of rows whose even set lies in one bracelet, and whose odd
// set lies in another. It is a union of cycles.
//
// The half turn, and in a balanced class the exchange of colours, map cycles onto
// cycles with the same solutions. Of those, the plan counts one. Its even rows are
// in the first bracelet of its key.
type square struct{ evens, odds int }

// counts reports whether the plan takes any cycles from a square. The even rows must be the first of their key.
func (c *class) counts(s square) bool {
	ownComplement := c.bracelets[s.evens].key.len() == 1
	return !ownComplement || s.odds == c.bracelets[s.odds].key.first
}

// cyclesOf returns the cycles that the plan takes from a square, in the order of their least choices.
func (c *class) cyclesOf(s square) (cycles []cycle) {
	if !c.counts(s) {
		return nil
	}
	evens, odds := c.bracelets[s.evens].sets, c.bracelets[s.odds].sets
	seen := make([]bool, len(evens)*len(odds))
	markSeen := func(rows choice) {
		i, hasEvens := slices.BinarySearch(evens, rows[even])
		j, hasOdds := slices.BinarySearch(odds, rows[odd])
		if hasEvens && hasOdds {
			seen[i*len(odds)+j] = true
		}
	}
	for i := range seen {
		if seen[i] {
			continue
		}
		choices := c.cycleFrom(choice{evens[i/len(odds)], odds[i%len(odds)]})
		var least []choice // of each image of the cycle
		for _, image := range c.imagesOf(choices) {
			least = append(least, slices.MinFunc(image, compareChoices))
			for _, rows := range image {
				markSeen(rows)
			}
		}
		slices.SortFunc(least, compareChoices)
		cycles = append(cycles, cycle{choices, len(slices.Compact(least))})
	}
	return cycles
}

func compareChoices(a, b choice) int {
	return cmp.Or(cmp.Compare(a[even], b[even]), cmp.Compare(a[odd], b[odd]))
}

// cycleFrom returns the choices that the mirrors make of one, taken in turn.
func (b board) cycleFrom(first choice) []choice {
	choices := make([]choice, 0, b.n)
	for step, rows := 0, first; step < b.n; step++ {
		if !slices.Contains(choices, rows) {
			choices = append(choices, rows)
		}
		rows = b.mirror(rows, step%2)
	}
	return choices
}

// imagesOf returns a cycle, and those that the symmetries of its class make of it. Some may be the same.
func (c *class) imagesOf(choices []choice) [][]choice {
	images := [][]choice{choices}
	apply := func(symmetry func(choice) choice) {
		for _, image := range images {
			mapped := make([]choice, len(image))
			for i, rows := range image {
				mapped[i] = symmetry(rows)
			}
			images = append(images, mapped)
		}
	}
	apply(c.halfTurn)
	if c.symmetry == balanced {
		apply(c.exchange)
	}
	return images
}

// termWeight returns, in twelfths, how many solutions each one of a term stands for.
//
// The transpose exchanges rows and columns. So only columns whose key is no later
// than the rows' are counted: once if the keys tie, and else twice. A class that is
// not balanced also stands for its mirror image.
func (c *class) termWeight(cycleWeight int, keysTie bool) int64 {
	weight := twelfths * cycleWeight
	if !keysTie {
		weight *= 2
	}
	if c.symmetry != balanced {
		weight *= 2
	}
	return int64(weight)
}

// A share is one of several nearly equal runs of the cycles of each square.
type share struct{ index, of int }

// cyclesIn returns the cycles that a batch takes from the square with the given odd
// rows. With each of them, the batch holds all the columns of its region.
func (b batch) cyclesIn(odds int) []cycle {
	cycles := b.class.cyclesOf(square{b.evens.first, odds})
	own := span{0, len(cycles)}.piece(b.share.index, b.share.of)
	return cycles[own.first:own.end]
}

// A region is a bracelet of even rows, and the bracelets of the columns by parity.
type region struct {
	class   *class
	evens   int
	columns [2]span
}

func (b batch) region() region {
	r := region{class: b.class, evens: b.evens.first}
	sliced := b.class.colours[crowded].sliced.colParity
	r.columns[sliced] = b.columns
	r.columns[1-sliced] = span{0, b.class.bracelets[r.evens].key.end}
	return r
}

// appendSecondBatches appends the batches of a class.
func appendSecondBatches(batches []batch, c *class) []batch {
	const runAt30 = 32 // since the runs of lattice-1 take hours there
	if c.byCycles() {
		model := newCycleCosts(c)
		return cutCycles(batches, model, model.cutOf)
	}
	height, run := batchShape(c)
	if c.n == 30 {
		run = runAt30
	}
	return cutBatches(batches, c, height, run)
}

// A cut says how the squares with one bracelet of even rows are cut into batches.
type cut struct {
	slices  int // of the columns
	squares int // to a batch
	shares  int // of the cycles
}

// cutOf returns the cut for a bracelet of even rows.
//
// A crowded colour is best joined for all the cycles of a square at once, so its class
// is cut by columns. The joins of any other need all the columns, so it is cut into shares.
func (m cycleCosts) cutOf(evens int) cut {
	c, shape := m.class, cut{slices: 1, squares: 1, shares: 1}
	wanted, isCut := wantedCost[c.n]
	if !isCut {
		return shape
	}
	squares := wanted / m.squareCost(evens)
	if !c.hasShares() {
		shape.slices = int(min(math.Ceil(m.lanes(evens)/sliceLanes), float64(c.bracelets[evens].key.end)))
		squares *= float64(shape.slices)
	} else {
		shape.shares = int(math.Ceil(1 / squares))
	}
	shape.squares = int(max(min(squares, float64(len(c.bracelets))), 1))
	return shape
}

// hasShares reports whether a class may be cut into shares. Up to lastSingle, a square is short enough whole.
func (c *class) hasShares() bool {
	isEven := 100*c.size(crowded) <= mostForShares*c.n
	return isEven && c.n > lastSingle && c.queens[crowded][even] <= mostForAnyJoin
}

// cutCycles takes the last keys first: they have the most terms, so threads end on small batches.
func cutCycles(batches []batch, model cycleCosts, cutOf func(evens int) cut) []batch {
	for evens, bracelet := range slices.Backward(model.class.bracelets) {
		if evens == bracelet.key.first {
			batches = cutKey(batches, model, evens, cutOf(evens))
		}
	}
	return batches
}

func cutKey(batches []batch, model cycleCosts, evens int, shape cut) []batch {
	b := batch{class: model.class, evens: span{evens, evens + 1}}
	upToKey := span{0, b.class.bracelets[evens].key.end}
	slices, runs := min(shape.slices, upToKey.len()), piecesOf(upToKey.len(), shape.squares)
	for slice := range slices {
		b.columns = upToKey.piece(slice, slices)
		for run := range runs {
			b.odds = upToKey.piece(run, runs)
			if model.choices(b) == 0 {
				continue
			}
			for index := range shape.shares {
				b.share = share{index, shape.shares}
				b.cost = model.cost(b)
				batches = appendBatch(batches, b)
			}
		}
	}
	return batches
}
