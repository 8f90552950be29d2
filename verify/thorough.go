package verify

import (
	"math/rand"
	"slices"

	"github.com/queens/queens/solvers"
)

// Code that is written out for each row of each size can be wrong about a single
// square, or a single line, and random cases would miss that. So up to
// maxThorough, each size also gets cases that leave nothing to chance:
//
//   - solutions that between them use every square that any solution uses;
//   - near misses, in which just two queens attack each other, with every row as
//     the upper and as the lower of the two, along each kind of line;
//   - solutions with ever more of their queens on one colour, which a counter
//     that splits the board by colour treats differently.
//
// A case opens the squares of a few such boards, so that each row offers a choice.
const maxThorough = 32

// thoroughTrials returns those cases for one size.
func thoroughTrials(rng *rand.Rand, n int, e effort) (trials []*trial) {
	if n < 4 || n > maxThorough {
		return nil
	}
	solutions := solutionsOnEverySquare(rng, n)
	trials = casesOf(solutions, e.together, e)
	// Near misses of one solution differ in few squares, so many make a small case.
	trials = append(trials, casesOf(nearMisses(solutions), 5*e.together, e)...)
	for _, b := range mostlyOneColour(rng, n) {
		for free := min(n, 16); ; free-- {
			p := kind{oneColour: true}.around(rng, b, free)
			if all, ok := e.solve(p, e.steps); ok {
				trials = append(trials, newTrial(p, all))
				break
			}
		}
	}
	return trials
}

// casesOf puts each board in a case, with up to most together.
func casesOf(boards []solvers.Board, most int, e effort) (trials []*trial) {
	const mostSquares = 3 // in a row, on average
	for len(boards) > 0 {
		c, taken := &trial{depth: listed}, 0
		for ; taken < min(len(boards), most); taken++ {
			p := onlySquaresOf(boards[:taken+1])
			all, ok := e.solve(p, e.steps/8)
			if !ok || p.N*p.N-len(p.Blocked) > mostSquares*p.N {
				break // one board alone is always within both bounds
			}
			c.problem = p
			c.setBoards(all)
		}
		trials, boards = append(trials, c), boards[taken:]
	}
	return trials
}

// onlySquaresOf returns the problem in which only the squares of the boards are open.
func onlySquaresOf(boards []solvers.Board) solvers.Problem {
	n := len(boards[0])
	p := solvers.Problem{N: n, Blocked: make([]solvers.Square, 0, n*n)}
	for row := range n {
		for col := range n {
			if !slices.ContainsFunc(boards, func(b solvers.Board) bool { return b[row] == col }) {
				p.Blocked = append(p.Blocked, solvers.Square{Row: row, Col: col})
			}
		}
	}
	return p
}

// solutionsOnEverySquare draws solutions until each square is in one. At n = 4
// and 6, where some squares are in none, it stops after enough to have seen all.
func solutionsOnEverySquare(rng *rand.Rand, n int) (boards []solvers.Board) {
	used, unused := make([]bool, n*n), n*n
	for draw := 0; unused > 0 && (n != 4 && n != 6 || draw < 4); draw++ {
		drawn := []solvers.Board{plant(rng, n)}
		for t := range turns {
			b, before := t.boards(drawn)[0], unused
			for row, col := range b {
				if !used[row*n+col] {
					used[row*n+col] = true
					unused--
				}
			}
			if unused < before {
				boards = append(boards, b)
			}
		}
	}
	return boards
}

// An attack is two queens on one line, by their rows. The line is a column, or a
// diagonal that goes left or right, as slope is 0, -1 or 1.
type attack struct{ upper, lower, slope int }

// nearMisses spoils the solutions by moving a queen along her row, or swapping
// the columns of two. It keeps the boards that have a single attack of a new kind.
func nearMisses(solutions []solvers.Board) (boards []solvers.Board) {
	n, seen := len(solutions[0]), map[attack]bool{}
	for _, solution := range solutions {
		b := slices.Clone(solution)
		for i := 0; i < n*n*2 && len(seen) < 6*(n-1); i++ {
			moved, other, swap := i/2/n, i/2%n, i%2 == 1
			b[moved] = solution[other]
			if swap {
				b[other] = solution[moved]
			}
			if a, ok := onlyAttack(b, moved, other); ok {
				above, below := attack{a.upper, -1, a.slope}, attack{-1, a.lower, a.slope}
				if !seen[above] || !seen[below] {
					seen[above], seen[below] = true, true
					boards = append(boards, slices.Clone(b))
				}
			}
			b[moved], b[other] = solution[moved], solution[other]
		}
	}
	return boards
}

// onlyAttack returns the attack on a board that is at peace but for two rows, if
// it has exactly one.
func onlyAttack(b solvers.Board, first, second int) (only attack, ok bool) {
	for _, row := range [...]int{first, second} {
		for other := range b {
			across, down := b[other]-b[row], other-row
			if down == 0 || across != 0 && across != down && across != -down {
				continue
			}
			a := attack{min(row, other), max(row, other), across / down}
			if ok && a != only {
				return a, false
			}
			only, ok = a, true
		}
	}
	return only, ok
}

// mostlyOneColour returns a solution for each number of queens on white squares that a
// short search can find one for, going out from half of them.
func mostlyOneColour(rng *rand.Rand, n int) (boards []solvers.Board) {
	for _, direction := range []int{1, -1} {
		for k := n/4 + max(direction, 0); k >= 0 && k <= n/2; k += direction {
			b := withClass(rng, n, k)
			if b == nil {
				break
			}
			boards = append(boards, b)
		}
	}
	return boards
}

// withClass looks for a solution with k queens on odd rows and odd columns.
func withClass(rng *rand.Rand, n, k int) solvers.Board {
	// From the white diagonal, each swap of an even and an odd row takes one away.
	b := make(solvers.Board, n)
	for row := range b {
		b[row] = row
	}
	for pair := k; pair < n/2; pair++ {
		b[2*pair], b[2*pair+1] = b[2*pair+1], b[2*pair]
	}
	// Swapping two columns keeps k if they, or their rows, have the same parity.
	d := newDiagonals(b)
	for step := 0; step < 100*n*n && d.pairs > 0; step++ {
		i, j := rng.Intn(n), rng.Intn(n)
		if i == j || (i-j)%2 != 0 && (b[i]-b[j])%2 != 0 {
			continue
		}
		before := d.pairs
		d.swap(i, j)
		// Now and then a swap that adds one attack stays, or the search would get stuck.
		if d.pairs > before+1 || d.pairs > before && rng.Intn(4*n) != 0 {
			d.swap(i, j)
		}
	}
	if d.pairs > 0 {
		return nil
	}
	return b
}
