package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/forecast"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

func init() { commands = append(commands, countCommand) }

func countCommand() *cobra.Command {
	var search searchFlags
	var long longCountFlags
	cmd := &cobra.Command{
		Use:   "count N",
		Short: "Print the number of solutions",
		Example: `  queens count 18
  queens count 12 --solver bitmask --threads 1
  queens count 8 --place 3,1 --place 4,3
  queens count 16 --unique
  queens count --instance diag.param --diagonals 13 --timeout 1m
  queens count 22 --checkpoint q22.ckpt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			count := printCount
			if long.wanted(cmd) {
				if search.unique {
					return cli.Usagef("--unique cannot go with --checkpoint or --shard, which count all solutions")
				}
				if search.stats {
					return cli.Usagef("--stats cannot go with --checkpoint or --shard, which use generated code")
				}
				count = long.count
			}
			return search.run(cmd, args, func(ctx context.Context, r request) error {
				if err := count(ctx, cmd, r); err != nil {
					return err
				}
				if why := contradiction(r.problem); why != "" {
					cmd.PrintErrln("no solution:", why)
				}
				return nil
			})
		},
	}
	search.add(cmd)
	long.add(cmd)
	return cmd
}

func printCount(ctx context.Context, cmd *cobra.Command, r request) (err error) {
	if r.solver == nil {
		if r.solver, err = solvers.Fastest(r.problem); err != nil {
			return err
		}
	}
	if plans(r.solver) {
		if r.options.Threads, err = forecast.OwnRoom().Threads(r.problem, r.options.Threads, cli.Notes(cmd)); err != nil {
			return err
		}
	}
	if r.unique {
		r.solver = solvers.Unique(r.solver)
	}
	bar := cli.StartBar("counting", 0)
	r.options.Progress = bar.Set
	total, err := r.solver.Count(ctx, r.problem, r.options)
	bar.Stop()
	if err != nil {
		return err
	}
	if _, err := totals.Check(r.problem, total, r.unique); err != nil {
		return fmt.Errorf("the count is wrong, by a fault of this machine or of the program: %w", err)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), total)
	return err
}
