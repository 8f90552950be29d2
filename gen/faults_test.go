package gen

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

var (
	faultCount = flag.Int("faults", 0, "how many faults TestPlantedFaults plants in each variant")
	faultSeed  = flag.Uint64("fault-seed", 1, "picks them")
)

// TestPlantedFaults measures the checks. It plants one fault at a time in a copy
// of the generated code, runs the tests, and lists the faults that survive.
func TestPlantedFaults(t *testing.T) {
	if *faultCount == 0 {
		t.Skip("takes half an hour: give -faults")
	}
	for _, v := range variants {
		t.Run(v.Name, func(t *testing.T) {
			t.Parallel()
			l := laboratory{t: t, dir: copyWithTests(t), variant: v.Name}
			l.calibrate()
			all := faultsIn(t, filepath.Join("..", "generated", v.Name))
			random := rand.New(rand.NewPCG(*faultSeed, uint64(crc32.ChecksumIEEE([]byte(v.Name)))))
			caught, planted := 0, 0
			for turn := 0; planted < *faultCount; turn++ {
				ofKind := all[faultKinds[turn%len(faultKinds)]]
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

// A laboratory tries faults on one variant.
type laboratory struct {
	t            *testing.T
	dir, variant string
	limits       [len(stages)]time.Duration
}

// stages are the flags of the variant's own tests, the quickest first.
var stages = [...]string{"-short", "-short=false"}

// calibrate sets the time after which a stage is taken to hang, with room for a busy machine.
func (l *laboratory) calibrate() {
	for stage := range stages {
		start := time.Now()
		if !l.passes(stage) {
			l.t.Fatal("the tests fail with no fault planted")
		}
		l.limits[stage] = 4 * time.Since(start)
	}
}

func (l *laboratory) try(f fault) outcome {
	copied := filepath.Join(l.dir, l.variant, filepath.Base(f.path))
	sound, err := os.ReadFile(copied)
	must(l.t, err)
	must(l.t, os.WriteFile(copied, f.plant(sound), 0o666))
	defer func() { must(l.t, os.WriteFile(copied, sound, 0o666)) }()
	switch {
	case goCommand(l.t, l.dir, "build", "./"+l.variant).Run() != nil:
		return didNotBuild
	case !l.passes(0), !l.passes(1), !l.solversPass(f, copied):
		return wasCaught
	}
	return survived
}

// passes runs the variant's own tests. A fault that makes them hang is caught.
func (l *laboratory) passes(stage int) bool {
	out, err := goCommand(l.t, l.dir, "test", "-count=1", "-vet=off", "-failfast", "-timeout", l.limits[stage].String(), stages[stage], "./"+l.variant).CombinedOutput()
	if bytes.Contains(out, []byte("panic: test timed out")) {
		fmt.Printf("%s: a fault made the tests hang\n", l.variant)
	}
	return err == nil
}

// solversPass runs the tests of package solvers, with the fault laid over generated/.
func (l *laboratory) solversPass(f fault, faulty string) bool {
	path, err := filepath.Abs(f.path)
	must(l.t, err)
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {path: faulty}})
	must(l.t, err)
	name := filepath.Join(l.dir, "overlay.json")
	must(l.t, os.WriteFile(name, overlay, 0o666))
	return exec.CommandContext(l.t.Context(), "go", "test", "-vet=off", "-failfast", "-overlay", name, "../solvers").Run() == nil
}
