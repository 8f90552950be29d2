package vec

import "fmt"

// What kernels and back ends alike build from the operations.

// While repeats body while i is below end. The body moves i on.
func While(m Scalars, label string, i, end Word, body func()) {
	m.JumpIf(i, NotLess, end, label+"Done")
	DoWhile(m, label, i, end, body)
	m.Label(label + "Done")
}

// DoWhile is While for an i that starts below end.
func DoWhile(m Scalars, label string, i, end Word, body func()) {
	m.Label(label)
	body()
	m.JumpIf(i, Less, end, label)
}

// WholeVectors calls body for each full vector of lanes from i up to end, and moves i on.
func WholeVectors(m Scalars, label string, i, end Word, lanes int, body func()) {
	While(m, label, i, m.Address(At(end, 1-lanes)), func() {
		body()
		m.Advance(i, lanes)
	})
}

// Intersection returns the bits that some vectors in memory have in common.
func Intersection(m Vectors, size, vectors int, vector func(i int) Mem) Vector {
	common := m.Load(size, vector(0))
	for i := 1; i < vectors; i++ {
		common = m.And(common, vector(i))
	}
	return common
}

// Transpose turns rows of four 32-bit lanes into columns, for each 16 bytes apart.
func Transpose(m Vectors, rows [4]Vector) (columns [4]Vector) {
	left01, right01 := m.Interleave(Lane32, rows[0], rows[1])
	left23, right23 := m.Interleave(Lane32, rows[2], rows[3])
	columns[0], columns[1] = m.Interleave(Lane64, left01, left23)
	columns[2], columns[3] = m.Interleave(Lane64, right01, right23)
	return columns
}

// HalvesCrosswise is LoadCrosswise for a set whose widest vector is a block.
func HalvesCrosswise(m Vectors, rows []Mem) (parts [4]Vector) {
	for i := range parts {
		parts[i] = m.LoadHalves(rows[0].Plus(16*i), rows[1].Plus(16*i))
	}
	return parts
}

// Columns returns four columns, from the given one on, of a tile of 8 by 8 lanes of 32 bits.
func Columns(m Vectors, rows [8]Mem, first int) [4]Vector {
	var halves [4]Vector
	for i := range halves {
		halves[i] = m.LoadHalves(rows[i].Plus(4*first), rows[i+4].Plus(4*first))
	}
	return Transpose(m, halves)
}

// Detours are the rare branches of a kernel, which a back end writes after its return.
type Detours []func()

// Add writes a jump to body, which then comes back.
func (d *Detours) Add(m Scalars, jumpIfRare, jump func(label string), body func()) {
	label := fmt.Sprint("rare", len(*d))
	jumpIfRare(label)
	m.Label(label + "Back")
	*d = append(*d, func() {
		m.Label(label)
		body()
		jump(label + "Back")
	})
}

// Write writes the bodies.
func (d *Detours) Write() {
	for _, write := range *d {
		write()
	}
}
