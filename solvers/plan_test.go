package solvers_test

import (
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
)

var newPlan = flag.Bool("new-plan", false, "write the golden file of a plan that has none")

// describePlan sums up a plan's costs, and the values of its first batches.
func describePlan(t *testing.T, name, label string, p solvers.Problem, counted int) string {
	plan, err := solvers.NewPlanNamed(p, name)
	if err != nil {
		t.Fatal(err)
	}
	costs, values, sum := crc32.NewIEEE(), crc32.NewIEEE(), new(big.Int)
	all := new(big.Int)
	for batch := range plan.Batches() {
		costs.Write(fmt.Appendln(nil, plan.Cost(batch)))
		all.Add(all, new(big.Int).SetUint64(plan.Cost(batch)))
	}
	if !all.IsInt64() || plan.Batches() > 1e6 {
		t.Errorf("%s has %d batches that cost %v", label, plan.Batches(), all)
	}
	for i := range min(counted, plan.Batches()) {
		value, err := plan.Value(t.Context(), i, solvers.Options{})
		if err != nil {
			t.Fatal(err)
		}
		values.Write(fmt.Appendln(nil, value))
		sum.Add(sum, value)
	}
	const format = "%s, %d counted: batches %d costs %08x values %08x sum %v"
	return fmt.Sprintf(format, label, counted, plan.Batches(), costs.Sum32(), values.Sum32(), sum)
}

// describeOpen describes the plan of an open board, with as many values as there is time for.
func describeOpen(t *testing.T, name string, n int) []string {
	label, open := fmt.Sprint("open ", n), solvers.Problem{N: n}
	if n <= 14 {
		return []string{describePlan(t, name, label, open, 1000)}
	}
	lines := []string{describePlan(t, name, label, open, 0)}
	if testing.Short() {
		return lines
	}
	if n <= 21 {
		lines = append(lines, describePlan(t, name, label, open, 22-n))
	}
	if name == "lattice-2" && n <= 18 {
		lines = append(lines, describePlan(t, name, label, open, 1000))
	}
	return lines
}

// Stored checkpoints name their batches by number, so a released plan must never
// change. If one of these two tests fails, undo the change, or make it a new plan.
func TestFirstPlanIsPinned(t *testing.T) {
	const name = "lattice-1"
	var got []string
	for n := range 33 {
		got = append(got, describeOpen(t, name, n)...)
	}
	// The first queens of a board with a queen in each odd column, then each even one.
	for _, c := range []struct{ n, placed int }{{10, 1}, {13, 2}, {16, 4}, {23, 8}, {28, 13}} {
		p := solvers.Problem{N: c.n, Blocked: []solvers.Square{{Row: c.n - 1, Col: 0}}}
		for row := range c.placed {
			p.Placed = append(p.Placed, solvers.Square{Row: row, Col: (2*row + 1) % (c.n | 1)})
		}
		got = append(got, describePlan(t, name, fmt.Sprint("constrained ", c.n), p, 1000))
	}
	compareWithGolden(t, name, got)
}

func TestSecondPlanIsPinned(t *testing.T) {
	const name = "lattice-2"
	var got []string
	for n := 4; n <= 32; n += 2 {
		got = append(got, describeOpen(t, name, n)...)
	}
	compareWithGolden(t, name, got)
}

func compareWithGolden(t *testing.T, name string, got []string) {
	path := filepath.Join("..", "testdata", "plans", name+".txt")
	golden, err := os.ReadFile(path)
	if os.IsNotExist(err) && *newPlan {
		golden = []byte(strings.Join(got, "\n") + "\n")
		err = os.WriteFile(path, golden, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range got {
		if !strings.Contains("\n"+string(golden), "\n"+line+"\n") {
			t.Errorf("%s lacks: %s", path, line)
		}
	}
}

// The callers of NewPlan have stored the values of lattice-1.
func TestNewPlanKeepsTheFirstPlan(t *testing.T) {
	if plan, err := solvers.NewPlan(solvers.Problem{N: 20}); err != nil || plan.Name() != "lattice-1" {
		t.Errorf("got another plan, or the error %v", err)
	}
	if _, err := solvers.NewPlanNamed(solvers.Problem{N: 21}, "lattice-2"); !errors.Is(err, solvers.ErrUnsupported) {
		t.Errorf("lattice-2 of an odd board: got %v", err)
	}
}
