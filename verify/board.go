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
	// holder gives, for each column, rising diagonal and falling diagonal, one
	// more than the row of its queen. Small boards keep it on the stack.
	var small [5 * 32]int32
	holder := small[:]
	if 5*n > len(small) {
		holder = make([]int32, 5*n)
	}
	for row, col := range b {
		here := solvers.Square{Row: row, Col: col}
		if col < 0 || col >= n {
			return &BoardError{fmt.Sprintf("the queen on %v is off the board", here), []solvers.Square{here}}
		}
		for family, line := range [...]int{col, n + row + col, 4*n + row - col} {
			if above := int(holder[line]) - 1; above >= 0 {
				other := solvers.Square{Row: above, Col: b[above]}
				name := [...]string{"column", "diagonal", "diagonal"}[family]
				return &BoardError{fmt.Sprintf("the queens on %v and %v share a %s", other, here, name), []solvers.Square{other, here}}
			}
			holder[line] = int32(row + 1)
		}
	}
	return nil
}
