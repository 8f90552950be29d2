// Package program runs somebody's solver, in any language, as a process.
// It streams what the solver prints, bounds its time and its output, and says
// how it ended and what it used.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// Placeholder stands for the board size in a command.
const Placeholder = "{n}"

// OutputLimit is the most that one run may print on standard output, in bytes.
const OutputLimit = 1 << 30

// A Program is a shell command that solves a board of a given size.
type Program struct {
	// Command has each {n} replaced by the size. If it has none, the size and a
	// newline go to its standard input, which is otherwise empty.
	Command string

	// AlwaysInput gives the size as input even to a command that has {n}.
	AlwaysInput bool

	Timeout   time.Duration // the bound on each run; 0 is none
	OKExit    []int         // the exit codes, besides 0, that are no crash
	MaxOutput int64         // the bound on standard output; 0 is OutputLimit
}

// plainWord matches what every shell takes as it is.
var plainWord = regexp.MustCompile(`^[\w./:+,=-]+$`)

// Replay returns a line that repeats the run for size n when pasted into a shell.
func (p Program) Replay(n int) string {
	if strings.Contains(p.Command, Placeholder) {
		return p.line(n)
	}
	return fmt.Sprintf("echo %d | %s", n, asOneCommand(p.Command))
}

// Group wraps a shell line, if need be, so that a pipe after it gets all of its output.
func Group(line string) string {
	switch {
	case strings.ContainsAny(line, "#\n"): // a comment would swallow the pipe
		return "sh -c " + Quote(line)
	case strings.ContainsAny(line, ";&") || strings.Contains(line, "||"):
		return "( " + line + " )"
	}
	return line
}

// QuotePath makes a path one word for the shell, which no command takes for a flag.
func QuotePath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return Quote(path)
}

func (p Program) line(n int) string {
	return strings.ReplaceAll(p.Command, Placeholder, strconv.Itoa(n))
}

// Run runs the program for size n, and calls read once with its standard output.
//
// The output ends early, with a plain io.EOF, if the run is cut short, so what
// read made of it counts only if the outcome is [Finished]. What read leaves
// unread is discarded. If read returns an error, the run ends and Run returns it.
//
// A fault of the program is an outcome, not an error. The other errors are that
// of ctx and a failure to start the shell. Whichever way the run ends, so does
// every process left in its process group.
func (p Program) Run(ctx context.Context, n int, read func(stdout io.Reader) error) (Result, error) {
	var d Direct
	if p.AlwaysInput || !strings.Contains(p.Command, Placeholder) {
		d.Input = strconv.Itoa(n) + "\n"
	}
	return p.run(ctx, shell(p.line(n)), d, read)
}

// A Direct is an executable and its surroundings, for a run with no shell.
type Direct struct {
	Args  []string // the executable comes first
	Input string   // a short text

	Sandbox *sandbox.Sandbox // nil for the user's own rights, folder and environment
	Access  sandbox.Access   // what Sandbox gives it
}

// RunDirect is like Run, with d in place of p.Command.
func (p Program) RunDirect(ctx context.Context, d Direct, read func(stdout io.Reader) error) (Result, error) {
	return p.run(ctx, exec.Command(d.Args[0], d.Args[1:]...), d, read)
}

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
	if d.Input != "" {
		stdin, err := pipeHolding(d.Input)
		if err != nil {
			return Result{}, err
		}
		defer release(stdin)
		cmd.Stdin = stdin
	}
	name := cmd.Path // a sandbox puts its launcher there
	proc, err := start(running, cmd, d)
	if err != nil {
		return Result{}, fmt.Errorf("cannot start %s: %w", name, err)
	}
	defer proc.close()
	if p.Timeout > 0 {
		timer := time.AfterFunc(p.Timeout, func() {
			select {
			case <-proc.exited: // only read is still at work
			default:
				end(errTimedOut)
			}
		})
		defer timer.Stop()
	}

	stderr := make(chan string, 1)
	go func() { stderr <- tail(proc.stderr) }()
	limit := p.MaxOutput
	if limit == 0 {
		limit = OutputLimit
	}
	stdout := &limited{r: proc.stdout, left: limit, passed: func() { end(errTooMuchOutput) }}
	readErr := read(stdout)
	if readErr != nil {
		end(readErr)
	}
	_, _ = io.Copy(io.Discard, stdout) // it never fails
	<-proc.exited

	result := proc.result()
	result.Stderr = <-stderr
	if d.Sandbox != nil {
		result.Blocked = cmp.Or(proc.capPassed, d.Sandbox.Refusal(result.Stderr))
	}
	switch cause := context.Cause(running); {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case proc.capPassed != "":
		result.Outcome, result.Reason, result.Killed = Crashed, proc.capPassed, true
	case errors.Is(cause, errTimedOut):
		result.Outcome, result.Reason = TimedOut, fmt.Sprintf("still running after %v", p.Timeout)
	case errors.Is(cause, errTooMuchOutput):
		result.Outcome, result.Reason = TooMuchOutput, "printed more than the limit of "+byteSize(limit)
	case readErr != nil:
		return result, readErr
	case result.ExitCode != 0 && !slices.Contains(p.OKExit, result.ExitCode):
		result.Outcome, result.Reason = Crashed, ending(cmd.ProcessState, d.Args == nil)
	}
	return result, nil
}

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

// release closes ends of pipes, which hold nothing that closing could lose.
func release(ends ...*os.File) {
	for _, end := range ends {
		_ = end.Close()
	}
}
