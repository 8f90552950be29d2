package solvers

import (
	"fmt"
	"strings"
)

// A Square is a place on the board.
type Square struct{ Row, Col int }

// String gives the square as ROW,COL.
func (s Square) String() string { return fmt.Sprintf("%d,%d", s.Row, s.Col) }

// A Problem asks for N queens on an N by N board, no two in one row, column or
// diagonal. The empty board is the one solution of N = 0.
//
// A square may be named more than once. Placed queens that attack each other,
// or stand on a blocked square, make a valid problem with no solution.
type Problem struct {
	N       int
	Placed  []Square // every solution has a queen on each of these
	Blocked []Square // no solution has a queen on any of these
}

// IsOpen reports whether the board has neither placed queens nor blocked squares.
func (p Problem) IsOpen() bool { return len(p.Placed) == 0 && len(p.Blocked) == 0 }

// Validate returns an error that matches [ErrInvalid] if the size is negative
// or a square is off the board.
func (p Problem) Validate() error {
	if p.N < 0 {
		return invalidf("n = %d is negative", p.N)
	}
	if err := p.onBoard("placed queen", p.Placed); err != nil {
		return err
	}
	return p.onBoard("blocked square", p.Blocked)
}

func (p Problem) onBoard(what string, squares []Square) error {
	for _, s := range squares {
		if s.Row < 0 || s.Row >= p.N || s.Col < 0 || s.Col >= p.N {
			return invalidf("%s %v is off the %d by %d board (rows and columns count from 0)", what, s, p.N, p.N)
		}
	}
	return nil
}

// A Board holds the column of the queen in each row.
type Board []int

// Rows draws each row, as in ".Q..". A row whose column is off the board has no queen.
func (b Board) Rows() []string {
	empty := strings.Repeat(".", len(b))
	rows := make([]string, len(b))
	for row, col := range b {
		rows[row] = empty
		if col >= 0 && col < len(b) {
			rows[row] = empty[:col] + "Q" + empty[col+1:]
		}
	}
	return rows
}
