// Package vec names the operations that kernels are written in. A back end, such
// as package amd64, turns them into the instructions of one architecture.
//
// The operations are cut where instruction sets differ in method. One that
// returns a function is called before the loop, where it loads its constants, and
// the function is called in the loop.
package vec

// An Architecture is what a back end says of itself.
type Architecture struct {
	Name    string // as GOARCH has it
	CPU     string // the variable of x/sys/cpu that has its features
	Sets    []Set  // the first is the base, and each later one is faster and needs those before it
	NewFile func() File
}

// A Set is one instruction set.
type Set struct {
	Name   string // of its path
	Suffix string // ends the names of its kernels
	Blocks int    // how many its widest vector holds
}

// A File collects the kernels of one architecture.
type File interface {
	// Kernel starts a function, whose signature is a Go type that names its parameters.
	Kernel(set Set, name, signature string) Machine

	// Features returns what a processor needs for the set's kernels so far, as x/sys/cpu names it.
	Features(set Set) []string

	// Text returns the assembly, with no header or build constraint.
	Text() ([]byte, error)
}

// A Machine writes one kernel. Each operation returns a new value and leaves its
// operands as they were, unless it says otherwise. An operand that it spoils may
// hold anything afterwards.
type Machine interface {
	Scalars
	Vectors
	Bits
	Keeping
	Sums
}

// These stand for registers.
type (
	// A Word is an integer or an address.
	Word int

	// A Vector is a row of lanes.
	Vector int

	// A Choice is some of a vector's lanes. It can be used once.
	Choice int
)

// A Lane is the size in bytes of each integer of a vector. (A lane of package
// lattice is another thing: one bit of a block.)
type Lane int

// The lanes, by their bits.
const (
	Lane8 Lane = 1 << iota
	Lane16
	Lane32
	Lane64
)

// Block is the size in bytes of the vectors that every set has. An operation
// that is not told a size takes that of its operands.
const Block = 32

// A Mem is the address Base + Index*Scale + Offset, in which Scale is 0, 1, 2, 4 or 8.
type Mem struct {
	Base, Index   Word
	Scale, Offset int
}

// At returns the address base + offset.
func At(base Word, offset int) Mem { return Mem{Base: base, Offset: offset} }

// Indexed returns the address base + index*scale.
func Indexed(base, index Word, scale int) Mem { return Mem{Base: base, Index: index, Scale: scale} }

// Plus returns an address that is the given number of bytes further on.
func (m Mem) Plus(bytes int) Mem {
	m.Offset += bytes
	return m
}

// Item returns the address of an item of the list that starts at m, which has no index.
func (m Mem) Item(lane Lane, i Word) Mem { return Indexed(m.Base, i, int(lane)).Plus(m.Offset) }

// An Operand is a Vector, or the Mem of one. An operation takes at most one Mem.
type Operand interface{ isOperand() }

func (Vector) isOperand() {}
func (Mem) isOperand()    {}
