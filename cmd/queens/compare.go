package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source"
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
	problemFlags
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
verify takes them, or what queensgen wrote. --func names the functions to time, with
a row for each. A function is timed inside its process, as the built-in solvers are.
Every answer is checked: a wrong one gets no time, and exit 1.

--place and --block apply at every size, and --instance stands in place of SIZES.
A command is given only n, so it must name those squares or that file itself.

A solver is dropped from the larger sizes once a run takes, or would take, over
5s, or over 1m if you name it. With --timeout, one that is named goes on until a
run has passed that limit.`,
		Example: `  queens compare 12
  queens compare 8-11 mine.py --solver flags,bitmask
  queens compare 10-14 . --func Bitmask,Mirror --solver none
  queens compare 8-12 --solver bitmask --exec './mine {n}'
  queens compare --instance hard.lp --task first --exec 'clingo queens.lp hard.lp' --ok-exit 10,20,30
  queens compare 8-14 --format json > run.json   # for queens report`,
		RunE: f.run,
	}
	f.outsideFlags.add(cmd)
	f.problemFlags.add(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.solvers, "solver", nil, "time only the built-in solvers `S,...`, or none (default: all)")
	cli.Complete(cmd, "solver", append(solverNames(), noSolver)...)
	flags.StringArrayVar(&f.labels, "label", nil,
		"call a program `NAME`, in the order of --exec and then of the files (repeatable)")
	flags.IntVar(&f.runs, "runs", 0, "time each solver `K` times at each size (default: 10, fewer for slow ones)")
	flags.BoolVar(&f.stats, "stats", false,
		"print the queens placed, the dead ends and the looks of each hand-written solver to standard error")
	cli.Threads(cmd, &f.threads)
	const taskUsage = "count the solutions, list them all, or find one (default: what the files do, or count)"
	cli.Choice(cmd, &f.task, "task", taskUsage, "count", "solve", "first")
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
	contest, paths, err := f.contest(cmd, args)
	if err != nil {
		return err
	}
	limits, err := f.limits()
	if err != nil {
		return err
	}
	submissions, box, err := f.submissions(cmd, paths)
	if err != nil {
		return err
	}
	if box != nil && box.Level != sandbox.Full && !box.Off {
		cli.Notes(cmd)("%v", box) // before anything runs, and whatever the format
	}
	candidate := exam.Candidate{Program: limits, Form: f.form, Sandbox: box}
	results, err := f.measure(cmd, contest, candidate, runnable(cmd, submissions))
	if results != nil && len(results.Rows) > 0 { // what was complete before Ctrl-C is still worth having
		results.Command = commandLine()
		if box != nil {
			results.Sandbox = box.Level
		}
		if err := writeResults(cmd, results, f.format); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	return compareOutcome(results)
}

// runnable says which submissions it leaves out.
func runnable(cmd *cobra.Command, all []source.Submission) (kept []source.Submission) {
	for _, s := range all {
		if s.Skipped != "" {
			cli.Notes(cmd)("%s is left out: %s", s.Path, s.Skipped)
		} else {
			kept = append(kept, s)
		}
	}
	return kept
}

func commandLine() string {
	line := "queens"
	for _, arg := range os.Args[1:] {
		line += " " + program.Quote(arg)
	}
	return line
}

// measure builds the files and holds the contest, under one progress bar.
func (f *compareFlags) measure(
	cmd *cobra.Command, c timing.Contest, limits exam.Candidate, submissions []source.Submission,
) (*timing.Results, error) {
	bar := cli.StartBar("starting", 0)
	defer bar.Stop()
	files, err := openFiles(cmd, c, limits, submissions, bar.SetLabel)
	for _, file := range files {
		defer file.Close()
	}
	if err != nil {
		return nil, err
	}
	c.Expect = cmp.Or(c.Expect, timing.TaskOf(files))
	if n := c.Sizes[len(c.Sizes)-1]; n > timing.MaxN && c.Expect != judge.First && c.Constraints.ID() == "" {
		return nil, cli.Usagef("n = %d is past the limit of %d, as far as counts are published", n, timing.MaxN)
	}
	c.Entrants, err = f.builtIns(cmd.Flags().Changed("solver"), c)
	if err != nil {
		return nil, err
	}
	c.Entrants, err = f.addPrograms(cmd.Context(), c, limits, files)
	if err != nil {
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

// openFiles builds the submissions, and returns those that must be closed even after an error. It leaves out a file
// of a folder that cannot be timed, unless that leaves nothing of the folder's files, or of a function that was named.
func openFiles(
	cmd *cobra.Command, c timing.Contest, limits exam.Candidate, submissions []source.Submission, tell func(string),
) (files []*timing.File, err error) {
	unbuilt := make([]error, len(submissions))
	for i, s := range submissions {
		tell("building " + filepath.Base(s.Name()))
		file, err := c.OpenFile(cmd.Context(), s, limits)
		switch {
		case err == nil:
			files = append(files, file)
		case s.InFolder && errors.As(err, new(*timing.UnbuiltError)):
			unbuilt[i] = err
		default:
			return files, cli.Usagef("%s: %w", s.Name(), err)
		}
	}
	for i, s := range submissions {
		if unbuilt[i] == nil {
			continue
		}
		if !slices.ContainsFunc(files, func(f *timing.File) bool { return f.InFolder && f.Func == s.Func }) {
			return files, cli.Usagef("%s: %w", s.Name(), unbuilt[i])
		}
		cli.Notes(cmd)("%s is left out: %v", s.Name(), unbuilt[i])
	}
	return files, nil
}

// compareOutcome gives the error, if any, that sets the exit code. It repeats
// the first fault, since the report may have gone to a file.
func compareOutcome(results *timing.Results) error {
	if i := slices.IndexFunc(results.Rows, func(row timing.Row) bool { return row.Status.IsFault() }); i >= 0 {
		return results.Rows[i].Err()
	}
	first := func(status judge.Verdict) int {
		return slices.IndexFunc(results.Rows, func(row timing.Row) bool { return row.Status == status })
	}
	switch {
	case first(judge.Unreadable) >= 0:
		return cli.Usage(results.Rows[first(judge.Unreadable)].Err())
	case first(judge.Skipped) >= 0:
		return cli.Usage(results.Rows[first(judge.Skipped)].Err())
	case first(judge.OK) >= 0:
		return nil
	case first(judge.Dropped) < 0:
		return cli.Usage(results.Rows[0].Err())
	}
	return cli.Unknownf("no solver finished in time: raise --timeout, or use a smaller n")
}
