// Package amd64 writes the operations of package vec in AVX2 and AVX-512, through avo.
package amd64

import (
	"bytes"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"

	"github.com/queens/queens/gen/internal/vec"
)

var (
	avx2Set   = vec.Set{Name: "avx2", Suffix: "AVX2", Blocks: 1}
	avx512Set = vec.Set{Name: "avx512", Suffix: "AVX512", Blocks: 2}
)

// Architecture is this back end.
var Architecture = vec.Architecture{
	Name:    "amd64",
	CPU:     "X86",
	Sets:    []vec.Set{avx2Set, avx512Set},
	NewFile: func() vec.File { return &file{avo: build.NewContext(), tables: map[string]operand.Mem{}} },
}

type file struct {
	avo        *build.Context
	tables     map[string]operand.Mem
	extensions []string // of AVX-512, that some kernel uses
}

func (f *file) Kernel(set vec.Set, name, signature string) vec.Machine {
	f.avo.Function(name)
	f.avo.Attributes(attr.NOSPLIT)
	f.avo.SignatureExpr(signature)
	m := &avx2{file: f, zeros: map[int]vec.Vector{}}
	if set == avx512Set {
		return &avx512{avx2: m}
	}
	return m
}

// Features always has AVX512VL for AVX-512, so that one GODEBUG setting turns it off in every variant.
func (f *file) Features(set vec.Set) []string {
	features := []string{"AVX2", "BMI1", "BMI2", "POPCNT"}
	if set == avx512Set {
		return slices.Concat(features, []string{"AVX512VL", "AVX512F", "AVX512BW"}, f.extensions)
	}
	return features
}

func (f *file) uses(extension string) {
	if !slices.Contains(f.extensions, extension) {
		f.extensions = append(f.extensions, extension)
	}
}

func (f *file) Text() ([]byte, error) {
	functions, err := f.avo.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(functions); err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{}).Print(functions)
	_, text, _ = bytes.Cut(text, []byte("\n\n")) // avo's own header
	return text, err
}

// table returns constant data, which is written out on its first use. A short
// pattern is repeated to fill the largest vector.
func (f *file) table(name string, pattern ...uint64) operand.Mem {
	if _, ok := f.tables[name]; !ok {
		f.tables[name] = f.avo.StaticGlobal(name)
		f.avo.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := range max(len(pattern), 8) {
			f.avo.AppendDatum(operand.U64(pattern[i%len(pattern)]))
		}
	}
	return f.tables[name]
}

// repeated returns a vector in memory with the value in every lane.
func (f *file) repeated(name string, lane vec.Lane, value uint64) operand.Mem {
	for bits := 8 * lane; bits < 64; bits *= 2 {
		value |= value << bits
	}
	return f.table(name, value)
}
