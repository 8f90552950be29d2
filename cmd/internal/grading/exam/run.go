package exam

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source"
)

// A Candidate is a shell command, or a file that has been built.
type Candidate struct {
	program.Program                  // the limits on a run, and the command
	Build           *source.Build    // nil for a command
	Form            string           // how its output is read
	Sandbox         *sandbox.Sandbox // in which [Candidate.Open] builds a file
	Habits          Habits           // by which its runs are judged; empty until [Candidate.Survey]
}

// IsFunction reports whether the candidate is called by a driver, and not run as a whole.
func (c Candidate) IsFunction() bool { return c.Build != nil && c.Build.Function != "" }

// A Run is one process of a candidate, with all that it answered. The caller must call Close.
//
// It is judged only after it has exited. A judge at the other end of the pipe
// would hold the program back, and add to its time.
type Run struct {
	N      int
	Result program.Result
	Calls  []source.Call // of a function

	candidate  Candidate
	answers    []answer // the output of a program, or each new value of a function
	spool      *os.File
	oddEnding  string // says how it ended badly, if that is allowed after a right answer
	wantsInput bool
}

// WantsInput reports whether the run ended badly because it asked for more input than n.
func (r *Run) WantsInput() bool { return r.wantsInput }

// With returns the same run, to be judged by other habits.
func (r *Run) With(h Habits) *Run {
	view := *r
	view.candidate.Habits = h
	return &view
}

type answer struct {
	n    int
	text *io.SectionReader
}

func (a answer) read() io.Reader { return io.NewSectionReader(a.text, 0, a.text.Size()) }

func held(text []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(text), 0, int64(len(text)))
}

// Run asks the candidate for size n, once.
func (c Candidate) Run(ctx context.Context, n int) (_ *Run, err error) {
	if c.IsFunction() {
		return c.Call(ctx, []int{n}, 0)
	}
	r := &Run{N: n, candidate: c}
	if r.spool, err = os.CreateTemp("", "queens-output-"); err != nil {
		return nil, fmt.Errorf("cannot keep the program's output: %w", err)
	}
	var size int64
	keep := func(stdout io.Reader) (err error) {
		size, err = io.Copy(r.spool, stdout)
		return err
	}
	if c.Build == nil {
		r.Result, err = c.Program.Run(ctx, n, keep)
	} else {
		r.Result, err = c.Build.Run(ctx, c.Program, n, keep)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	r.answers = []answer{{n: n, text: io.NewSectionReader(r.spool, 0, size)}}
	r.classifyEnding()
	return r, nil
}

// Call calls a function with each size in turn, in one process, and then with the
// last again until repeat has passed.
func (c Candidate) Call(ctx context.Context, sizes []int, repeat time.Duration) (_ *Run, err error) {
	r := &Run{N: sizes[len(sizes)-1], candidate: c}
	if r.Calls, r.Result, err = c.Build.Call(ctx, c.Program, sizes, repeat); err != nil {
		return nil, err
	}
	for _, call := range r.Calls {
		if call.Answer != nil {
			r.answers = append(r.answers, answer{n: call.N, text: held(call.Answer)})
		}
	}
	return r, nil
}

// Close frees the output. It may be called again.
func (r *Run) Close() {
	if r.spool != nil {
		_, _ = r.spool.Close(), os.Remove(r.spool.Name()) // nothing in it is needed any more
		r.spool = nil
	}
}

// Head returns the start of the last answer, up to size bytes.
func (r *Run) Head(size int64) []byte { return r.part(size, false) }

func (r *Run) tail(size int64) []byte { return r.part(size, true) }

func (r *Run) part(size int64, atEnd bool) []byte {
	if len(r.answers) == 0 {
		return nil
	}
	text, offset := r.answers[len(r.answers)-1].text, int64(0)
	if size = min(size, text.Size()); atEnd {
		offset = text.Size() - size
	}
	part := make([]byte, size)
	got, _ := text.ReadAt(part, offset) // Judge reports a file that cannot be read
	return part[:got]
}

// A Digest is the same for two runs that gave the same answers to the same sizes.
type Digest [sha256.Size]byte

// Digest sums up the answers.
func (r *Run) Digest() (Digest, error) {
	sum := sha256.New()
	for _, a := range r.answers {
		_, _ = fmt.Fprintln(sum, a.n, a.text.Size()) // a hash takes any write
		if _, err := io.Copy(sum, a.read()); err != nil {
			return Digest{}, err
		}
	}
	return Digest(sum.Sum(nil)), nil
}
