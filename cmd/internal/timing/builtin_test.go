package timing

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/exam"
	"github.com/queens/queens/solvers"
)

// The test binary is its own worker, with solvers that are wrong on purpose.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "worker" {
		lookup := func(name string) (solvers.Solver, error) { return &flawed{name: name}, nil }
		if err := Work(context.Background(), os.Args[2], lookup, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// flawed is a solver with the flaw that its name gives.
type flawed struct {
	name  string
	calls int
}

func (f *flawed) Info() solvers.Info {
	return solvers.Info{Name: f.name, MaxN: 8, Lists: true, Ordered: !strings.HasSuffix(f.name, "in any order")}
}

func (f *flawed) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	switch f.calls++; {
	case f.name == "miscounts", f.name == "miscounts later" && f.calls > 1:
		return big.NewInt(5), nil
	case f.name == "fails":
		return nil, os.ErrInvalid
	case f.name == "hangs":
		time.Sleep(time.Hour)
	}
	return solvers.Count(ctx, p, opts)
}

func (f *flawed) Solutions(ctx context.Context, p solvers.Problem, opts solvers.Options) iter.Seq2[solvers.Board, error] {
	var boards []solvers.Board
	for b := range solvers.Solutions(ctx, p, opts) {
		boards = append(boards, b)
	}
	switch f.name {
	case "right in any order":
		slices.Reverse(boards)
	case "repeats", "repeats in any order":
		boards[3] = boards[0]
	case "attacks":
		boards[1][0] = boards[1][1]
	case "stops":
		boards = boards[:1]
	case "attacks when timed":
		if strings.Contains(os.Args[2], `"Inspect":false`) {
			boards[0][0], boards[1][0] = boards[1][0], boards[0][0]
		}
	}
	return func(yield func(solvers.Board, error) bool) {
		for _, b := range boards {
			if !yield(b, nil) {
				return
			}
		}
	}
}

func TestBuiltInAnswersAreChecked(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	for _, test := range []struct {
		solver string
		task   Task
		status exam.Verdict
		reason string
	}{
		{"right", Count, exam.OK, ""},
		{"right", Solve, exam.OK, ""},
		{"right in any order", Solve, exam.OK, ""},
		{"miscounts", Count, exam.Wrong, "found 5 solutions, but there are 4"},
		{"miscounts later", Count, exam.Wrong, "from one call to the next"},
		{"fails", Count, exam.Crash, "invalid argument"},
		{"hangs", Count, Dropped, "over 1ms"},
		{"repeats", Solve, exam.Wrong, "repeated"},
		{"repeats in any order", Solve, exam.Wrong, "repeated"},
		{"attacks", Solve, exam.Wrong, "share a column"},
		{"stops", Solve, exam.Wrong, "found 1"},
		{"attacks when timed", Solve, exam.Wrong, "from one run to the next"},
	} {
		c := Contest{Sizes: []int{6}, Runs: 3, Timeout: new(time.Duration(0))}
		c.Entrants = []Entrant{BuiltIn((&flawed{name: test.solver}).Info(), test.task, 1, []string{self, "worker"})}
		if test.solver == "hangs" {
			*c.Timeout = time.Millisecond
		}
		row := contest(t, c).Rows[0]
		if row.Status != test.status || !strings.Contains(row.Reason, test.reason) || (row.Figures != nil) != (test.status == exam.OK) {
			t.Errorf("%s: %+v, want %s: %s", test.solver, row, test.status, test.reason)
		}
	}
}

func TestSymmetryAndLimits(t *testing.T) {
	info := solvers.Info{Name: "counter", MaxN: 8, Symmetry: true}
	counts, lists := BuiltIn(info, Count, 1, nil), BuiltIn(info, Solve, 1, nil)
	if counts.Symmetry != "yes" || lists.Symmetry != "no" {
		t.Errorf("symmetry: %s in a count, %s in a listing", counts.Symmetry, lists.Symmetry)
	}
	if counts.Unfit(8) != "" || counts.Unfit(9) == "" || lists.Unfit(8) == "" {
		t.Errorf("unfit: %q, %q, %q", counts.Unfit(8), counts.Unfit(9), lists.Unfit(8))
	}
}
