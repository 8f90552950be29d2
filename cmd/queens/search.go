package main

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/trace"
	"github.com/queens/queens/solvers"
)

// searchFlags are the flags that solve and count share.
type searchFlags struct {
	problemFlags
	solver  string
	threads int
	timeout time.Duration
	unique  bool
	stats   bool
}

func (f *searchFlags) add(cmd *cobra.Command) {
	f.problemFlags.add(cmd)
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	flags := cmd.Flags()
	flags.StringVar(&f.solver, "solver", "", "use solver `S` (default: the fastest that fits; see queens solvers)")
	cli.Complete(cmd, "solver", solverNames()...)
	f.threads = runtime.GOMAXPROCS(0)
	cli.Threads(cmd, &f.threads)
	flags.DurationVar(&f.timeout, "timeout", 0, "give up after `D`, such as 30s or 2h, with exit 3")
	flags.BoolVar(&f.unique, "unique", false, "take rotations and reflections of a board as one (open boards only)")
	const statsUsage = "print the placements, dead ends and looks of a hand-written solver to standard error"
	flags.BoolVar(&f.stats, "stats", false, statsUsage)
}

// A request is what solve or count was asked to do.
type request struct {
	problem solvers.Problem
	solver  solvers.Solver // nil for the fastest that fits
	options solvers.Options
	unique  bool // one board of each class is wanted
}

// request reads the command line.
func (f *searchFlags) request(cmd *cobra.Command, args []string) (r request, err error) {
	r = request{options: solvers.Options{Threads: f.threads}, unique: f.unique}
	r.problem, _, err = f.problem(cmd, args, 0)
	if err != nil {
		return r, err
	}
	if cmd.Flags().Changed("solver") {
		r.solver, err = solvers.Lookup(f.solver)
		if err != nil {
			return r, cli.Usage(err)
		}
	}
	if f.stats {
		r.solver, err = f.watched(r.problem)
		if err != nil {
			return r, err
		}
	}
	if f.unique && !r.problem.IsOpen() {
		return r, cli.Usagef("--unique needs an open board: placed queens and blocked squares break its symmetry")
	}
	if f.timeout < 0 {
		return r, cli.Usagef("--timeout %v is negative", f.timeout)
	}
	return r, nil
}

// run reads the command line and calls work under --timeout.
func (f *searchFlags) run(cmd *cobra.Command, args []string, work func(context.Context, request) error) error {
	r, err := f.request(cmd, args)
	if err != nil {
		return err
	}
	var done trace.Work
	if f.stats {
		r.options.Watch = done.Add
	}
	ctx := cmd.Context()
	if f.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, f.timeout)
		defer cancel()
	}
	if err := work(ctx, r); err != nil {
		return cli.TimedOut(ctx, err)
	}
	if f.stats {
		cmd.PrintErrf("%s: %v\n", r.solver.Info().Name, done)
	}
	return nil
}

// watched returns the solver for --stats.
func (f *searchFlags) watched(p solvers.Problem) (solvers.Solver, error) {
	switch {
	case f.unique:
		return nil, cli.Usagef("--stats cannot go with --unique, which takes more than one search")
	case f.solver != "":
		return watchable(f.solver)
	case p.IsOpen():
		return watchable("bitmask")
	}
	return watchable("tightest")
}

// contradiction says how the placed queens rule out every solution, or returns "".
func contradiction(p solvers.Problem) string {
	if a, b, found := p.Attack(); found {
		line := "diagonal"
		if a.Row == b.Row {
			line = "row"
		} else if a.Col == b.Col {
			line = "column"
		}
		return fmt.Sprintf("the placed queens on %v and %v attack each other along a %s", a, b, line)
	}
	placed := map[solvers.Square]bool{}
	for _, s := range p.Placed {
		placed[s] = true
	}
	for _, s := range p.Blocked {
		if placed[s] {
			return fmt.Sprintf("the placed queen on %v stands on a blocked square", s)
		}
	}
	return ""
}
