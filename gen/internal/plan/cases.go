package plan

import (
	"math/bits"
	"slices"
)

// A Square is a place on the board.
type Square struct{ Row, Col int }

// A Span is the squares from First to Last of one row or column.
type Span struct{ Line, First, Last int }

func (s Span) has(line, at int) bool { return s.Line == line && s.First <= at && at <= s.Last }

// A Case is a constrained board. The open board has as many solutions as all of its
// cases together, each times its weight.
type Case struct {
	Weight     int
	Queens     []Square
	Rows, Cols []Span // closed squares
}

// The smallest boards on which the cases of all eight symmetries beat those of the mirror.
// Each case has its own set-up, and must fill the vectors of a sweep.
const (
	firstSymmetricUnrolled = 7
	firstSymmetricSweep    = 11
)

// UnrolledCases plans the count of an open board in the unrolled variant.
func UnrolledCases(n int) []Case { return casesFrom(firstSymmetricUnrolled, n) }

// SweepCases plans the count of an open board in the sweep variant.
func SweepCases(n int) []Case { return casesFrom(firstSymmetricSweep, n) }

func casesFrom(firstSymmetric, n int) []Case {
	if n < firstSymmetric {
		return MirrorCases(n)
	}
	return SymmetricCases(n)
}

// MirrorCases takes the solutions whose first queen off the middle column is left of it.
func MirrorCases(n int) []Case {
	if n == 1 {
		return []Case{{Weight: 1}}
	}
	cases := []Case{{Weight: 2, Rows: []Span{{0, n / 2, n - 1}}}}
	if n%2 == 1 {
		cases = append(cases, Case{Weight: 2, Queens: []Square{{0, n / 2}}, Rows: []Span{{1, n / 2, n - 1}}})
	}
	return slices.DeleteFunc(cases, func(c Case) bool { return c.leavesALineEmpty(n) })
}

// SymmetricCases splits the count of an open board so that a solution and its
// images under the eight symmetries are searched for only once.
//
// The symmetries move the queens of the middle rows and columns among themselves. So
// a board can be turned until, of those queens, the nearest to the centre is in the
// upper half of a column. Central queens attack the most, and a search by rows gains
// more from a queen in a column than from one in a row. At n = 12 that leaves half of
// the placements that the same argument about the four edges would.
func SymmetricCases(n int) []Case {
	var cases []Case
	switch middle := n / 2; {
	case n == 1:
		return []Case{{Weight: 1}}
	case n%2 == 0:
		cases = append(onTheDiagonal(n), aroundTheCentre(n, middle-1)...)
	default:
		cases = offTheCentre(n)
		for _, c := range aroundTheCentre(n, middle-1) {
			c.Queens = append([]Square{{middle, middle}}, c.Queens...)
			cases = append(cases, c)
		}
	}
	return slices.DeleteFunc(cases, func(c Case) bool { return c.leavesALineEmpty(n) })
}

// offTheCentre has the cases of an odd board with no queen in the centre. The queens of
// the middle row and column are not equally far from it, or they would share a diagonal.
// So just one image has both before the centre, and the row's queen the nearer.
func offTheCentre(n int) (cases []Case) {
	middle := n / 2
	for row := range middle {
		closed := []Span{{middle, 0, row}, {middle, middle, n - 1}}
		cases = append(cases, Case{Weight: 8, Queens: []Square{{row, middle}}, Rows: closed})
	}
	return cases
}

// onTheDiagonal has the cases of an even board with a queen on one of the four central
// squares. Two images have it on the first, and each is the other's transpose. In just
// one, the next column has its queen at a lower number than the next row has.
func onTheDiagonal(n int) (cases []Case) {
	first, next := n/2-1, n/2
	for row := range n {
		queens := []Square{{first, first}, {row, next}}
		cases = append(cases, Case{Weight: 8, Queens: queens, Rows: []Span{{next, 0, row}}})
	}
	return cases
}

// aroundTheCentre has the cases in which the given row and column, and those opposite
// them, have four queens outside the square that they enclose.
//
// The nearest to the centre is put in the given column. The other three may be as near
// only where a turn of the board takes that queen, since its mirror images attack it. With
// such ties, several images have a queen there. A case takes only one of them where
// their ties differ, and otherwise has that much less weight.
func aroundTheCentre(n, low int) (cases []Case) {
	high := n - 1 - low
	for near := low - 1; near >= 0; near-- {
		far := n - 1 - near
		queen := Square{near, low}
		// A turn by a quarter, a half or three quarters takes the queen here.
		quarter, half, threeQuarters := Square{low, far}, Square{far, high}, Square{high, near}
		noQuarter, noHalf := Span{low, near + 1, far}, Span{high, near + 1, far}
		noThreeQuarters, noNearer := Span{high, near, far - 1}, Span{high, near + 1, far - 1}
		cases = append(cases,
			Case{Weight: 8, Queens: []Square{queen}, Rows: []Span{noQuarter, noNearer}, Cols: []Span{noHalf}},
			Case{Weight: 4, Queens: []Square{queen, half}, Rows: []Span{noQuarter, noThreeQuarters}},
			Case{Weight: 8, Queens: []Square{queen, half, threeQuarters}, Rows: []Span{noQuarter}},
			Case{Weight: 2, Queens: []Square{queen, quarter, half, threeQuarters}})
	}
	return cases
}

// leavesALineEmpty reports whether some row or column has no square for a queen.
func (c Case) leavesALineEmpty(n int) bool {
	var rows, cols uint32
	for row := range n {
		for col := range n {
			if c.allows(Square{row, col}) {
				rows, cols = rows|1<<row, cols|1<<col
			}
		}
	}
	return bits.OnesCount32(rows&cols) < n
}

func (c Case) allows(s Square) bool {
	attacks := func(q Square) bool {
		down, across := s.Row-q.Row, s.Col-q.Col
		return s != q && (down == 0 || across == 0 || down == across || down == -across)
	}
	covers := func(spans []Span, line, at int) bool {
		return slices.ContainsFunc(spans, func(span Span) bool { return span.has(line, at) })
	}
	return !slices.ContainsFunc(c.Queens, attacks) && !covers(c.Rows, s.Row, s.Col) && !covers(c.Cols, s.Col, s.Row)
}
