package main

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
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

It times small pieces of the count, called units, on one thread, for no longer
than the count itself would take. The wall time takes each of --threads to have
a core like this one. The number of solutions comes from samples of the search
tree. Each ± is one standard error. Up to n = 17 it times the whole count.`,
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
	cmd.Flags().DurationVar(&limit, "timeout", 30*time.Second, "sample for up to `D`, or as long as two units take")
	cli.Choice(cmd, &format, "format", "how to print the estimate", "text", "json")
	return cmd
}

func printForecast(w io.Writer, f forecast.Forecast) error {
	var text strings.Builder
	fmt.Fprintf(&text, "CPU time:     %s%s\n", forecastSpan(f.CPU), relativeError(f.CPUError, f.CPU))
	fmt.Fprintf(&text, "wall time:    %s%s with --threads %d\n",
		forecastSpan(f.Wall), relativeError(f.WallError, f.Wall), f.Threads)
	fmt.Fprintf(&text, "peak memory:  %d MB\n", f.Memory/1e6)
	fmt.Fprintf(&text, "solutions:    %.4g%s\n", f.Solutions, relativeError(f.SolutionsError, f.Solutions))
	fmt.Fprintf(&text, "timed units:  %s\n", timedUnits(f))
	fmt.Fprintf(&text, "plan:         %s\n", f.Plan)
	_, err := io.WriteString(w, text.String())
	return err
}

func relativeError(standardError, of float64) string {
	if standardError == 0 {
		return ""
	}
	return fmt.Sprintf(" ± %.2g%%", 100*standardError/of)
}

func forecastSpan(seconds float64) string {
	switch {
	case seconds < 0.01:
		return fmt.Sprintf("%.6fs", seconds)
	case seconds < 10:
		return fmt.Sprintf("%.3fs", seconds)
	}
	return cli.Span(seconds)
}

func timedUnits(f forecast.Forecast) string {
	const enough = 10
	switch {
	case f.Units == 0:
		return "all, since the count is short"
	case f.Units < enough:
		return fmt.Sprintf("%d; so few make the times rough, and a longer --timeout may give more", f.Units)
	}
	return strconv.Itoa(f.Units)
}
