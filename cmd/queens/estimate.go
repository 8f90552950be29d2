package main

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/forecast"
)

func init() { commands = append(commands, estimateCommand) }

func estimateCommand() *cobra.Command {
	threads, format := runtime.GOMAXPROCS(0), "text"
	var limit time.Duration
	cmd := &cobra.Command{
		Use:   "estimate N",
		Short: "Say what a count will cost on this machine, and about what it will find",
		Long: `Say what a count will cost on this machine, and about what it will find.

It times a sample of the count's own units on one thread. The wall time takes
each of --threads to have a core like this one. The number of solutions comes
from samples of the search tree. Each ± is one standard error.`,
		Example: `  queens estimate 24
  queens estimate 28 --threads 64 --timeout 10m --format json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return cli.Usagef("give the size of the board, as in: %s 24", cmd.CommandPath())
			case len(args) > 1:
				return cli.Usagef("unexpected argument %q", args[1])
			case limit <= 0:
				return cli.Usagef("--timeout %v: want a time above 0", limit)
			}
			n, err := cli.Size(args[0])
			if err != nil {
				return err
			}
			bar := cli.StartBar("sampling", 0)
			f, err := forecast.Make(cmd.Context(), n, threads, limit, bar.Set)
			bar.Stop()
			switch {
			case err != nil:
				return err
			case format == "json":
				return json.NewEncoder(cmd.OutOrStdout()).Encode(f)
			}
			return printForecast(cmd.OutOrStdout(), f)
		},
	}
	cli.Threads(cmd, &threads)
	cmd.Flags().DurationVar(&limit, "timeout", 30*time.Second, "sample for up to `D`; it takes longer only if two units do")
	cli.Choice(cmd, &format, "format", "how to print the estimate", "text", "json")
	return cmd
}

func printForecast(w io.Writer, f forecast.Forecast) error {
	about := func(value string, standardError, of float64) string {
		if standardError == 0 {
			return value
		}
		return fmt.Sprintf("%s ± %.2g%%", value, 100*standardError/of)
	}
	span := func(seconds float64) string {
		if seconds < 10 {
			return fmt.Sprintf("%.3fs", seconds)
		}
		return cli.Span(seconds)
	}
	const enough = 10
	caution := ""
	if f.Units > 0 && f.Units < enough {
		caution = "; so few make the times rough, and a longer --timeout gives more"
	}
	_, err := fmt.Fprintf(w, "CPU time:     %s\nwall time:    %s with --threads %d\npeak memory:  %d MB\nsolutions:    %s\ntimed units:  %d%s\n",
		about(span(f.CPU), f.CPUError, f.CPU), about(span(f.Wall), f.WallError, f.Wall), f.Threads, f.Memory/1e6,
		about(fmt.Sprintf("%.4g", f.Solutions), f.SolutionsError, f.Solutions), f.Units, caution)
	return err
}
