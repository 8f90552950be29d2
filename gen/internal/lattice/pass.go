package lattice

import (
	"context"
	"slices"
)

// A pass is some cycles of one square, which are counted together.
//
// The counter goes round the bracelet of their odd rows, and makes the sheets of the
// representatives that have each set in turn. So each stream is made once. A choice is
// multiplied as soon as both its sheets are there, and a sheet is used again once its
// last choice is done. That keeps about five sheets alive for each cycle, of its n.
type pass struct {
	cycles      []cycle
	evens, odds []lineSet // the sets of the square; the odd ones in the order of their exits
}

func (p pass) choices() (count int) {
	for _, one := range p.cycles {
		count += len(one.choices)
	}
	return count
}

// An agenda is what is left to do of a pass. It keeps its memory for the next.
type agenda struct {
	pass
	counts   [2][]count // by colour, then by the places of the odd and the even rows in the pass
	products []product
	ready    []*product // whose sheets are both there
	selected []*count
}

// A count is the sheets of one colour for one representative choice of rows.
type count struct {
	rows     choice
	products []*product // that need it
	left     int        // how many of those are still to be multiplied

	// A join that had to settle early leaves several sheets, which add up to the counts.
	sheets []sheet
}

// A product is one choice of rows.
type product struct {
	counts  [2]*count // by colour
	missing int       // how many of those are still to be made
	weight  int       // of its cycle
}

// start finds the counts that a pass needs, given each colour's guide of the rows.
func (a *agenda) start(p pass, guides [2]*guide) {
	a.pass, a.ready = p, a.ready[:0]
	for colour := range a.counts {
		setLength(&a.counts[colour], len(p.odds)*len(p.evens))
		for i, old := range a.counts[colour] {
			a.counts[colour][i] = count{products: old.products[:0], sheets: old.sheets[:0]}
		}
	}
	a.products = slices.Grow(a.products[:0], p.choices())
	for _, one := range p.cycles {
		for _, rows := range one.choices {
			a.products = append(a.products, product{missing: len(a.counts), weight: one.weight})
			added := &a.products[len(a.products)-1]
			for colour, g := range guides {
				shared := g.representative(rows)
				c := &a.withOddRows(colour, shared[odd])[slices.Index(p.evens, shared[even])]
				c.rows, c.products = shared, append(c.products, added)
				c.left++
				added.counts[colour] = c
			}
		}
	}
}

func (a *agenda) withOddRows(colour int, oddRows lineSet) []count {
	return a.counts[colour][slices.Index(a.odds, oddRows)*len(a.evens):][:len(a.evens)]
}

// needed returns the counts of a colour that have one set of odd rows. They last until the next call.
func (a *agenda) needed(colour int, oddRows lineSet) []*count {
	all := a.withOddRows(colour, oddRows)
	a.selected = a.selected[:0]
	for i := range all {
		if all[i].left > 0 {
			a.selected = append(a.selected, &all[i])
		}
	}
	return a.selected
}

func (a *agenda) noteMade(counts []*count) {
	for _, c := range counts {
		for _, one := range c.products {
			one.missing--
			if one.missing == 0 {
				a.ready = append(a.ready, one)
			}
		}
	}
}

// takeReady removes up to eight ready products of one weight, and appends them to taken.
func (a *agenda) takeReady(taken []*product) []*product {
	weight, left := a.ready[0].weight, a.ready[:0]
	for _, one := range a.ready {
		if len(taken) < stripWidth && one.weight == weight {
			taken = append(taken, one)
		} else {
			left = append(left, one)
		}
	}
	a.ready = left
	return taken
}

func (cc *cycleCounter) start(p pass) {
	cc.agenda.start(p, [2]*guide{cc.colours[light].rows, cc.colours[crowded].rows})
}

// countPass returns the weighted solutions of a pass, with the columns that are laid out.
func (cc *cycleCounter) countPass(ctx context.Context, cache *streamCache, p pass) (sum uint128) {
	cc.start(p)
	for step := range cc.meter.each(len(p.odds)) {
		for colour := range cc.meter.each(len(cc.colours)) {
			counts := cc.agenda.needed(colour, p.odds[step])
			cc.colours[colour].makeSheets(ctx, cache, counts)
			if ctx.Err() != nil {
				return sum
			}
			cc.agenda.noteMade(counts)
		}
		for len(cc.agenda.ready) >= cc.pace.fewestPairs {
			sum.add(cc.multiplyReady(ctx))
		}
	}
	for len(cc.agenda.ready) > 0 {
		sum.add(cc.multiplyReady(ctx))
	}
	return sum
}

// multiplyReady multiplies some ready products, and releases the sheets that are then done with.
func (cc *cycleCounter) multiplyReady(ctx context.Context) (sum uint128) {
	taken := cc.agenda.takeReady(make([]*product, 0, stripWidth))
	pairs := make([][2]sheet, 0, stripWidth)
	for _, one := range taken {
		for _, lights := range one.counts[light].sheets {
			for _, crowdeds := range one.counts[crowded].sheets {
				pairs = append(pairs, [2]sheet{light: lights, crowded: crowdeds})
			}
		}
	}
	for some := range slices.Chunk(pairs, stripWidth) {
		sum.add(cc.multiplier.multiply(ctx, cc.class, some, taken[0].weight))
	}
	for _, one := range taken {
		for colour, c := range one.counts {
			c.left--
			if c.left == 0 {
				cc.colours[colour].release(c)
			}
		}
	}
	return sum
}
