// Package printout finds the boards and the counts in what a program printed.
//
// It infers the form from n and the start of the text, then reads the rest as a
// stream. It goes by shape alone. It does not know which queens attack each
// other, so it cannot favour the reading that gives the right answer.
package printout

import (
	"context"
	"io"
	"slices"

	"github.com/queens/queens/solvers"
)

// A Board is a board as it was printed. It need not be a solution.
type Board struct {
	Line   int64            // where it starts, from 1
	Queens []solvers.Square // counted from 0, in any order; valid only during the call
	Defect string           // why it is not n by n; empty if it is
}

// A Request says what to look for.
type Request struct {
	N    int
	Form Form

	// WantCount settles text that could be a small board or a count.
	WantCount bool

	// Found is called once for each form in which the text has boards, with the
	// form's name for [ParseForm] and its description. It returns what takes them.
	Found func(name, description string) func(Board)
}

// A reader takes the boards of one form out of the text. It overwrites what it
// has read with [taken], so that no later reader reads the same bytes.
type reader interface {
	read(l line)
	finish()
}

// A family is a way to write a board. Its infer function looks at a sample and
// returns a reader, or nil if the sample has no such boards.
type family struct {
	name  string
	infer func(t *text, sample []line) reader
}

// families come in order of precedence: a row of a 0/1 matrix is not a list of
// columns, and "Solution 1: 2 4 1 3" has no pair in it.
var families = [...]family{
	{"grid", inferGrid},
	{"fen", inferFEN},
	{"chess", inferChess},
	{"columns", inferLists},
	{"pairs", inferPairs},
	{"grid", inferIndented},
	{"columns", inferLooseLists},
}

const (
	// sampleBytes is how much text decides the form, besides room for one list.
	sampleBytes = 256 << 10

	// maxPreamble is how far into the text the first board may start.
	maxPreamble = 4 << 20
)

// text is the state of one call of Read.
type text struct {
	Request
	partial bool // more text follows the sample
	drawn   bool // a grid was found, so a row of rising numbers is a ruler
	readers []reader
	counts  countReader
}

// Read reads r to its end. It hands each board to q.Found's function, and
// returns what the rest of the text says.
func Read(ctx context.Context, r io.Reader, q Request) (Statement, error) {
	return read(ctx, r, q, sampleBytes+32*min(q.N, 1<<24))
}

// read is [Read] with a sample, and so a longest line, of the given size.
func read(ctx context.Context, r io.Reader, q Request, size int) (Statement, error) {
	t := &text{Request: q, counts: countReader{n: q.N}}
	lines := newLineReader(ctx, r, size)
	for skipped := 0; skipped < maxPreamble && len(t.readers) == 0 && !lines.done; skipped += size {
		sample := lines.sample(size)
		t.partial = !lines.done
		t.infer(sample)
		for _, l := range sample {
			t.counts.read(l)
		}
	}
	for l, ok := lines.next(); ok; l, ok = lines.next() {
		for _, r := range t.readers {
			r.read(l)
		}
		t.counts.read(l)
	}
	if lines.err != nil {
		return Statement{}, lines.err
	}
	for _, r := range t.readers {
		r.finish()
	}
	return t.counts.statement(), nil
}

// infer finds the readers that the sample calls for, and runs them over it.
func (t *text) infer(sample []line) {
	if t.N < 2 {
		if !t.WantCount {
			t.start(inferTiny(t, sample), sample)
		}
		return
	}
	var found []string
	for _, f := range families {
		if slices.Contains(found, f.name) {
			continue
		}
		// A form that was ruled out still takes its text, or its numbers would pass for counts.
		if t.Form.family == "" || t.Form.family == f.name || f.name != "grid" && len(found) > 0 {
			if t.start(f.infer(t, sample), sample) {
				found = append(found, f.name)
			}
		}
	}
}

func (t *text) start(r reader, sample []line) bool {
	if r == nil {
		return false
	}
	t.readers = append(t.readers, r)
	for _, l := range sample {
		r.read(l)
	}
	return true
}

// sink returns what takes the boards of one form.
func (t *text) sink(name, description string) func(Board) {
	if t.Form.family != "" && t.Form.family != name {
		return func(Board) {}
	}
	var take func(Board)
	return func(b Board) {
		if take == nil {
			take = t.Found(name, description)
		}
		take(b)
	}
}
