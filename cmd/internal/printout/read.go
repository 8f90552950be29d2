// Package printout finds the boards and the numbers in what a program printed.
//
// It reads a page at a time, in three stages:
//
//  1. The page is cut into tokens (tokens.go).
//  2. Each form proposes a reader, which says what boards it finds and which
//     tokens it claims for them (forms.go has the table).
//  3. The arbiter accepts the readers that explain the most (arbiter.go). Every
//     number that they leave is ranked and handed on (statement.go).
//
// It goes by shape alone. It does not know which queens attack each other, so it
// cannot favour the reading that gives the right answer.
package printout

import (
	"context"
	"io"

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

	// Found is called once for each way in which the text has boards, with the
	// form's name for [ParseForm] and a description. It returns what takes them.
	Found func(name, description string) func(Board)
}

// Read reads r to its end. It hands each board to q.Found's function, and
// returns what the rest of the text says.
func Read(ctx context.Context, r io.Reader, q Request) (Statement, error) {
	// A page must hold a whole list of n numbers or pairs.
	return read(ctx, r, q, 256<<10+32*min(q.N, 1<<24))
}

func read(ctx context.Context, r io.Reader, q Request, pageSize int) (Statement, error) {
	pages, judge, rest := newPager(r, pageSize), arbiter{Request: q}, newLeftovers(q.N)
	for {
		if err := ctx.Err(); err != nil {
			return Statement{}, err
		}
		p, err := pages.next()
		if err != nil {
			return Statement{}, err
		}
		if p.binary {
			return Statement{Doubt: &Doubt{p.firstLine, "and those after it hold binary data, not text"}}, nil
		}
		unclaimed, doubt := judge.read(p)
		rest.doubt(doubt)
		if rest.read(unclaimed); p.last {
			return rest.statement(), nil
		}
	}
}
