package loose

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"
)

const plenty = 100_000_000 // looks

// A problem is a size, and squares as row and column.
type problem struct {
	n               int
	placed, blocked [][2]int
}

func (p problem) board(s Symmetry) (*Board, bool) {
	turned := func(squares [][2]int) iter.Seq2[int, int] {
		return func(yield func(int, int) bool) {
			for _, q := range squares {
				if !yield(s.Square(p.n, q[0], q[1])) {
					return
				}
			}
		}
	}
	return New(p.n, turned(p.placed), turned(p.blocked))
}

func blockedWhere(n int, blocked func(row, col int) bool) problem {
	p := problem{n: n}
	for row := range n {
		for col := range n {
			if blocked(row, col) {
				p.blocked = append(p.blocked, [2]int{row, col})
			}
		}
	}
	return p
}

// randomProblem blocks a rectangle and scattered squares, and may place a queen.
func randomProblem(random *rand.Rand, n int) problem {
	height, width, share := random.IntN(n), random.IntN(n), 0.6*random.Float64()
	inCorner := func(row, col int) bool { return row < height && col < min(width, n-height) }
	p := blockedWhere(n, func(row, col int) bool { return inCorner(row, col) || random.Float64() < share })
	if random.IntN(4) == 0 {
		p.placed = [][2]int{{random.IntN(n), random.IntN(n)}}
	}
	return p
}

func (p problem) isSolvedBy(cols []int) bool {
	for row, col := range cols {
		for above := range row {
			if apart := col - cols[above]; apart == 0 || apart == row-above || apart == above-row {
				return false
			}
		}
	}
	return !slices.Contains(cols, nobody) &&
		!slices.ContainsFunc(p.placed, func(q [2]int) bool { return q[0] < len(cols) && cols[q[0]] != q[1] }) &&
		!slices.ContainsFunc(p.blocked, func(q [2]int) bool { return q[0] < len(cols) && cols[q[0]] == q[1] })
}

// solutions lists those that begin with the given columns.
func (p problem) solutions(start []int) (all [][]int) {
	switch {
	case !p.isSolvedBy(start):
		return nil
	case len(start) == p.n:
		return [][]int{slices.Clone(start)}
	}
	for col := range p.n {
		all = append(all, p.solutions(append(start, col))...)
	}
	return all
}

func TestNewRefusesQueensThatCannotStand(t *testing.T) {
	for name, c := range map[string]struct {
		p    problem
		want bool
	}{
		"at peace":            {problem{n: 5, placed: [][2]int{{0, 0}, {1, 2}}}, true},
		"named twice":         {problem{n: 5, placed: [][2]int{{1, 2}, {1, 2}}}, true},
		"one row":             {problem{n: 5, placed: [][2]int{{1, 2}, {1, 4}}}, false},
		"one column":          {problem{n: 5, placed: [][2]int{{1, 2}, {4, 2}}}, false},
		"one rising":          {problem{n: 5, placed: [][2]int{{0, 4}, {4, 0}}}, false},
		"one falling":         {problem{n: 5, placed: [][2]int{{0, 0}, {4, 4}}}, false},
		"blocked, in bits":    {problem{5, [][2]int{{1, 2}}, [][2]int{{1, 2}}}, false},
		"blocked, in a list":  {problem{500, [][2]int{{1, 2}}, [][2]int{{1, 7}, {1, 2}, {1, 0}}}, false},
		"beside a listed one": {problem{500, [][2]int{{1, 3}}, [][2]int{{1, 7}, {1, 2}, {0, 3}}}, true},
	} {
		if _, got := c.p.board(0); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// Every budget is tried, since a proof that is cut short must claim nothing that it has not shown.
func TestNarrowLosesNoSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var proofs, drops int
	open := problem{n: 9}.solutions(nil)
	for i := range 2000 {
		p := randomProblem(random, 4+random.IntN(5))
		if i%2 == 0 { // a sparse board around a solution has the most to drop
			kept := open[random.IntN(len(open))]
			p = blockedWhere(9, func(row, col int) bool { return col != kept[row] && random.IntN(4) > 0 })
		}
		all := p.solutions(nil)
		for _, looks := range []int64{plenty, random.Int64N(100), random.Int64N(400), random.Int64N(1000)} {
			b, possible := p.board(0)
			if !possible || !b.Narrow(t.Context(), looks) {
				proofs++
				if len(all) > 0 {
					t.Fatalf("%v is said to have no solution after %d looks, but has %v", p, looks, all)
				}
				continue
			}
			drops += oneIf(len(b.groupings) > 0 && len(all) > 0)
			for _, cols := range all {
				for row, col := range cols {
					if b.Queens()[row] != col && !b.IsOpen(row, col) {
						t.Fatalf("%v loses %v in row %d after %d looks", p, cols, row, looks)
					}
				}
			}
		}
	}
	if proofs < 500 || drops < 100 {
		t.Errorf("only %d proofs, and %d boards with a solution that lost squares", proofs, drops)
	}
}

// matchable reports whether the given lines can have different partners, none of them taken.
func matchable(b *Board, pair pairing, lines []int32, taken uint64) bool {
	if len(lines) == 0 {
		return true
	}
	for crossing := range b.n {
		row, col := square(lines[0], crossing, pair.ofRows)
		_, partner := pair.linesThrough(b.n, row, col)
		if b.isOpen(row, col) && taken>>partner&1 == 0 && matchable(b, pair, lines[1:], taken|1<<partner) {
			return true
		}
	}
	return false
}

func TestNarrowLeavesOnlySquaresOfMatchings(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	checked := 0
	for range 500 {
		p := randomProblem(random, 5+random.IntN(5))
		b, possible := p.board(0)
		if !possible || !b.Narrow(t.Context(), plenty) {
			continue
		}
		for _, pair := range pairings {
			for at := range b.n * b.n {
				row, col := at/b.n, at%b.n
				if !b.isOpen(row, col) {
					continue
				}
				checked++
				line, partner := pair.linesThrough(b.n, row, col)
				others := slices.Clone(b.cols)
				if pair.ofRows {
					others = slices.Clone(b.rows)
				}
				others = slices.DeleteFunc(others, func(other int32) bool { return other == line })
				if !matchable(b, pair, others, 1<<partner) {
					t.Fatalf("%v keeps %d,%d, which lies in no matching of %+v", p, row, col, pair)
				}
			}
		}
	}
	if checked < 10_000 {
		t.Errorf("only %d squares were checked", checked)
	}
}

func TestNarrowIsTheSameInEveryOrientation(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		p := randomProblem(random, 5+random.IntN(10))
		upright, want := p.board(0)
		want = want && upright.Narrow(t.Context(), plenty)
		for s := range Symmetries {
			b, got := p.board(s)
			got = got && b.Narrow(t.Context(), plenty)
			if got != want {
				t.Fatalf("%v gives %v, and %v under symmetry %d", p, want, got, s)
			}
			for at := 0; want && at < p.n*p.n; at++ {
				if row, col := at/p.n, at%p.n; upright.IsOpen(row, col) != b.IsOpen(s.Square(p.n, row, col)) {
					t.Fatalf("%v differs at %d,%d under symmetry %d", p, row, col, s)
				}
			}
		}
	}
}

// The top rows need every column on the right, so the queens stand in two quadrants,
// which have one rising diagonal too few.
func TestBlockedQuadrantTakesFewLooks(t *testing.T) {
	for _, n := range []int{40, 400} {
		p := blockedWhere(n, func(row, col int) bool { return max(row, col) < n/2 })
		for s := range Symmetries {
			if b, _ := p.board(s); b.Narrow(t.Context(), int64(4*n*n)) {
				t.Errorf("n = %d, symmetry %d: no proof", n, s)
			}
		}
	}
}

func TestNarrowIsLinearOnALooseBoard(t *testing.T) {
	const n = 20_000
	b, _ := problem{n: n, placed: [][2]int{{7, 11}}}.board(0)
	p := &prover{Board: b, ctx: t.Context(), random: rand.New(rand.NewPCG(1, 1)), left: plenty}
	if !p.prove() || plenty-p.left > 12*n || len(b.groupings) > 0 {
		t.Errorf("%d looks gave %d groupings", plenty-p.left, len(b.groupings))
	}
}

func TestNarrowGivesUp(t *testing.T) {
	const n = 600
	p := blockedWhere(n, func(row, col int) bool { return max(row, col) < n/2 })
	if b, _ := p.board(0); !b.Narrow(t.Context(), n) {
		t.Error("it went on past its looks")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if b, _ := p.board(0); !b.Narrow(ended, plenty) {
		t.Error("it went on after the context had ended")
	}
}

func TestWalkSolvesWhatHasASolution(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	solved := 0
	for range 300 {
		p := randomProblem(random, 6+random.IntN(3))
		b, possible := p.board(0)
		if !possible || !b.Narrow(t.Context(), plenty) {
			continue
		}
		looks := int64(10_000)
		solvable := len(p.solutions(nil)) > 0
		if solvable {
			solved, looks = solved+1, plenty
		}
		w := NewWalk(b, random)
		if found := w.RunUntil(looks); found != solvable || found && !p.isSolvedBy(w.Queens()) {
			t.Fatalf("%v: found %v, with %v", p, found, w.Queens())
		}
	}
	if solved < 50 {
		t.Errorf("only %d boards had a solution", solved)
	}
}

func TestWalkGoesOnWhereItPaused(t *testing.T) {
	p := problem{300, [][2]int{{5, 8}}, [][2]int{{0, 0}, {17, 3}}}
	walk := func(pause int64) []int {
		b, _ := p.board(0)
		w := NewWalk(b, rand.New(rand.NewPCG(5, 5)))
		for w.Looks < plenty && !w.RunUntil(w.Looks+pause) {
			if b.Queens()[5] != 8 {
				t.Fatal("the placed queen has moved")
			}
		}
		return w.Queens()
	}
	if whole := walk(plenty); !p.isSolvedBy(whole) || !slices.Equal(whole, walk(10)) {
		t.Errorf("got %v at one go, and %v with pauses", whole, walk(10))
	}
}

func TestUndo(t *testing.T) {
	cols := []int{0, 4, 7, 5, 2, 6, 1, 3}
	var images [][]int
	for s := range Symmetries {
		image := make([]int, len(cols))
		for row, col := range cols {
			row, col = s.Square(len(cols), row, col)
			image[row] = col
		}
		if got := s.Undo(image); !slices.Equal(got, cols) {
			t.Errorf("symmetry %d gives %v, which is undone to %v", s, image, got)
		}
		images = append(images, image)
	}
	slices.SortFunc(images, slices.Compare)
	if distinct := len(slices.CompactFunc(images, slices.Equal)); distinct != 8 {
		t.Errorf("there are %d images", distinct)
	}
}

func TestAllImagesShareTheStandardOrientation(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	standard := func(p problem) *Board {
		b, _ := p.board(0)
		b, _ = p.board(b.Standard())
		return b
	}
	for range 100 {
		p := randomProblem(random, 4+random.IntN(8))
		if _, possible := p.board(0); !possible {
			continue
		}
		want := standard(p)
		for s := range Symmetries {
			image := blockedWhere(p.n, func(row, col int) bool {
				row, col = s.Square(p.n, row, col)
				return slices.Contains(p.blocked, [2]int{row, col})
			})
			image.placed = blockedWhere(p.n, func(row, col int) bool {
				row, col = s.Square(p.n, row, col)
				return slices.Contains(p.placed, [2]int{row, col})
			}).blocked
			image.blocked = append(image.blocked, image.blocked[:len(image.blocked)/2]...)
			got := standard(image)
			for at := range want.n * want.n {
				row, col := at/want.n, at%want.n
				if got.isBlocked(row, col) != want.isBlocked(row, col) || got.queens[row] != want.queens[row] {
					t.Fatalf("%v and its image under symmetry %d differ at %d,%d", p, s, row, col)
				}
			}
		}
	}
}
