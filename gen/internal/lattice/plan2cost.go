package lattice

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
	m.perTerm = 0.4 * (units.counting + units.finding)
	return m
}

func (m cycleCosts) cut(evens int) cut { return cut{1, 1, 1} }

func (m cycleCosts) sets(bracelets span) int {
	return m.before[bracelets.end] - m.before[bracelets.first]
}

func (m cycleCosts) choices(b batch) (choices float64) {
	for odds := b.odds.first; odds < b.odds.end; odds++ {
		if b.class.counts(square{b.evens.first, odds}) {
			choices += float64(m.sets(b.evens) * m.sets(span{odds, odds + 1}))
		}
	}
	return choices
}

func (m cycleCosts) cost(b batch) uint64 {
	choices := m.choices(b) / float64(b.share.of)
	columns := b.region().columns
	return 1 + uint64(choices*float64(m.sets(columns[even])*m.sets(columns[odd]))*m.perTerm/costUnit)
}
