package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// A Run is how a whole program's run ended.
type Run struct {
	program.Result
	Wrote []string // the first few files that it left in its folder
}

// Run runs a whole program within the limits of p, with n as its argument and its input.
func (b *Build) Run(ctx context.Context, p program.Program, n int, read func(io.Reader) error) (program.Result, error) {
	size := strconv.Itoa(n)
	run, err := b.RunWith(ctx, p, []string{size}, size+"\n", read)
	return run.Result, err
}

// RunWith runs a whole program within the limits of p, with any arguments and input.
func (b *Build) RunWith(
	ctx context.Context, p program.Program, args []string, input string, read func(stdout io.Reader) error,
) (Run, error) {
	dir, err := sandbox.NewScratch(b.dir, "run-")
	if err != nil {
		return Run{}, err
	}
	defer sandbox.RemoveScratch(dir)
	direct := program.Direct{Args: slices.Concat(b.command, args), Input: input, Access: b.access(dir, nil)}
	result, err := b.start(ctx, p, direct, read)
	if err == nil && (result.Outcome == program.Crashed || result.Silent) {
		result, err = b.explain(ctx, p, direct, nil, result)
	}
	return Run{Result: result, Wrote: filesIn(dir)}, err
}

// Converse runs a whole program within the limits of p, with an input that may still be written.
func (b *Build) Converse(
	ctx context.Context, p program.Program, stdin *os.File, read func(stdout io.Reader) error,
) (program.Result, error) {
	dir, err := sandbox.NewScratch(b.dir, "run-")
	if err != nil {
		return program.Result{}, err
	}
	defer sandbox.RemoveScratch(dir)
	return b.start(ctx, p, program.Direct{Args: b.command, Stdin: stdin, Access: b.access(dir, nil)}, read)
}

func (b *Build) start(
	ctx context.Context, p program.Program, d program.Direct, read func(io.Reader) error,
) (program.Result, error) {
	d.Sandbox = b.box
	result, err := p.RunDirect(ctx, d, read)
	for _, message := range []*string{&result.Stderr, &result.Blocked, &result.Refused} {
		*message = b.inOwnName(*message)
	}
	return result, err
}

// explain finds out whether a guard is behind a failure that names no cause. It repeats the run in a new folder,
// traced, which would slow a program that is timed. The settings are those that were added to its environment.
func (b *Build) explain(
	ctx context.Context, p program.Program, d program.Direct, settings []string, failure program.Result,
) (program.Result, error) {
	if failure.IsExplained() || !b.box.CanTrace() {
		return failure, nil
	}
	dir, err := sandbox.NewScratch(b.dir, "run-")
	if err != nil {
		return failure, err
	}
	defer sandbox.RemoveScratch(dir)
	d.Access = b.access(dir, settings)
	d.Access.Traced = true
	again, err := b.start(ctx, p, d, discard)
	failure.Refused, failure.Blocked, failure.NoTerminal = again.Refused, again.Refused, again.NoTerminal
	return failure, err
}

func discard(io.Reader) error { return nil }

// filesIn leaves out folders and hidden files, in which runtimes keep their own things.
func filesIn(dir string) (names []string) {
	const most = 5
	entries, _ := os.ReadDir(dir) // what cannot be listed holds nothing
	for _, entry := range entries {
		if entry.Type().IsRegular() && !isHidden(entry.Name()) && len(names) < most {
			names = append(names, entry.Name())
		}
	}
	return names
}

// An Exit is the cause of an exit code other than 0.
type Exit int

// The causes.
const (
	Failed     Exit = iota // a signal, or an error that nothing caught
	Stray                  // the program chose it, or left it to chance
	EndOfInput             // it asked for more input than n
)

// ExitOf says why a whole program's run has the outcome [program.Crashed].
func (b *Build) ExitOf(r program.Result) Exit {
	switch l := b.tools.language; {
	case r.Killed:
		return Failed
	case l.uncaught == nil || !l.uncaught.MatchString(r.Stderr):
		return Stray
	case l.endOfInput.MatchString(r.Stderr):
		return EndOfInput
	}
	return Failed
}

// A Call is one call of a function.
type Call struct {
	N      int
	Time   time.Duration
	Answer []byte // what it returned, as text; nil if that is the same as the call before
}

// Call has the driver call the function with each size in turn, in one process, and
// then with the last again until repeat has passed. What the function prints is dropped.
func (b *Build) Call(
	ctx context.Context, p program.Program, sizes []int, repeat time.Duration,
) ([]Call, program.Result, error) {
	log, result, err := b.drive(ctx, p, sizes, repeat)
	if err == nil && result.Outcome == program.Finished && len(log.calls) < len(sizes) {
		result.Outcome, result.Reason = program.Crashed, fmt.Sprintf("the program ended before %s returned", b.Function)
	}
	return log.calls, result, err
}

// A callLog is what a driver wrote.
type callLog struct {
	calls      []Call
	uncallable bool
}

// drive runs the driver in a new folder.
//
// A driver finds repeat in nanoseconds, and then the sizes, in the variable QUEENS_CALLS. It writes a line to the
// file "calls" for each call: the size, the nanoseconds, and the answer if it is new. A driver that looks its
// function up writes the line "uncallable" instead, if it must.
func (b *Build) drive(
	ctx context.Context, p program.Program, sizes []int, repeat time.Duration,
) (callLog, program.Result, error) {
	dir, err := sandbox.NewScratch(b.dir, "run-")
	if err != nil {
		return callLog{}, program.Result{}, err
	}
	defer sandbox.RemoveScratch(dir)
	words := []string{strconv.FormatInt(repeat.Nanoseconds(), 10)}
	for _, n := range sizes {
		words = append(words, strconv.Itoa(n))
	}
	settings := []string{"QUEENS_CALLS=" + strings.Join(words, " ")}
	direct := program.Direct{Args: b.callCommand, Access: b.access(dir, settings)}
	result, err := b.start(ctx, p, direct, discard)
	if err != nil {
		return callLog{}, result, err
	}
	log, err := readCalls(dir)
	endedEarly := len(log.calls) < len(sizes) && !log.uncallable
	if err == nil && endedEarly {
		result, err = b.explain(ctx, p, direct, settings, result)
	}
	return log, result, err
}

// readCalls stops at a line that is torn. The function could have put a link in the place of the file.
func readCalls(dir string) (log callLog, err error) {
	if info, err := os.Lstat(filepath.Join(dir, "calls")); err != nil || !info.Mode().IsRegular() {
		return log, nil
	}
	file, err := os.OpenInRoot(dir, "calls")
	if errors.Is(err, fs.ErrPermission) {
		return log, nil
	} else if err != nil {
		return log, err
	}
	defer func() { _ = file.Close() }() // it was only read
	lines := bufio.NewReader(io.LimitReader(file, program.OutputLimit))
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return log, nil
		} else if err != nil {
			return log, err
		}
		line = bytes.TrimRight(line, "\r\n")
		call, ok := parseCall(line)
		if !ok {
			log.uncallable = string(line) == "uncallable"
			return log, nil
		}
		log.calls = append(log.calls, call)
	}
}

func parseCall(line []byte) (Call, bool) {
	size, rest, _ := bytes.Cut(line, []byte(" "))
	nanoseconds, answer, _ := bytes.Cut(rest, []byte(" "))
	n, errSize := strconv.Atoi(string(size))
	took, errTime := strconv.ParseInt(string(nanoseconds), 10, 64)
	return Call{N: n, Time: time.Duration(took), Answer: answer}, errSize == nil && errTime == nil
}
