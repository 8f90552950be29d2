package timing

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"time"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/solvers"
)

// Command enters a shell command. It is given only the size, so it must name any constraints itself.
func (c Contest) Command(name string, command exam.Candidate) Entrant {
	return Entrant{Name: name, Command: command.Command, Symmetry: "unknown", Named: true, Candidate: command,
		runner: &outside{candidate: command, expect: c.Expect}}
}

// An outside is somebody's program, which is timed as a whole process.
type outside struct {
	checker[exam.Digest]
	candidate exam.Candidate
	expect    judge.Expect
}

func (o *outside) unfit(p solvers.Problem) string {
	if d := o.candidate.Decision; len(d.Fixed) > 0 && !d.IgnoresN && !slices.Contains(d.Fixed, p.N) {
		return "its n is fixed at " + ranges.Format(d.Fixed)
	}
	return ""
}

func (o *outside) run(ctx context.Context, p solvers.Problem, limit time.Duration) (Sample, judge.Result, error) {
	c := o.candidate
	c.Timeout = limit
	r, err := c.Run(ctx, p.N)
	if err != nil {
		return Sample{}, judge.Result{}, err
	}
	defer r.Close()
	if outcome := r.Result.Outcome; outcome == program.TimedOut || outcome == program.TooMuchOutput {
		// Its answer may be right, but a run that had to be ended has no time.
		return Sample{}, exam.Ended(p, r.Result), nil
	}
	result, err := o.judge(ctx, r, p, limit)
	return sampleOf(r.Result), result, err
}

func sampleOf(r program.Result) Sample {
	s := Sample{Wall: r.Wall.Seconds(), CPU: r.CPU.Seconds(), Calls: 1}
	s.Memory, s.MemoryIsBound = r.PeakMemory, r.PeakIsBound
	return s
}

func (o *outside) judge(
	ctx context.Context, r *exam.Run, p solvers.Problem, limit time.Duration,
) (judge.Result, error) {
	digest, err := r.Digest()
	if err != nil {
		return judge.Result{}, err
	}
	if r.Result.Outcome != program.Finished { // the same output may be no answer after another ending
		o.right = exam.Digest{}
	}
	judgeRun := func(ctx context.Context) (judge.Result, error) { return r.JudgeAs(ctx, p, o.expect) }
	return o.check(ctx, digest, p, limit, judgeRun)
}

// The start-up of a program is the least of a few runs on a board that takes no
// work, and that few programs refuse.
const (
	tinyBoard    = 4
	startUpRuns  = 3
	startUpLimit = 10 * time.Second
)

// startUp returns the part of a run, in seconds, that is not the task.
func (o *outside) startUp(ctx context.Context, first solvers.Problem, limit time.Duration) (float64, error) {
	limit = min(cmp.Or(limit, startUpLimit), startUpLimit)
	least, answers := math.Inf(1), len(o.candidate.Decision.Fixed) == 0 && first.IsOpen()
	for i := 0; i < startUpRuns && answers; i++ {
		sample, result, err := o.run(ctx, solvers.Problem{N: min(tinyBoard, first.N)}, limit)
		if err != nil {
			return 0, err
		}
		answers = result.OK()
		if answers {
			least = min(least, sample.Wall)
		}
	}
	for i := 0; i < startUpRuns && !answers; i++ {
		shell, err := program.Program{Command: program.Idle}.Run(ctx, 0, func(io.Reader) error { return nil })
		if err != nil {
			return 0, err
		}
		least = min(least, shell.Wall.Seconds())
	}
	return least, nil
}
