package verify

import (
	"math/rand"
	"slices"

	"github.com/queens/queens/solvers"
)

// A board past the small ones has too many pairs of constraints to try them all. But two squares
// can be related in only a few ways, so each size gets every relation between every kind of pair.

// A relation is the line that two squares share.
type relation int

const (
	sameSquare relation = iota
	sameRow
	sameColumn
	sameRising
	sameFalling
	unrelated

	relations // their number
)

func relationOf(a, b solvers.Square) relation {
	switch {
	case a == b:
		return sameSquare
	case a.Row == b.Row:
		return sameRow
	case a.Col == b.Col:
		return sameColumn
	case a.Row+a.Col == b.Row+b.Col:
		return sameRising
	case a.Row-a.Col == b.Row-b.Col:
		return sameFalling
	}
	return unrelated
}

// A relatedPair is two squares, and a board with a queen on the first. A solver that
// mishandles the two finds that board where it should not, or misses it where it should.
type relatedPair struct {
	first, second solvers.Square
	board         solvers.Board
}

// relationTrials returns the cases of one size, which is at least 6. If bare, each has only its two
// constraints. Otherwise it has nearly all queens besides, so that it is a short search at any size.
func relationTrials(rng *rand.Rand, n int, bare bool) (trials []*trial) {
	add := func(pair relatedPair, a, b constraint) {
		p := solvers.Problem{N: n}
		if !bare {
			p.Placed = pair.otherQueens()
		}
		trials = append(trials, solvedTrial(constrained(p, a, b)))
	}
	solution := plant(rng, n)
	for r := range relations {
		pair := pairOn(rng, solution, r)
		add(pair, queenOn(pair.first), blockOn(pair.second))
		add(pair, blockOn(pair.first), blockOn(pair.second))
		if r != sameSquare {
			add(pair, blockOn(pair.first), queenOn(pair.second))
			add(pair, blockOn(pair.second), blockOn(pair.first))
		}
		if r == sameColumn || r == sameRising || r == sameFalling {
			pair = attackingPair(rng, pair, r)
		}
		add(pair, queenOn(pair.first), queenOn(pair.second))
		if r != sameSquare {
			add(pair, queenOn(pair.second), queenOn(pair.first))
		}
	}
	return trials
}

// pairOn returns a queen of the solution, and a square in the given relation to her.
func pairOn(rng *rand.Rand, solution solvers.Board, r relation) relatedPair {
	n := len(solution)
	for {
		row, otherRow := rng.Intn(n), rng.Intn(n)
		first, down := solvers.Square{Row: row, Col: solution[row]}, otherRow-row
		second := [relations]solvers.Square{
			sameSquare:  first,
			sameRow:     {Row: row, Col: solution[otherRow]},
			sameColumn:  {Row: otherRow, Col: first.Col},
			sameRising:  {Row: otherRow, Col: first.Col - down},
			sameFalling: {Row: otherRow, Col: first.Col + down},
			unrelated:   {Row: otherRow, Col: solution[otherRow]},
		}[r]
		if second.Col >= 0 && second.Col < n && relationOf(first, second) == r {
			return relatedPair{first, second, solution}
		}
	}
}

// attackingPair looks for a board on which just two queens attack each other, in the given relation.
// Only then does a solver that overlooks the attack find a board. It returns fallback if there is none near.
func attackingPair(rng *rand.Rand, fallback relatedPair, r relation) relatedPair {
	const tries, triesPerSolution = 2000, 100
	solution, n := fallback.board, len(fallback.board)
	for try := 1; try <= tries; try++ {
		if try%triesPerSolution == 0 && n <= maxThorough {
			solution = plant(rng, n)
		}
		b, moved, other := slices.Clone(solution), rng.Intn(n), rng.Intn(n)
		b[moved] = solution[other]
		if r != sameColumn {
			b[other] = solution[moved]
		}
		a, found := onlyAttack(b, moved, other)
		upper, lower := solvers.Square{Row: a.upper, Col: b[a.upper]}, solvers.Square{Row: a.lower, Col: b[a.lower]}
		if found && relationOf(upper, lower) == r {
			return relatedPair{upper, lower, b}
		}
	}
	return fallback
}

// otherQueens returns the queens of the board outside the rows of the pair. The last row is left for the solver.
func (pair relatedPair) otherQueens() (queens []solvers.Square) {
	for row, col := range pair.board[:len(pair.board)-1] {
		if row != pair.first.Row && row != pair.second.Row {
			queens = append(queens, solvers.Square{Row: row, Col: col})
		}
	}
	return queens
}
