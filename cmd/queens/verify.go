package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grade"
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
	execFlags
	names   []string
	sizes   string
	format  string
	options verify.Options
	lookup  func(name string) (solvers.Solver, error)
}

func verifyCommand() *cobra.Command { return newVerifyCommand(solvers.Lookup) }

func newVerifyCommand(lookup func(name string) (solvers.Solver, error)) *cobra.Command {
	f := verifyFlags{format: "text", lookup: lookup}
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Test the built-in solvers, or your own program, at many sizes",
		Long: `Test the built-in solvers, or your own program, at many sizes.

Without --exec, each built-in solver gets open boards, and random problems with a
planted solution at every size that it takes. A failure is shrunk and drawn.

With --exec, each command runs through the shell for n = 1 to 10, with {n}
replaced by the size; if it has no {n}, the size goes to its standard input.
The report gives the smallest n that fails, the board, and a command to replay it.

Exit codes: 0 all passed, 1 a fault was found, 2 bad usage or unreadable output.`,
		Example: `  queens verify
  queens verify --solver bitmask,flags --sizes 24-32 --cases 20 --seed 7
  queens verify --exec 'python3 mine.py {n}'
  queens verify --exec './count {n}' --expect count --sizes 4-14 --timeout 1m
  queens verify --exec 'python3 ada.py' --exec 'java Bob.java {n}' --format csv`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.names, "solver", nil, "verify only the solvers `S,...` (default: all)")
	cli.Complete(cmd, "solver", solverNames()...)
	flags.StringVar(&f.sizes, "sizes", "", "try only `SIZES`, such as 8, 4-12 or 4,8,10-12 (default: all; with --exec, 1-10)")
	flags.IntVar(&f.options.Cases, "cases", 6, "try `K` random problems at each size")
	flags.Int64Var(&f.options.Seed, "seed", 0, "pick the random problems by `SEED` (default 0)")
	flags.IntVar(&f.options.OpenUpTo, "open-up-to", 0, "count open boards up to size `N` (default: 11 to 15, by the solver's speed)")
	cli.Choice(cmd, &f.format, "format", "how to print the verdicts", slices.Sorted(maps.Keys(grade.Formats))...)
	f.add(cmd)
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command) error {
	work, foreign, why := f.gradeSolvers, []string{"expect", "read", "timeout", "ok-exit"}, "needs --exec"
	if cmd.Flags().Changed("exec") {
		work, foreign, why = f.gradePrograms, []string{"solver", "cases", "seed", "open-up-to"}, "is for built-in solvers, and does not go with --exec"
	}
	if i := slices.IndexFunc(foreign, cmd.Flags().Changed); i >= 0 {
		return cli.Usagef("--%s %s", foreign[i], why)
	}
	if cmd.Flags().Changed("sizes") {
		var err error
		if f.options.Sizes, err = cli.Sizes(f.sizes, maxVerified); err != nil {
			return err
		}
	}
	bar := cli.StartBar("verifying", 0)
	rows, err := work(cmd, bar.Set)
	bar.Stop()
	if err != nil {
		return err
	}
	if err := grade.Formats[f.format](cmd.OutOrStdout(), rows); err != nil {
		return err
	}
	for _, row := range rows {
		switch row.Verdict {
		case grade.OK, grade.Skipped:
		case grade.Unreadable:
			err = cli.Usagef("the output of %s could not be read, so it is neither right nor wrong", row.Name)
		default:
			return cli.ErrReported
		}
	}
	return err
}

func (f *verifyFlags) gradeSolvers(cmd *cobra.Command, progress func(float64)) ([]grade.Row, error) {
	named := cmd.Flags().Changed("solver")
	switch o := f.options; {
	case o.Cases < 1:
		return nil, cli.Usagef("--cases %d: want 1 or more", o.Cases)
	case cmd.Flags().Changed("open-up-to") && (o.OpenUpTo < 1 || o.OpenUpTo > maxPublished):
		return nil, cli.Usagef("--open-up-to %d: want 1 to %d, as far as counts are published", o.OpenUpTo, maxPublished)
	case named && len(f.names) == 0:
		return nil, cli.Usagef("--solver is empty: choose from %s", strings.Join(solverNames(), ", "))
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
			return nil, cli.Usage(err)
		}
		if named && smallest > s.Info().MaxN {
			return nil, cli.Usagef("sizes %q: %s takes n up to %d", f.sizes, name, s.Info().MaxN)
		}
		if slices.Index(f.names, name) == i {
			chosen, limit = append(chosen, s), max(limit, s.Info().MaxN)
		}
	}
	if smallest > limit {
		return nil, cli.Usagef("sizes %q: no solver takes n over %d", f.sizes, limit)
	}
	return grade.Solvers(cmd.Context(), chosen, f.options, progress)
}
