package timing

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/solvers"
)

// Outside enters an outside program, whose output is read as the given form.
func Outside(name string, p program.Program, task Task, form string) Entrant {
	return Entrant{Name: name, Command: p.Command, Symmetry: "unknown", Named: true,
		runner: &outside{program: p, task: task, form: form}}
}

type outside struct {
	program program.Program
	task    Task
	form    string
	passed  printout // the last one that was judged right
}

// A printout identifies a program's output for one size.
type printout struct {
	n   int
	sum [sha256.Size]byte
}

func (*outside) unfit(int) string { return "" }

// run judges the output only after the program has exited. A judge at the other
// end of the pipe would hold the program back, and add to its time.
func (o *outside) run(ctx context.Context, n int, limit time.Duration) (Sample, error) {
	spool, err := os.CreateTemp("", "queens-output-")
	if err != nil {
		return Sample{}, fmt.Errorf("cannot keep the program's output: %w", err)
	}
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }() // nothing in it is needed any more

	p := o.program
	p.Timeout = limit
	result, err := p.Run(ctx, n, func(stdout io.Reader) error {
		_, err := io.Copy(spool, stdout)
		return err
	})
	if err != nil {
		return Sample{}, err
	}
	sample := Sample{result.Wall.Seconds(), result.CPU.Seconds(), 1, result.PeakMemory, result.PeakIsBound}
	if result.Outcome != program.Finished {
		return sample, failureOf(result, p.Replay(n))
	}
	return sample, o.judge(ctx, n, spool)
}

func (o *outside) judge(ctx context.Context, n int, spool io.ReaderAt) error {
	output := func() io.Reader { return io.NewSectionReader(spool, 0, program.OutputLimit) }
	sum := sha256.New()
	if _, err := io.Copy(sum, output()); err != nil {
		return err
	}
	this := printout{n, [sha256.Size]byte(sum.Sum(nil))}
	if this == o.passed {
		return nil
	}
	// The next run must not share the machine with the collector, nor be charged
	// for what the judge held.
	defer debug.FreeOSMemory()

	expect, other, advice := judge.Count, judge.All, "it prints boards: use --task solve"
	if o.task == Solve {
		expect, other, advice = judge.All, judge.Count, "it prints a count: use --task count"
	}
	verdict, err := judge.Check(ctx, solvers.Problem{N: n}, output(), expect, o.form)
	f := &failure{replay: o.program.Replay(n)}
	switch {
	case errors.Is(err, judge.ErrUnreadable):
		f.status, f.reason = Unreadable, withoutAdvice(err.Error())
	case err != nil:
		return err
	case verdict.OK():
		o.passed = this
		return nil
	default:
		f.status, f.reason = Wrong, verdict.Summary()
		if verdict.Boards > 0 {
			return f
		}
	}
	if verdict, err := judge.Check(ctx, solvers.Problem{N: n}, output(), other, o.form); err == nil && verdict.OK() {
		f.reason = advice
	}
	return f
}

// withoutAdvice drops what the judge says of a flag that compare does not have.
func withoutAdvice(message string) string {
	clauses := strings.Split(strings.TrimPrefix(message, judge.ErrUnreadable.Error()+": "), "; ")
	advice := func(clause string) bool { return strings.Contains(clause, "--expect") }
	return strings.Join(append(clauses[:1], slices.DeleteFunc(clauses[1:], advice)...), "; ")
}

// The start-up of a program is the least of a few runs on a board that takes no
// work, and that few programs refuse.
const (
	tinyBoard    = 4
	startUpRuns  = 3
	startUpLimit = 10 * time.Second
)

func (o *outside) startUp(ctx context.Context, smallest int, limit time.Duration) (float64, error) {
	if limit == 0 || limit > startUpLimit {
		limit = startUpLimit
	}
	least, err := leastOf(func() (Sample, error) { return o.run(ctx, min(tinyBoard, smallest), limit) })
	if !errors.As(err, new(*failure)) {
		return least, err
	}
	return leastOf(func() (Sample, error) {
		result, err := program.Program{Command: program.Idle}.Run(ctx, 0, func(io.Reader) error { return nil })
		return Sample{Wall: result.Wall.Seconds()}, err
	})
}

func leastOf(run func() (Sample, error)) (float64, error) {
	least := math.Inf(1)
	for range startUpRuns {
		sample, err := run()
		if err != nil {
			return 0, err
		}
		least = min(least, sample.Wall)
	}
	return least, nil
}
