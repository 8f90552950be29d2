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

	expect := judge.Count
	if o.task == Solve {
		expect = judge.All
	}
	verdict, err := judge.Check(ctx, solvers.Problem{N: n}, output(), expect, o.form)
	switch {
	case errors.As(err, new(*judge.Unreadable)):
		return &failure{Unreadable, inOwnFlags(err), o.program.Replay(n)}
	case err != nil:
		return err
	case !verdict.OK():
		return &failure{Wrong, verdict.Summary(), o.program.Replay(n)}
	}
	o.passed = this
	return nil
}

// inOwnFlags gives the reason that a text is unreadable, with the judge's advice
// in the flags that compare has.
func inOwnFlags(err error) string {
	return strings.NewReplacer("unreadable: ", "",
		"--expect count", "--task count", "--expect all", "--task solve", "--expect first", "--task solve").Replace(err.Error())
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
