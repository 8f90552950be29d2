package gen

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	faultCount = flag.Int("faults", 0, "how many faults TestPlantedFaults plants in each variant")
	faultFiles = flag.String("fault-files", "", "plants them only in files whose names match this pattern")
	faultSeed  = flag.Uint64("fault-seed", 1, "picks them")
)

// TestPlantedFaults measures the checks. It plants one fault at a time in a copy
// of the generated code, runs the tests, and lists the faults that survive.
func TestPlantedFaults(t *testing.T) {
	if *faultCount == 0 {
		t.Skip("takes minutes: give -faults")
	}
	for _, v := range variants {
		t.Run(v.Name, func(t *testing.T) {
			t.Parallel()
			all := faultsIn(t, filepath.Join("..", "generated", v.Name))
			if len(all) == 0 {
				t.Skip("none of its files is chosen")
			}
			l := faultTester{t: t, dir: copyWithTests(t), variant: v.Name}
			l.calibrate()
			random := rand.New(rand.NewPCG(*faultSeed, uint64(crc32.ChecksumIEEE([]byte(v.Name)))))
			caught, planted := 0, 0
			for turn := 0; planted < *faultCount; turn++ {
				ofKind := all[faultKinds[turn%len(faultKinds)]]
				if len(ofKind) == 0 {
					t.Fatalf("the files have too few faults of each kind for -faults %d", *faultCount)
				}
				at := random.IntN(len(ofKind))
				f := ofKind[at]
				all[faultKinds[turn%len(faultKinds)]] = slices.Delete(ofKind, at, at+1)
				switch l.try(f) {
				case wasCaught:
					caught, planted = caught+1, planted+1
				case survived:
					planted++
					fmt.Printf("survived: %v\n", f)
				}
			}
			fmt.Printf("%s: %d of %d faults were caught\n", v.Name, caught, planted)
		})
	}
}

type outcome int

const (
	didNotBuild outcome = iota // and so is no fault that could be shipped
	wasCaught
	survived
)

// A faultTester tries faults on one variant.
type faultTester struct {
	t            *testing.T
	dir, variant string
	stages       []stage // the quickest first
}

// A stage is one run of the variant's own tests.
type stage struct {
	flags []string
	takes time.Duration // with no fault
}

// limit is the time after which a stage is taken to hang, with room for a busy machine.
func (s stage) limit() time.Duration { return 4*s.takes + 2*time.Second }

// calibrate makes a stage of each short test, so that a fault costs only the quickest
// tests up to one that catches it. The last stage is all the tests in full.
func (l *faultTester) calibrate() {
	if !l.builds() {
		l.t.Fatal("the tests do not build with no fault planted")
	}
	chosen := "^Test"
	if *emulateArm {
		chosen = armKernelTests
	}
	for name := range strings.FieldsSeq(output(l.t, l.command("-test.list", chosen))) {
		l.stages = append(l.stages, l.timed("-test.short", "-test.run=^"+name+"$"))
	}
	slices.SortFunc(l.stages, func(a, b stage) int { return cmp.Compare(a.takes, b.takes) })
	if !*emulateArm {
		l.stages = append(l.stages, l.timed())
	}
}

// armKernelTests hold each kernel to its definition. They are all that a fault meets under the emulator.
const armKernelTests = "Kernels?$|KernelsTake|TheirDefinition|^TestTables|LargestProducts"

func (l *faultTester) timed(flags ...string) stage {
	start := time.Now()
	output(l.t, l.command(flags...))
	return stage{flags, time.Since(start)}
}

func (l *faultTester) binary() string { return filepath.Join(l.dir, "variant.test.exe") }

// builds makes the one binary that runs every stage. It links faster without debugging data.
func (l *faultTester) builds() bool {
	build := goCommand(l.t, l.dir, "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", l.binary(), "./"+l.variant)
	return build.Run() == nil
}

func (l *faultTester) command(flags ...string) *exec.Cmd {
	args := append([]string{l.binary()}, flags...)
	if *emulateArm {
		args = append([]string{emulator}, args...)
	}
	cmd := exec.CommandContext(l.t.Context(), args[0], args[1:]...)
	cmd.Dir = filepath.Join(l.dir, l.variant)
	return cmd
}

func (l *faultTester) try(f fault) outcome {
	copied := filepath.Join(l.dir, l.variant, filepath.Base(f.path))
	original, err := os.ReadFile(copied)
	must(l.t, err)
	must(l.t, os.WriteFile(copied, f.plant(original), 0o666))
	defer func() { must(l.t, os.WriteFile(copied, original, 0o666)) }()
	switch {
	case !l.builds():
		return didNotBuild
	case slices.ContainsFunc(l.stages, l.fails), !*emulateArm && !l.solversPass(f, copied):
		return wasCaught
	}
	return survived
}

// fails runs a stage. A fault that makes it hang is caught. The test binary cannot
// time itself out, since a loop in assembly can hold up its whole runtime.
func (l *faultTester) fails(s stage) bool {
	cmd := l.command(append([]string{"-test.failfast"}, s.flags...)...)
	must(l.t, cmd.Start())
	timer := time.AfterFunc(s.limit(), func() { _ = cmd.Process.Kill() }) // it may have just ended
	err := cmd.Wait()
	if !timer.Stop() {
		fmt.Printf("%s: a fault made the tests hang: %q\n", l.variant, s.flags)
	}
	return err != nil
}

// solversPass runs the tests of package solvers, with the fault laid over generated/.
func (l *faultTester) solversPass(f fault, faulty string) bool {
	path, err := filepath.Abs(f.path)
	must(l.t, err)
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {path: faulty}})
	must(l.t, err)
	name := filepath.Join(l.dir, "overlay.json")
	must(l.t, os.WriteFile(name, overlay, 0o666))
	args := []string{"test", "-vet=off", "-failfast", "-ldflags=-s -w", "-overlay", name, "../solvers"}
	return exec.CommandContext(l.t.Context(), "go", args...).Run() == nil
}
