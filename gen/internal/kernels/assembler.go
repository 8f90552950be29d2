// Package kernels writes the assembly of the generated solvers, with avo.
// What each kernel must do is stated where the drivers declare it.
package kernels

import (
	"bytes"
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// Constraint is the build constraint of the assembly.
const Constraint = "amd64 && !purego"

// Assembly is a set of kernels.
type Assembly struct {
	Text         []byte // of the .s file, with no header or build constraint
	Declarations []byte // a Go file
}

const (
	vectorBytes = 32
	vectorLanes = 8 // of 32 bits
)

type assembler struct {
	*build.Context
	tables map[string]operand.Mem
}

// assemble collects what emit writes. Nothing touches a file.
func assemble(emit func(a assembler)) (Assembly, error) {
	a := assembler{build.NewContext(), map[string]operand.Mem{}}
	emit(a)
	file, err := a.Result()
	if err == nil {
		err = pass.Compile.Execute(file)
	}
	if err != nil {
		return Assembly{}, fmt.Errorf("assembling: %w", err)
	}
	config := printer.Config{Name: "queensgen", Pkg: "kernels"}
	text, err := printer.NewGoAsm(config).Print(file)
	if err != nil {
		return Assembly{}, err
	}
	stubs, err := printer.NewStubs(config).Print(file)
	if err != nil {
		return Assembly{}, err
	}
	_, text, _ = bytes.Cut(text, []byte("\n\n"))
	return Assembly{text, stubs}, nil
}

// table returns constant data, which is written out on its first use. A short
// pattern is repeated to fill the widest vector.
func (a assembler) table(name string, pattern ...uint64) operand.Mem {
	if _, ok := a.tables[name]; !ok {
		a.tables[name] = a.StaticGlobal(name)
		a.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := range max(len(pattern), 8) {
			a.AppendDatum(operand.U64(pattern[i%len(pattern)]))
		}
	}
	return a.tables[name]
}

func (a assembler) function(name, signature string) {
	a.Function(name)
	a.Attributes(attr.NOSPLIT)
	a.Pragma("noescape")
	a.SignatureExpr(signature)
}

// finish returns the results. Without VZEROUPPER, the SSE code that Go compiles
// would run slowly afterwards.
func (a assembler) finish(results ...reg.Register) {
	for i, result := range results {
		a.Store(result, a.ReturnIndex(i))
	}
	a.VZEROUPPER()
	a.RET()
}

// word, base and length load a parameter: a pointer or an int, and the parts of a slice.
func (a assembler) word(name string) reg.GPVirtual {
	r := a.GP64()
	a.Load(a.Param(name), r)
	return r
}

func (a assembler) base(name string) reg.GPVirtual {
	r := a.GP64()
	a.Load(a.Param(name).Base(), r)
	return r
}

func (a assembler) length(name string) reg.GPVirtual {
	r := a.GP64()
	a.Load(a.Param(name).Len(), r)
	return r
}

func (a assembler) zero() reg.GPVirtual {
	r := a.GP64()
	a.XORL(r.As32(), r.As32())
	return r
}

func (a assembler) zeroVector() reg.VecVirtual {
	v := a.YMM()
	a.VPXOR(v, v, v)
	return v
}

// spread returns a vector with a register's low 32 bits in every lane.
func (a assembler) spread(r reg.GPVirtual) reg.VecVirtual {
	v := a.YMM()
	a.VMOVD(r.As32(), v.AsX())
	a.VPBROADCASTD(v.AsX(), v)
	return v
}

func (a assembler) constant(value uint32) reg.VecVirtual {
	r := a.GP64()
	a.MOVL(operand.U32(value), r.As32())
	return a.spread(r)
}

func (a assembler) load(from operand.Mem) reg.VecVirtual {
	v := a.YMM()
	a.VMOVDQU(from, v)
	return v
}

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func indexed(base, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale}
}

// while repeats body while i is below end. The body moves i on.
func (a assembler) while(name string, i, end reg.Register, body func()) {
	a.CMPQ(i, end)
	a.JGE(operand.LabelRef(name + "Done"))
	a.until(name, i, end, body)
	a.Label(name + "Done")
}

// until is while, for an i that starts below end.
func (a assembler) until(name string, i, end reg.Register, body func()) {
	a.Label(name)
	body()
	a.CMPQ(i, end)
	a.JL(operand.LabelRef(name))
}
