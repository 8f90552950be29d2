package verify_test

import (
	"context"
	"math/big"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A grower reuses one board, which it lengthens but never shortens.
type grower struct {
	backtracker
	board solvers.Board
}

func (s *grower) Solutions(_ context.Context, p solvers.Problem, opts solvers.Options) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		for _, b := range s.all(p, opts) {
			if opts.ReuseBoard {
				s.board = append(b, s.board[min(p.N, len(s.board)):]...)
				b = s.board
			}
			if !yield(b, nil) {
				return
			}
		}
	}
}

// The failure shrinks to a size at which a new solver is right.
func TestStateUnderAnOptionReplays(t *testing.T) {
	f := failureOf(t, &grower{}, verify.Options{})
	if !strings.Contains(f.Error(), "state kept between calls?") {
		t.Errorf("no hint at the state in:\n%v", f)
	}
	if again := failureOf(t, &grower{}, f.Replay); again.Error() != f.Error() {
		t.Errorf("the replay of\n%v\ngives\n%v", f, again)
	}
}

// A singleUse solver gives listings that the first range uses up.
type singleUse struct{ backtracker }

func (s singleUse) Solutions(_ context.Context, p solvers.Problem, opts solvers.Options) boardSeq {
	left := s.all(p, opts)
	return func(yield func(solvers.Board, error) bool) {
		for len(left) > 0 && yield(left[0], nil) {
			left = left[1:]
		}
	}
}

// A misnamer reports a deadline as a cancellation.
type misnamer struct{ backtracker }

func (s misnamer) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	if ctx.Err() != nil {
		return nil, context.Canceled
	}
	return s.backtracker.Count(ctx, p, opts)
}

// lateReporter calls Progress once, during the next count that has none.
func lateReporter() solvers.Solver {
	var held func(float64)
	isDone := false
	return reporter{use: func(opts solvers.Options, _ int) {
		if opts.Progress != nil {
			held = opts.Progress
		} else if held != nil && !isDone {
			isDone = true
			held(1)
		}
	}}
}

func TestFailurePointsAtItsCause(t *testing.T) {
	for want, s := range map[string]solvers.Solver{
		"hint:   a listing that is used up?":     singleUse{},
		`ended with "context deadline exceeded"`: misnamer{},
		"fails the progress check":               lateReporter(),
		"faulty_test.go:":                        backtracker{ignoresStop: true},
	} {
		if f := failureOf(t, s, verify.Options{}); !strings.Contains(f.Error(), want) {
			t.Errorf("want %q in:\n%v", want, f)
		}
	}
}
