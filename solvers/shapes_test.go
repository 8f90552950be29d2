package solvers_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func blockedWhere(n int, blocked func(row, col int) bool) solvers.Problem {
	p := solvers.Problem{N: n}
	for row := range n {
		for col := range n {
			if blocked(row, col) {
				p.Blocked = append(p.Blocked, solvers.Square{Row: row, Col: col})
			}
		}
	}
	return p
}

// partOfASolution keeps some queens of a random solution.
func partOfASolution(tb testing.TB, n, kept int) solvers.Problem {
	p := solvers.Problem{N: n}
	whole, _, err := solvers.Any(tb.Context(), p, solvers.Options{Seed: new(int64(kept))})
	if err != nil {
		tb.Fatal(err)
	}
	for _, row := range rand.New(rand.NewPCG(1, 2)).Perm(n)[:kept] {
		p.Placed = append(p.Placed, solvers.Square{Row: row, Col: whole[row]})
	}
	return p
}

func distance(a, b int) int { return max(a-b, b-a) }

// shapes are the boards with a solution that have one size.
func shapes(n int) map[string]solvers.Problem {
	random := rand.New(rand.NewPCG(3, 4))
	edge := func(line int) int { return min(line, n-1-line) }
	return map[string]solvers.Problem{
		"falling band": blockedWhere(n, func(row, col int) bool { return distance(row, col) > n/2 }),
		"rising band":  blockedWhere(n, func(row, col int) bool { return distance(row+col, n-1) > n/2 }),
		"corner":       blockedWhere(n, func(row, col int) bool { return max(row, col) < n*5/12 }),
		"four corners": blockedWhere(n, func(row, col int) bool { return max(edge(row), edge(col)) < n/5 }),
		"centre":       blockedWhere(n, func(row, col int) bool { return min(edge(row), edge(col)) > n*3/10 }),
		"half":         blockedWhere(n, func(int, int) bool { return random.IntN(2) == 0 }),
		"stripes":      blockedWhere(n, func(row, col int) bool { return (row/2+col/2)%2 == 0 && row%3 != 0 }),
	}
}

func mustSolve(tb testing.TB, p solvers.Problem, opts solvers.Options) solvers.Board {
	tb.Helper()
	b, found, err := solvers.Any(tb.Context(), p, opts)
	if err != nil || !found || verify.Board(p, b) != nil {
		tb.Fatalf("found %v, %v: %v", found, err, verify.Board(p, b))
	}
	return b
}

func TestAnySolvesShapes(t *testing.T) {
	for _, n := range []int{36, 64, 96} {
		for name, p := range shapes(n) {
			t.Run(fmt.Sprint(name, " ", n), func(t *testing.T) { mustSolve(t, p, solvers.Options{}) })
		}
	}
}

func TestAnyCompletesItsOwnBoard(t *testing.T) {
	for n, rows := range map[int]int{1000: 500, 100_000: 10_000} {
		p := solvers.Problem{N: n}
		for row, col := range mustSolve(t, p, solvers.Options{})[:rows] {
			p.Placed = append(p.Placed, solvers.Square{Row: row, Col: col})
		}
		if mustSolve(t, p, solvers.Options{}); rows < n/2 {
			mustSolve(t, p, solvers.Options{Seed: new(int64)})
		}
	}
}

func TestAnyProvesEasyCasesAtAnySize(t *testing.T) {
	const n = 300
	twoColumns := solvers.Problem{N: 50_000}
	forcesTwoOnADiagonal := func(row, col int) bool { return (row == 3 || row == 200) && col != row }
	for row := 1; row < twoColumns.N; row++ {
		for _, col := range []int{7, 4000} {
			twoColumns.Blocked = append(twoColumns.Blocked, solvers.Square{Row: row, Col: col})
		}
	}
	for name, p := range map[string]solvers.Problem{
		"an empty row":           blockedWhere(n, func(row, _ int) bool { return row == 9 }),
		"an empty column":        blockedWhere(n, func(_, col int) bool { return col == 9 }),
		"forced queens attack":   blockedWhere(n, forcesTwoOnADiagonal),
		"too few columns":        blockedWhere(n, func(row, col int) bool { return row <= n/2 && col < n/2 }),
		"too few rows":           blockedWhere(n, func(row, col int) bool { return col < 3 && row > 1 }),
		"too few falling":        blockedWhere(n, func(row, col int) bool { return distance(row, col) >= n/2 }),
		"too few rising":         blockedWhere(n, func(row, col int) bool { return distance(row+col, n-1) >= n/2 }),
		"one row for two column": twoColumns,
	} {
		if _, found, err := solvers.Any(t.Context(), p, solvers.Options{}); found || err != nil {
			t.Errorf("%s: found %v, %v", name, found, err)
		}
	}
}

// images returns p in its eight orientations.
func images(p solvers.Problem) (all []solvers.Problem) {
	moved := func(p solvers.Problem, move func(s solvers.Square) solvers.Square) solvers.Problem {
		image := solvers.Problem{N: p.N}
		for _, s := range p.Placed {
			image.Placed = append(image.Placed, move(s))
		}
		for _, s := range p.Blocked {
			image.Blocked = append(image.Blocked, move(s))
		}
		return image
	}
	for range 4 {
		p = moved(p, func(s solvers.Square) solvers.Square { return solvers.Square{Row: s.Col, Col: p.N - 1 - s.Row} })
		transposed := moved(p, func(s solvers.Square) solvers.Square { return solvers.Square{Row: s.Col, Col: s.Row} })
		all = append(all, p, transposed)
	}
	return all
}

// stairs leaves the lower rows two columns fewer at each step. No search finds one of its solutions.
func stairs(n int) solvers.Problem {
	return blockedWhere(n, func(row, col int) bool { return col >= 2*(n-row) })
}

// quadrant has no solution, since it leaves the queens one diagonal too few.
func quadrant(n int) solvers.Problem {
	return blockedWhere(n, func(row, col int) bool { return max(row, col) < n/2 })
}

func mustProve(tb testing.TB, p solvers.Problem) {
	tb.Helper()
	if _, found, err := solvers.Any(tb.Context(), p, solvers.Options{}); found || err != nil {
		tb.Fatalf("found %v, %v; want a proof that there is no solution", found, err)
	}
}

func TestAnyAnswersEveryOrientation(t *testing.T) {
	for _, n := range []int{40, 100, 400} {
		for _, p := range images(stairs(n)) {
			mustSolve(t, p, solvers.Options{})
		}
		for _, p := range images(quadrant(n)) {
			mustProve(t, p)
		}
	}
	// Each remainder of n by 6 has its own closed form.
	for n := 500; n < 506; n++ {
		half := solvers.Problem{N: n}
		for row, col := range mustSolve(t, half, solvers.Options{})[:n/2] {
			half.Placed = append(half.Placed, solvers.Square{Row: row, Col: col})
		}
		for _, p := range images(half) {
			mustSolve(t, p, solvers.Options{})
		}
	}
}

// A search that may give up has the same luck in each orientation, so it finds the same solution, turned.
func TestAnySearchesEveryOrientationAlike(t *testing.T) {
	p := shapes(96)["half"]
	answer := solvers.Problem{N: p.N}
	for row, col := range mustSolve(t, p, solvers.Options{}) {
		answer.Placed = append(answer.Placed, solvers.Square{Row: row, Col: col})
	}
	answers := images(answer)
	for i, image := range images(p) {
		if err := verify.Board(answers[i], mustSolve(t, image, solvers.Options{})); err != nil {
			t.Errorf("orientation %d has another solution: %v", i, err)
		}
	}
}

// These boards must be the same on every machine, and on any number of threads.
func TestSeedsArePinned(t *testing.T) {
	for _, c := range []struct {
		p     solvers.Problem
		start string
	}{
		{solvers.Problem{N: 8}, "[3 7 0 2 5 1 6 4]"},
		{shapes(36)["falling band"], "[17 3 18 9 12 10 2 0]"},
		{solvers.Problem{N: 5000}, "[3089 4012 204 1380 2402 1204 1144 2258]"},
	} {
		if got := fmt.Sprint(mustSolve(t, c.p, solvers.Options{Seed: new(int64(7)), Threads: 4})[:8]); got != c.start {
			t.Errorf("n = %d: got %s, want %s", c.p.N, got, c.start)
		}
	}
	seen := map[string]bool{}
	for seed := range int64(200) {
		seen[fmt.Sprint(mustSolve(t, solvers.Problem{N: 8}, solvers.Options{Seed: &seed}))] = true
	}
	if len(seen) < 60 {
		t.Errorf("200 seeds gave only %d of the 92 solutions", len(seen))
	}
}

func BenchmarkAnyConstrained(b *testing.B) {
	run := func(name string, p solvers.Problem) {
		b.Run(fmt.Sprintf("n=%d/%s", p.N, name), func(b *testing.B) {
			for seed := int64(0); b.Loop(); seed++ {
				mustSolve(b, p, solvers.Options{Threads: 1, Seed: &seed})
			}
		})
	}
	for _, c := range [][2]int{
		{1000, 1}, {1000, 500}, {1000, 900}, {1000, 940},
		{100_000, 1000},
		{1_000_000, 1}, {1_000_000, 900_000}, {1_000_000, 999_900},
	} {
		run(fmt.Sprint("placed=", c[1]), partOfASolution(b, c[0], c[1]))
	}
	for _, n := range []int{36, 64, 200} {
		for name, p := range shapes(n) {
			run(name, p)
		}
	}
}

// BenchmarkAnyShaped times boards that only the closed form or a proof can answer.
func BenchmarkAnyShaped(b *testing.B) {
	for _, n := range []int{40, 100, 400} {
		for i, p := range images(stairs(n)) {
			b.Run(fmt.Sprintf("n=%d/stairs/orientation=%d", n, i), func(b *testing.B) {
				for b.Loop() {
					mustSolve(b, p, solvers.Options{})
				}
			})
		}
		for i, p := range images(quadrant(n)) {
			b.Run(fmt.Sprintf("n=%d/quadrant/orientation=%d", n, i), func(b *testing.B) {
				for b.Loop() {
					mustProve(b, p)
				}
			})
		}
	}
}
