package lattice

// A guide says, for one colour, which choices of lines get a count of their own.
//
// It gives each set of one parity an exit: one of the two mirrors, chosen so that
// the exits lead round the set's bracelet. If the colour does not own the exit's
// edge, a choice has the same count as its mirror image. Following the exits ends
// at a choice that owns the edge, which is its representative. A colour of m queens
// owns m of the n edges on a cycle, so about m in n choices are representatives.
type guide struct {
	board
	white  bool
	parity int
	exit   []int8      // by set: an edge, or noExit
	order  [][]lineSet // by bracelet: its sets, each after the one that its exit leads to
}

// noExit marks the set at which the exits of a symmetric bracelet end. The mirrors
// do not lead round such a bracelet, but along it and back.
const noExit = -1

// A need says which choices with a given guiding set are representatives.
type need int

const (
	always  need = iota
	ifOwned      // those whose other set gives the colour the edge of that parity
	never
)

func newGuide(c *class, colour, parity int) *guide {
	g := &guide{board: c.board, white: c.colours[colour].sliced.colParity == even, parity: parity}
	g.exit = make([]int8, 1<<c.width(parity))
	for _, b := range c.bracelets {
		first, edge, symmetric := g.start(b.sets)
		g.exit[first] = int8(edge)
		if symmetric {
			g.exit[first] = noExit
		}
		order := []lineSet{first}
		for len(order) < len(b.sets) {
			edge = 1 - edge
			next := g.mirrorSet(order[len(order)-1], parity, edge)
			g.exit[next] = int8(edge)
			order = append(order, next)
		}
		g.order = append(g.order, order)
	}
	return g
}

// start returns the first set of a bracelet, and the mirror that does not lead to
// the second. In a symmetric bracelet, that mirror leaves the set as it is. Of the two
// such sets, it takes the one that would have the most representatives anyway.
func (g *guide) start(sets []lineSet) (first lineSet, edge int, symmetric bool) {
	first, best := sets[0], never
	for _, set := range sets {
		for e := range 2 {
			if g.mirrorSet(set, g.parity, e) == set && (!symmetric || g.needWith(set, e) < best) {
				first, edge, symmetric, best = set, e, true, g.needWith(set, e)
			}
		}
	}
	return first, edge, symmetric
}

// owns reports whether the colour has the edge line of a parity, given white's set of that parity.
func (g *guide) owns(set lineSet, parity int) bool { return g.hasEdge(set, parity) == g.white }

func (g *guide) need(set lineSet) need { return g.needWith(set, int(g.exit[set])) }

func (g *guide) needWith(set lineSet, exit int) need {
	switch {
	case exit == noExit, exit == g.parity && g.owns(set, exit):
		return always
	case exit == g.parity:
		return never
	}
	return ifOwned
}

// representative returns the choice whose count the colour shares with the given one.
func (g *guide) representative(c choice) choice {
	for {
		exit := int(g.exit[c[g.parity]])
		if exit == noExit || g.owns(c[exit], exit) {
			return c
		}
		c = g.mirror(c, exit)
	}
}
