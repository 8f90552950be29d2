package verify

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/queens/queens/solvers"
)

// A boardSeq is what Solutions returns.
type boardSeq = iter.Seq2[solvers.Board, error]

// judgeListing calls Solutions, and judges the boards. The function cancel ends ctx.
func (s *subject) judgeListing(ctx context.Context, cancel func(), x *exchange, opts solvers.Options) *mismatch {
	var boards boardSeq
	err := guarded(func() error {
		boards = s.solver.Solutions(ctx, x.given, opts)
		return nil
	})
	switch {
	case err != nil:
		return &mismatch{got: err.Error(), want: "a listing", cause: err}
	case s.info.FirstOnly:
		return judgeFirst(x.about.problem, boards)
	case !x.about.hasBoards():
		return s.judgeLargeListing(x.about, boards)
	}
	wrong := s.judgeBoards(x, boards, cancel)
	if wrong != nil || !x.twice {
		return wrong
	}
	wrong = s.judgeBoards(x, boards, cancel)
	if wrong != nil {
		wrong.got += ", in a second range over the same listing"
	}
	return wrong
}

// visit shows the boards to more, until that returns false.
func visit(boards boardSeq, more func(solvers.Board) bool) error {
	return guarded(func() (last error) {
		for b, err := range boards {
			switch {
			case last != nil:
				return errors.New("the listing went on after its error: " + last.Error())
			case err != nil && b != nil:
				return fmt.Errorf("the board %s together with the error: %s", brief(b), err.Error())
			case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
				last = err // it may be excused, so what follows it matters
			case err != nil:
				return err
			case !more(b):
				return nil
			}
		}
		return last
	})
}

// take returns copies of the first boards, up to limit.
func take(boards boardSeq, limit int) (got []solvers.Board, err error) {
	err = visit(boards, func(b solvers.Board) bool {
		got = append(got, append(solvers.Board{}, b...))
		return len(got) < limit
	})
	return got, err
}

// receive ranges over the boards as the call says. It returns them as they
// were when given, and those that the caller has a right to keep.
func (c call) receive(boards boardSeq, cancel func()) (got []solvers.Board, kept []keptBoard, err error) {
	// One board too many is always invalid or repeated, so there is no need to see more.
	limit := len(c.about.boards) + 1
	if c.ending == stopped {
		limit = min(limit, c.at)
	}
	err = visit(boards, func(b solvers.Board) bool {
		was := append(solvers.Board{}, b...)
		got = append(got, was)
		switch {
		case c.with.has(reuseBoard): // the board stays the solver's
		case c.overwrites:
			clear(b)
		default:
			kept = append(kept, keptBoard{b, was})
		}
		if c.ending == cancelledAtBoard && len(got) == c.at {
			cancel()
		}
		return len(got) < limit
	})
	return got, kept, err
}

// judgeBoards ranges over a listing whose boards the oracle knows.
func (s *subject) judgeBoards(x *exchange, boards boardSeq, cancel func()) *mismatch {
	got, kept, err := x.receive(boards, cancel)
	if wrong := s.compareBoards(x.call, got, err); wrong != nil {
		return wrong
	}
	for i, k := range kept {
		if !slices.Equal(k.board, k.was) {
			wrong := k.changed(fmt.Sprint("board ", i+1))
			wrong.board = k.was
			return wrong
		}
	}
	if len(kept) > 0 { // memory that is used again shows at one end or the other
		x.keptBoards = append(x.keptBoards, kept[0], kept[len(kept)-1])
	}
	return nil
}

// compareBoards requires got to be what the call should give, in order if the solver promises that.
func (s *subject) compareBoards(c call, got []solvers.Board, err error) *mismatch {
	want := c.about.boards
	isCut := c.ending == stopped && c.at <= len(want)
	if isCut {
		want = want[:c.at]
	}
	if err == nil && slices.EqualFunc(got, want, slices.Equal) {
		return nil
	}
	wanted := boardCount(len(want))
	if isCut {
		wanted += ", and a clean stop when the caller takes no more"
	}
	sorted, wrong := sortSolutions(c.about.problem, got)
	switch {
	case wrong != nil:
		return wrong
	case c.excuses(err):
		return nil
	case err != nil:
		return &mismatch{got: err.Error(), want: wanted, cause: err}
	case len(got) < len(want) && !isCut:
		missing := firstMissing(want, sorted)
		return &mismatch{got: boardCount(len(got)) + ", without " + brief(missing), want: wanted, board: missing}
	case len(got) != len(want):
		return &mismatch{got: boardCount(len(got)), want: wanted}
	}
	for i, b := range got {
		if s.info.Ordered && !slices.Equal(b, want[i]) {
			got := fmt.Sprintf("%s as board %d", brief(b), i+1)
			return &mismatch{got: got, want: brief(want[i]) + ", in lexicographic order", board: b}
		}
	}
	return nil
}

// firstMissing takes two sorted lists, of which some is the shorter.
func firstMissing(all, some []solvers.Board) solvers.Board {
	for i, b := range some {
		if !slices.Equal(b, all[i]) {
			return all[i]
		}
	}
	return all[len(some)]
}

// sortSolutions requires the boards to solve p and to differ, and returns them in lexicographic order.
func sortSolutions(p solvers.Problem, boards []solvers.Board) ([]solvers.Board, *mismatch) {
	for _, b := range boards {
		if wrong := judgeBoard(p, b); wrong != nil {
			return nil, wrong
		}
	}
	sorted := slices.SortedFunc(slices.Values(boards), slices.Compare)
	for i := 1; i < len(sorted); i++ {
		if slices.Equal(sorted[i-1], sorted[i]) {
			return nil, repeated(sorted[i])
		}
	}
	return sorted, nil
}

func judgeBoard(p solvers.Problem, b solvers.Board) *mismatch {
	err := Board(p, b)
	if err == nil {
		return nil
	}
	got := brief(b) + ", where " + err.Error()
	return &mismatch{got: got, want: "only solutions", board: slices.Clone(b), cause: err}
}

func repeated(b solvers.Board) *mismatch {
	return &mismatch{got: brief(b) + " twice", want: "each board once", board: b}
}

// judgeFirst requires a solution of an open board, unless it has none.
func judgeFirst(p solvers.Problem, boards boardSeq) *mismatch {
	exists := p.N != 2 && p.N != 3
	want := "a solution"
	if !exists {
		want = "no solution"
	}
	got, err := take(boards, 1)
	_, wrong := sortSolutions(p, got)
	switch {
	case wrong != nil:
		wrong.want = want
		return wrong
	case err != nil:
		return &mismatch{got: err.Error(), want: want, cause: err}
	case exists && len(got) == 0:
		return &mismatch{got: "no solution", want: want}
	}
	return nil
}

// judgeLargeListing judges an open board that is too large for the oracle.
// Boards that are valid, differ and are as many as published must be all of them.
func (s *subject) judgeLargeListing(open *trial, boards boardSeq) (wrong *mismatch) {
	p, total := open.problem, int(open.count.Int64())
	var keys []uint64
	err := visit(boards, func(b solvers.Board) bool {
		wrong = judgeBoard(p, b)
		keys = append(keys, keyOf(b))
		return wrong == nil && len(keys) <= total // one too many is a repeat
	})
	switch {
	case wrong != nil:
		return wrong
	case err != nil:
		return &mismatch{got: err.Error(), want: boardCount(total), cause: err}
	}
	inOrder := slices.IsSorted(keys)
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			return repeated(boardOf(keys[i], p.N))
		}
	}
	switch {
	case len(keys) < total:
		return s.tooFew(p, keys, total)
	case s.info.Ordered && !inOrder:
		return &mismatch{got: "the boards in another order", want: "lexicographic order"}
	}
	return nil
}

// tooFew looks for a board that the sorted keys lack. The verdict stands without it.
func (s *subject) tooFew(p solvers.Problem, keys []uint64, total int) *mismatch {
	wrong := &mismatch{got: boardCount(len(keys)), want: boardCount(total)}
	for b := range solvers.Solutions(s.ctx, p, solvers.Options{Threads: 1}) {
		if _, listed := slices.BinarySearch(keys, keyOf(b)); b != nil && !listed {
			wrong.board = b
			wrong.got += ", without " + brief(b)
			break
		}
	}
	return wrong
}

// keyOf packs a board of up to 16 rows into a nibble for each row, so that keys sort as boards do.
func keyOf(b solvers.Board) (key uint64) {
	for _, col := range b {
		key = key<<4 | uint64(col)
	}
	return key
}

func boardOf(key uint64, n int) solvers.Board {
	b := make(solvers.Board, n)
	for row := n - 1; row >= 0; row-- {
		b[row] = int(key & 15)
		key >>= 4
	}
	return b
}
