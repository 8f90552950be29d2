package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/timing"
	"github.com/queens/queens/cmd/internal/timing/report"
)

func init() { commands = append(commands, reportCommand) }

type reportFlags struct{ format, against, maxSlowdown string }

func reportCommand() *cobra.Command {
	f := reportFlags{format: "table"}
	cmd := &cobra.Command{
		Use:   "report FILE",
		Short: "Draw a saved comparison, or set it beside an older one",
		Long: `Draw what compare --format json saved, in any format, with no new timing.

With --max-slowdown, the exit code is 1 if a solver has become significantly slower
by more than that, or has failed. It is 3 if the runs are too few to tell.`,
		Example: `  queens compare 8-12 --format json > run.json
  queens report run.json --format html > run.html
  queens report run.json --against old.json --max-slowdown 10%`,
		RunE: f.run,
	}
	cli.Choice(cmd, &f.format, "format", "how to print the results", report.Formats()...)
	cmd.Flags().StringVar(&f.against, "against", "", "set the results beside those in the file `OLD`")
	cmd.Flags().StringVar(&f.maxSlowdown, "max-slowdown", "",
		"with --against, fail on a significant slowdown past `PERCENT`, such as 10%")
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, args []string) error {
	against, gated := cmd.Flags().Changed("against"), cmd.Flags().Changed("max-slowdown")
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(f.maxSlowdown), "%")
	allowed, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	switch {
	case len(args) != 1:
		return cli.Usagef("give one file that compare --format json wrote, as in: %s run.json", cmd.CommandPath())
	case gated && !against:
		return cli.Usagef("--max-slowdown needs --against")
	case gated && (!isPercent || err != nil || allowed < 0 || math.IsNaN(allowed)):
		return cli.Usagef("--max-slowdown %q: want a percentage with its sign, such as 10%%", f.maxSlowdown)
	case against && !slices.Contains(report.ChangeFormats(), f.format):
		formats := strings.Join(report.ChangeFormats(), ", ")
		return cli.Usagef("--format %s shows one comparison: with --against, choose from %s", f.format, formats)
	}
	results, err := readResults(cmd, args[0])
	if err != nil {
		return err
	}
	if !against {
		return writeResults(cmd, results, f.format)
	}
	old, err := readResults(cmd, f.against)
	if err != nil {
		return err
	}
	if now, before := workOf(results), workOf(old); now != before {
		return cli.Usagef("the two did different work: %s, and earlier %s", now, before)
	}
	if err := report.WriteChanges(cmd.OutOrStdout(), results, old, f.format, asCompareFlag); err != nil || !gated {
		return err
	}
	return checkSlowdown(results.Changes(old), allowed/100)
}

// workOf names all that two comparisons must share, for their times to be set side by side.
func workOf(r *timing.Results) string {
	problem := "the open board"
	if c := r.Constraints; c.ID() != "" {
		problem = fmt.Sprintf("problem %s (%d placed, %d blocked)", c.ID(), len(c.Placed), len(c.Blocked))
	}
	return fmt.Sprintf("--task %s --threads %d on %s", r.Task, r.Threads, problem)
}

// checkSlowdown gives the error, if any, for --max-slowdown. What could not be compared is never a pass.
func checkSlowdown(changes []timing.Change, allowed float64) (unknown error) {
	if !slices.ContainsFunc(changes, func(c timing.Change) bool { return c.Old > 0 }) {
		unknown = cli.Unknownf("the old file has no time to compare with")
	}
	for _, c := range changes {
		switch {
		case c.Finding == timing.Failed:
			return fmt.Errorf("%s at n = %d: %s", c.Solver, c.N, c.Reason)
		case c.Finding == timing.Slower && c.Slowdown() > allowed:
			return fmt.Errorf("%s at n = %d is %.1f%% slower, past --max-slowdown", c.Solver, c.N, 100*c.Slowdown())
		case c.Finding == timing.TooFewRuns:
			const message = "%s at n = %d has too few runs to tell: measure both with --runs %d or more"
			unknown = cli.Unknownf(message, c.Solver, c.N, timing.RunsForNoise)
		case c.Finding == timing.OnlyOld:
			unknown = cli.Unknownf("%s at n = %d has a time only in the old file", c.Solver, c.N)
		}
	}
	return unknown
}

// readResults reads a file, or standard input for "-".
func readResults(cmd *cobra.Command, path string) (*timing.Results, error) {
	in := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, cli.Usage(err)
		}
		defer func() { _ = file.Close() }() // it was only read
		in = file
	}
	results, err := timing.Read(in)
	if err != nil {
		return nil, cli.Usagef("%s: %w", path, err)
	}
	return results, nil
}

func writeResults(cmd *cobra.Command, results *timing.Results, format string) error {
	if err := report.Write(cmd.OutOrStdout(), results, format, asCompareFlag); err != nil {
		return err
	}
	return report.WriteWork(cmd.ErrOrStderr(), results)
}
