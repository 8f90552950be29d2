package plan

import "github.com/queens/queens/gen/internal/lattice"

// A Lattice says which kernels of the lattice variant some sizes can reach.
type Lattice struct{ Assembly, Portable lattice.Need }

// Lattices plans the kernels of the sizes. The driver's own rules say what they need.
func Lattices(sizes []int) (p Lattice) {
	for _, n := range sizes {
		p = Lattice{p.Assembly.With(lattice.Needs(n, false)), p.Portable.With(lattice.Needs(n, true))}
	}
	return p
}
