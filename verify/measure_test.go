package verify_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var measuredRuns = flag.String("faults", "", "measure Solver on planted faults, in runs such as default,8,20")

const measureDir = "testdata/measure"

// An edit plants one fault in the source of the ordinary solver.
type edit struct {
	from, to int
	text     string
}

// slips returns every small slip of the pen in the source: a constant that is off by one,
// an operator in place of its neighbour, and a dropped statement.
func slips(t *testing.T, source string) (edits []edit) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	add := func(pos token.Pos, length int, text string) {
		from := files.Position(pos).Offset
		edits = append(edits, edit{from, from + length, text})
	}
	drop := func(s ast.Stmt) {
		from, to := files.Position(s.Pos()).Offset, files.Position(s.End()).Offset
		edits = append(edits, edit{from, to, "if false { " + source[from:to] + " }"})
	}
	neighbours := map[token.Token][]string{
		token.LSS: {"<=", "+1 <"}, token.GTR: {">="}, token.EQL: {"!=", ">=", "<="}, token.NEQ: {"=="},
		token.ADD: {"-"}, token.SUB: {"+"}, token.SHL: {">>"}, token.SHR: {"<<"},
		token.OR: {"&"}, token.AND: {"|"}, token.LAND: {"||"}, token.LOR: {"&&"},
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BasicLit:
			if value, err := strconv.Atoi(node.Value); err == nil {
				add(node.Pos(), len(node.Value), strconv.Itoa(value+1))
				if value > 0 {
					add(node.Pos(), len(node.Value), strconv.Itoa(value-1))
				}
			}
		case *ast.BinaryExpr:
			for _, other := range neighbours[node.Op] {
				add(node.OpPos, len(node.Op.String()), other)
			}
		case *ast.BlockStmt:
			for _, s := range node.List {
				switch s := s.(type) {
				case *ast.AssignStmt:
					if s.Tok != token.DEFINE {
						drop(s)
					}
				case *ast.ExprStmt, *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt:
					drop(s)
				}
			}
		}
		return true
	})
	return edits
}

// shortcuts returns the faults that do no harm on an open board. Each comes twice: as
// it is, and only from n = 10, as if it were meant to speed up the larger boards.
func shortcuts(t *testing.T, source string) (edits []edit) {
	before := func(place, condition, statement string) {
		if strings.Count(source, place) != 1 {
			t.Fatalf("%q is not in the solver once", place)
		}
		at := strings.Index(source, place)
		for _, size := range []string{"p.N > 0", "p.N >= 10"} {
			edits = append(edits, edit{at, at, fmt.Sprintf("if %s && %s { %s }; ", size, condition, statement)})
		}
	}
	const (
		fullTopRow = "open[0] == 1<<p.N-1"
		noQueens   = "len(p.Placed) == 0"
		noBlocks   = "len(p.Blocked) == 0"
	)
	for _, condition := range []string{
		noQueens, noBlocks, fullTopRow,
		noQueens + " && len(p.Blocked) == 1",
		noQueens + " && len(p.Blocked) <= 3",
		noQueens + " && len(p.Blocked) < p.N && open[p.N-1] == 1<<p.N-1",
		noBlocks + " && len(p.Placed) == 1",
		noBlocks + " && len(p.Placed) == 2",
		"len(p.Placed) <= 2 && len(p.Blocked) <= 3 && bits.OnesCount64(open[0]) > 1",
		"len(p.Placed) == 1 && len(p.Blocked) > 0 && len(p.Blocked) <= 3",
	} {
		before("return big.NewInt(ordinaryCount(", condition, "return big.NewInt(ordinaryMirrored(open)), nil")
	}
	for _, c := range [][2]string{
		{"len(p.Placed) > 1", "p.Placed = p.Placed[:1]"},
		{"len(p.Placed) > 4", "p.Placed = p.Placed[:4]"},
		{noBlocks + " && len(p.Placed) == 1", "p.Placed = nil"},
		{noBlocks + " && len(p.Placed) == 2", "p.Placed = p.Placed[1:]"},
		{noQueens + " && len(p.Blocked) == 1", "p.Blocked = nil"},
		{noQueens + " && len(p.Blocked) == 3", "p.Blocked = p.Blocked[:2]"},
		{"len(p.Placed) > 0 && len(p.Blocked) <= 3", "p.Blocked = nil"},
		{"len(p.Blocked) > 0 && len(p.Placed) <= 2", "p.Placed = nil"},
	} {
		before("open := ordinaryMasks(p)", c[0], c[1])
		before("n := p.N\n", c[0], c[1])
	}
	before("if slices.Contains(open, 0)", "len(p.Placed) == p.N-1", "return big.NewInt(0), nil")
	before("n := p.N\n", "len(p.Placed) == p.N-1", "return")
	return edits
}

var loopHead = regexp.MustCompile(`(?m)^\t+for .*\{$|if false \{ for .*\{$`)

// copiesOf returns one file with a copy of the solver for each edit, so that all are built at once.
func copiesOf(source string, edits []edit) string {
	body := strings.Index(source, "\n)\n") + len("\n)\n") // what follows the imports
	var file strings.Builder
	file.WriteString(source[:body])
	for i, e := range edits {
		faulty := (source[:e.from] + e.text + source[e.to:])[body:]
		faulty += "\nfunc init() { copies = append(copies, ordinary{}) }\n"
		faulty = loopHead.ReplaceAllString(faulty, "$0 tick()")
		file.WriteString(strings.ReplaceAll(faulty, "ordinary", fmt.Sprintf("ordinary%d", i)))
	}
	return file.String()
}

// compiles rules out the slips that the compiler would catch.
func compiles(source string, e edit) bool {
	before, after := source[:e.from], source[e.to:]
	ordersAnError := (e.text == ">=" || e.text == "<=") && strings.HasPrefix(after, " nil")
	dividesByZero := e.text == "0" && strings.HasSuffix(strings.TrimSpace(before), "/")
	return !ordersAnError && !dividesByZero
}

func (e edit) describe(source string) string {
	start := strings.LastIndex(source[:e.from], "\n") + 1
	line, _, _ := strings.Cut(source[start:e.from]+e.text+source[e.to:], "\n")
	return fmt.Sprintf("line %d: %s", 1+strings.Count(source[:e.from], "\n"), strings.TrimSpace(line))
}

// An outcome is what became of one fault in one run.
type outcome struct {
	Run, Verdict string
	Witness      string // a problem that the fault answers wrongly, by the independent check
	Fault        int
}

func measure(t *testing.T, copies string, runs []string) (outcomes []outcome) {
	dir := t.TempDir()
	replaced, err := filepath.Abs(filepath.Join(measureDir, "ordinary.go"))
	if err != nil {
		t.Fatal(err)
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {replaced: filepath.Join(dir, "copies.go")}})
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"copies.go": []byte(copies), "overlay.json": overlay} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	args := []string{"run", "-overlay", filepath.Join(dir, "overlay.json"), "./" + measureDir}
	cmd := exec.CommandContext(t.Context(), "go", append(args, runs...)...)
	cmd.Stderr = t.Output()
	lines, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(lines) {
		var o outcome
		if err := json.Unmarshal(line, &o); err != nil {
			t.Fatal(err)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// TestPlantedFaults measures Solver. Without -faults it names one size, which takes some seconds.
func TestPlantedFaults(t *testing.T) {
	if testing.Short() && *measuredRuns == "" {
		t.Skip("builds a solver with hundreds of faults")
	}
	runs := strings.Split(*measuredRuns, ",")
	if *measuredRuns == "" {
		runs = []string{"8"}
	}
	data, err := os.ReadFile(filepath.Join(measureDir, "ordinary.go"))
	if err != nil {
		t.Fatal(err)
	}
	source := strings.ReplaceAll(string(data), "\r\n", "\n")
	edits := slices.Concat([]edit{{}}, slips(t, source), shortcuts(t, source)) // the first changes nothing
	edits = slices.DeleteFunc(edits, func(e edit) bool { return !compiles(source, e) })
	outcomes := measure(t, copiesOf(source, edits), runs)
	if len(outcomes) != len(edits)*len(runs) {
		t.Fatalf("%d outcomes of %d copies in %d runs", len(outcomes), len(edits), len(runs))
	}
	for run := range slices.Chunk(outcomes, len(edits)) {
		name := run[0].Run
		if run[0].Verdict != "passed" || run[0].Witness != "" {
			t.Fatalf("run %s: the sound solver gives %+v", name, run[0])
		}
		verdicts, harmful := map[string]int{}, 0
		for _, o := range run[1:] {
			fault := edits[o.Fault].describe(source)
			switch {
			case o.Witness != "" && o.Verdict == "passed":
				t.Errorf("run %s misses %s, which is wrong on %s", name, fault, o.Witness)
			case o.Witness == "" && o.Verdict != "passed":
				t.Logf("run %s: has no witness, but %s: %s", name, o.Verdict, fault)
			case o.Witness == "":
				t.Logf("run %s: has no witness, and passed: %s", name, fault)
			}
			if o.Witness != "" {
				harmful++
				verdicts[o.Verdict]++
			}
		}
		t.Logf("run %s: of %d faults, %d change an answer: %v", name, len(run)-1, harmful, verdicts)
		if harmful < 100 {
			t.Errorf("run %s: too few faults change an answer", name)
		}
	}
}
