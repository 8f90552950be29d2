package verify

import (
	"fmt"

	"github.com/queens/queens/solvers"
)

// A BoardError says why a board does not solve a problem.
type BoardError struct {
	Reason  string
	Squares []solvers.Square // the squares at fault: two for an attacking pair
}

func (e *BoardError) Error() string { return e.Reason }

// Board returns nil if b solves p, a *[BoardError] if it does not, and the
// error of [solvers.Problem.Validate] if p is invalid. It takes time linear in
// the size of p, and shares no code with any solver.
func Board(p solvers.Problem, b solvers.Board) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(b) != p.N {
		return &BoardError{Reason: fmt.Sprintf("the board has %d rows, want %d", len(b), p.N)}
	}
	if err := peaceful(b); err != nil {
		return err
	}
	for _, s := range p.Placed {
		if b[s.Row] != s.Col {
			return &BoardError{fmt.Sprintf("the placed queen on %v is missing", s), []solvers.Square{s}}
		}
	}
	for _, s := range p.Blocked {
		if b[s.Row] == s.Col {
			return &BoardError{fmt.Sprintf("a queen stands on the blocked square %v", s), []solvers.Square{s}}
		}
	}
	return nil
}

// peaceful finds the first queen that is off the board or attacked from above.
func peaceful(b solvers.Board) error {
	n := len(b)
	// There is a bit for each column, rising diagonal and falling diagonal. Up to n = 64 they stay on the stack.
	var onStack [5]uint64
	taken := onStack[:]
	if words := (5*n + 63) / 64; words > len(taken) {
		taken = make([]uint64, words)
	}
	for row, col := range b {
		here := solvers.Square{Row: row, Col: col}
		if col < 0 || col >= n {
			return &BoardError{fmt.Sprintf("the queen on %v is off the board", here), []solvers.Square{here}}
		}
		for i, line := range [...]uint{uint(col), uint(n + row + col), uint(4*n + row - col)} {
			if taken[line/64]&(1<<(line%64)) != 0 {
				return attackOn(b, here, [...]relation{sameColumn, sameRising, sameFalling}[i])
			}
			taken[line/64] |= 1 << (line % 64)
		}
	}
	return nil
}

// attackOn names the queen above the given one that shares a line with her. There must be one.
func attackOn(b solvers.Board, queen solvers.Square, line relation) error {
	name := "diagonal"
	if line == sameColumn {
		name = "column"
	}
	for row := 0; ; row++ {
		if other := (solvers.Square{Row: row, Col: b[row]}); relationOf(other, queen) == line {
			reason := fmt.Sprintf("the queens on %v and %v share a %s", other, queen, name)
			return &BoardError{reason, []solvers.Square{other, queen}}
		}
	}
}
