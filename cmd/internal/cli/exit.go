// Package cli holds what the commands share: exit codes, signals, sizes,
// buffered output and the progress bar.
package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/queens/queens/solvers"
)

// The exit codes.
const (
	exitDone        = 0
	exitFailed      = 1   // a check found a fault, or the work failed
	exitUsage       = 2   // bad usage, or input that cannot be read
	exitUnknown     = 3   // the answer is unknown, as when --timeout ran out
	exitInterrupted = 130 // what a shell reports after Ctrl-C
)

// ErrReported ends a command with exit 1 and no further message. It is for a
// fault that the command's own report has described.
var ErrReported = errors.New("fault reported")

// A badInput is an error for exit 2. Any package can mark one so.
type badInput interface {
	error
	BadInput()
}

// A needsAudit is an error that says that one of a count's records is wrong, but not which.
type needsAudit interface {
	error
	NeedsAudit()
}

type usageError struct{ error }

func (usageError) BadInput() {}

func (e usageError) Unwrap() error { return e.error }

// Usage marks err as bad usage or unreadable input, for exit 2. It keeps nil as nil.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Usagef is [Usage] of a formatted error.
func Usagef(format string, args ...any) error { return Usage(fmt.Errorf(format, args...)) }

// outcome gives the exit code and the message, if any, for a command's error.
func outcome(err error, interrupted bool) (code int, message string) {
	switch {
	case err == nil:
		return exitDone, ""
	case interrupted:
		return exitInterrupted, "interrupted"
	case errors.Is(err, ErrReported):
		return exitFailed, ""
	case errors.As(err, new(needsAudit)):
		return exitFailed, err.Error() + " (all records are kept, and queens merge --audit recounts them)"
	case errors.As(err, new(badInput)), errors.Is(err, solvers.ErrInvalid), errors.Is(err, solvers.ErrUnsupported):
		return exitUsage, err.Error()
	case errors.Is(err, errTimeout), errors.Is(err, solvers.ErrUnknown):
		return exitUnknown, err.Error()
	}
	return exitFailed, err.Error()
}

var errTimeout = errors.New("--timeout ran out: the answer is unknown")

// TimedOut returns the error for exit 3 if err comes from the deadline of ctx,
// and otherwise err itself.
func TimedOut(ctx context.Context, err error) error {
	if errors.Is(err, context.DeadlineExceeded) && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return errTimeout
	}
	return err
}
