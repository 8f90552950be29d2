// Package instance parses the files in which researchers keep constrained
// boards: Essence parameters, JSON, ASP facts and drawings. It reads them as people save
// them, and where a file could mean two things it stops with a line and column.
package instance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The limits.
const (
	MaxBytes   = 64 << 20
	maxN       = 1_000_000
	maxSquares = 1 << 24 // more than a file of MaxBytes can spell out one by one
)

// A LimitError describes a file that is past a limit.
type LimitError string

func (e LimitError) Error() string { return string(e) }

func limitf(format string, args ...any) error { return LimitError(fmt.Sprintf(format, args...)) }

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
		return Instance{}, limitf("the file is too large: an instance takes up to %d MB", MaxBytes>>20)
	}
	text, err := decode(data)
	if err != nil {
		return Instance{}, err
	}
	s, read := newScanner(text), readStatements
	if isDrawing(text) {
		s, read = &scanner{text: text}, readDrawing
	}
	in := read(s)
	if s.err != nil {
		return Instance{}, s.err
	}
	return in, nil
}

// readStatements reads any form but a drawing, and tells the form by its first tokens.
func readStatements(s *scanner) Instance {
	switch first := s.token; {
	case first.kind == end:
		s.failAt(first.at, "the file holds no instance")
		return Instance{}
	case first.kind == numeral && s.peek().kind == end:
		return Instance{N: s.size(s.number())}
	case first.is("{"):
		return readJSON(s)
	case strings.HasPrefix(first.text, "#"), first.kind == word && s.peek().is("("):
		return readFacts(s)
	default:
		return readEssence(s)
	}
}

// Excluded returns the squares of the first count diagonals, each once.
func (in Instance) Excluded(count int) ([]Square, error) {
	n := int32(in.N)
	rows := func(d Diagonal) (first, end int32) { return max(0, d.K-n+1), min(n, d.K+1) }
	excluded := map[Diagonal]bool{}
	for _, d := range in.Diagonals[:count] {
		excluded[d] = true
	}
	total := 0
	for d := range excluded {
		first, end := rows(d)
		total += int(end - first)
		if total > maxSquares {
			return nil, limitf("the diagonals are too many: an instance may block up to %d squares", maxSquares)
		}
	}
	var squares []Square
	for d := range excluded {
		for row, end := rows(d); row < end; row++ {
			squares = append(squares, Square{row, d.column(row, n)})
		}
	}
	slices.SortFunc(squares, func(a, b Square) int { return int(cmp.Or(a.Row-b.Row, a.Col-b.Col)) })
	return slices.Compact(squares), nil
}

// column says where the diagonal crosses a row, on a board of size n.
func (d Diagonal) column(row, n int32) int32 {
	if d.Rising {
		return d.K - row
	}
	return row + n - 1 - d.K
}

// size checks the size of a board.
func (s *scanner) size(n number) int {
	if n.value < 0 {
		s.failAt(n.at, "n = %d is negative", n.value)
	} else if n.value > maxN {
		s.failAt(n.at, "%w", limitf("n = %d is too large: a constrained board takes n up to %d", n.value, maxN))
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
