// Package instance parses the files in which researchers keep constrained
// boards: Essence parameters, JSON and ASP facts. It reads them as people save
// them, and where a file could mean two things it stops with a line and column.
package instance

import "fmt"

// The limits.
const (
	MaxBytes   = 64 << 20
	maxN       = 10000
	maxOpen    = 64      // rows without a queen
	maxSquares = 1 << 24 // more than a file of MaxBytes can spell out one by one
)

// A LimitError describes a file that is past a limit.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// A Square counts from 0, whatever its file counts from.
type Square struct{ Row, Col int32 }

// A Diagonal is the squares with row + col = K if it is Rising, and otherwise
// those with row - col + n - 1 = K.
type Diagonal struct {
	K      int32
	Rising bool
}

// An Instance is what a file says. All of it lies on the board.
type Instance struct {
	N               int
	Placed, Blocked []Square
	ListsDiagonals  bool // even if it lists none
	Diagonals       []Diagonal
}

// Parse reads the whole of a file.
func Parse(data []byte) (Instance, error) {
	if len(data) > MaxBytes {
		return Instance{}, LimitError(fmt.Sprintf("the file is too large: an instance takes up to %d MB", MaxBytes>>20))
	}
	text, err := decode(data)
	if err != nil {
		return Instance{}, err
	}
	s := newScanner(text)
	var in Instance
	switch first := s.token; {
	case first.kind == end:
		s.failAt(first.at, "the file holds no instance")
	case first.is("{"):
		in = readJSON(s)
	case first.is("#const"), first.kind == word && s.peek().is("("):
		in = readFacts(s)
	default:
		in = readEssence(s)
	}
	if s.err != nil {
		return Instance{}, s.err
	}
	return in, nil
}

// Excluded returns the squares of the first count diagonals, each once.
func (in Instance) Excluded(count int) ([]Square, error) {
	if count == 0 {
		return nil, nil
	}
	if in.N > maxOpen {
		return nil, LimitError(fmt.Sprintf("%d rows have no queen: a constrained board may leave up to %d", in.N, maxOpen))
	}
	excluded := map[Diagonal]bool{}
	for _, d := range in.Diagonals[:count] {
		excluded[d] = true
	}
	var squares []Square
	n := int32(in.N)
	for row := range n {
		for col := range n {
			if excluded[Diagonal{row + col, true}] || excluded[Diagonal{row - col + n - 1, false}] {
				squares = append(squares, Square{row, col})
			}
		}
	}
	return squares, nil
}

// size checks the size of a board.
func (s *scanner) size(n number) int {
	if n.value < 0 {
		s.failAt(n.at, "n = %d is negative", n.value)
	} else if n.value > maxN {
		s.failAt(n.at, "%w", LimitError(fmt.Sprintf("n = %d is too large: a constrained board takes n up to %d", n.value, maxN)))
	}
	return int(n.value)
}

// squares checks pairs that count from base against a board of size n.
func (s *scanner) squares(pairs []pair, n int, base int32) []Square {
	squares := make([]Square, len(pairs))
	for i, p := range pairs {
		for side, what := range [...]string{"row", "column"} {
			if v := p[side].value; v < base || int(v-base) >= n {
				s.failAt(p[side].at, "%s %d is off the %d by %d board: this form counts from %d", what, v, n, n, base)
				return nil
			}
		}
		squares[i] = Square{p[0].value - base, p[1].value - base}
	}
	return squares
}
