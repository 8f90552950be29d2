// Package printout finds the boards and the numbers in what a program printed.
//
// It reads a page at a time, in three stages:
//
//  1. The page is cut into tokens (tokens.go), without its frame (frame.go).
//  2. Each form proposes a reader, which says what boards it finds and which
//     tokens it claims for them (forms.go has the table).
//  3. The arbiter accepts the readers that explain the most (arbiter.go). Every
//     number that they leave is a claim (statement.go), unless its words (roles.go)
//     or its course from line to line (series.go) explain it.
//
// It goes by shape alone. It does not know which queens attack each other, so it
// cannot favour the reading that gives the right answer.
package printout

import (
	"bytes"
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

	page     *page
	from, to int64
}

// Keep returns the board with queens that stay valid after the call. It may use the memory of room.
func (b Board) Keep(room []solvers.Square) Board {
	queens := b.Queens
	if len(queens) < hugeBoard { // the memory of a huge board is its own
		queens = slices.Grow(room[:0], len(b.Queens))[:len(b.Queens)]
		copy(queens, b.Queens)
	}
	return Board{Line: b.Line, Queens: queens, Defect: b.Defect}
}

// Printed returns the lines that hold the board, or of long lines the part near it, or
// nil for a board that spans pages. It is valid only during the call.
func (b Board) Printed() []byte {
	const margin = 60
	if b.page == nil || b.to <= b.page.offset || len(b.Queens) >= hugeBoard {
		return nil
	}
	text, from, to := b.page.text, int(max(b.from-b.page.offset, 0)), int(b.to-b.page.offset)
	if start := max(from-margin, 0); start == 0 || bytes.IndexByte(text[start:from], '\n') >= 0 {
		from = start + bytes.LastIndexByte(text[start:from], '\n') + 1
	}
	if rest, _, _ := bytes.Cut(text[to:min(to+margin, len(text))], []byte("\n")); len(rest) < margin {
		to += len(rest)
	}
	return text[from:to]
}

// A Request says what to look for.
type Request struct {
	N    int
	Form Form

	// WantCount settles text that could be a small board or a count.
	WantCount bool

	// Found is called once for each way in which the text has boards, with the
	// form's name for [ParseForm] and a description. It returns what takes them.
	Found func(name, description string) func(Board)
}

// Read reads r to its end. It hands each board to q.Found's function, and
// returns what the rest of the text says.
func Read(ctx context.Context, r io.Reader, q Request) (Statement, error) {
	// A page holds a whole list of n numbers or pairs, unless the board is huge.
	return read(ctx, r, q, 256<<10+32*min(q.N, hugeBoard))
}

func read(ctx context.Context, r io.Reader, q Request, pageSize int) (Statement, error) {
	pages, readers := newPager(r, pageSize, q.N), arbiter{Request: q}
	rest := leftovers{n: q.N, phrases: map[string]*phrase{}, namedN: map[string]bool{}}
	rest.Blank = true
	for {
		if err := ctx.Err(); err != nil {
			return Statement{}, err
		}
		p, err := pages.next()
		if err != nil {
			return Statement{}, err
		}
		if p.binary {
			rest.doubt(p.firstLine, "and those after it hold binary data, not text")
			return rest.Statement, nil
		}
		unclaimed, overflow := readers.read(p)
		if overflow > 0 {
			rest.doubt(overflow, "has a board in yet another form, past the limit of %d", maxReadings)
		}
		rest.readPage(unclaimed)
		if p.last {
			return rest.statement(), nil
		}
	}
}
