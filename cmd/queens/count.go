package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/memory"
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
				if err := long.check(cmd, search); err != nil {
					return err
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
		r.solver, err = solvers.Fastest(r.problem)
		if err != nil {
			return err
		}
	}
	r.options.Threads, err = threadsThatFit(cmd, r)
	if err != nil {
		return err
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

// threadsThatFit returns how many of the threads have the memory for the count.
func threadsThatFit(cmd *cobra.Command, r request) (int, error) {
	if !countsByPlan(r.solver) {
		return memory.Counting(r.problem).Fit(r.options.Threads, cli.Notes(cmd))
	}
	room := memory.OwnRoom()
	room.Enforce()
	if room.Suffices(r.problem.N) {
		return r.options.Threads, nil
	}
	if err := room.AdmitPlan(r.problem); err != nil {
		return 0, err
	}
	plan, err := solvers.NewPlanNamed(r.problem, "")
	if err != nil {
		return 0, err
	}
	return room.Threads(r.problem.N, plan.Memory, r.options.Threads, cli.Notes(cmd))
}
