package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
)

var (
	errTimedOut      = errors.New("timed out")
	errTooMuchOutput = errors.New("too much output")
)

func (p Program) run(ctx context.Context, cmd *exec.Cmd, d Direct, read func(io.Reader) error) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	running, end := context.WithCancelCause(ctx)
	defer end(nil)
	if d.Stdin != nil {
		cmd.Stdin, d.Input = d.Stdin, ""
	}
	if d.Input != "" {
		stdin, err := pipeHolding(d.Input)
		if err != nil {
			return Result{}, err
		}
		defer release(stdin)
		cmd.Stdin = stdin
	}
	killsBefore := killsForMemory()
	name := cmd.Path // a sandbox puts its launcher there
	proc, err := start(running, cmd, d)
	if err != nil {
		return Result{}, fmt.Errorf("cannot start %s: %w", name, err)
	}
	defer proc.close()

	var stderr string
	var beside sync.WaitGroup
	beside.Go(func() { stderr = tail(proc.stderr) })
	timer := newClock(proc.startUp.CPU)
	beside.Go(func() {
		if p.Timeout > 0 && proc.outlasts(p.Timeout, timer) {
			end(errTimedOut)
		}
	})
	stdout := &limited{r: proc.stdout, left: p.outputLimit(), passed: func() { end(errTooMuchOutput) }}
	readErr := read(stdout)
	if readErr != nil {
		end(readErr)
	}
	_, _ = io.Copy(io.Discard, stdout) // it never fails
	<-proc.exited
	beside.Wait()

	result := proc.result()
	result.Stderr, result.Silent = stderr, len(bytes.TrimSpace(stdout.head)) == 0
	result.Elapsed = timer.atEnd(result.Wall, result.CPU+proc.startUp.CPU)
	result.TookInput = d.Input != "" && bytesLeft(cmd.Stdin) < len(d.Input)
	switch cause := context.Cause(running); {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case proc.capPassed != "":
		result.Outcome, result.Reason, result.Killed = Crashed, proc.capPassed, true
		result.Blocked = proc.capPassed
		return result, nil
	case errors.Is(cause, errTimedOut):
		result.Outcome, result.Reason = TimedOut, fmt.Sprintf("still running after %v", p.Timeout)
	case errors.Is(cause, errTooMuchOutput):
		result.Outcome, result.Reason = TooMuchOutput, "printed more than the limit of "+byteSize(p.outputLimit())
	case readErr != nil:
		return result, readErr
	case result.ExitCode != 0 && !slices.Contains(p.OKExit, result.ExitCode):
		result.Outcome, result.Reason = Crashed, ending(cmd.ProcessState, d.Args == nil)
		result.OutOfMemory = endedBySIGKILL(cmd.ProcessState) && killsForMemory() > killsBefore
	}
	if d.Sandbox != nil {
		result.findObstacle(d.Sandbox, proc.group.Refused(), string(stdout.head))
	}
	return result, nil
}

func (p Program) outputLimit() int64 { return cmp.Or(p.MaxOutput, OutputLimit) }

func byteSize(bytes int64) string {
	if bytes%(1<<30) == 0 {
		return fmt.Sprintf("%d GB", bytes>>30)
	}
	return fmt.Sprintf("%d bytes", bytes)
}

// pipeHolding returns a pipe that gives a short text and then ends.
func pipeHolding(text string) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer release(w)
	if _, err := w.WriteString(text); err != nil {
		release(r)
		return nil, err
	}
	return r, nil
}

// bytesLeft counts what a program has not read of its input. The pipe has no writer, so it ends.
func bytesLeft(input io.Reader) int {
	count, _ := io.Copy(io.Discard, input)
	return int(count)
}

// release closes ends of pipes, which hold nothing that closing could lose.
func release(ends ...*os.File) {
	for _, end := range ends {
		_ = end.Close()
	}
}
