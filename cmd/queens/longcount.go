package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/cmd/internal/longcount/forecast"
	"github.com/queens/queens/solvers"
)

// longCountFlags are the flags of count that keep its work in a file.
type longCountFlags struct {
	path, shard string
}

func (f *longCountFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "checkpoint", "", "keep finished work in `FILE`, and resume from it if it exists")
	cmd.Flags().StringVar(&f.shard, "shard", "", "count only share `I/K` (I from 1) into the checkpoint, for queens merge")
}

func (*longCountFlags) wanted(cmd *cobra.Command) bool {
	return cmd.Flags().Changed("checkpoint") || cmd.Flags().Changed("shard")
}

// plans reports whether a solver counts by the plan that checkpoints use.
func plans(s solvers.Solver) bool { return s.Info().Name == "lattice" }

func (f *longCountFlags) count(ctx context.Context, cmd *cobra.Command, r request) (err error) {
	shard, sharded := checkpoint.Whole, cmd.Flags().Changed("shard")
	if sharded {
		if shard, err = checkpoint.ParseShard(f.shard); err != nil {
			return cli.Usagef("--shard %w", err)
		}
	}
	switch {
	case f.path == "" && sharded:
		return cli.Usagef("--shard needs --checkpoint FILE to hold its work")
	case f.path == "":
		return cli.Usagef("--checkpoint needs the name of a file")
	case r.solver != nil && !plans(r.solver):
		return cli.Usagef("--checkpoint works only with the solver lattice, not %s", r.solver.Info().Name)
	}
	count, err := checkpoint.NewCount(r.problem)
	if err != nil {
		return err
	}
	note := cli.Notes(cmd)
	if fastest, err := solvers.Fastest(r.problem); err == nil && r.solver == nil && !r.problem.IsOpen() && !plans(fastest) {
		note("a checkpoint needs the solver lattice, which may be far slower on this board than %s: count without --checkpoint to use that", fastest.Info().Name)
	}
	file, err := checkpoint.Open(f.path, count, note)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	task := file.Task(shard)
	if task.Done() > 0 {
		note("resuming %s: %d of %d batches are done, %s of the work", f.path, task.Done(), task.Batches, checkpoint.Percent(task.Share()))
	}
	if task.Done() < task.Batches {
		if r.options.Threads, err = forecast.OwnRoom().Threads(r.problem, r.options.Threads, note); err != nil {
			return err
		}
	}
	bar := cli.StartLoggedBar("counting", task.Share(), time.Minute, func(done float64, left string) {
		note("%s of the work is done, %s", checkpoint.Percent(done), left)
	})
	r.options.Progress = bar.Set
	err = task.Run(ctx, r.options)
	bar.Stop()
	if err != nil {
		return err
	}
	if sharded {
		// Standard output stays empty, so that no script can take a part for the whole.
		note("shard %v is done and in %s; queens merge gives the total from the files of all the shards", shard, f.path)
		return nil
	}
	total, err := file.Total()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), total)
	return err
}
