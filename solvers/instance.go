package solvers

import (
	"errors"
	"io"

	"github.com/queens/queens/solvers/internal/instance"
)

// AllDiagonals tells [ReadInstance] to take a file whole.
const AllDiagonals = -1

// ReadInstance reads a problem in any of the forms that CSPLib and its users
// keep, and tells the form by its content:
//
//	letting n = 8  letting init = [[3, 1], [4, 3]]    completion, counted from 0
//	n = 8  numdiags = 2  diags = [[4, 1], [9, 0]]     excluded diagonals
//	letting n = 8  letting blocks = [[1, 1], [8, 8]]  blocked, counted from 1
//	{"n": 8, "blocks": [[0, 0], [7, 7]]}              blocked, JSON, counted from 0
//	num(1..8).  block(1,1).  block(8,8).              blocked, ASP, counted from 1
//
// A JSON file may hold "init", "blocks" and "diags" together. A file that gives
// only n is the open board.
//
// It also reads a drawn board, with a row in each line: . or _ for an open square,
// *, # or X for a blocked one, and Q for a placed queen.
//
// Of a list of excluded diagonals it takes as many as diagonals says, from the
// front. With any other form, diagonals must be [AllDiagonals].
//
// An error in the text matches [ErrInvalid], and gives its line and column. A
// file of over 64 MB, or of a board past the limits, matches [ErrUnsupported].
func ReadInstance(r io.Reader, diagonals int) (Problem, error) {
	data, err := io.ReadAll(io.LimitReader(r, instance.MaxBytes+1))
	if err != nil {
		return Problem{}, err
	}
	in, err := instance.Parse(data)
	switch {
	case errors.As(err, new(instance.LimitError)):
		return Problem{}, unsupportedf("%w", err)
	case err != nil:
		return Problem{}, invalidf("%w", err)
	case diagonals == AllDiagonals:
		diagonals = len(in.Diagonals)
	case !in.ListsDiagonals:
		return Problem{}, invalidf("a number of diagonals was given, but this is not a file of excluded diagonals")
	case diagonals < 0 || diagonals > len(in.Diagonals):
		return Problem{}, invalidf("cannot take %d diagonals: the file lists %d", diagonals, len(in.Diagonals))
	}
	excluded, err := in.Excluded(diagonals)
	if err != nil {
		return Problem{}, unsupportedf("%w", err)
	}
	return Problem{N: in.N, Placed: squaresOf(in.Placed), Blocked: squaresOf(append(in.Blocked, excluded...))}, nil
}

func squaresOf(read []instance.Square) []Square {
	if len(read) == 0 {
		return nil
	}
	squares := make([]Square, len(read))
	for i, s := range read {
		squares[i] = Square{int(s.Row), int(s.Col)}
	}
	return squares
}
