package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/exam"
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
	outsideFlags
	solvers, labels []string
	task, format    string
	runs, threads   int
	stats           bool
}

func compareCommand() *cobra.Command {
	f := compareFlags{format: "table", threads: 1}
	cmd := &cobra.Command{
		Use:   "compare SIZES [PATH...]",
		Short: "Time built-in solvers and your own programs on the same task",
		Long: `Time built-in solvers and your own programs on the same task.

SIZES is 8, 4-12 or 4,8,10-12, up to 28. A PATH is a source file or a folder, as
verify takes them. A function is timed inside its process, as the built-in solvers
are. Every answer is checked: a wrong one gets no time, and exit 1.

A solver is dropped from the larger sizes once a run takes, or would take, over
5s, or over 1m if you name it. With --timeout, one that is named goes on until a
run has passed that limit.`,
		Example: `  queens compare 12
  queens compare 8-11 mine.py --solver flags,bitmask
  queens compare 8-12 --solver bitmask --exec './mine {n}'
  queens compare 8-14 --format json > run.json   # for queens report`,
		RunE: f.run,
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.solvers, "solver", nil, "time only the built-in solvers `S,...`, or none (default: all)")
	cli.Complete(cmd, "solver", append(solverNames(), noSolver)...)
	flags.StringArrayVar(&f.labels, "label", nil, "call a program `NAME`, in the order of --exec and then of the files (repeatable)")
	flags.IntVar(&f.runs, "runs", 0, "time each solver `K` times at each size (default: 10, fewer for slow ones)")
	flags.BoolVar(&f.stats, "stats", false, "print the queens placed, the dead ends and the looks of each hand-written solver to standard error")
	cli.Threads(cmd, &f.threads)
	cli.Choice(cmd, &f.task, "task", "count the solutions, list them all, or find one (default: what the files do, or count)", timing.Tasks()...)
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
	contest, limits, err := f.contest(cmd, args)
	if err != nil {
		return err
	}
	paths, err := sourceFiles(cmd, args[1:])
	if err != nil {
		return err
	}
	results, err := f.measure(cmd, contest, limits, paths)
	if results != nil && len(results.Rows) > 0 { // what was complete before Ctrl-C is still worth having
		results.Command = commandLine()
		if err := writeResults(cmd, results, f.format); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	return compareOutcome(results)
}

func commandLine() string {
	line := "queens"
	for _, arg := range os.Args[1:] {
		line += " " + program.Quote(arg)
	}
	return line
}

// measure builds the files and holds the contest, under one progress bar.
func (f *compareFlags) measure(cmd *cobra.Command, c timing.Contest, limits program.Program, paths []string) (*timing.Results, error) {
	bar := cli.StartBar("starting", 0)
	defer bar.Stop()
	var files []*timing.File
	for _, path := range paths {
		bar.SetLabel("building " + filepath.Base(path))
		file, err := timing.OpenFile(cmd.Context(), path, exam.Candidate{Program: limits, Form: f.form}, timing.Task(f.task))
		if err != nil {
			return nil, cli.Usagef("%s: %w", path, err)
		}
		defer file.Close()
		files = append(files, file)
	}
	c.Task = cmp.Or(timing.Task(f.task), timing.TaskOf(files))
	if n := c.Sizes[len(c.Sizes)-1]; n > timing.MaxN && c.Task != timing.First {
		return nil, cli.Usagef("n = %d is past the limit of %d, as far as counts are published", n, timing.MaxN)
	}
	var err error
	if c.Entrants, err = f.builtIns(cmd.Flags().Changed("solver"), c); err != nil {
		return nil, err
	}
	if c.Entrants, err = f.addPrograms(c, limits, files); err != nil {
		return nil, err
	}
	c.Progress = func(name string, n int, done float64) {
		bar.SetLabel(fmt.Sprintf("n = %d, %-9s", n, name))
		bar.Set(done)
	}
	results, err := c.Run(cmd.Context())
	if err == nil && f.stats {
		err = results.AddWork(cmd.Context(), solvers.Lookup, func(name string, n int) {
			bar.SetLabel(fmt.Sprintf("n = %d, the steps of %-9s", n, name))
		})
	}
	return results, err
}

// compareOutcome gives the error, if any, that sets the exit code. It repeats
// the first fault, since the report may have gone to a file.
func compareOutcome(results *timing.Results) error {
	if i := slices.IndexFunc(results.Rows, func(row timing.Row) bool { return row.Status.IsFault() }); i >= 0 {
		return results.Rows[i].Err()
	}
	first := func(status exam.Verdict) int {
		return slices.IndexFunc(results.Rows, func(row timing.Row) bool { return row.Status == status })
	}
	switch {
	case first(exam.Unreadable) >= 0:
		return cli.Usage(results.Rows[first(exam.Unreadable)].Err())
	case first(exam.OK) >= 0:
		return nil
	case first(timing.Dropped) < 0:
		return cli.Usage(results.Rows[0].Err())
	}
	return cli.Unknownf("no solver finished in time: raise --timeout, or use a smaller n")
}

// contest checks the flags. It leaves out the task and the entrants, which depend on the files.
func (f *compareFlags) contest(cmd *cobra.Command, args []string) (c timing.Contest, limits program.Program, err error) {
	if len(args) == 0 {
		return c, limits, cli.Usagef("give the sizes, as in: %s 12, or 8-12", cmd.CommandPath())
	}
	for _, arg := range args[1:] {
		if _, err := os.Stat(arg); errors.Is(err, fs.ErrNotExist) {
			return c, limits, cli.Usagef("unexpected argument %q, which is no file: join sizes with commas, and put quotes around a command", arg)
		}
	}
	if cmd.Flags().Changed("runs") && (f.runs < 1 || f.runs > maxRuns) {
		return c, limits, cli.Usagef("--runs %d: want a number from 1 to %d", f.runs, maxRuns)
	}
	c = timing.Contest{Threads: f.threads, Runs: f.runs}
	if cmd.Flags().Changed("timeout") {
		c.Timeout = &f.timeout
	}
	largest := timing.MaxN
	if f.task == string(timing.First) || f.task == "" && len(args) > 1 {
		largest = timing.MaxFirstN
	}
	if c.Sizes, err = cli.Sizes(args[0], largest); err != nil {
		return c, limits, err
	}
	limits, err = f.limits()
	return c, limits, err
}

// builtIns enters the solvers that were named, or else all.
func (f *compareFlags) builtIns(named bool, c timing.Contest) ([]timing.Entrant, error) {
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
		e := timing.BuiltIn(solver.Info(), c.Task, f.threads, []string{self, compareWorker})
		if e.Named = named; named && e.Unfit(c.Sizes[0]) != "" {
			return nil, cli.Usagef("%s %s", name, e.Unfit(c.Sizes[0]))
		}
		entrants = append(entrants, e)
	}
	return entrants, nil
}

func (f *compareFlags) addPrograms(c timing.Contest, limits program.Program, files []*timing.File) ([]timing.Entrant, error) {
	entrants, programs := c.Entrants, len(f.commands)+len(files)
	if len(entrants)+programs == 0 {
		return nil, cli.Usagef("there is nothing to time: name a solver with --solver, a file, or a program with --exec")
	}
	if len(f.labels) > programs {
		return nil, cli.Usagef("--label %q has no --exec or file to go with", f.labels[programs])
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
	labels := slices.Concat(f.labels, timing.Labels(f.commands[min(len(f.labels), len(f.commands)):], taken))
	labels = slices.Concat(labels, timing.FileLabels(files[len(labels)-len(f.commands):], labels))
	for i, command := range f.commands {
		limits.Command = command
		entrants = append(entrants, timing.Outside(labels[i], limits, c.Task, f.form))
	}
	for i, file := range files {
		entrants = append(entrants, file.Entrant(labels[len(f.commands)+i], c.Task))
	}
	return entrants, nil
}
