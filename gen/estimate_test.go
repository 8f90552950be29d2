package gen

import (
	"bufio"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var llvmVersion = flag.String("estimate", "", "the LLVM for TestArmEstimates, such as 19 for llvm-mca-19")

// armCores need LLVM 17 or later, before which they borrow the model of an older core.
var armCores = [...]string{"neoverse-n1", "neoverse-v2"}

// An estimate is a number of instructions, and then their cycles on each core.
type estimate [1 + len(armCores)]float64

// TestArmEstimates sets the NEON kernels beside the compiler's code for the plain Go.
// Each path's calls are sampled on this processor, and replayed under the emulator,
// whose trace gives the instructions that ran. llvm-mca estimates their cycles. It
// takes every load to hit the cache, and every branch to be predicted.
func TestArmEstimates(t *testing.T) {
	if *llvmVersion == "" {
		t.Skip("takes minutes: give -estimate")
	}
	dir := copyWithTests(t)
	for _, variant := range []string{"lattice", "sweep"} {
		t.Run(variant, func(t *testing.T) {
			t.Parallel()
			estimateVariant(t, dir, variant)
		})
	}
}

func estimateVariant(t *testing.T, dir, variant string) {
	const only = "-test.run=^TestSampleOfCalls$"
	scratch := t.TempDir()
	native, arm := filepath.Join(scratch, "native.test"), filepath.Join(scratch, "arm.test")
	calls, log := filepath.Join(scratch, "calls"), filepath.Join(scratch, "trace")
	output(t, goCommand(t, dir, "test", "-vet=off", "-c", "-ldflags=-w", "-o", native, "./"+variant))
	build := goCommand(t, dir, "test", "-vet=off", "-c", "-ldflags=-w", "-o", arm, "./"+variant)
	build.Env = append(build.Env, "GOARCH=arm64")
	output(t, build)
	code := disassemble(t, arm, variant)
	addresses := slices.Sorted(maps.Keys(code))
	traced := fmt.Sprintf("%#x..%#x", addresses[0], addresses[len(addresses)-1])
	estimatePath := func(path, tuning string) map[string]estimate {
		record := []string{only, path, "-record", calls}
		if variant == "lattice" {
			record = append(record, "-tuning", tuning)
		}
		outputOf(t, native, record...)
		outputOf(t, emulator, "-d", "exec,nochain", "-dfilter", traced, "-D", log, arm, only, path, "-replay", calls)
		return estimates(t, code, log)
	}
	neon := estimatePath("-portable=false", "neon")
	printEstimates(variant, neon, estimatePath("-portable", "neon"))
	if variant == "lattice" {
		const title = "lattice, against the joins that plain Go chooses for itself"
		printEstimates(title, neon, estimatePath("-portable", "portable"))
	}
}

func output(t *testing.T, cmd *exec.Cmd) string {
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%.2000s", cmd, err, out)
	}
	return string(out)
}

func outputOf(t *testing.T, program string, args ...string) string {
	return output(t, exec.CommandContext(t.Context(), program, args...))
}

type armInstruction struct {
	text   string
	kernel string // the family of its function, if that is a kernel
	jumps  bool
}

var (
	kernelSymbol = regexp.MustCompile(`\.([a-z]+)\d*(?:NEON|Portable)`)
	codeLine     = regexp.MustCompile(`^ *([0-9a-f]+):\s+(.*?)\s*(?://.*)?$`)
	jumpTarget   = regexp.MustCompile(`0x[0-9a-f]+ <.*`)
	armJump      = regexp.MustCompile(`^(b|bl|br|blr|b\.\w+|cbn?z|tbn?z|ret)\b`)
)

// disassemble returns the instructions of a variant's package, by address.
func disassemble(t *testing.T, binary, variant string) map[uint64]*armInstruction {
	code, kernel, ours := map[uint64]*armInstruction{}, "", false
	listing := outputOf(t, "llvm-objdump-"+*llvmVersion, "-d", "--no-show-raw-insn", binary)
	for line := range strings.SplitSeq(listing, "\n") {
		if strings.HasSuffix(line, ">:") {
			kernel, ours = "", strings.Contains(line, "/gen/copy/"+variant+".") && !strings.Contains(line, ".Test")
			if match := kernelSymbol.FindStringSubmatch(line); match != nil {
				kernel = match[1]
				if variant == "sweep" {
					kernel = variant
				}
			}
		} else if ours && codeLine.MatchString(line) {
			match := codeLine.FindStringSubmatch(line)
			address, _ := strconv.ParseUint(match[1], 16, 64) // the pattern has checked it
			// llvm-mca would take a call for 100 cycles.
			text := jumpTarget.ReplaceAllString(match[2], "top")
			if text == "bl\ttop" {
				text = "b\ttop"
			}
			code[address] = &armInstruction{text, kernel, armJump.MatchString(text)}
		}
	}
	return code
}

// estimates reads the emulator's log, which has the address of each run of instructions without a jump.
func estimates(t *testing.T, code map[uint64]*armInstruction, log string) map[string]estimate {
	file, err := os.Open(log)
	must(t, err)
	defer func() { must(t, file.Close()) }()
	ran, kernel, at := map[string][]*armInstruction{}, "", uint64(0)
	for lines := bufio.NewScanner(file); lines.Scan(); {
		next, err := strconv.ParseUint(strings.Split(lines.Text()+"/", "/")[1], 16, 64)
		if err != nil {
			continue // it is a note of the emulator's
		}
		for in := code[at]; in != nil; in = code[at] {
			if in.kernel != "" { // any other function counts for the kernel that called it
				kernel = in.kernel
			}
			ran[kernel], at = append(ran[kernel], in), at+4
			if in.jumps || at == next {
				break
			}
		}
		at = next
	}
	delete(ran, "")
	all := map[string]estimate{}
	for kernel, instructions := range ran {
		e := estimate{float64(len(instructions))}
		for i, core := range armCores {
			e[1+i] = e[0] * cyclesEach(t, core, instructions)
		}
		all[kernel] = e
	}
	return all
}

// cyclesEach has llvm-mca run stretches from all over a trace.
func cyclesEach(t *testing.T, core string, trace []*armInstruction) float64 {
	const stretches, length = 12, 800
	source := []string{"top:"}
	for first := 0; first < len(trace); first += max(len(trace)/stretches, length) {
		for _, in := range trace[first:min(first+length, len(trace))] {
			source = append(source, in.text)
		}
	}
	flags := []string{"-mtriple=aarch64", "-mcpu=" + core, "-iterations=1", "-all-views=false", "-summary-view"}
	cmd := exec.CommandContext(t.Context(), "llvm-mca-"+*llvmVersion, flags...)
	cmd.Stdin = strings.NewReader(strings.Join(source, "\n"))
	_, total, _ := strings.Cut(output(t, cmd), "Total Cycles:")
	var cycles float64
	_, err := fmt.Sscan(total, &cycles)
	must(t, err)
	return cycles / float64(len(source)-1)
}

func printEstimates(variant string, neon, plain map[string]estimate) {
	var totals [2]estimate
	for i, path := range []map[string]estimate{neon, plain} {
		for _, e := range path {
			for column := range e {
				totals[i][column] += e[column]
			}
		}
	}
	row := func(name string, a, b estimate) {
		fmt.Printf("| %s | %.0f%% |", name, 100*a[1]/totals[0][1])
		for column := range a {
			fmt.Printf(" %.0f%% |", 100*a[column]/b[column])
		}
		fmt.Println()
	}
	fmt.Printf("\n| %s | Share of NEON's cycles | Instructions | %s |\n", variant, strings.Join(armCores[:], " | "))
	for _, kernel := range slices.Sorted(maps.Keys(neon)) {
		row(kernel, neon[kernel], plain[kernel])
	}
	row("all", totals[0], totals[1])
	fmt.Printf("The samples: NEON %.0f, plain Go %.0f\n", totals[0], totals[1])
}
