package lattice

// The costs here must be the same on every processor. They keep to the operations
// that plan1cost.go names.

// These are what a term costs by cycles, beside what the model of units gives it.
const (
	balancedShare = 0.45
	crowdedShare  = 0.8
)

// cycleCosts estimates the work in the batches of a class that is counted by cycles,
// in the units of a costModel. It is fitted to timings at n = 22 to 28, and does not
// follow the rules, which may be tuned again.
type cycleCosts struct {
	class   *class
	before  []int // the sets in the bracelets before each, and then in all
	perTerm float64
}

func newCycleCosts(c *class) cycleCosts {
	m := cycleCosts{class: c, before: []int{0}}
	for i, b := range c.bracelets {
		m.before = append(m.before, m.before[i]+len(b.sets))
	}
	units := newCostModel(c)
	m.perTerm = crowdedShare * (units.counting + units.finding)
	if c.symmetry == balanced {
		m.perTerm = balancedShare * (units.counting + units.finding)
	}
	return m
}

func (m cycleCosts) sets(bracelets span) int {
	return m.before[bracelets.end] - m.before[bracelets.first]
}

// choices estimates how many choices of rows the squares of a batch give the plan.
func (m cycleCosts) choices(b batch) (choices int) {
	for odds := b.odds.first; odds < b.odds.end; odds++ {
		if b.class.counts(square{b.evens.first, odds}) {
			choices += m.sets(b.evens) * m.sets(span{odds, odds + 1})
		}
	}
	return choices
}

func (m cycleCosts) cost(b batch) uint64 {
	columns := b.region().columns
	terms := float64(m.choices(b)) * float64(m.sets(columns[even])) * float64(m.sets(columns[odd]))
	return 1 + uint64(terms*m.perTerm/float64(b.share.of)/costUnit)
}

// squareCost returns the cost of a square with the given even rows, the largest
// bracelet of odd rows, and all its columns.
func (m cycleCosts) squareCost(evens int) float64 {
	columns := float64(m.sets(span{0, m.class.bracelets[evens].key.end}))
	choices := float64(m.sets(span{evens, evens + 1}) * m.class.n)
	return choices * columns * columns * m.perTerm / costUnit
}

// lanes estimates the crowded colour's placements on the given even rows, with all their columns.
func (m cycleCosts) lanes(evens int) float64 {
	c := m.class
	groups := float64(m.sets(span{evens, evens + 1})) * float64(m.sets(span{0, c.bracelets[evens].key.end}))
	return groups * groupSize(c.colours[crowded].sliced, c.queens[crowded][even])
}
