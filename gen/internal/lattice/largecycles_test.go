package lattice

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// No test can count a large open board. These check lattice-2 there, on its real classes,
// against backtracking that knows nothing of the mirrors.

// A sampleOfCycles is the cycles of a real batch with the odd rows of one bracelet, and few columns.
type sampleOfCycles struct {
	batch
	region region
}

// sampleCycles draws one cycle of a class, and a bracelet for each parity of its columns.
// They come from the later half of the bracelets, which are not symmetric.
func sampleCycles(p *Plan, c *class, random *rand.Rand) sampleOfCycles {
	late := func(s span) span {
		first := s.end - 1 - random.IntN(piecesOf(s.len(), 2))
		return span{first, first + 1}
	}
	for {
		b := p.batches[random.IntN(len(p.batches))]
		if b.class != c || 2*b.evens.first < len(c.bracelets) {
			continue
		}
		b.odds = late(b.odds)
		if cycles := len(c.cyclesOf(square{b.evens.first, b.odds.first})); cycles > 0 {
			b.share = share{random.IntN(cycles), cycles}
			r := b.region()
			r.columns = [2]span{late(r.columns[even]), late(r.columns[odd])}
			return sampleOfCycles{b, r}
		}
	}
}

// cellOf returns what some sheets have for a choice of columns.
func (l *sheetLayout) cellOf(sheets []sheet, columns choice) (sum uint64) {
	columns = l.guide.representative(columns)
	r := &l.rectangles[l.guide.need(columns[l.guide.parity])]
	row, column := int(r.laneRank[columns[l.sliced]]), int(r.streamed.places[l.streamRank[columns[1-l.sliced]]])
	for _, s := range sheets {
		sum += uint64(s[r.first+row*r.width()+column/stripWidth][column%stripWidth])
	}
	return sum
}

// Each colour's count in a drawn term must be the cell that the mirrors lead to.
func TestLargeSheetsAgainstBacktracking(t *testing.T) {
	if testing.Short() || fastestKernels() == &portableKernels {
		t.Skip("backtracks for seconds")
	}
	for n := 22; n <= 30; n += 2 {
		p, random := mustPlanNamed(t, n, secondPlan), rand.New(rand.NewPCG(uint64(n), 1))
		for _, c := range slices.DeleteFunc(classesOf(p), func(c *class) bool { return !c.byCycles() }) {
			s, cc := sampleCycles(p, c, random), newCycleCounter(newWorkspace(fastestKernels()), c)
			cc.layOut(t.Context(), s.region)
			for colour := range cc.colours {
				if checkSheets(t, &cc.colours[colour], s, random) == 0 {
					t.Errorf("%v: every count of colour %d was 0", c, colour)
				}
			}
		}
	}
}

// checkSheets returns the sum of the counts that it has checked.
func checkSheets(t *testing.T, m *sheetMaker, s sampleOfCycles, random *rand.Rand) (sum uint64) {
	c, choices := s.class, s.cyclesIn(s.odds.first)[0].choices
	draw := func(parity int) lineSet {
		sets := c.bracelets[s.region.columns[parity].first].sets
		return sets[random.IntN(len(sets))]
	}
	for range 3 {
		rows := choices[random.IntN(len(choices))]
		made := &count{rows: m.rows.representative(rows)}
		m.makeSheets(t.Context(), newStreamCache(c), []*count{made})
		for range 6 {
			columns := choice{draw(even), draw(odd)}
			want := backtrackColour(c.n, 0, lines(rows), lines(columns))
			if !m.rows.white {
				want = backtrackColour(c.n, 1, lines(c.exchange(rows)), lines(c.exchange(columns)))
			}
			if got := m.layout.cellOf(made.sheets, columns); got != want {
				t.Errorf("%v, colour %d, rows %b, columns %b: got %d, want %d", c, m.number, rows, columns, got, want)
			}
			sum += want
		}
	}
	return sum
}

// cyclePins has, by size and then by class, the value that backtrackCycles gives a sample.
// A sample has about n^3 terms. From n = 28 it has fewer, or backtracking would take hours.
var cyclePins = map[int][]string{
	22: {"26133600", "582816"},
	24: {"107042256", "79148160"},
	26: {"1224499680", "397602720"},
	28: {"1484208288", "3722240352"},
	30: {"62030569152", "8015603232"},
}

func TestPinnedCycles(t *testing.T) {
	if testing.Short() || fastestKernels() == &portableKernels && !*backtrackPins {
		t.Skip("counts for seconds")
	}
	for n, values := range cyclePins {
		p, random := mustPlanNamed(t, n, secondPlan), rand.New(rand.NewPCG(uint64(n), 2))
		for i, want := range values {
			s := sampleCycles(p, classesOf(p)[i], random)
			if n >= 28 {
				s.region.columns[s.class.colours[crowded].streamed.colParity] = span{0, 1} // the smallest bracelet
			}
			t.Run(fmt.Sprint(n, "/", i), func(t *testing.T) {
				if got := s.value(t); got != want {
					t.Errorf("%v: got %s, want %s", s.class, got, want)
				}
			})
		}
	}
}

func (s sampleOfCycles) value(t *testing.T) string {
	if *backtrackPins {
		return backtrackCycles(s.batch, s.region).String()
	}
	cc := newCycleCounter(newWorkspace(fastestKernels()), s.class)
	cc.layOut(t.Context(), s.region)
	return cc.countRows(t.Context(), newStreamCache(s.class), s.batch).big().String()
}
