// Package program runs somebody's solver, in any language, as a process.
// It streams what the solver prints, bounds its time and its output, and says
// how it ended and what it used.
package program

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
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

	Timeout   time.Duration // the bound on each run's [Result.Elapsed]; 0 is none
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
	Stdin *os.File // in place of Input; the caller closes it

	Sandbox *sandbox.Sandbox // nil for the user's own rights, folder and environment
	Access  sandbox.Access   // what Sandbox gives it
}

// RunDirect is like Run, with d in place of p.Command.
func (p Program) RunDirect(ctx context.Context, d Direct, read func(stdout io.Reader) error) (Result, error) {
	return p.run(ctx, exec.Command(d.Args[0], d.Args[1:]...), d, read)
}
