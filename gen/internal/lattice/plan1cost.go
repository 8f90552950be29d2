package lattice

// The estimates here must be the same on every processor, since they shape
// batches and shards. They use only the four exactly rounded operations, and a
// conversion around each product that is added keeps the two from being fused.

const (
	costLanes      = 256     // the pairs that one lookup of the cost model settles
	costSparseness = 14      // from which it takes a colour's hits to be found
	costUnit       = 1 << 12 // keeps the sum of all costs far below 2^63, even at n = 32
)

// groupSize estimates the placements in a group: the orders of its columns,
// less those where some pair shares a diagonal or a queen is on a closed square.
func groupSize(on *lattice, queens int) float64 {
	rows, cols := on.width(on.rowParity), on.width(on.colParity)
	size, peace := 1.0, 1-3/float64(rows+cols+3)
	for q := range queens {
		size = size * float64(q+1) * float64(on.squares) / float64(rows*cols)
		for range q {
			size *= peace
		}
	}
	return size
}

// listSize estimates the placements on one row set.
func (c *class) listSize(on *lattice, queens int) float64 {
	return groupSize(on, queens) * float64(len(c.sets[on.colParity]))
}

// longestList estimates the length of the crowded colour's longer list.
func (c *class) longestList() float64 {
	colour, queens := c.colours[crowded], c.queens[crowded]
	return max(c.listSize(colour.sliced, queens[even]), c.listSize(colour.streamed, queens[odd]), 1)
}

// passing estimates the fraction of a stream that meets a block, if the colour's
// lanes are split by diagonals.
func (c *class) passing(colour int) float64 {
	fraction := 1.0
	for lanes := c.listSize(c.colours[colour].sliced, c.queens[colour][even]); lanes > 2*costLanes; lanes /= 2 {
		fraction *= 0.75
	}
	return fraction
}

// A costModel estimates the work in the batches of a class, in lookups of one
// placement in one block. It is fitted to timings at n = 19 to 24, and does not
// follow the rules, which may be tuned again.
type costModel struct{ counting, finding, perUnit, perList float64 }

func newCostModel(c *class) costModel {
	m := costModel{counting: 0.25, perUnit: 500, perList: 80 * c.longestList()}
	for which, colour := range c.colours {
		queens := c.queens[which]
		pairs := groupSize(colour.sliced, queens[even]) * groupSize(colour.streamed, queens[odd])
		lookups := float64(pairs / costLanes)
		if sparseness := 2*c.size(which) - c.size(light); sparseness >= costSparseness {
			// Splitting spares lookups, but a denser colour has more hits.
			density := float64(c.n) / float64(sparseness)
			m.finding += float64(lookups * c.passing(which) * density * density * density)
		} else {
			m.counting += lookups
		}
	}
	return m
}

func (m costModel) cost(b batch) uint64 {
	c, re, ro := b.class, b.evens, b.odds
	middle := unit{c.rowSets[even][(re.first+re.end)/2], c.rowSets[odd][(ro.first+ro.end)/2]}
	columns, perTerm := c.columns(middle), m.finding
	if s := c.bound.spread; c.bound.need > 0 {
		// Queens on outlying rows agree far more often.
		out := float64(s[even][middle.re]+s[odd][middle.ro]) / float64(s[even][len(s[even])-1]+s[odd][len(s[odd])-1])
		perTerm = float64(perTerm * (0.3 + float64(1.6*out*out*out*out)))
	}
	perUnit := m.perUnit + float64((m.counting+perTerm)*float64(columns[even].len()*columns[odd].len()))
	perRowSet := float64(m.perList) + float64(perUnit*float64(ro.len()))
	return 1 + uint64(perRowSet*float64(re.len())/costUnit)
}
