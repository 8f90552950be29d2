// Package arm64 writes the operations of package vec in NEON, as Go assembly. A
// NEON register has 16 bytes, so a block is two that follow each other.
package arm64

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/gotypes"

	"github.com/queens/queens/gen/internal/vec"
)

// Architecture is this back end.
var Architecture = vec.Architecture{
	Name:    "arm64",
	CPU:     "ARM64",
	Sets:    []vec.Set{{Name: "neon", Suffix: "NEON", Blocks: 1}},
	NewFile: func() vec.File { return &file{} },
}

type file struct {
	kernels []*neon
	tables  []string // their names
	data    bytes.Buffer
}

// neon writes one kernel.
type neon struct {
	file      *file
	name      string
	signature *gotypes.Signature // arguments lie as they do on amd64

	prologue, code []instruction
	detours        vec.Detours
	words          []*register // by vec.Word, and by vec.Choice
	vectors        []vector    // by vec.Vector
	constants      map[string]*register
	addresses      map[vec.Mem]*register // those worked out since the last label
	clip           func(kept *register)  // in the last turn of EachVector, takes out the lanes past the end
}

func (f *file) Kernel(_ vec.Set, name, signature string) vec.Machine {
	parsed, err := gotypes.ParseSignature(signature)
	if err != nil {
		panic(fmt.Sprintf("arm64: %s: %v", name, err))
	}
	m := &neon{file: f, name: name, signature: parsed}
	m.constants, m.addresses = map[string]*register{}, map[vec.Mem]*register{}
	f.kernels = append(f.kernels, m)
	return m
}

func (f *file) Features(vec.Set) []string { return []string{"ASIMD"} }

func (f *file) Text() ([]byte, error) {
	text := []byte("#include \"textflag.h\"\n")
	for _, m := range f.kernels {
		code := slices.Concat(m.prologue, m.code)
		if err := allocate(code); err != nil {
			return nil, fmt.Errorf("%s: %w", m.name, err)
		}
		text = fmt.Appendf(text, "\n// func %s%v\n", m.name, m.signature)
		text = fmt.Appendf(text, "TEXT ·%s(SB), NOSPLIT, $0-%d\n", m.name, m.signature.Bytes())
		for _, in := range code {
			text = fmt.Appendln(text, in)
		}
	}
	return append(text, f.data.Bytes()...), nil
}

// constant returns a register that load fills once, at the start of the kernel.
func (m *neon) constant(name string, load func() *register) *register {
	if m.constants[name] == nil {
		code := m.code
		m.code = m.prologue
		m.constants[name] = load()
		m.prologue, m.code = m.code, code
	}
	return m.constants[name]
}

// table returns the address of constant rows of bytes, which are written out on their first use.
func (m *neon) table(name string, rows ...[]byte) vec.Word {
	if f := m.file; !slices.Contains(f.tables, name) {
		f.tables = append(f.tables, name)
		f.data.WriteString("\n")
		for i, row := range rows {
			fmt.Fprintf(&f.data, "DATA %s<>+%d(SB)/%d, $\"", name, i*len(row), len(row))
			for _, b := range row {
				fmt.Fprintf(&f.data, `\x%02x`, b)
			}
			f.data.WriteString("\"\n")
		}
		fmt.Fprintf(&f.data, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, len(rows)*len(rows[0]))
	}
	return m.word(m.constant(name, func() *register { return m.compute("MOVD $" + name + "<>(SB), R%d") }))
}
