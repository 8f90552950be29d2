package main

import (
	"context"
	"errors"
	"math/big"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
)

// A miscounter is a built-in solver that loses a solution of many above n = 20.
type miscounter struct{ solvers.Solver }

func (m miscounter) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	count, err := m.Solver.Count(ctx, p, opts)
	if err == nil && p.N > 20 && count.Int64() > 2 {
		count.SetInt64(count.Int64() - 1)
	}
	return count, err
}

func TestVerifyReplaysItsFailure(t *testing.T) {
	failure := func(args string) string {
		t.Helper()
		cmd := newVerifyCommand(func(name string) (solvers.Solver, error) {
			s, err := solvers.Lookup(name)
			return miscounter{s}, err
		})
		var out strings.Builder
		cmd.SetOut(&out)
		cmd.SetArgs(strings.Fields(args))
		cmd.SilenceErrors, cmd.SilenceUsage = true, true
		if err := cmd.ExecuteContext(t.Context()); !errors.Is(err, cli.ErrReported) {
			t.Fatalf("queens verify %s: got %v, want a reported fault", args, err)
		}
		detail, table, _ := strings.Cut(out.String(), "SOLVER")
		if !strings.Contains(table, "wrong at n = 21") {
			t.Errorf("the table hides the fault:%s", table)
		}
		return detail
	}
	first := failure("--solver flags --sizes 19-23 --seed -3 --cases 3")
	shown := regexp.MustCompile(`(?s)^flags fails the count check at n = 21\n\n.*\n    20  [.#P].*\n` +
		`got:    a count of 2\nwant:   a count of 3\nreplay: queens verify ([^\n]+)\n`)
	match := shown.FindStringSubmatch(first)
	if match == nil {
		t.Fatalf("want a board, got, want and a replay in:\n%s", first)
	}
	if again := failure(match[1]); again != first {
		t.Errorf("the replay of\n%s\ngives\n%s", first, again)
	}
}

// The whole of a command's output must reach the check, whatever its syntax.
func TestReplayPipesAllTheOutput(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	var c exam.Candidate
	for _, command := range []string{
		"echo a {n}", "echo a; echo {n}", "echo a && echo {n}", "echo 'a' {n} # it's mine", "echo a\necho {n}",
		"read n; echo a $n", "sed 's/^/a /'", "echo a {n} || true",
	} {
		c.Command = command
		line := replay(c, judge.Result{Verdict: judge.Wrong, Problem: solvers.Problem{N: 4}, Expect: judge.First})
		out, err := exec.CommandContext(t.Context(), "sh", "-c", "queens() { echo $* got $(cat); }\n"+line).Output()
		if want := "check 4 --expect first got a 4\n"; err != nil || string(out) != want {
			t.Errorf("%s\nprints %q (%v), want %q", line, out, err, want)
		}
	}
}
