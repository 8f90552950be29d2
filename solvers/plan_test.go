package solvers_test

import (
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
func describePlan(t *testing.T, label string, p solvers.Problem, counted int) string {
	plan, err := solvers.NewPlan(p)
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
	return fmt.Sprintf("%s, %d counted: batches %d costs %08x values %08x sum %v", label, counted, plan.Batches(), costs.Sum32(), values.Sum32(), sum)
}

// Stored checkpoints name their batches by number, so a released plan must never
// change. If this fails, undo the change, or make it a new plan beside this one.
func TestPlanIsPinned(t *testing.T) {
	var got []string
	for n := range 33 {
		open := solvers.Problem{N: n}
		switch label := fmt.Sprint("open ", n); {
		case n <= 14:
			got = append(got, describePlan(t, label, open, 1000))
		default:
			got = append(got, describePlan(t, label, open, 0))
		}
		if n >= 15 && n <= 21 && !testing.Short() {
			got = append(got, describePlan(t, fmt.Sprint("open ", n), open, 22-n))
		}
	}
	// The first queens of a board with a queen in each odd column, then each even one.
	for _, c := range []struct{ n, placed int }{{10, 1}, {13, 2}, {16, 4}, {23, 8}, {28, 13}} {
		p := solvers.Problem{N: c.n, Blocked: []solvers.Square{{Row: c.n - 1, Col: 0}}}
		for row := range c.placed {
			p.Placed = append(p.Placed, solvers.Square{Row: row, Col: (2*row + 1) % (c.n | 1)})
		}
		got = append(got, describePlan(t, fmt.Sprint("constrained ", c.n), p, 1000))
	}

	plan, err := solvers.NewPlan(solvers.Problem{})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join("..", "testdata", "plans", plan.Name()+".txt")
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
