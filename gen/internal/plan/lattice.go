package plan

import "slices"

// A Lattice says which kernels of the lattice variant some sizes can reach.
type Lattice struct {
	Widths     []int // of the streamed lattices that have a row
	MaxLookups int   // one for each two queens of the fullest streamed lattice
}

// Lattices plans the kernels of rising sizes.
func Lattices(sizes []int) Lattice {
	p := Lattice{MaxLookups: 1}
	for _, n := range sizes {
		rows := n / 2
		p.MaxLookups = max(p.MaxLookups, (rows+1)/2)
		if rows >= 1 {
			p.Widths = append(p.Widths, n/2, (n+1)/2)
		}
	}
	p.Widths = slices.Compact(p.Widths)
	return p
}
