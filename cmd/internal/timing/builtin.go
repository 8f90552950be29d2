package timing

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/solvers"
)

// BuiltIn enters a built-in solver. Each run has a fresh process, so that its
// peak memory means what an outside program's does, and no solver inherits
// another's garbage. The worker is a command that passes one more argument to [Work].
func (c Contest) BuiltIn(solver solvers.Solver, worker []string) Entrant {
	info := solver.Info()
	b := &builtIn{solver: solver, worker: worker}
	b.job = job{Solver: info.Name, Expect: c.Expect, Threads: c.Threads}
	return Entrant{Name: info.Name, Symmetry: c.symmetry(info.Symmetry), runner: b}
}

// symmetry says whether a solver that can use symmetry does so in this contest.
func (c Contest) symmetry(can bool) string {
	if can && c.Expect == judge.Count && c.Constraints.ID() == "" {
		return "yes"
	}
	return "no"
}

const onlyCounts = "counts boards, but does not list them"

// maxOpen is the largest open board that any solver searches.
const maxOpen = 32

type builtIn struct {
	checker[answer]
	solver solvers.Solver
	worker []string
	job    job // that of the last run
}

func (b *builtIn) unfit(p solvers.Problem) string {
	largest := b.solver.Info().MaxN
	if p.IsOpen() {
		largest = min(largest, maxOpen)
	}
	switch {
	case b.job.Expect != judge.Count && !b.solver.Info().Lists:
		return onlyCounts
	case p.N > largest:
		return fmt.Sprintf("takes n up to %d", largest)
	}
	return ""
}

func (b *builtIn) run(ctx context.Context, p solvers.Problem, limit time.Duration) (Sample, judge.Result, error) {
	b.job.Problem = p
	got, process, err := b.ask(ctx, limit)
	switch {
	case err != nil:
		return Sample{}, judge.Result{}, err
	case process.Outcome == program.TimedOut, limit > 0 && got.Sample.Wall > limit.Seconds():
		return Sample{}, tooSlow(judge.Dropped, p, limit), nil
	case process.Outcome != program.Finished:
		return Sample{}, exam.Ended(p, process), nil
	case got.Refusal != "":
		return Sample{}, judge.Failed(judge.NotRun, p, got.Refusal), nil
	case got.Varies:
		return Sample{}, varies(p, "call"), nil
	}
	judgeReply := func(ctx context.Context) (judge.Result, error) { return b.judge(ctx, p, got) }
	result, err := b.check(ctx, got.Answer, p, limit, judgeReply)
	return got.Sample, result, err
}

// judge judges a reply. A timed run keeps no listing, so it makes one more, which must have the same digest.
func (b *builtIn) judge(ctx context.Context, p solvers.Problem, got reply) (judge.Result, error) {
	switch b.job.Expect {
	case judge.Count:
		return judge.Check(ctx, strings.NewReader(got.Answer.Total), judge.Request{Problem: p, Expect: judge.Count})
	case judge.First:
		return judge.Listing(ctx, p, judge.First, slices.Values(got.Firsts), false)
	}
	var digest uint64
	var failed error
	result, err := judge.Listing(ctx, p, judge.All, func(yield func(solvers.Board) bool) {
		for board, err := range b.solver.Solutions(ctx, p, b.job.options()) {
			digest += hash(board)
			failed = err
			if err != nil || !yield(board) {
				return
			}
		}
	}, b.solver.Info().Ordered)
	if result.OK() && (answer{p.N, fmt.Sprint(result.Boards), digest}) != got.Answer {
		result = varies(p, "run")
	}
	return result, cmp.Or(failed, err)
}

func varies(p solvers.Problem, unit string) judge.Result {
	fault := judge.Fault{Message: "its answer differs from one " + unit + " to the next"}
	return judge.Result{Verdict: judge.Wrong, Problem: p, Faults: []judge.Fault{fault}}
}

func tooSlow(verdict judge.Verdict, p solvers.Problem, limit time.Duration) judge.Result {
	return judge.Failed(verdict, p, fmt.Sprintf("a run takes over %v", limit))
}

// ask has a worker do the job, which it passes in a file, since a problem may be too long for an argument.
func (b *builtIn) ask(ctx context.Context, limit time.Duration) (got reply, process program.Result, err error) {
	dir, err := sandbox.NewScratch("", "queens-job-")
	if err != nil {
		return got, process, err
	}
	defer sandbox.RemoveScratch(dir)
	file := filepath.Join(dir, "job")
	request, err := json.Marshal(b.job)
	if err := cmp.Or(err, os.WriteFile(file, request, 0o600)); err != nil {
		return got, process, err
	}
	var limits program.Program
	if limit > 0 {
		const overhead = 250 * time.Millisecond // the limit is on one call, not on the process
		limits.Timeout = limit + overhead + 2*b.job.Window
	}
	var text []byte
	worker := program.Direct{Args: append(slices.Clone(b.worker), file)}
	process, err = limits.RunDirect(ctx, worker, func(stdout io.Reader) (err error) {
		text, err = io.ReadAll(stdout)
		return err
	})
	if err != nil || process.Outcome != program.Finished {
		return got, process, err
	}
	if err := json.Unmarshal(text, &got); err != nil {
		return got, process, fmt.Errorf("the process that times %s: %w", b.job.Solver, err)
	}
	if got.Sample.Memory == 0 {
		got.Sample.Memory = process.PeakMemory
	}
	return got, process, nil
}
