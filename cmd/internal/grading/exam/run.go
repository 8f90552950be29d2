package exam

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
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
	Decision        Decision         // by which [Run.Judge] goes; the zero value assumes nothing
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

	candidate Candidate
	ending    Ending
	wrote     []string
	answers   []answer // the output of a program, or each new value of a function
	spool     *os.File // holds that output, in a scratch folder of its own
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
func (c Candidate) Run(ctx context.Context, n int) (*Run, error) {
	if c.IsFunction() {
		return c.Call(ctx, []int{n}, 0)
	}
	return c.runWhole(ctx, n, true)
}

// runWhole runs a command or a program. Unless a program is told n, it gets no argument and no input.
func (c Candidate) runWhole(ctx context.Context, n int, isTold bool) (*Run, error) {
	spool, err := newSpool()
	if err != nil {
		return nil, fmt.Errorf("cannot keep the program's output: %w", err)
	}
	r := &Run{N: n, candidate: c, spool: spool}
	var size int64
	keep := func(stdout io.Reader) (err error) {
		size, err = io.Copy(spool, stdout)
		return err
	}
	var run source.Run
	switch number := strconv.Itoa(n); {
	case c.Build == nil:
		run.Result, err = c.Program.Run(ctx, n, keep)
	case isTold:
		run, err = c.Build.RunWith(ctx, c.Program, []string{number}, number+"\n", keep)
	default:
		run, err = c.Build.RunWith(ctx, c.Program, nil, "", keep)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	r.Result, r.wrote = run.Result, run.Wrote
	r.answers = []answer{{n: n, text: io.NewSectionReader(spool, 0, size)}}
	r.classifyEnding(isTold)
	return r, nil
}

// newSpool makes its file in a scratch folder, since those are removed even if this process is killed.
func newSpool() (*os.File, error) {
	dir, err := sandbox.NewScratch("", "queens-output-")
	if err != nil {
		return nil, err
	}
	spool, err := os.Create(filepath.Join(dir, "output"))
	if err != nil {
		sandbox.RemoveScratch(dir)
	}
	return spool, err
}

// Call calls a function with each size in turn, in one process, and then with the
// last again until repeat has passed.
func (c Candidate) Call(ctx context.Context, sizes []int, repeat time.Duration) (*Run, error) {
	calls, result, err := c.Build.Call(ctx, c.Program, sizes, repeat)
	if err != nil {
		return nil, err
	}
	r := &Run{N: sizes[len(sizes)-1], Result: result, Calls: calls, candidate: c}
	if result.Outcome != program.Finished {
		r.ending = Failed
	}
	for _, call := range calls {
		if call.Answer != nil {
			r.answers = append(r.answers, answer{n: call.N, text: held(call.Answer)})
		}
	}
	return r, nil
}

// Close frees the output. It may be called again.
func (r *Run) Close() {
	if r.spool != nil {
		_ = r.spool.Close() // nothing in it is needed any more
		sandbox.RemoveScratch(filepath.Dir(r.spool.Name()))
		r.spool = nil
	}
}

// head returns the start of the last answer, up to size bytes.
func (r *Run) head(size int64) []byte {
	if len(r.answers) == 0 {
		return nil
	}
	text := r.answers[len(r.answers)-1].text
	start := make([]byte, min(size, text.Size()))
	got, _ := text.ReadAt(start, 0) // observe reports a file that cannot be read
	return start[:got]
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
