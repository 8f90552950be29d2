package main

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/cmd/internal/timing"
	"github.com/queens/queens/cmd/internal/timing/report"
	"github.com/queens/queens/solvers"
)

func init() { commands = append(commands, compareCommand, compareWorkerCommand) }

const (
	compareWorker = "compare-worker"
	noSolver      = "none"
	maxRuns       = 10000
)

type compareFlags struct {
	solvers, execs, labels []string
	okExit                 []int
	task, format, read     string
	runs, threads          int
	timeout                time.Duration
}

func compareCommand() *cobra.Command {
	f := compareFlags{task: string(timing.Count), format: "table", read: judge.Auto, threads: 1}
	cmd := &cobra.Command{
		Use:   "compare SIZES",
		Short: "Time built-in solvers and your own programs on the same task",
		Long: `Time built-in solvers and your own programs on the same task.

SIZES is 8, 4-12 or 4,8,10-12, up to 28. Every answer is checked: a wrong one
gets no time, and exit 1. Runs are interleaved after a warm-up.

A solver is dropped from the larger sizes once a run takes, or would take, over
5s, or over 1m if --solver or --exec names it. With --timeout, one that is named
goes on until a run has passed that limit.`,
		Example: `  queens compare 12
  queens compare 8-12 --solver bitmask --exec 'python3 mine.py {n}'
  queens compare 16-19 --solver lattice --runs 3 --timeout 10m
  queens compare 8-14 --format svg > chart.svg`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              f.run,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.solvers, "solver", nil, "time only the built-in solvers `S,...`, or none (default: all)")
	cli.Complete(cmd, "solver", append(solverNames(), noSolver)...)
	flags.StringArrayVar(&f.execs, "exec", nil, "time the shell `COMMAND` too; {n} is the size, which otherwise goes to its input (repeatable)")
	flags.StringArrayVar(&f.labels, "label", nil, "call a program `NAME`, in the order of --exec (repeatable)")
	flags.IntSliceVar(&f.okExit, "ok-exit", nil, "accept the exit codes `CODE,...` from programs, besides 0")
	flags.IntVar(&f.runs, "runs", 0, "time each solver `K` times at each size (default: 10, fewer for slow ones)")
	flags.DurationVar(&f.timeout, "timeout", 0, "allow each run `D`, such as 30s or 10m; 0 is no limit")
	cli.Threads(cmd, &f.threads)
	cli.Choice(cmd, &f.task, "task", "count the solutions, or list them all", string(timing.Count), string(timing.Solve))
	addFormFlag(cmd, &f.read)
	cli.Choice(cmd, &f.format, "format", "how to print the results", report.Formats()...)
	return cmd
}

// compareWorkerCommand is the process in which compare times one run of a solver.
func compareWorkerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    compareWorker + " JOB",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return timing.Work(cmd.Context(), args[0], solvers.Lookup, cmd.OutOrStdout())
		},
	}
}

func (f *compareFlags) run(cmd *cobra.Command, args []string) error {
	contest, err := f.contest(cmd, args)
	if err != nil {
		return err
	}
	results, err := contest.Run(cmd.Context())
	if len(results.Rows) > 0 { // what was complete before Ctrl-C is still worth having
		if err := report.Write(cmd.OutOrStdout(), results, f.format); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	return compareOutcome(results)
}

// compareOutcome gives the error, if any, that sets the exit code. It repeats
// the first fault, since the report may have gone to a file.
func compareOutcome(results *timing.Results) error {
	first := func(test func(timing.Status) bool) (timing.Row, bool) {
		for _, row := range results.Rows {
			if test(row.Status) {
				return row, true
			}
		}
		return timing.Row{}, false
	}
	if row, found := first(timing.Status.IsFault); found {
		return row.Err()
	}
	if row, found := first(func(s timing.Status) bool { return s == timing.Unreadable }); found {
		return cli.Usage(row.Err())
	}
	if _, found := first(func(s timing.Status) bool { return s == timing.OK }); !found {
		return cli.Timeoutf("no solver finished in time: raise --timeout, or use a smaller n")
	}
	return nil
}

func (f *compareFlags) contest(cmd *cobra.Command, args []string) (c timing.Contest, err error) {
	switch {
	case len(args) == 0:
		return c, cli.Usagef("give the sizes, as in: %s 12, or 8-12", cmd.CommandPath())
	case len(args) > 1:
		return c, cli.Usagef("unexpected argument %q: join sizes with commas, and put quotes around a command", args[1])
	case cmd.Flags().Changed("runs") && (f.runs < 1 || f.runs > maxRuns):
		return c, cli.Usagef("--runs %d: want a number from 1 to %d", f.runs, maxRuns)
	case f.timeout < 0:
		return c, cli.Usagef("--timeout %v is negative", f.timeout)
	case slices.ContainsFunc(f.okExit, func(code int) bool { return code < 0 || code > 255 }):
		return c, cli.Usagef("--ok-exit %v: want exit codes from 0 to 255", f.okExit)
	}
	c = timing.Contest{Task: timing.Task(f.task), Threads: f.threads, Runs: f.runs}
	if cmd.Flags().Changed("timeout") {
		c.Timeout = &f.timeout
	}
	if c.Sizes, err = cli.Sizes(args[0], timing.MaxN); err != nil {
		return c, err
	}
	if c.Entrants, err = f.builtIns(cmd.Flags().Changed("solver"), c.Sizes[0]); err != nil {
		return c, err
	}
	if c.Entrants, err = f.addPrograms(c.Entrants); err == nil && len(c.Entrants) == 0 {
		err = cli.Usagef("there is nothing to time: name a solver with --solver, or a program with --exec")
	}
	return c, err
}

// builtIns enters the solvers that were named, or else all.
func (f *compareFlags) builtIns(named bool, smallest int) ([]timing.Entrant, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	names := solverNames()
	if named {
		names = f.solvers
	}
	var entrants []timing.Entrant
	for i, name := range names {
		if name == noSolver || slices.Contains(names[:i], name) {
			continue
		}
		solver, err := solvers.Lookup(name)
		if err != nil {
			return nil, cli.Usage(err)
		}
		e := timing.BuiltIn(solver.Info(), timing.Task(f.task), f.threads, []string{self, compareWorker})
		if e.Named = named; named && e.Unfit(smallest) != "" {
			return nil, cli.Usagef("%s %s", name, e.Unfit(smallest))
		}
		entrants = append(entrants, e)
	}
	return entrants, nil
}

func (f *compareFlags) addPrograms(entrants []timing.Entrant) ([]timing.Entrant, error) {
	if len(f.labels) > len(f.execs) {
		return nil, cli.Usagef("--label %q has no --exec to go with", f.labels[len(f.execs)])
	}
	var taken []string
	for _, e := range entrants {
		taken = append(taken, e.Name)
	}
	for _, label := range f.labels {
		if strings.TrimSpace(label) == "" || slices.Contains(taken, label) {
			return nil, cli.Usagef("--label %q is empty, or names something else already", label)
		}
		taken = append(taken, label)
	}
	labels := slices.Concat(f.labels, timing.Labels(f.execs[len(f.labels):], taken))
	for i, command := range f.execs {
		if strings.TrimSpace(command) == "" {
			return nil, cli.Usagef("--exec needs a command, as in --exec 'python3 mine.py {n}'")
		}
		p := program.Program{Command: command, OKExit: f.okExit}
		entrants = append(entrants, timing.Outside(labels[i], p, timing.Task(f.task), f.read))
	}
	return entrants, nil
}
