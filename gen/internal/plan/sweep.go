package plan

import (
	"fmt"
	"slices"
)

const (
	maxNarrow = 16 // the largest board whose masks fit 16 bits
	chunkRows = 13 // the last rows, which the kernels sweep
)

// A Sweep is one kernel of the sweep variant.
type Sweep struct {
	Narrow    bool // its lanes have 16 bits, not 32
	PathWords int  // the words of columns that it carries along; none when counting
}

// Name is the kernel's name, less that of its instruction set.
func (s Sweep) Name() string {
	if s.Narrow {
		return fmt.Sprint("narrow", s.PathWords)
	}
	return fmt.Sprint("wide", s.PathWords)
}

// Sweeps returns the kernels that a board of size n can reach.
func Sweeps(n int) (sweeps []Sweep) {
	narrow, rowsPerWord := n <= maxNarrow, 6
	if narrow {
		rowsPerWord = 4
	}
	if swept := min(n, chunkRows) - 1; swept > 0 { // the last row needs no sweep
		for words := range (swept+rowsPerWord-1)/rowsPerWord + 1 {
			sweeps = append(sweeps, Sweep{narrow, words})
		}
	}
	return sweeps
}

// AllSweeps returns the kernels that any of the sizes can reach, each once.
func AllSweeps(sizes []int) (all []Sweep) {
	for _, n := range sizes {
		for _, s := range Sweeps(n) {
			if !slices.Contains(all, s) {
				all = append(all, s)
			}
		}
	}
	return all
}
