package source

import (
	"context"
	"io"

	"github.com/queens/queens/cmd/internal/grading/program"
)

// Find returns the submissions that paths name, and those in and below the folders that they name, each once.
func Find(_ context.Context, paths, _ []string) ([]Submission, error) { return Submissions(paths) }

// Name is that of its row.
func (s Submission) Name() string {
	if s.Func == "" {
		return s.Path
	}
	return s.Path + ":" + s.Func
}

// Compile builds the submission.
func (s Submission) Compile(ctx context.Context, opts Options) (*Build, error) {
	b, err := Compile(ctx, s.Path, opts)
	if err == nil && b.MayBeWhole {
		opts.Whole = true
		b.whole, _ = Compile(ctx, s.Path, opts)
		b.MayBeWhole = b.whole != nil
	}
	return b, err
}

// A Returns is what a function's signature says that it returns.
type Returns int

// The kinds of result.
const (
	ReturnsUnknown Returns = iota // only the value can tell
	ReturnsCount
	ReturnsBoard
	ReturnsBoards
)

// AsProgram returns a view of the build that is run as a whole program. Closing either closes both.
func (b *Build) AsProgram() *Build {
	if b.whole == nil {
		return b
	}
	return b.whole
}

// NoFunction says why no function of a whole program is called.
func (b *Build) NoFunction() *NoFunctionError { return &NoFunctionError{Usual: b.Functions()} }

// A NoFunctionError says that a submission has no function that a driver can call. It gets no score.
type NoFunctionError struct {
	Usual      string
	Candidates []string // the functions that could be named
}

func (e *NoFunctionError) Error() string { return "it has no function named " + e.Usual }

// An UnbuildableError says that a submission cannot be built here, through no fault of its own.
type UnbuildableError struct {
	Cause    string
	OwnBuild bool // it could be built by other means, and then be run as a command
}

func (e *UnbuildableError) Error() string { return e.Cause }

// A Run is how a whole program's run ended.
type Run struct {
	program.Result
	Wrote []string // the first few files that it left in its folder
}

// RunWith runs a whole program within the limits of p, with arguments and an input.
func (b *Build) RunWith(
	ctx context.Context, p program.Program, args []string, input string, read func(io.Reader) error,
) (run Run, err error) {
	run.Result, err = b.inFolder(ctx, p, args, input, read, func(string) error { return nil })
	return run, err
}
