// Package kernels says what the inner loops of the generated solvers do, in the
// operations of package vec. It names no instruction and no register.
//
// A function here does not run a kernel: it writes one, an operation at a time.
// So Go's own loops unroll, and those of package vec become loops in the assembly.
//
// What each kernel must do is stated where its driver declares it, and in plain Go
// beside that: see kernels.go and prefixkernels.go in package lattice, and
// portable.go there and in package sweep.
package kernels

import (
	"fmt"

	"github.com/queens/queens/gen/internal/vec"
)

// A Kernel is one inner loop.
type Kernel struct {
	name      string // less the suffix of an instruction set
	signature string
	write     func(m vec.Machine)
	reach     reach
}

// A reach is the instruction sets of an architecture that get a kernel of their own.
type reach int

const (
	eachSet reach = iota
	baseSet       // the others would gain nothing, and use this one's
)

// Assembly is some kernels for one architecture.
type Assembly struct {
	Text         []byte // of the .s file, with no header or build constraint
	Declarations []byte // a Go file
	Paths        []Path // the fastest first
}

// A Path is the kernels that one instruction set runs.
type Path struct {
	Name      string
	Blocks    int               // that its widest vector holds
	Features  []string          // that it needs, as x/sys/cpu names them
	Functions map[string]string // by the name of the kernel, such as count3
}

// Assemble writes the kernels in every instruction set of an architecture.
func Assemble(arch vec.Architecture, kernels []Kernel) (a Assembly, err error) {
	file, functions := arch.NewFile(), map[vec.Set]map[string]string{}
	for _, set := range arch.Sets {
		functions[set] = map[string]string{}
	}
	a.Declarations = []byte("package kernels\n")
	for _, k := range kernels {
		var function string
		for i, set := range arch.Sets {
			if i == 0 || k.reach == eachSet {
				function = k.name + set.Suffix
				k.write(file.Kernel(set, function, "func"+k.signature))
				a.Declarations = fmt.Appendf(a.Declarations, "\n//go:noescape\nfunc %s%s\n", function, k.signature)
			}
			functions[set][k.name] = function
		}
	}
	for _, set := range arch.Sets {
		a.Paths = append([]Path{{set.Name, set.Blocks, file.Features(set), functions[set]}}, a.Paths...)
	}
	a.Text, err = file.Text()
	if err != nil {
		return a, fmt.Errorf("assembling for %s: %w", arch.Name, err)
	}
	return a, nil
}

// numbered returns one of a family of kernels, such as count3.
func numbered(family string, number int, signature string, write func(vec.Machine, int)) Kernel {
	return Kernel{fmt.Sprint(family, number), signature, func(m vec.Machine) { write(m, number) }, eachSet}
}

// unroll is how many items one turn of an unrolled loop takes.
const unroll = 4

// A follower is an address that moves on by its own step with each of a loop's.
type follower struct {
	at   vec.Word
	step int
}

// unrolled calls body for each step from i up to end, unroll at a time as far
// as that goes. The body's argument is its offset from i.
func unrolled(m vec.Machine, label string, i, end vec.Word, step int, body func(offset int), followers ...follower) {
	loop := func(label string, end vec.Word, turns int) {
		vec.While(m, label, i, end, func() {
			for turn := range turns {
				body(turn * step)
			}
			for _, f := range followers {
				m.Advance(f.at, turns*f.step)
			}
			m.Advance(i, turns*step)
		})
	}
	loop(label, m.Address(vec.At(end, -(unroll-1)*step)), unroll)
	loop(label+"Rest", end, 1)
}

// span returns the start and the end of a slice whose items are of the given size.
func span(m vec.Machine, name string, size int) (start, end vec.Word) {
	start = m.Base(name)
	return start, m.Address(vec.Indexed(start, m.Len(name), size))
}

// blockAt returns the address of block i of a list. It spoils i.
func blockAt(m vec.Machine, list, i vec.Word) vec.Word {
	m.Scale(i, vec.Block)
	m.AdvanceBy(i, list)
	return i
}
