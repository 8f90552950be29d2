package timing

import (
	"context"
	"time"

	"github.com/queens/queens/cmd/internal/program"
)

// An Entrant is a built-in solver or an outside program, set up for one task.
type Entrant struct {
	Name     string `json:"name"`              // distinct among the entrants
	Command  string `json:"command,omitempty"` // of an outside program
	Symmetry string `json:"symmetry"`          // "yes", "no" or "unknown"

	// StartUp is what an outside program takes on a tiny board, in seconds, or
	// failing that what the shell takes.
	StartUp float64 `json:"start_up_seconds,omitempty"`

	// Named says that the user asked for this entrant, and so will wait for it.
	Named bool `json:"-"`

	runner runner
}

// IsOutside reports whether the entrant is an outside program.
func (e Entrant) IsOutside() bool { return e.Command != "" }

// Unfit returns the reason, if any, that the entrant cannot take size n.
func (e Entrant) Unfit(n int) string { return e.runner.unfit(n) }

// A runner does an entrant's task.
type runner interface {
	unfit(n int) string

	// run does the task once and checks the answer, within limit unless that is
	// 0. The first run at each size is the warm-up. A run that earns no time
	// returns a *failure.
	run(ctx context.Context, n int, limit time.Duration) (Sample, error)

	// startUp measures the part of a run, in seconds, that is not the task.
	startUp(ctx context.Context, smallest int, limit time.Duration) (float64, error)
}

// A failure is the reason that a run earns no time.
type failure struct {
	status         Status
	reason, replay string
}

func (f *failure) Error() string { return string(f.status) + ": " + f.reason }

// failureOf describes a process that did not finish.
func failureOf(result program.Result, replay string) *failure {
	f := &failure{Crash, result.Reason, replay}
	switch result.Outcome {
	case program.TimedOut:
		f.status = TimeOut
	case program.TooMuchOutput:
		f.status = TooMuchOutput
	default:
		if last := result.LastError(); last != "" {
			const most = 200
			f.reason += ": " + shorten(last, most)
		}
	}
	return f
}
