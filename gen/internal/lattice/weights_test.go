package lattice

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// A boardTerm is the rows and the columns that white takes: bit i is line i.
type boardTerm struct{ rows, cols uint32 }

// images returns the different terms that the eight symmetries make of t.
func (t boardTerm) images(n int) (images []boardTerm) {
	for step := range 8 {
		if !slices.Contains(images, t) {
			images = append(images, t)
		}
		if step%2 == 0 {
			t.rows, t.cols = t.cols, t.rows
			continue
		}
		t.cols = bits.Reverse32(t.cols) >> (32 - n)
		if n%2 == 0 {
			t = t.black(n) // a mirror swaps the colours of an even board
		}
	}
	return images
}

func (t boardTerm) black(n int) boardTerm {
	all := uint32(uint64(1)<<n - 1)
	return boardTerm{all &^ t.rows, all &^ t.cols}
}

// spreadsEnough is the spread bound for white, from its definition.
func (t boardTerm) spreadsEnough(n int) bool {
	m, spread := bits.OnesCount32(t.rows), 0
	for line := range n {
		spread += int(t.rows>>line&1+t.cols>>line&1) * (2*line - n + 1) * (2*line - n + 1)
	}
	return 3*spread >= 4*m*(m*m-1)
}

// A scale finds the weight that the batches of a plan give to a term.
type scale struct {
	classes map[int]*class             // by k
	batches map[*class]map[int][]batch // by the rank of the even rows, or by their bracelet
}

func newScale(p *Plan) scale {
	s := scale{map[int]*class{}, map[*class]map[int][]batch{}}
	for _, b := range p.batches {
		c := b.class
		if s.classes[c.k] == nil {
			s.classes[c.k], s.batches[c] = c, map[int][]batch{}
		}
		evens := []int{b.evens.first}
		if !c.byCycles() {
			evens = task{b}.evenRows()
		}
		for _, number := range evens {
			s.batches[c][number] = append(s.batches[c][number], b)
		}
	}
	return s
}

func (s scale) weigh(t boardTerm) uint64 {
	rows, cols := setsOf(t.rows), setsOf(t.cols)
	c := s.classes[bits.OnesCount16(uint16(rows[odd]))]
	switch {
	case c == nil:
		return 0
	case c.byCycles():
		return s.weighByCycles(c, rows, cols)
	}
	return s.weighByUnits(c, rows, cols)
}

// braceletsOf returns the number of the bracelet of each set.
func (c *class) braceletsOf(sets choice) (numbers [2]int) {
	for parity, set := range sets {
		numbers[parity] = slices.IndexFunc(c.bracelets, func(b bracelet) bool {
			_, found := slices.BinarySearch(b.sets, set)
			return found
		})
	}
	return numbers
}

func (s scale) weighByCycles(c *class, rows, cols choice) (weight uint64) {
	ofRows, ofCols := c.braceletsOf(rows), c.braceletsOf(cols)
	keysTie := c.bracelets[max(ofCols[even], ofCols[odd])].key == c.bracelets[ofRows[even]].key
	for _, b := range s.batches[c][ofRows[even]] {
		columns := b.region().columns
		if !b.odds.has(ofRows[odd]) || !columns[even].has(ofCols[even]) || !columns[odd].has(ofCols[odd]) {
			continue
		}
		for _, one := range b.cyclesIn(ofRows[odd]) {
			for _, other := range one.choices {
				if other == rows {
					weight += uint64(c.termWeight(one.weight, keysTie))
				}
			}
		}
	}
	return weight
}

func (s scale) weighByUnits(c *class, rows, cols choice) (weight uint64) {
	u := unit{int(c.rank[even][rows[even]]), int(c.rank[odd][rows[odd]])}
	ranks := [2]int{int(c.rank[even][cols[even]]), int(c.rank[odd][cols[odd]])}
	for _, b := range s.batches[c][u.re] {
		if !b.odds.has(u.ro) || !c.columnsWith(u.re)[odd].has(u.ro) { // on an open board every odd set may be rows
			continue
		}
		// The worker lists the lanes of the unit with the most columns, and streams those of this one.
		wanted := true
		for parity, rank := range ranks {
			wanted = wanted && c.columns(u)[parity].has(rank) && c.columnsWith(u.re)[parity].has(rank)
			if wanted && !c.unusual(u.re, parity, rank) {
				ranks[parity] = ordinary // as multiply weighs it
			}
		}
		if wanted {
			weight += c.weight(u, ranks)
		}
	}
	return weight
}

// randomTerm often repeats a set, as it is or as a symmetry or a mirror changes it, and
// often makes one symmetric. Such ties decide the weights, and chance alone would give none.
func randomTerm(random *rand.Rand, b board) boardTerm {
	k := random.IntN(b.n/2 + 1)
	var sets [4]lineSet // even and odd rows, even and odd columns
	for i := range sets {
		parity := i % 2
		size := k + b.width(parity) - b.n/2
		for _, line := range random.Perm(b.width(parity))[:size] {
			sets[i] |= 1 << line
		}
		for _, other := range []lineSet{symmetricSet(random, b, parity), relative(random, b, sets[random.IntN(i+1)])} {
			if other <= b.allLines(parity) && bits.OnesCount16(uint16(other)) == size {
				sets[i] = other
			}
		}
	}
	return boardTerm{lines([2]lineSet(sets[:2])), lines([2]lineSet(sets[2:]))}
}

// symmetricSet returns a set that is its own reverse, or that repeats after half its length or less.
func symmetricSet(random *rand.Rand, b board, parity int) lineSet {
	width := b.width(parity)
	period := 1 + random.IntN(width/2+1)
	part := lineSet(random.IntN(1 << period))
	if width%period != 0 {
		return part | b.reversed(part, parity)
	}
	var set lineSet
	for at := 0; at < width; at += period {
		set |= part << at
	}
	return set
}

// relative returns a set as it is, or reversed, complemented or rotated.
func relative(random *rand.Rand, b board, set lineSet) lineSet {
	parity := random.IntN(2)
	if random.IntN(2) == 0 {
		set = b.reversed(set, parity)
	}
	if random.IntN(2) == 0 {
		set ^= b.allLines(parity)
	}
	if b.n%2 == 0 && random.IntN(2) == 0 {
		for range random.IntN(b.n) {
			set = b.rotated(set)
		}
	}
	return set
}

// everyTerm yields the terms of a small board.
func everyTerm(n int) iter.Seq[boardTerm] {
	sizes := func(all uint32) [2]int {
		sets := setsOf(all)
		return [2]int{bits.OnesCount16(uint16(sets[even])) - n%2, bits.OnesCount16(uint16(sets[odd]))}
	}
	return func(yield func(boardTerm) bool) {
		for rows := range uint32(1) << n {
			k := sizes(rows)
			for cols := uint32(0); cols < 1<<n && k[even] == k[odd]; cols++ {
				if sizes(cols) == k && !yield(boardTerm{rows, cols}) {
					return
				}
			}
		}
	}
}

func sampledTerms(n, count int) iter.Seq[boardTerm] {
	return func(yield func(boardTerm) bool) {
		random := rand.New(rand.NewPCG(uint64(n), 0))
		for range count {
			if !yield(randomTerm(random, openBoard(n))) {
				return
			}
		}
	}
}

// checkWeights requires that the images of each term that may have solutions get one
// weight for each. It returns how many terms it has weighed.
func checkWeights(t *testing.T, p *Plan, terms iter.Seq[boardTerm]) (weighed int) {
	s := newScale(p)
	for one := range terms {
		if !one.spreadsEnough(p.n) || !one.black(p.n).spreadsEnough(p.n) {
			continue
		}
		var got uint64
		images := one.images(p.n)
		for _, image := range images {
			got += s.weigh(image)
		}
		if got != uint64(twelfths*len(images)) {
			t.Fatalf("%s, n = %d: the %d images of %x weigh %d twelfths", p.name, p.n, len(images), one, got)
		}
		weighed++
	}
	return weighed
}

// No test can count a large open board. This is one half of what that would show:
// each real plan covers every term exactly once. Small boards have every term tried,
// and large ones a sample.
func TestEveryTermIsWeighedOnce(t *testing.T) {
	lastWhole, samples := 12, 6000
	if testing.Short() {
		lastWhole, samples = 10, 1500
	}
	for n := 1; n <= 2*maxWidth; n++ {
		for _, name := range planNames {
			p, err := NewPlanNamed(n, nil, name)
			switch {
			case err != nil:
			case n <= lastWhole:
				checkWeights(t, p, everyTerm(n))
			case checkWeights(t, p, sampledTerms(n, samples)) < samples/6:
				t.Errorf("%s, n = %d: too few terms were weighed", name, n)
			}
		}
	}
}
