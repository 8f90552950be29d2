package verify

import (
	"math/rand"
	"slices"

	"github.com/queens/queens/solvers"
)

// A family is a few problems that are alike, so that a solver which remembers one may take it for another.
type family struct {
	members [relatives]*trial // nil until it is asked for
	smaller int               // the size of the relative that has another; 0 if there is none
	effort  effort
}

// A relative says how a member of a family differs from the original.
type relative int

const (
	original     relative = iota
	movedBlock            // as many blocked squares, and the same queens
	movedQueen            // as many queens, and the same blocked squares
	blockAsQueen          // the same squares in the same order
	mirrorImage           // the same count
	openBoard             // the same size
	smallerBoard          // the same squares, as far as they fit

	relatives // their number
)

func newFamily(first *trial, smaller int, e effort) *family {
	f := &family{smaller: smaller, effort: e}
	f.members[original] = first
	return f
}

// member returns a problem of the family. The original stands in for one that the solver cannot be asked.
func (f *family) member(r relative) *trial {
	if f.members[r] != nil {
		return f.members[r]
	}
	f.members[r] = f.members[original]
	p := f.problem(r)
	if f.effort.openOnly && !p.IsOpen() {
		return f.members[r]
	}
	if boards, ok := f.effort.solve(p, f.effort.steps); ok {
		f.members[r] = newTrial(p, boards)
	}
	return f.members[r]
}

func (f *family) problem(r relative) solvers.Problem {
	first := f.members[original]
	p := cloneProblem(first.problem)
	if p.N == 0 {
		return p
	}
	// A square of a solution changes the answer.
	square := solvers.Square{Row: p.N - 1}
	if len(first.boards) > 0 {
		square.Col = first.boards[0][square.Row]
	}
	switch {
	case r == movedBlock:
		p.Blocked = append(p.Blocked[:max(0, len(p.Blocked)-1)], square)
	case r == movedQueen && len(p.Placed) > 0:
		queen := &p.Placed[len(p.Placed)-1]
		queen.Col = (queen.Col + 1) % p.N
	case r == blockAsQueen && len(p.Blocked) > 0:
		p.Placed, p.Blocked = append(p.Placed, p.Blocked[0]), p.Blocked[1:]
	case r == movedQueen, r == blockAsQueen:
		p.Placed = append(p.Placed, square)
	case r == mirrorImage:
		return mirror.problem(p)
	case r == openBoard && p.N <= maxAllSingles:
		return solvers.Problem{N: p.N}
	case r == smallerBoard && f.smaller > 0:
		return cropped(p, f.smaller)
	}
	return p
}

// drawOriginal returns a problem of size n that is a short search, and that has several solutions
// if it can. From n = 7 there are so many of these that the solver has most likely never seen it.
func drawOriginal(rng *rand.Rand, n int, e effort) (richest *trial) {
	const blocked, mostEmpty = 3, 7
	planted := plant(rng, n)
	for draw := 0; draw < draws && (richest == nil || len(richest.boards) < 3); draw++ {
		if draw > 0 && n <= maxThorough {
			planted = plant(rng, n)
		}
		placed := max(0, n-mostEmpty)
		p := solvers.Problem{N: n}
		for range blocked {
			p.Blocked = append(p.Blocked, solvers.Square{Row: placed + rng.Intn(n-placed), Col: rng.Intn(n)})
		}
		c := withTopRows(p, planted, placed, e)
		if richest == nil || len(c.boards) > len(richest.boards) {
			richest = c
		}
	}
	return richest
}

// withTopRows places at least so many of the first queens of planted, and more until the search is short.
func withTopRows(p solvers.Problem, planted solvers.Board, placed int, e effort) *trial {
	for row := 0; ; row++ {
		if row >= placed {
			if boards, ok := e.solve(p, e.steps); ok { // with every queen placed, any problem is
				return newTrial(p, boards)
			}
		}
		p.Placed = append(p.Placed, solvers.Square{Row: row, Col: planted[row]})
	}
}

// drawFamily returns a new family of size n. The solver takes the given sizes, which rise.
func drawFamily(rng *rand.Rand, n int, sizes []int, e effort) *family {
	smaller := 0
	if i := slices.Index(sizes, n); i > 0 {
		smaller = sizes[i-1]
	}
	if e.openOnly {
		return newFamily(openTrial(n, e), smaller, e)
	}
	return newFamily(drawOriginal(rng, n, e), smaller, e)
}
