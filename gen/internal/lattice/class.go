package lattice

import (
	"cmp"
	"math/bits"
	"slices"
)

// The two colours of a class, by how many queens they hold.
const (
	light = iota
	crowded
)

// A class is the solutions with a given number of queens on the odd-odd lattice.
//
// Line sets, of rows and of columns alike, are always named by what white takes,
// and are known by their rank within the class.
type class struct {
	board
	k        int // queens on the odd-odd lattice
	symmetry symmetry
	colours  [2]colour    // light, then crowded
	queens   [2][2]int    // by colour, then by parity of rows
	sets     [2][]lineSet // by parity, then by rank
	rank     [2][]int16   // by parity, then by set; -1 where symmetry drops the set
	rowSets  [2][]int     // by parity: the ranks that may serve as rows, rising
	bound    spreadBound

	// A class of lattice-2 that is counted by cycles has bracelets. Any other is counted by units.
	bracelets []bracelet
}

// newClasses returns the classes that must be counted, the most even first.
func newClasses(b board, symmetric bool) []*class {
	white, black := newColour(b, even), newColour(b, odd)
	half := b.n / 2
	classes := make([]*class, half+1)
	var rank [2][]int16
	for parity := range rank {
		rank[parity] = slices.Repeat([]int16{-1}, 1<<b.width(parity))
	}
	for k := range classes {
		c := &class{board: b, k: k, rank: rank, colours: [2]colour{black, white}}
		c.queens = [2][2]int{{half - k, half - k}, {k + b.n%2, k}}
		if c.size(light) > c.size(crowded) {
			slices.Reverse(c.colours[:])
			slices.Reverse(c.queens[:])
		}
		if symmetric {
			c.symmetry = symmetryOf(b.n, k)
		}
		classes[k] = c
	}
	classes = slices.DeleteFunc(classes, func(c *class) bool { return c.symmetry == mirrored || !c.fits() })
	for _, c := range classes {
		c.rankSets(even)
		c.rankSets(odd)
		c.bound = newSpreadBound(c)
	}
	slices.SortStableFunc(classes, func(a, b *class) int { return cmp.Compare(a.size(crowded), b.size(crowded)) })
	return classes
}

// size returns how many queens a colour holds.
func (c *class) size(colour int) int { return c.queens[colour][even] + c.queens[colour][odd] }

// byCycles reports whether the class is counted by cycles, and not by units.
func (c *class) byCycles() bool { return c.bracelets != nil }

// onRows returns a colour's lattice that has rows of the given parity.
func (c *class) onRows(colour, parity int) *lattice {
	if parity == even {
		return c.colours[colour].sliced
	}
	return c.colours[colour].streamed
}

// fits reports whether each lattice has enough rows with an open square.
func (c *class) fits() bool {
	for colour, byParity := range c.queens {
		for parity, queens := range byParity {
			if bits.OnesCount16(uint16(c.onRows(colour, parity).usableRows())) < queens {
				return false
			}
		}
	}
	return true
}

// source returns the list of a colour on the rows of one parity that have the given rank.
func (c *class) source(colour, parity, rank int, columns [2]span) source {
	on := c.onRows(colour, parity)
	return source{on, c.sets[parity][rank], c.rank[on.colParity], len(c.sets[on.colParity]), columns[on.colParity]}
}
