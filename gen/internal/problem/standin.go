// Package problem has the methods of the generated types such as Problem12, written
// once for all sizes. The generator copies problem.go into each variant that lists boards.
//
// This file stands in for the sizes and for the variant's search, so that the package
// builds, and so that package selftest can run its test here.
package problem

import (
	"context"

	"github.com/queens/queens/gen/internal/nested"
)

type queensgenColumns interface{ [6]uint8 | [32]uint8 }

// Problem6 is as the generator writes it.
type Problem6 struct{ queensgenProblem[[6]uint8] }

// Problem32 is the largest.
type Problem32 struct{ queensgenProblem[[32]uint8] }

func queensgenCount(n int) uint64 {
	// It takes every size, and is never cancelled.
	count, _ := nested.SearchQueens(context.Background(), n, nil, nil, nil)
	return count
}

func queensgenSearchSquares(n int, open *[32]uint32, visit func(board []uint8) bool) uint64 {
	count, _ := nested.SearchQueens(context.Background(), n, open[:n], nil, visit) // it cannot fail either
	return count
}
