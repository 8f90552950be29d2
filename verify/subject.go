package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/queens/queens/solvers"
)

// A subject is a solver under test. Its methods trust nothing: they give the
// solver a copy of the problem, stop its listing, and turn a panic into an error.
type subject struct {
	ctx    context.Context
	solver solvers.Solver
	info   solvers.Info
	recent []*exchange // the last calls, with the oldest first
}

// remembered is how many calls a subject looks back. No generated sequence is longer.
const remembered = 16

// An exchange is a call that has been made, with what the caller still holds of it.
type exchange struct {
	call
	given solvers.Problem // the solver's copy
	seen  *observer       // nil if the options have no flag

	keptCount  *big.Int
	keptBoards []keptBoard
}

// A keptBoard is a board as the solver yielded it, and a copy of what it held then.
type keptBoard struct{ board, was solvers.Board }

// A mismatch is what is wrong with an answer.
type mismatch struct {
	got, want string
	property  string        // if it is not that of the last call
	board     solvers.Board // that is invalid, repeated or missing, if any
	cause     error
	count     *big.Int // that the solver gave, if that is what is wrong
}

func newSubject(ctx context.Context, s solvers.Solver) (_ *subject, err error) {
	if s == nil {
		return nil, errors.New("verify: the solver is nil")
	}
	defer recoverPanic(&err)
	info := s.Info()
	if info.FirstOnly {
		info.OpenOnly, info.Lists = true, true
	}
	return &subject{ctx: ctx, solver: s, info: info}, nil
}

// within returns the same solver under another context, with no call remembered.
func (s *subject) within(ctx context.Context) *subject {
	return &subject{ctx: ctx, solver: s.solver, info: s.info}
}

// takes reports whether the call is one that the solver's Info offers.
func (s *subject) takes(c call) bool {
	if s.info.FirstOnly {
		return c.lists && c.ending == complete
	}
	return s.info.Lists || !c.lists
}

// isBare reports whether the solver is a function of the size alone, which cannot tell one kind of call from another.
func (s *subject) isBare() bool {
	_, ok := s.solver.(*function)
	return ok
}

// answering returns the plain call that shows most of what the solver finds.
func (s *subject) answering(about *trial) call {
	if s.info.Lists && about.depth >= listed {
		return listing(about)
	}
	return counting(about)
}

// ask makes each call that the solver takes, until one fails or the context ends.
func (s *subject) ask(calls ...call) *Failure {
	for _, c := range calls {
		if s.ctx.Err() != nil {
			break
		}
		if !s.takes(c) {
			continue
		}
		if wrong := s.exchange(c); wrong != nil {
			return s.failure(wrong)
		}
	}
	return nil
}

// exchange makes one call. It judges the answer, and then those that the caller has kept.
func (s *subject) exchange(c call) *mismatch {
	x := &exchange{call: c, given: s.copyOfProblem(c)}
	if len(s.recent) == remembered {
		s.recent = slices.Delete(s.recent, 0, 1)
	}
	s.recent = append(s.recent, x)
	wrong := s.answer(x)
	if wrong == nil && c.with.has(withWatch) && s.info.Watchable && c.ending == complete {
		wrong = s.judgeSteps(x)
	}
	if s.ctx.Err() != nil && (wrong == nil || !errors.Is(wrong.cause, errNoReturn)) {
		return &mismatch{cause: errInterrupted}
	}
	if wrong != nil {
		return wrong
	}
	if c.ending == complete {
		c.noteRight()
	}
	return s.judgeKept()
}

// errInterrupted stands for whatever a call gave, if the caller's context ended during it.
var errInterrupted = errors.New("the context ended during the call")

func (s *subject) copyOfProblem(c call) solvers.Problem {
	p := c.about.problem
	if !c.inPlace || len(s.recent) == 0 {
		return cloneProblem(p)
	}
	old := s.recent[len(s.recent)-1].given
	p.Placed = append(old.Placed[:0], p.Placed...)
	p.Blocked = append(old.Blocked[:0], p.Blocked...)
	return p
}

// answer calls the solver, and judges all that it does during the call.
func (s *subject) answer(x *exchange) (wrong *mismatch) {
	ctx, cancel := x.context(s.ctx)
	defer cancel()
	if x.with.flags != 0 {
		x.seen = newObserver()
	}
	opts := x.with.options(x.seen)
	if x.lists {
		wrong = s.judgeListing(ctx, cancel, x, opts)
	} else {
		wrong = s.judgeCount(ctx, x, opts)
	}
	if wrong != nil && x.isCancelled() {
		wrong.want += fmt.Sprintf(", or the error of the context, which ended with %q", x.contextError())
	}
	if wrong != nil {
		return wrong
	}
	p := x.about.problem
	if !slices.Equal(p.Placed, x.given.Placed) || !slices.Equal(p.Blocked, x.given.Blocked) {
		return &mismatch{got: "the solver changed the squares of the caller's problem", want: "them unchanged"}
	}
	if x.seen != nil && x.ending == complete {
		x.seen.finished.Store(true)
	}
	return x.seen.verdict()
}

func (s *subject) judgeCount(ctx context.Context, x *exchange, opts solvers.Options) *mismatch {
	var got *big.Int
	err := guarded(func() (err error) {
		got, err = s.solver.Count(ctx, x.given, opts)
		return err
	})
	stated := func(count *big.Int) string { return "a count of " + count.String() }
	want := x.about.count
	switch {
	case x.excuses(err):
		return nil
	case err != nil:
		return &mismatch{got: err.Error(), want: stated(want), cause: err}
	case got == nil:
		return &mismatch{got: "a nil count with no error", want: stated(want)}
	case got.Cmp(want) != 0:
		return &mismatch{got: stated(got), want: stated(want), count: new(big.Int).Set(got)}
	case x.overwrites:
		got.Add(got, big.NewInt(1))
	default:
		x.keptCount = got
	}
	return nil
}

// excuses reports whether err is that of a context which the call has cancelled.
// Cancelled work may still finish, but a part of it must not pass for the whole.
func (c call) excuses(err error) bool { return c.isCancelled() && errors.Is(err, c.contextError()) }

// judgeSteps holds a watchable solver to its promise, by making the call once more.
func (s *subject) judgeSteps(x *exchange) *mismatch {
	want := x.about.count.Int64()
	if x.twice {
		want *= 2
	}
	told := x.seen.solutionSteps.Load()
	mayTellFewer := s.info.Symmetry || s.info.FirstOnly || countEmptyRows(x.about.problem) == 0
	if told != want && !mayTellFewer {
		return &mismatch{got: fmt.Sprintf("%d steps of the kind Solution", told), want: fmt.Sprint(want)}
	}
	again := &exchange{call: x.call, given: cloneProblem(x.about.problem)}
	if wrong := s.answer(again); wrong != nil {
		return wrong
	}
	if again.seen.digest.Load() != x.seen.digest.Load() {
		return &mismatch{got: "other steps when the call is made again", want: "the same steps in every run"}
	}
	return nil
}

// judgeKept requires the recent answers to be as they were given.
func (s *subject) judgeKept() *mismatch {
	for _, x := range s.recent {
		if x.keptCount != nil && x.keptCount.Cmp(x.about.count) != 0 {
			return &mismatch{
				got:  fmt.Sprintf("the count of an earlier call changed to %v: its memory is reused", x.keptCount),
				want: fmt.Sprintf("a count that stays %v", x.about.count),
			}
		}
		for _, kept := range x.keptBoards {
			if !slices.Equal(kept.board, kept.was) {
				return kept.changed("a board of an earlier call")
			}
		}
		if wrong := x.seen.verdict(); wrong != nil {
			return wrong
		}
	}
	return nil
}

func (k keptBoard) changed(name string) *mismatch {
	return &mismatch{
		got:  fmt.Sprintf("%s changed to %s after it was yielded: its memory is reused", name, brief(k.board)),
		want: "a fresh copy that stays " + brief(k.was),
	}
}

// failure reports what is wrong with the last call.
func (s *subject) failure(wrong *mismatch) *Failure {
	var calls sequence
	for _, x := range s.recent {
		calls = append(calls, x.call)
	}
	c := calls.last()
	return &Failure{
		Solver:   s.info.Name,
		Property: cmp.Or(wrong.property, c.property()),
		Problem:  cloneProblem(c.about.problem),
		Options:  c.with.options(newObserver()),
		Board:    slices.Clone(wrong.board),
		Got:      wrong.got,
		Want:     wrong.want + c.reason,
		calls:    calls,
		cause:    wrong.cause,
		count:    wrong.count,
	}
}
