package main

import (
	"context"
	"iter"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/draw"
	"github.com/queens/queens/solvers"
)

func init() { commands = append(commands, solveCommand) }

type solveFlags struct {
	searchFlags
	format string
	limit  int64
}

func solveCommand() *cobra.Command {
	f := solveFlags{format: "grid"}
	cmd := &cobra.Command{
		Use:   "solve N",
		Short: "Print the solutions",
		Example: `  queens solve 4
  queens solve 20 --limit 3 --format columns
  queens solve 8 --place 0,0 --block 1,4 --format json
  queens solve 8 --limit 1 --format svg > board.svg`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("limit") && f.limit < 1 {
				return cli.Usagef("--limit %d: want 1 or more", f.limit)
			}
			return f.run(cmd, args, func(ctx context.Context, r request) error { return f.solve(ctx, cmd, r) })
		},
	}
	f.add(cmd)
	cli.Choice(cmd, &f.format, "format", "how to print boards", slices.Sorted(maps.Keys(draw.Formats))...)
	cmd.Flags().Int64Var(&f.limit, "limit", 0, "stop after `K` boards")
	return cmd
}

func (f *solveFlags) solve(ctx context.Context, cmd *cobra.Command, r request) error {
	list := solvers.Solutions
	if r.solver != nil {
		list = r.solver.Solutions
	}
	stopBar := func() {}
	// A bar would mix with boards on their way to the screen, and under --limit
	// the end of the search is not the end of the work.
	if !cli.IsTerminal(os.Stdout) && f.limit == 0 {
		bar := cli.StartBar("solving", 0)
		r.options.Progress, stopBar = bar.Set, bar.Stop
	}
	out := cli.NewStream(cmd.OutOrStdout())
	printed, err := printBoards(draw.Formats[f.format](out), list(ctx, r.problem, r.options), f.limit)
	stopBar()
	if flushErr := out.Flush(); err == nil {
		err = flushErr
	}
	if err == nil && printed == 0 {
		cmd.PrintErrln("no solution")
	}
	return err
}

// printBoards adds boards to sheet, up to limit unless that is 0, and closes it.
func printBoards(sheet draw.Sheet, boards iter.Seq2[solvers.Board, error], limit int64) (printed int64, err error) {
	for b, err := range boards {
		if err == nil {
			err = sheet.Add(b)
		}
		if err != nil {
			return printed, err
		}
		if printed++; printed == limit {
			break
		}
	}
	return printed, sheet.Close()
}
