package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/draw"
	"github.com/queens/queens/cmd/internal/longcount/memory"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func init() { commands = append(commands, solveCommand) }

// maxDefaultGrid is the largest board that is printed as a grid unasked: 100 MB.
// Only --any reaches past it.
const maxDefaultGrid = 10000

type solveFlags struct {
	searchFlags
	format string
	limit  int64
	anyOne bool
	seed   int64
}

func solveCommand() *cobra.Command {
	f := solveFlags{format: "grid"}
	cmd := &cobra.Command{
		Use:   "solve N",
		Short: "Print the solutions",
		Example: `  queens solve 4
  queens solve 20 --limit 3 --format columns
  queens solve 8 --place 0,0 --block 1,4 --format json
  queens solve 8 --unique
  queens solve 1000000 --any --format columns
  queens solve 100 --place 0,0 --any --seed 7
  queens solve --instance blocked.param --any --timeout 1m
  queens solve 8 --limit 1 --format svg > board.svg`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.refuseConflicts(cmd); err != nil {
				return err
			}
			if f.anyOne {
				f.limit = 1
			}
			return f.run(cmd, args, func(ctx context.Context, r request) error { return f.solve(ctx, cmd, r) })
		},
	}
	f.add(cmd)
	cli.Choice(cmd, &f.format, "format", "how to print boards", slices.Sorted(maps.Keys(draw.Formats))...)
	cmd.Flags().Int64Var(&f.limit, "limit", 0, "stop after `K` boards")
	const anyUsage = "print one solution, whichever is fastest to find (N up to 10000000, or 1000000 with constraints)"
	cmd.Flags().BoolVar(&f.anyOne, "any", false, anyUsage)
	cmd.Flags().Int64Var(&f.seed, "seed", 0, "with --any, print a random-looking solution, the same for the same `S`")
	return cmd
}

func (f *solveFlags) refuseConflicts(cmd *cobra.Command) error {
	canBeSeeded := f.anyOne && f.solver == "" && !f.stats
	switch {
	case cmd.Flags().Changed("limit") && f.limit < 1:
		return cli.Usagef("--limit %d: want 1 or more", f.limit)
	case f.anyOne && f.limit > 1:
		return cli.Usagef("--any prints one board, so it cannot go with --limit %d", f.limit)
	case f.anyOne && f.unique:
		return cli.Usagef("--any cannot go with --unique: for the first unique board, use --unique --limit 1")
	case cmd.Flags().Changed("seed") && !canBeSeeded:
		return cli.Usagef("--seed needs --any, and cannot go with --solver or --stats")
	}
	return nil
}

// boardSeq is a listing. An error comes last, with a nil board.
type boardSeq = iter.Seq2[solvers.Board, error]

// boards returns the listing that the request asks for.
func (f *solveFlags) boards(ctx context.Context, r request) boardSeq {
	switch {
	case r.unique:
		return solvers.Unique(r.solver).Solutions(ctx, r.problem, r.options)
	case r.solver != nil:
		return r.solver.Solutions(ctx, r.problem, r.options)
	case f.anyOne:
		return anySolution(ctx, r.problem, r.options)
	}
	return solvers.Solutions(ctx, r.problem, r.options)
}

// showsBar reports whether to show progress. A bar would mix with boards on their way to
// the screen, and under --limit the end of the search is not the end of the work. The search
// for a single board is worth a bar all the same: it may well end with none.
func (f *solveFlags) showsBar() bool {
	return f.anyOne || !cli.IsTerminal(os.Stdout) && f.limit == 0
}

func (f *solveFlags) solve(ctx context.Context, cmd *cobra.Command, r request) error {
	if f.format == "svg" {
		if err := draw.AdmitPicture(r.problem.N, f.boardsAhead(r)); err != nil {
			return withPictureLimit(err, r.problem.N)
		}
	}
	threads, err := f.threadsThatFit(cmd, r)
	if err != nil {
		return err
	}
	r.options.Threads = threads
	stopBar := func() {}
	if f.showsBar() {
		bar := cli.StartBar("solving", 0)
		r.options.Progress, stopBar = bar.Set, sync.OnceFunc(bar.Stop)
	}
	r.options.ReuseBoard = true
	if cmd.Flags().Changed("seed") {
		r.options.Seed = &f.seed
	}
	boards := f.boards(ctx, r)
	gridIsTooLarge := r.problem.N > maxDefaultGrid && !cmd.Flags().Changed("format")
	if gridIsTooLarge {
		f.format = "columns"
	}
	if f.anyOne {
		boards = checked(r.problem, boards, func() {
			stopBar()
			if gridIsTooLarge {
				const note = "printing columns: a grid is the default only up to n = %d (see --format)\n"
				cmd.PrintErrf(note, maxDefaultGrid)
			}
		})
	}
	printed, err := f.print(ctx, cmd.OutOrStdout(), r.problem, boards)
	stopBar()
	isPlainListing := r.solver == nil && !r.unique && !f.anyOne
	if errors.Is(err, solvers.ErrUnsupported) && isPlainListing {
		return fmt.Errorf("%w (--any gives one solution of a larger board)", err)
	}
	if err == nil && printed == 0 {
		cmd.PrintErrln(noSolution(r.problem))
	}
	return withPictureLimit(err, r.problem.N)
}

// threadsThatFit returns how many of the threads have the memory for the search.
func (f *solveFlags) threadsThatFit(cmd *cobra.Command, r request) (int, error) {
	search := memory.Listing(r.problem)
	if f.anyOne && r.solver == nil {
		search = memory.FindingOne(r.problem, cmd.Flags().Changed("seed"))
	}
	return search.Fit(r.options.Threads, cli.Notes(cmd))
}

// print writes the boards as they come, and returns how many it wrote.
func (f *solveFlags) print(ctx context.Context, out io.Writer, p solvers.Problem, boards boardSeq) (int64, error) {
	stream := cli.NewStream(out)
	out = stream
	if p.N > maxDefaultGrid {
		out = contextWriter{ctx, stream}
	}
	printed, err := printBoards(draw.Formats[f.format](out, p), boards, f.limit)
	return printed, cmp.Or(err, stream.Flush())
}

func noSolution(p solvers.Problem) string {
	if why := contradiction(p); why != "" {
		return "no solution: " + why
	}
	return "no solution"
}

// withPictureLimit adds the limit and the remedy to an error that refuses a picture of boards of size n.
func withPictureLimit(err error, n int) error {
	switch {
	case errors.Is(err, draw.ErrLargeBoard):
		return cli.Usagef("%w: --format svg takes n up to %d; use --format columns", err, draw.MaxPictureSize)
	case errors.Is(err, draw.ErrManyBoards):
		queens, boards := draw.MaxPictureQueens, draw.MaxPictureQueens/max(n, 1)
		return cli.Usagef("%w: --format svg takes %d queens in all; add --limit %d or less", err, queens, boards)
	}
	return err
}

// boardsAhead returns how many boards will be printed at least, as far as that is known with no search.
func (f *solveFlags) boardsAhead(r request) int64 {
	if !r.problem.IsOpen() {
		return 0
	}
	known := int64(math.MaxInt64)
	if all, classes, ok := verify.Published(r.problem.N); ok {
		if r.unique {
			all = classes
		}
		if all != nil {
			known = all.Int64()
		}
	}
	return min(known, cmp.Or(f.limit, known))
}

// checked lets only solutions of p through, and calls before ahead of each.
func checked(p solvers.Problem, boards boardSeq, before func()) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		for b, err := range boards {
			if err == nil {
				if fault := verify.Board(p, b); fault != nil {
					const cause = "by a fault of this machine or of the program"
					b, err = nil, fmt.Errorf("the board that was found is wrong, %s: %w", cause, fault)
				} else {
					before()
				}
			}
			if !yield(b, err) {
				return
			}
		}
	}
}

// anySolution is [solvers.Any] as a listing of at most one board.
func anySolution(ctx context.Context, p solvers.Problem, opts solvers.Options) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		if b, found, err := solvers.Any(ctx, p, opts); found || err != nil {
			yield(b, err)
		}
	}
}

// A contextWriter fails once its context ends, so that --timeout and Ctrl-C can stop
// a single board that takes hours to write.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

// printBoards adds boards to sheet, up to limit unless that is 0, and closes it.
func printBoards(sheet draw.Sheet, boards boardSeq, limit int64) (printed int64, err error) {
	// A range loop's checks of the iterator would show in the time of a listing.
	boards(func(b solvers.Board, failed error) bool {
		if failed == nil {
			failed = sheet.Add(b)
		}
		if failed != nil {
			err = failed
			return false
		}
		printed++
		return printed != limit
	})
	if err != nil {
		return printed, err
	}
	return printed, sheet.Close()
}
