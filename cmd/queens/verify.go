package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/grade"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func init() { commands = append(commands, verifyCommand) }

const (
	maxVerified  = 10_000               // the largest board that verify tries
	maxPublished = totals.LastPublished // the largest board whose count it can check
)

type verifyFlags struct {
	outsideFlags
	expect  string
	jobs    int
	names   []string
	sizes   string
	format  string
	options verify.Options
	lookup  func(name string) (solvers.Solver, error)
}

func verifyCommand() *cobra.Command { return newVerifyCommand(solvers.Lookup) }

func newVerifyCommand(lookup func(name string) (solvers.Solver, error)) *cobra.Command {
	f := verifyFlags{outsideFlags: outsideFlags{timeout: 10 * time.Second}, format: "text", lookup: lookup}
	cmd := &cobra.Command{
		Use:   "verify [PATH...]",
		Short: "Test your own programs, or the built-in solvers, at many sizes",
		Long: `Test your own programs, or the built-in solvers, at many sizes.

A PATH is a source file, or a folder of them, in Python, C, C++, Java, JavaScript,
Go or Rust. Each is built with the tools on your PATH, in a sandbox, and tried at
n = 1 to 10. It may be a whole program, which gets n as an argument and as input,
or only a function solveNQueens or totalNQueens. --func names other functions, and
gives each a row. A PATH may also be what queensgen wrote, which is tried at its
generated sizes.

With --exec, a command runs through the shell until it fails, with {n} replaced by
the size; if it has no {n}, the size goes to its standard input.

With neither, each built-in solver gets every small problem, open boards, random
problems at every size that it takes, and sequences of calls. A failure is shrunk
and drawn.

Exit codes: 0 all passed, 1 a fault was found, 2 bad usage, unreadable output or
a submission that was skipped.`,
		Example: `  queens verify mine.py
  queens verify . --func Bitmask,Mirror
  queens verify submissions --expect all --sizes 4-10 --format html > marks.html
  queens verify --exec './count {n}' --expect count --sizes 4-14 --timeout 1m
  queens verify --solver bitmask,flags --sizes 24-32 --cases 20 --seed 7`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.names, "solver", nil, "verify only the solvers `S,...` (default: all)")
	cli.Complete(cmd, "solver", solverNames()...)
	flags.StringVar(&f.sizes, "sizes", "",
		"try only `SIZES`, such as 8, 4-12 or 4,8,10-12 (default: all; for a program, 1-10)")
	flags.IntVar(&f.options.Cases, "cases", 6, "try `K` random problems at each size")
	flags.Int64Var(&f.options.Seed, "seed", 0, "pick the random problems by `SEED` (default 0)")
	flags.IntVar(&f.options.OpenUpTo, "open-up-to", 0,
		"count open boards up to size `N` (default: 11 to 15, by the solver's speed)")
	cli.Choice(cmd, &f.format, "format", "how to print the verdicts", slices.Sorted(maps.Keys(grade.Formats))...)
	cli.Choice(cmd, &f.expect, "expect",
		"what a program must print (default: inferred for a file, all with --exec)", judge.Expectations()...)
	flags.IntVar(&f.jobs, "jobs", 1, "grade `J` programs at once")
	f.add(cmd)
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command, paths []string) error {
	work, why := f.gradeSolvers, "needs --exec or a file"
	foreign := []string{"expect", "read", "timeout", "ok-exit", "jobs", "no-sandbox", "func"}
	if cmd.Flags().Changed("exec") || len(paths) > 0 {
		work, why = f.gradePrograms, "is for built-in solvers, and does not go with --exec or a file"
		foreign = []string{"solver", "cases", "seed", "open-up-to"}
	}
	if i := slices.IndexFunc(foreign, cmd.Flags().Changed); i >= 0 {
		return cli.Usagef("--%s %s", foreign[i], why)
	}
	if cmd.Flags().Changed("sizes") {
		var err error
		f.options.Sizes, err = cli.Sizes(f.sizes, maxVerified)
		if err != nil {
			return err
		}
	}
	report := grade.Report{Command: commandLine(), Date: time.Now()}
	err := work(cmd, paths, &report)
	if err != nil {
		return err
	}
	if err := grade.Formats[f.format](cmd.OutOrStdout(), report); err != nil {
		return err
	}
	return outcomeOf(report.Rows)
}

// outcomeOf returns the error that sets the exit code: a fault outweighs a program that could not be judged.
func outcomeOf(rows []grade.Row) (err error) {
	for _, row := range rows {
		switch {
		case row.Verdict.IsFault():
			return cli.ErrReported
		case row.Verdict == judge.Unreadable:
			err = cli.Usagef("the output of %s could not be read, so it is neither right nor wrong", row.Name)
		case row.Verdict == judge.Skipped && row.Marks != nil:
			err = cli.Usagef("%s was not judged: %s", row.Name, row.Reason)
		}
	}
	return err
}

func (f *verifyFlags) gradeSolvers(cmd *cobra.Command, _ []string, report *grade.Report) (err error) {
	named := cmd.Flags().Changed("solver")
	switch o := f.options; {
	case o.Cases < 1:
		return cli.Usagef("--cases %d: want 1 or more", o.Cases)
	case cmd.Flags().Changed("open-up-to") && (o.OpenUpTo < 1 || o.OpenUpTo > maxPublished):
		return cli.Usagef("--open-up-to %d: want 1 to %d, as far as counts are published", o.OpenUpTo, maxPublished)
	case named && len(f.names) == 0:
		return cli.Usagef("--solver is empty: choose from %s", strings.Join(solverNames(), ", "))
	case !named:
		f.names = solverNames()
	}
	var chosen []solvers.Solver
	smallest, limit := 0, 0
	if len(f.options.Sizes) > 0 {
		smallest = f.options.Sizes[0]
	}
	for i, name := range f.names {
		s, err := f.lookup(name)
		if err != nil {
			return cli.Usage(err)
		}
		if named && smallest > s.Info().MaxN {
			return cli.Usagef("sizes %q: %s takes n up to %d", f.sizes, name, s.Info().MaxN)
		}
		if slices.Index(f.names, name) == i {
			chosen, limit = append(chosen, s), max(limit, s.Info().MaxN)
		}
	}
	if smallest > limit {
		return cli.Usagef("sizes %q: no solver takes n over %d", f.sizes, limit)
	}
	bar := cli.StartBar("verifying", 0)
	defer bar.Stop()
	report.Rows, err = grade.Solvers(cmd.Context(), chosen, f.options, replaySolver, bar.Set)
	return err
}

// replaySolver returns the command that shows a built-in solver's failure again.
func replaySolver(f *verify.Failure) string {
	line := "queens verify --solver " + f.Solver
	if len(f.Replay.Sizes) > 0 {
		line += " --sizes " + ranges.Format(f.Replay.Sizes)
	}
	line += fmt.Sprintf(" --cases %d --seed %d", f.Replay.Cases, f.Replay.Seed)
	if f.Replay.OpenUpTo != 0 {
		line += fmt.Sprintf(" --open-up-to %d", f.Replay.OpenUpTo)
	}
	return line
}
