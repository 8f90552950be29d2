package lattice

import (
	"cmp"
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

const firstWithCycles = 4

// classesOfSecondPlan returns the classes of an open board. The very crowded ones
// gain nothing by cycles, and have the batches that they have in lattice-1.
func classesOfSecondPlan(b board) []*class {
	classes := newClasses(b, true)
	for _, c := range classes {
		if c.size(light) > 0 && 100*c.size(crowded) <= mostCrowded*c.n {
			c.bracelets = newBracelets(c)
		}
	}
	return classes
}

var mostCrowded = 65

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

// appendCycleBatches appends the batches of a class.
func appendCycleBatches(batches []batch, c *class) []batch {
	model := newCycleCosts(c)
	return cutCycles(batches, model, model.cut)
}

// A cut says how the squares with one bracelet of even rows are cut into batches.
type cut struct {
	slices  int // of the columns
	squares int // to a batch
	shares  int // of the cycles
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
			for index := 0; index < shape.shares && model.choices(b) > 0; index++ {
				b.share = share{index, shape.shares}
				b.number, b.cost = len(batches), model.cost(b)
				batches = append(batches, b)
			}
		}
	}
	return batches
}
