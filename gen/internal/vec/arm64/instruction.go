package arm64

import (
	"fmt"
	"strings"

	"github.com/queens/queens/gen/internal/vec"
)

// An instruction is a line of assembly, or a label.
type instruction struct {
	format    string // with %d for the number of each register
	registers []*register
	opcode    uint32 // if Go's assembler lacks it; format is then in Arm's own syntax
	label     string
	jumpsTo   string
}

func (in instruction) String() string {
	if in.label != "" {
		return "\n" + in.label + ":"
	}
	text, word := in.format, in.opcode
	for i, r := range in.registers {
		text = strings.Replace(text, "%d", fmt.Sprint(r.number), 1)
		if in.opcode != 0 {
			word |= uint32(r.number) << [...]int{0, 5, 16}[i]
		}
	}
	if in.opcode != 0 {
		return fmt.Sprintf("\tWORD $%#08x // %s", word, text)
	}
	return "\t" + text
}

func (m *neon) emit(format string, registers ...*register) {
	m.code = append(m.code, instruction{format: format, registers: registers})
}

// An operation writes one instruction on vector registers. They come in Arm's order, with the result first.
type operation func(m *neon, registers ...*register)

// arrangements are the names of a register as lanes, in Go's syntax and in Arm's.
var arrangements = map[vec.Lane]struct{ inGo, inArm string }{
	vec.Lane8: {"B16", "16b"}, vec.Lane16: {"H8", "8h"}, vec.Lane32: {"S4", "4s"}, vec.Lane64: {"D2", "2d"},
}

// named is an instruction that Go's assembler has. Its name may be followed by a constant operand.
func named(name string, lane vec.Lane) operation {
	return func(m *neon, registers ...*register) {
		var operands []string
		var reversed []*register
		for _, r := range registers {
			operands, reversed = append(operands, "V%d."+arrangements[lane].inGo), append([]*register{r}, reversed...)
		}
		m.emit(name+" "+strings.Join(operands, ", "), reversed...)
	}
}

func shifting(name string, lane vec.Lane, bits int) operation {
	return named(fmt.Sprintf("%s $%d,", name, bits), lane)
}

// The encodings of what Go's assembler lacks, for bytes and with register 0 throughout.
var opcodes = map[string]uint32{
	"clz": 0x6e204800, "mul": 0x4e209c00, "neg": 0x6e20b800,
	"umaxp": 0x6e20a400, "uqsub": 0x6e202c00, "ushl": 0x6e204400,
	"bic": 0x4e601c00,
}

var (
	multiplyLower    = spelled(0x2ea0c000, "umull v%d.2d, v%d.2s, v%d.2s")
	multiplyAddUpper = spelled(0x6ea08000, "umlal2 v%d.2d, v%d.4s, v%d.4s")
	largestOf32      = spelled(0x6eb0a800, "umaxv s%d, v%d.4s")
)

// encoded is an instruction of opcodes.
func encoded(name string, lane vec.Lane) operation {
	return func(m *neon, registers ...*register) {
		operands := strings.Repeat(", v%d."+arrangements[lane].inArm, len(registers))
		spelled(opcodes[name]|uint32(log2(int(lane)))<<22, name+operands[1:])(m, registers...)
	}
}

func spelled(opcode uint32, format string) operation {
	return func(m *neon, registers ...*register) {
		m.code = append(m.code, instruction{format: format, registers: registers, opcode: opcode})
	}
}
