package timing

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
)

// An Entrant is a built-in solver or an outside program, set up for one task.
type Entrant struct {
	Name     string `json:"name"`               // distinct among the entrants
	Command  string `json:"command,omitempty"`  // of a shell command
	File     string `json:"file,omitempty"`     // of a source file or a generated package
	Function string `json:"function,omitempty"` // in that file, if it is timed inside its process
	Func     string `json:"func,omitempty"`     // the name by which the user asked for that function, if any
	Symmetry string `json:"symmetry"`           // "yes", "no" or "unknown"

	// ListsAll says that it gives every board, though the task asks for less.
	ListsAll bool `json:"lists_all,omitempty"`

	// StartUp is what an outside program takes on a tiny board, in seconds, or
	// failing that what the shell takes.
	StartUp float64 `json:"start_up_seconds,omitempty"`

	// Named says that the user asked for this entrant, and so will wait for it.
	Named bool `json:"-"`

	// Candidate is the outside program, if it is one.
	Candidate exam.Candidate `json:"-"`

	runner  runner
	refusal judge.Result // why it is never run, if that has a verdict
}

// IsOutside reports whether the entrant is an outside program.
func (e Entrant) IsOutside() bool { return e.Command != "" || e.File != "" }

// Source is the command or the file of an outside program, with any function that the user named.
func (e Entrant) Source() string {
	if e.Func != "" {
		return e.File + ":" + e.Func
	}
	return e.Command + e.File
}

// IsWhole reports whether the entrant is timed as a process, with its start-up and its printing.
func (e Entrant) IsWhole() bool { return e.IsOutside() && e.Function == "" }

// Unfit returns the reason, if any, that the entrant cannot take p.
func (e Entrant) Unfit(p solvers.Problem) string { return e.runner.unfit(p) }

// A runner does an entrant's task.
type runner interface {
	unfit(p solvers.Problem) string

	// run does the task once, within limit unless that is 0, and judges the answer.
	run(ctx context.Context, p solvers.Problem, limit time.Duration) (Sample, judge.Result, error)
}

// A judging judges one answer.
type judging func(context.Context) (judge.Result, error)

// A checker judges an entrant's answers, each of which it knows by a key.
type checker[Key comparable] struct {
	right Key // of the last answer that was right
}

// check calls judgeAnswer, unless the same answer was right before. To judge a constrained
// board is to solve it, which may take far longer than the run did, so that has a limit too.
func (c *checker[Key]) check(
	ctx context.Context, key Key, p solvers.Problem, limit time.Duration, judgeAnswer judging,
) (judge.Result, error) {
	if key == c.right {
		return judge.Result{Verdict: judge.OK}, nil
	}
	// The next run must not share the machine with the collector, nor be charged for what the judge held.
	defer debug.FreeOSMemory()
	if limit > 0 && !p.IsOpen() {
		limit = max(limit, NamedLimit)
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	result, err := judgeAnswer(ctx)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return judge.Failed(judge.Dropped, p, fmt.Sprintf("checking its answer takes over %v", limit)), nil
	case errors.Is(err, solvers.ErrUnsupported):
		return judge.Failed(judge.NotRun, p, "its answer cannot be checked: "+err.Error()), nil
	case err == nil && result.OK():
		c.right = key
	}
	return result, err
}
