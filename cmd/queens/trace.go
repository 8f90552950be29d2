package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/trace"
	"github.com/queens/queens/solvers"
)

func init() { commands = append(commands, traceCommand) }

type traceFlags struct {
	problemFlags
	names  []string
	format string
}

func traceCommand() *cobra.Command {
	f := traceFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "trace N",
		Short: "Show a search step by step",
		Long: `Show a search step by step, on a board of size up to 10.

Text and JSON have a line for each step. HTML is a page that plays the solvers
side by side. The first 200,000 steps of each solver are kept.`,
		Example: `  queens trace 4
  queens trace 5 --format html > search.html
  queens trace 8 --solver bitmask,tightest --place 0,3 --block 1,1 --format html > search.html`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              f.run,
	}
	f.add(cmd)
	const solverUsage = "follow the solvers `S,...` (default: reference; on a page, naive and flags too)"
	cmd.Flags().StringSliceVar(&f.names, "solver", nil, solverUsage)
	cli.Complete(cmd, "solver", watchableNames()...)
	cli.Choice(cmd, &f.format, "format", "how to show the steps", slices.Sorted(maps.Keys(trace.Formats))...)
	return cmd
}

func (f *traceFlags) run(cmd *cobra.Command, args []string) error {
	p, _, err := f.problem(cmd, args, 0)
	if err != nil {
		return err
	}
	if p.N < 1 || p.N > trace.MaxN {
		const remedy = "count --stats gives the totals of a larger board"
		return cli.Usagef("n = %d cannot be traced: trace takes n from 1 to %d; %s", p.N, trace.MaxN, remedy)
	}
	chosen, err := f.solvers(cmd.Flags().Changed("solver"), p.N)
	if err != nil {
		return err
	}
	var searches []trace.Search
	for _, s := range chosen {
		search, err := trace.Record(cmd.Context(), s, p)
		if err != nil {
			return err
		}
		searches = append(searches, search)
	}
	if err := trace.Formats[f.format](cmd.OutOrStdout(), p, searches); err != nil {
		return err
	}
	note := cli.Notes(cmd)
	for _, s := range searches {
		cmd.PrintErrf("%s: %v\n", s.Solver.Name, s.Work)
		if s.IsCut() {
			note("%s takes %d steps, and a trace keeps the first %d", s.Solver.Name, s.Work.Steps(), trace.MaxSteps)
		}
	}
	return nil
}

func (f *traceFlags) solvers(named bool, n int) (chosen []solvers.Solver, err error) {
	names := f.names
	switch {
	case named && len(names) == 0:
		return nil, cli.Usagef("--solver is empty: choose from %s", strings.Join(watchableNames(), ", "))
	case !named && f.format == "html":
		names = []string{"naive", "reference", "flags"}
	case !named:
		names = []string{"reference"}
	}
	for i, name := range names {
		s, err := watchable(name)
		if err != nil {
			return nil, err
		}
		if slices.Index(names, name) == i && (named || n <= s.Info().MaxN) {
			chosen = append(chosen, s)
		}
	}
	return chosen, nil
}

// watchable returns the named solver, if its steps can be watched.
func watchable(name string) (solvers.Solver, error) {
	s, err := solvers.Lookup(name)
	if err == nil && !s.Info().Watchable {
		choices := strings.Join(watchableNames(), ", ")
		return nil, cli.Usagef("%s is generated code, which does not report its steps: choose from %s", name, choices)
	}
	return s, cli.Usage(err)
}

func watchableNames() (names []string) {
	for _, s := range solvers.All() {
		if s.Info().Watchable {
			names = append(names, s.Info().Name)
		}
	}
	return names
}
