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

	"github.com/queens/queens/cmd/internal/grading/judge"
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
	f.calls++
	switch {
	case f.name == "miscounts", f.name == "miscounts later" && f.calls > 1:
		return big.NewInt(5), nil
	case f.name == "always 4":
		return big.NewInt(4), nil
	case f.name == "fails":
		return nil, os.ErrInvalid
	case f.name == "refuses":
		return nil, solvers.ErrUnsupported
	case f.name == "ignores blocks":
		p.Blocked = nil
	case f.name == "hangs":
		time.Sleep(time.Hour)
	}
	return solvers.Count(ctx, p, opts)
}

func (f *flawed) Solutions(
	ctx context.Context, p solvers.Problem, opts solvers.Options,
) iter.Seq2[solvers.Board, error] {
	f.calls++
	if f.name == "ignores blocks" {
		p.Blocked = nil
	}
	var boards []solvers.Board
	for b := range solvers.Solutions(ctx, p, opts) {
		boards = append(boards, slices.Clone(b))
	}
	switch f.name {
	case "right in any order":
		slices.Reverse(boards)
	case "repeats", "repeats in any order":
		boards[3] = boards[0]
	case "attacks":
		boards[1][0] = boards[1][1]
	case "attacks first", "attacks first later":
		if f.name == "attacks first" || f.calls == 2 {
			boards[0][0] = boards[0][1]
		}
	case "finds none":
		boards = nil
	case "stops":
		boards = boards[:1]
	case "attacks when timed":
		if slices.Contains(os.Args, "worker") {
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
		task   judge.Expect
		status judge.Verdict
		reason string
	}{
		{"right", judge.Count, judge.OK, ""},
		{"right", judge.All, judge.OK, ""},
		{"right in any order", judge.All, judge.OK, ""},
		{"miscounts", judge.Count, judge.Wrong, "is 5, but the true count is 4"},
		{"miscounts later", judge.Count, judge.Wrong, "from one call to the next"},
		{"fails", judge.Count, judge.Crash, "invalid argument"},
		{"hangs", judge.Count, judge.Dropped, "over 1ms"},
		{"repeats", judge.All, judge.Wrong, "repeated"},
		{"repeats in any order", judge.All, judge.Wrong, "repeated"},
		{"attacks", judge.All, judge.Wrong, "1 of 4 boards is invalid"},
		{"stops", judge.All, judge.Wrong, "3 of 4 solutions are missing"},
		{"right", judge.First, judge.OK, ""},
		{"attacks first", judge.First, judge.Wrong, "invalid"},
		{"attacks first later", judge.First, judge.Wrong, "invalid"},
		{"finds none", judge.First, judge.Wrong, "no solution"},
		{"refuses", judge.Count, judge.NotRun, "unsupported"},
		{"ignores blocks", judge.Count, judge.Wrong, "is 4, but the true count is 3"},
		{"ignores blocks", judge.All, judge.Wrong, "invalid"},
		{"ignores blocks", judge.First, judge.Wrong, "invalid"},
		{"heeds blocks", judge.Count, judge.OK, ""},
		{"heeds blocks", judge.All, judge.OK, ""},
		{"attacks when timed", judge.All, judge.Wrong, "from one run to the next"},
	} {
		c := Contest{Expect: test.task, Threads: 1, Sizes: []int{6}, Runs: 3, Timeout: new(time.Duration(0))}
		if strings.HasSuffix(test.solver, "blocks") {
			c.Constraints.Blocked = [][2]int{{0, 1}}
		}
		c.Entrants = []Entrant{c.BuiltIn(&flawed{name: test.solver}, []string{self, "worker"})}
		if test.solver == "hangs" {
			*c.Timeout = time.Millisecond
		}
		row := contest(t, c).Rows[0]
		isTimedRightly := (row.Figures != nil) == (test.status == judge.OK)
		if row.Status != test.status || !strings.Contains(row.Reason, test.reason) || !isTimedRightly {
			t.Errorf("%s: %+v, want %s: %s", test.solver, row, test.status, test.reason)
		}
	}
}

func TestCountOfOneSizeIsCheckedAgainAtTheNext(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	c := Contest{Expect: judge.Count, Threads: 1, Sizes: []int{6, 7}, Runs: 1, Timeout: new(time.Duration(0))}
	c.Entrants = []Entrant{c.BuiltIn(&flawed{name: "always 4"}, []string{self, "worker"})}
	if rows := contest(t, c).Rows; rows[0].Status != judge.OK || rows[1].Status != judge.Wrong {
		t.Errorf("rows %+v", rows)
	}
}

func TestSymmetryAndLimits(t *testing.T) {
	counter, err := solvers.Lookup("lattice")
	if err != nil {
		t.Fatal(err)
	}
	counts := Contest{Expect: judge.Count}.BuiltIn(counter, nil)
	lists := Contest{Expect: judge.All}.BuiltIn(counter, nil)
	if counts.Symmetry != "yes" || lists.Symmetry != "no" {
		t.Errorf("symmetry: %s in a count, %s in a listing", counts.Symmetry, lists.Symmetry)
	}
	small, large := solvers.Problem{N: 8}, solvers.Problem{N: 33}
	if counts.Unfit(small) != "" || counts.Unfit(large) == "" || lists.Unfit(small) == "" {
		t.Errorf("unfit: %q, %q, %q", counts.Unfit(small), counts.Unfit(large), lists.Unfit(small))
	}
}

func TestOnlyARightAnswerIsSparedAnotherCheck(t *testing.T) {
	var c checker[string]
	var judged []string
	for _, key := range []string{"ok", "ok", "wrong", "wrong", "ok"} {
		got, err := c.check(t.Context(), key, solvers.Problem{}, 0, func(context.Context) (judge.Result, error) {
			judged = append(judged, key)
			return judge.Result{Verdict: judge.Verdict(key)}, nil
		})
		if err != nil || string(got.Verdict) != key {
			t.Errorf("%s: got %s, %v", key, got.Verdict, err)
		}
	}
	if !slices.Equal(judged, []string{"ok", "wrong", "wrong"}) {
		t.Errorf("judged %v", judged)
	}
}

func TestAnswerThatCannotBeCheckedIsNoFault(t *testing.T) {
	p := solvers.Problem{N: 8, Blocked: []solvers.Square{{}}}
	verdicts := map[error]judge.Verdict{context.DeadlineExceeded: judge.Dropped, solvers.ErrUnsupported: judge.NotRun}
	for cause, want := range verdicts {
		var c checker[int]
		got, err := c.check(t.Context(), 1, p, time.Second, func(ctx context.Context) (judge.Result, error) {
			if _, limited := ctx.Deadline(); !limited {
				t.Error("the check has no limit")
			}
			return judge.Result{}, cause
		})
		if err != nil || got.Verdict != want {
			t.Errorf("%v: %s, %v", cause, got.Verdict, err)
		}
	}
}
