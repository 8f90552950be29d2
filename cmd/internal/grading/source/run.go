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
	"time"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// Run runs a whole program within the limits of p, with n as its argument and its input.
func (b *Build) Run(ctx context.Context, p program.Program, n int, read func(stdout io.Reader) error) (program.Result, error) {
	size := strconv.Itoa(n)
	return b.inFolder(ctx, p, []string{size}, size+"\n", read, func(string) error { return nil })
}

// inFolder runs the program in a new folder, and calls after before it removes that.
func (b *Build) inFolder(ctx context.Context, p program.Program, args []string, input string, read func(io.Reader) error, after func(dir string) error) (program.Result, error) {
	dir, err := sandbox.NewScratch(b.dir, "run-")
	if err != nil {
		return program.Result{}, err
	}
	defer sandbox.RemoveScratch(dir)
	result, err := p.RunDirect(ctx, program.Direct{Args: slices.Concat(b.command, args), Input: input, Sandbox: b.box, Access: b.access(dir)}, read)
	if err != nil {
		return result, err
	}
	result.Stderr, result.Blocked = b.inOwnName(result.Stderr), b.inOwnName(result.Blocked)
	return result, after(dir)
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

// A Call is one call of an interview function.
type Call struct {
	N      int
	Time   time.Duration
	Answer []byte // what it returned, as text; nil if that is the same as the call before
}

// Call has the driver call the function with each size in turn, in one process, and
// then with the last again until repeat has passed. What the function prints is dropped.
//
// A driver gets repeat in nanoseconds and the sizes as its arguments. It writes a line to
// the file "calls" for each call: the size, the nanoseconds, and the answer if it is new.
func (b *Build) Call(ctx context.Context, p program.Program, sizes []int, repeat time.Duration) (calls []Call, result program.Result, err error) {
	args := []string{strconv.FormatInt(repeat.Nanoseconds(), 10)}
	for _, n := range sizes {
		args = append(args, strconv.Itoa(n))
	}
	result, err = b.inFolder(ctx, p, args, "", func(io.Reader) error { return nil }, func(dir string) (err error) {
		calls, err = readCalls(dir)
		return err
	})
	if err == nil && result.Outcome == program.Finished && len(calls) < len(sizes) {
		result.Outcome, result.Reason = program.Crashed, fmt.Sprintf("the program ended before %s returned", b.Function)
	}
	return calls, result, err
}

// readCalls stops at a line that is torn. The function could have put a link in the place of the file.
func readCalls(dir string) (calls []Call, err error) {
	if info, err := os.Lstat(filepath.Join(dir, "calls")); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := os.OpenInRoot(dir, "calls")
	if errors.Is(err, fs.ErrPermission) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	for lines := bufio.NewReader(io.LimitReader(file, program.OutputLimit)); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return calls, nil
		} else if err != nil {
			return nil, err
		}
		size, rest, _ := bytes.Cut(bytes.TrimRight(line, "\r\n"), []byte(" "))
		nanoseconds, answer, _ := bytes.Cut(rest, []byte(" "))
		n, errSize := strconv.Atoi(string(size))
		took, errTime := strconv.ParseInt(string(nanoseconds), 10, 64)
		if errSize != nil || errTime != nil {
			return calls, nil
		}
		calls = append(calls, Call{n, time.Duration(took), answer})
	}
}
