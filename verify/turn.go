package verify

import (
	"slices"

	"github.com/queens/queens/solvers"
)

// A turn is one of the eight symmetries of the square, as a set of these steps,
// taken in this order.
type turn uint8

const (
	mirror    turn = 1 << iota // left to right
	flip                       // top to bottom
	transpose                  // rows become columns

	turns // their number
)

func (t turn) String() string {
	return [...]string{
		"unchanged", "mirrored left to right", "mirrored top to bottom", "given a half turn",
		"transposed", "turned left", "turned right", "mirrored in the rising diagonal",
	}[t]
}

func (t turn) square(n int, s solvers.Square) solvers.Square {
	if t&mirror != 0 {
		s.Col = n - 1 - s.Col
	}
	if t&flip != 0 {
		s.Row = n - 1 - s.Row
	}
	if t&transpose != 0 {
		s.Row, s.Col = s.Col, s.Row
	}
	return s
}

func (t turn) problem(p solvers.Problem) solvers.Problem {
	p = cloneProblem(p)
	for _, squares := range [][]solvers.Square{p.Placed, p.Blocked} {
		for i, s := range squares {
			squares[i] = t.square(p.N, s)
		}
	}
	return p
}

// boards turns solutions, and returns them in lexicographic order.
func (t turn) boards(all []solvers.Board) []solvers.Board {
	turned := make([]solvers.Board, len(all))
	for i, b := range all {
		turned[i] = make(solvers.Board, len(b))
		for row, col := range b {
			s := t.square(len(b), solvers.Square{Row: row, Col: col})
			turned[i][s.Row] = s.Col
		}
	}
	slices.SortFunc(turned, slices.Compare)
	return turned
}
