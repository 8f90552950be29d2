package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/timing"
	"github.com/queens/queens/solvers"
)

// contest checks the flags, and returns the arguments that are paths. It leaves out the
// entrants, and a task that was not named, since those depend on the files.
func (f *compareFlags) contest(cmd *cobra.Command, args []string) (c timing.Contest, paths []string, err error) {
	if cmd.Flags().Changed("runs") && (f.runs < 1 || f.runs > maxRuns) {
		return c, nil, cli.Usagef("--runs %d: want a number from 1 to %d", f.runs, maxRuns)
	}
	c = timing.Contest{Expect: timing.Tasks[f.task], Threads: f.threads, Runs: f.runs, Spell: asCompareFlag}
	c.Replay = func(e timing.Entrant, r judge.Result) string { return f.replay(cmd, e, r) }
	if cmd.Flags().Changed("timeout") {
		c.Timeout = &f.timeout
	}
	paths, remedy := args, "--instance gives the size"
	var size []string
	if !cmd.Flags().Changed("instance") {
		if len(args) == 0 {
			return c, nil, cli.Usagef("give the sizes, as in: %s 12, or 8-12", cmd.CommandPath())
		}
		paths, remedy = args[1:], "join sizes with commas"
		largest := timing.MaxN
		if c.Expect == judge.First || c.Expect == "" && len(paths) > 0 || len(f.placed)+len(f.blocked) > 0 {
			largest = timing.MaxUncounted
		}
		c.Sizes, err = cli.Sizes(args[0], largest)
		if err != nil {
			return c, nil, err
		}
		size = []string{strconv.Itoa(c.Sizes[0])} // a square on the smallest board is on all
	}
	for _, path := range paths {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			const message = "unexpected argument %q, which is no file: %s, and put quotes around a command"
			return c, nil, cli.Usagef(message, path, remedy)
		}
	}
	p, _, err := f.problem(cmd, size, 0)
	if err != nil {
		return c, nil, err
	}
	if c.Sizes == nil {
		c.Sizes = []int{p.N}
	}
	c.Constraints, err = f.constraints(p)
	return c, paths, err
}

func (f *compareFlags) constraints(p solvers.Problem) (timing.Constraints, error) {
	c := timing.ConstraintsOf(p)
	if p.N > timing.MaxUncounted {
		return c, cli.Usagef("n = %d is past the limit of %d", p.N, timing.MaxUncounted)
	}
	if squares := len(c.Placed) + len(c.Blocked); squares > timing.MaxSquares {
		return c, cli.Usagef("%d placed and blocked squares are past the limit of %d", squares, timing.MaxSquares)
	}
	if f.instance != "-" {
		c.Instance = f.instance
	}
	return c, nil
}

// asCompareFlag is the [judge.Spelling] of compare, whose word for what is expected is the task.
func asCompareFlag(s judge.Setting) string {
	if s.Option != judge.Expecting {
		return asFlag(s)
	}
	if task := timing.TaskFor(judge.Expect(s.Value)); task != "" {
		return "--task " + task
	}
	return "queens verify " + asFlag(s)
}

// replay returns the shell line that shows an entrant's failure again.
func (f *compareFlags) replay(cmd *cobra.Command, e timing.Entrant, r judge.Result) string {
	problem := f.arguments(cmd, r.Problem.N)
	switch {
	case e.File != "" && !r.Problem.IsOpen(): // verify poses no such problem
		return ""
	case e.IsOutside():
		return replayOn(problem, e.Candidate, r)
	}
	command := map[judge.Expect]string{
		judge.Count: "count %s",
		judge.All:   "solve %s",
		judge.First: "solve %s --limit 1",
	}[r.Expect]
	return fmt.Sprintf("queens "+command+" --solver %s --threads %d", problem, e.Name, f.threads)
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
		e := c.BuiltIn(solver, []string{self, compareWorker})
		if unfit := e.Unfit(c.Constraints.At(c.Sizes[0])); named && unfit != "" {
			return nil, cli.Usagef("%s %s", name, unfit)
		}
		e.Named = named
		entrants = append(entrants, e)
	}
	return entrants, nil
}

func (f *compareFlags) addPrograms(
	ctx context.Context, c timing.Contest, limits exam.Candidate, files []*timing.File,
) ([]timing.Entrant, error) {
	entrants, programs := c.Entrants, len(f.commands)+len(files)
	if len(entrants)+programs == 0 {
		const remedy = "name a solver with --solver, a file, or a program with --exec"
		return nil, cli.Usagef("there is nothing to time: %s", remedy)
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
	unlabelled := files[len(labels)-len(f.commands):]
	labels = slices.Concat(labels, timing.FileLabels(unlabelled, slices.Concat(labels, solverNames())))
	for i, command := range f.commands {
		limits.Command = command
		entrants = append(entrants, c.Command(labels[i], limits))
	}
	for i, file := range files {
		entrants = append(entrants, c.File(ctx, labels[len(f.commands)+i], file))
	}
	return entrants, nil
}
