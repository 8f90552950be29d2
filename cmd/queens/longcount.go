package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/solvers"
)

// longCountFlags are the flags of count that keep its work in a file.
type longCountFlags struct {
	path, shardText, plan string

	shard   checkpoint.Shard // as check has read it
	sharded bool
}

func (f *longCountFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.path, "checkpoint", "", "keep finished work in `FILE`, and resume from it if it exists")
	flags.StringVar(&f.shardText, "shard", "", "count only part `I/K` (I from 1) into the checkpoint, for queens merge")
	flags.StringVar(&f.plan, "plan", "", "cut a new checkpoint into batches by the plan `NAME` (default: the fastest)")
	cli.Complete(cmd, "plan", checkpoint.PlanNames...)
}

func (*longCountFlags) wanted(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"checkpoint", "shard", "plan"}, cmd.Flags().Changed)
}

// check reads the shard, and refuses the flags that do not go together.
func (f *longCountFlags) check(cmd *cobra.Command, search searchFlags) (err error) {
	f.shard, f.sharded = checkpoint.Whole, cmd.Flags().Changed("shard")
	if f.sharded {
		f.shard, err = checkpoint.ParseShard(f.shardText)
	}
	switch {
	case err != nil:
		return cli.Usagef("--shard %w", err)
	case f.path == "" && f.sharded:
		return cli.Usagef("--shard needs --checkpoint FILE to hold its work")
	case f.path == "" && cmd.Flags().Changed("checkpoint"):
		return cli.Usagef("--checkpoint needs the name of a file")
	case f.path == "":
		return cli.Usagef("--plan needs --checkpoint FILE: a count without one takes the fastest plan")
	case f.plan == "" && cmd.Flags().Changed("plan"):
		return cli.Usagef("--plan needs the name of a plan")
	case search.unique:
		return cli.Usagef("--unique cannot go with --checkpoint or --shard, which count all solutions")
	case search.stats:
		return cli.Usagef("--stats cannot go with --checkpoint or --shard, which use generated code")
	}
	return nil
}

// countsByPlan reports whether a solver is the one that checkpoints use.
func countsByPlan(s solvers.Solver) bool { return s.Info().Name == "lattice" }

func (f *longCountFlags) count(ctx context.Context, cmd *cobra.Command, r request) (err error) {
	if r.solver != nil && !countsByPlan(r.solver) {
		return cli.Usagef("--checkpoint works only with the solver lattice, not %s", r.solver.Info().Name)
	}
	note := cli.Notes(cmd)
	count, err := f.chooseCount(r.problem, note)
	if err != nil {
		return err
	}
	noteFasterSolver(r, note)
	file, err := checkpoint.Open(f.path, count, note)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	if err := f.complete(ctx, file, r.options, note); err != nil {
		return err
	}
	if f.sharded {
		// Standard output stays empty, so that no script can take a part for the whole.
		note("shard %v is done and in %s; queens merge gives the total from the files of all the shards",
			f.shard, f.path)
		return nil
	}
	total, err := file.Total()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), total)
	return err
}

// chooseCount settles the plan. A new shard follows those beside it, so that
// a count whose shards start under two releases can still be merged.
func (f *longCountFlags) chooseCount(p solvers.Problem, note checkpoint.Note) (*checkpoint.Count, error) {
	count, err := checkpoint.CountFor(f.path, p, f.plan)
	if err != nil || !f.sharded || f.plan != "" {
		return count, err
	}
	sibling, found := checkpoint.FindSibling(f.path, p, f.shard)
	if !found || sibling.Plan == count.Name() {
		return count, nil
	}
	note("taking the plan %s of %s, so that the shards can be merged; --plan %s would start a separate count",
		sibling.Plan, sibling.Path, count.Name())
	return checkpoint.CountFor(sibling.Path, p, "")
}

func noteFasterSolver(r request, note checkpoint.Note) {
	if r.solver != nil || r.problem.IsOpen() {
		return
	}
	if fastest, err := solvers.Fastest(r.problem); err == nil && !countsByPlan(fastest) {
		note("a checkpoint needs the solver lattice, which may be far slower on this board than %s: "+
			"count without --checkpoint to use that", fastest.Info().Name)
	}
}

// complete counts what the file lacks of the shard.
func (f *longCountFlags) complete(
	ctx context.Context, file *checkpoint.File, options solvers.Options, note checkpoint.Note,
) (err error) {
	task := file.Task(f.shard)
	if task.Done() > 0 {
		note("resuming %s: %d of %d batches are done, %s of the work",
			f.path, task.Done(), task.Batches, checkpoint.Percent(task.Share()))
	}
	if task.Done() < task.Batches {
		options.Threads, err = file.Count().Fit(options.Threads, note)
		if err != nil {
			return err
		}
	}
	bar := cli.StartLoggedBar("counting", task.Share(), time.Minute, func(done float64, left string) {
		note("%s of the work is done, %s", checkpoint.Percent(done), left)
	})
	defer bar.Stop()
	options.Progress = bar.Set
	return task.Run(ctx, options)
}
