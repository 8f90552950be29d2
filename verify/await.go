package verify

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"
)

// errNoReturn marks a call that was still running when its context ended.
var errNoReturn = errors.New("the call had not returned when the context ended")

// grace is how long a call may go on after its context has ended, before it is
// reported. A run that is merely interrupted should not blame a quick function.
const grace = 100 * time.Millisecond

// runContextKey finds the context of the run, from one that a property is going to cancel.
type runContextKey struct{}

// start runs a user's function, which knows no context, on a goroutine of its own.
// The channel tells how it ended.
func start(f func()) <-chan error {
	done := make(chan error, 1)
	go func() {
		err := errors.New("the function ended its goroutine, as t.Fatal does")
		defer func() { done <- err }()
		defer recoverPanic(&err)
		f()
		err = nil
	}()
	return done
}

// await waits for a function that was started. It leaves the goroutine behind
// if ctx ends first, since Go cannot stop one.
func await(ctx context.Context, done <-chan error) error {
	// The run goes on after a property has cancelled a call, and must not call the function twice at once.
	if run, ok := ctx.Value(runContextKey{}).(context.Context); ok {
		ctx = run
	}
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
		return fmt.Errorf("%w: %w", errNoReturn, ctx.Err())
	}
}

// guarded calls code of the solver's, and turns a panic into an error.
func guarded(f func() error) (err error) {
	defer recoverPanic(&err)
	return f()
}

// recoverPanic, when deferred, turns a panic into an error that names its place.
func recoverPanic(err *error) {
	value := recover()
	if value == nil {
		return
	}
	if late, ok := value.(lateError); ok {
		*err = late.error
		return
	}
	cause, isError := value.(error)
	if !isError {
		cause = fmt.Errorf("%v", value)
	}
	*err = fmt.Errorf("panic: %w", cause)
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if isToBlame(frame.Function) {
			*err = fmt.Errorf("panic: %w (at %s:%d)", cause, frame.File, frame.Line)
			return
		}
	}
}

// isToBlame reports whether a function that is on the stack of a panic may have caused it.
// The body of our loop over a listing panics when the solver calls it after a stop.
func isToBlame(function string) bool {
	isRuntime := strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "internal/")
	isOurLoop := strings.Contains(function, "/queens/verify.") && strings.Contains(function, "-range")
	return !isRuntime && !isOurLoop
}
