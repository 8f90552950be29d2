package gen

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/bits"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// The faults are made here, not by a mutation tool, because those for Go change
// no assembly, and the assembly is where most of the time and the risk are.

// A fault replaces the bytes of a file from first up to end.
type fault struct {
	path       string
	first, end int
	with       string
}

func (f fault) plant(text []byte) []byte {
	return slices.Concat(text[:f.first], []byte(f.with), text[f.end:])
}

func (f fault) String() string {
	text, _ := os.ReadFile(f.path) // it was read before
	line, _, _ := bytes.Cut(text[bytes.LastIndexByte(text[:f.first], '\n')+1:], []byte("\n"))
	path := strings.TrimPrefix(filepath.ToSlash(f.path), "../")
	lineNumber := 1 + bytes.Count(text[:f.first], []byte("\n"))
	line = bytes.Join(bytes.Fields(line), []byte(" "))
	return fmt.Sprintf("%s:%d: %q for %.40q in: %s", path, lineNumber, f.with, text[f.first:f.end], line)
}

type faultKind string

const (
	constantFault   faultKind = "a constant"
	shiftFault      faultKind = "a shift"
	comparisonFault faultKind = "a comparison"
	droppedFault    faultKind = "a dropped statement"
	narrowedFault   faultKind = "a narrowed type"
)

// faultKinds are taken in turn.
var faultKinds = []faultKind{constantFault, shiftFault, comparisonFault, droppedFault, narrowedFault}

// faultsIn returns every fault that can be planted in a folder.
func faultsIn(t *testing.T, dir string) map[faultKind][]fault {
	all := map[faultKind][]fault{}
	for _, name := range fileNames(t, dir) {
		if !regexp.MustCompile(*faultFiles).MatchString(name) {
			continue
		}
		path := filepath.Join(dir, name)
		text, err := os.ReadFile(path)
		must(t, err)
		add := func(kind faultKind, first, end int, with string) {
			all[kind] = append(all[kind], fault{path, first, end, with})
		}
		switch {
		case *emulateArm && strings.HasSuffix(name, "_arm64.s"):
			armFaults(text, add)
		case *emulateArm, strings.Contains(name, "_arm64."), strings.HasSuffix(name, "_other.go"):
			// The Go has its faults planted on amd64, which builds none of those files.
		case filepath.Ext(name) == ".s":
			assemblyFaults(text, add)
		default:
			goFaults(t, text, add)
		}
	}
	return all
}

type addFault func(kind faultKind, first, end int, with string)

// changed returns a number that differs in one bit that it uses.
func changed(value uint64) uint64 {
	if bits.OnesCount64(value) > 1 && value > 64 {
		return value &^ (1 << (bits.Len64(value) - 1))
	}
	return value + 1
}

var (
	otherOperator = map[token.Token]string{
		token.SHL: ">>", token.SHR: "<<", token.EQL: "!=", token.NEQ: "==",
		token.LSS: "<=", token.LEQ: "<", token.GTR: ">=", token.GEQ: ">",
	}
	narrowerType = map[string]string{
		"uint64": "uint32", "uint32": "uint16", "uint16": "uint8", "int": "int8", "int32": "int16",
	}
)

func goFaults(t *testing.T, text []byte, add addFault) {
	parsed, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	must(t, err)
	replace := func(kind faultKind, first, end token.Pos, with string) {
		add(kind, int(first-parsed.FileStart), int(end-parsed.FileStart), with)
	}
	source := func(node ast.Node) string {
		return string(text[node.Pos()-parsed.FileStart : node.End()-parsed.FileStart])
	}
	size := 64 // the most bits that a mask has
	ast.Inspect(parsed, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if _, err := fmt.Sscanf(node.Name.Name, "nested%d", &size); err != nil {
				size = 64
			}
		case *ast.BasicLit:
			if value, err := strconv.ParseUint(node.Value, 0, 64); err == nil {
				replace(constantFault, node.Pos(), node.End(), fmt.Sprintf("%#x", changed(value)))
			}
		case *ast.BinaryExpr:
			kind := comparisonFault
			if node.Op == token.SHL || node.Op == token.SHR {
				kind = shiftFault
			}
			if other, ok := otherOperator[node.Op]; ok {
				replace(kind, node.OpPos, node.OpPos+token.Pos(len(node.Op.String())), other)
			}
			if node.Op == token.AND || node.Op == token.AND_NOT { // a mask loses its upper bits
				for _, width := range []int{8, 16} {
					if width < size {
						masked := fmt.Sprintf("(%s) & %#x", source(node), 1<<width-1)
						replace(narrowedFault, node.Pos(), node.End(), masked)
					}
				}
			}
		case *ast.CallExpr:
			if name, ok := node.Fun.(*ast.Ident); ok && narrowerType[name.Name] != "" {
				narrowed := fmt.Sprintf("%s(%s(%s))", name.Name, narrowerType[name.Name], source(node.Args[0]))
				replace(narrowedFault, node.Pos(), node.End(), narrowed)
			}
		case *ast.BlockStmt:
			for _, statement := range node.List {
				switch statement.(type) {
				case *ast.AssignStmt, *ast.ExprStmt, *ast.IncDecStmt, *ast.BranchStmt:
					replace(droppedFault, statement.Pos(), statement.End(), "")
				}
			}
		}
		return true
	})
}

var (
	instruction = regexp.MustCompile(`^\t([A-Z][A-Z0-9.]*) `)
	number      = regexp.MustCompile(`[ $]((?:0x[0-9a-f]+)|\d+)[(,]`)

	otherInstruction = map[faultKind]map[string]string{
		shiftFault: {
			"VPSRLD": "VPSRAD", "VPSRLW": "VPSRAW", "VPSRLQ": "VPSLLQ", "VPSLLD": "VPSRLD", "VPSLLVD": "VPSRLVD",
			"SHLQ": "SHRQ", "SHLL": "SHRL", "SHRL": "SHLL",
		},
		comparisonFault: {
			"JL": "JLE", "JGE": "JG", "JNE": "JEQ", "JEQ": "JNE",
			"VPCMPEQD": "VPCMPGTD", "VPCMPEQW": "VPCMPGTW", "VPCMPEQB": "VPCMPGTB", "VPCMPEQQ": "VPCMPGTQ",
		},
		narrowedFault: {
			"VPADDQ": "VPADDD", "VPADDD": "VPADDW", "VPADDW": "VPADDB", "VPSUBD": "VPSUBW", "VPSUBW": "VPSUBB",
			"MOVWLZX": "MOVBLZX", "VPMINUD": "VPMINUW", "VPMINUW": "VPMINUB",
		},
	}
)

// assemblyFaults leaves out the kernels that this processor cannot run.
func assemblyFaults(text []byte, add addFault) {
	at, runs := 0, false
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "TEXT") {
			runs = cpu.X86.HasAVX2 && (!strings.Contains(line, "AVX512") || cpu.X86.HasAVX512BITALG)
		}
		if match := instruction.FindStringSubmatch(line); runs && match != nil {
			add(droppedFault, at, at+len(line)-1, "")
			for _, kind := range faultKinds {
				if other, ok := otherInstruction[kind][match[1]]; ok {
					add(kind, at+1, at+1+len(match[1]), other)
				}
			}
			for _, found := range number.FindAllStringSubmatchIndex(line, -1) {
				value, _ := strconv.ParseUint(line[found[2]:found[3]], 0, 64) // the pattern has checked it
				add(constantFault, at+found[2], at+found[3], fmt.Sprint(changed(value)))
			}
		}
		at += len(line)
	}
}

// armChanges are pairs of a text in a line of NEON, and what a fault makes of it.
var armChanges = map[faultKind][][2]string{
	shiftFault: {
		{"VUSHR", "VSHL"}, {"VSHL", "VUSHR"}, {"LSR", "ASR"}, {"LSL", "LSR"},
		{"<<1", "<<2"}, {"<<2", "<<1"}, {"<<3", "<<2"}, {"<<5", "<<4"},
	},
	comparisonFault: {
		{"BLT", "BLE"}, {"BGE", "BGT"}, {"BNE", "BEQ"}, {"CBNZ", "CBZ"}, {"TBNZ", "TBZ"},
		{"VCMTST", "VCMEQ"}, {"VCMEQ", "VCMTST"}, {"VUMIN", "VUMAX"},
	},
	narrowedFault: {{".D2", ".S4"}, {".S4", ".H8"}, {".H8", ".B16"}, {"MOVHU", "MOVBU"}, {"MOVWU", "MOVHU"}},
}

var armWord = regexp.MustCompile(`WORD \$(0x\w+)`)

// armFaults changes the constant of a WORD by taking another register for its first operand.
func armFaults(text []byte, add addFault) {
	at := 0
	for line := range strings.Lines(string(text)) {
		first, end := at, at+len(line)-1
		at += len(line)
		if !instruction.MatchString(line) {
			continue
		}
		add(droppedFault, first, end, "")
		if found := armWord.FindStringSubmatchIndex(line); found != nil {
			word, _ := strconv.ParseUint(line[found[2]:found[3]], 0, 32) // the pattern has checked it
			add(constantFault, first+found[2], first+found[3], fmt.Sprintf("%#x", word^1<<5))
			continue
		}
		for _, found := range number.FindAllStringSubmatchIndex(line, -1) {
			value, _ := strconv.ParseUint(line[found[2]:found[3]], 0, 64) // the pattern has checked it
			add(constantFault, first+found[2], first+found[3], fmt.Sprint(changed(value)))
		}
		for kind, changes := range armChanges {
			for _, change := range changes {
				if strings.Contains(line, change[0]) {
					add(kind, first, end, strings.ReplaceAll(line[:len(line)-1], change[0], change[1]))
				}
			}
		}
	}
}

func TestFaultsOfEachKindAreMade(t *testing.T) {
	got := map[faultKind]string{}
	source := []byte("package p\n\nfunc f(x int) {\n\tif x < 2 {\n\t\tg(uint64(x) << x)\n\t}\n}\n")
	goFaults(t, source, func(kind faultKind, first, end int, with string) {
		got[kind] = string(fault{"", first, end, with}.plant(source))
	})
	for kind, want := range map[faultKind]string{
		constantFault:   "x < 0x3",
		shiftFault:      ">> x",
		comparisonFault: "x <= 2",
		droppedFault:    "{\n\t\t\n\t}",
		narrowedFault:   "uint64(uint32(x))",
	} {
		if !strings.Contains(got[kind], want) {
			t.Errorf("%s: got %q, want %q in it", kind, got[kind], want)
		}
	}
}
