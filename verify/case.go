package verify

import (
	"context"
	"fmt"
	"math/rand"

	"github.com/queens/queens/solvers"
)

// caseLimit is what the oracle spends on a problem that it is given. The open board of n = 13 is within it.
var caseLimit = limit{steps: 5_000_000, kept: 1 << 21}

// Case checks every property of s on one problem, such as one from a bug report or from [Problems].
// If the problem is a short search, it also makes sequences of calls about it and about problems like it,
// all of the same size. It returns what [Solver] would, but does not shrink the problem.
//
// An invalid problem gives an error that matches [solvers.ErrInvalid]. One that s does not take,
// or that the oracle cannot afford, gives one that matches [solvers.ErrUnsupported], and s is not
// called. The oracle takes n up to 10,000 with up to 64 rows that lack a queen. It gives up after
// 5 million steps of backtracking, or at 2 million queens in all the solutions. Any problem up to
// n = 13 is within that.
func Case(ctx context.Context, s solvers.Solver, p solvers.Problem) error {
	sub, err := newSubject(ctx, s)
	if err != nil {
		return err
	}
	if err := sub.admit(p); err != nil {
		return err
	}
	p = cloneProblem(p)
	e := effortFor(sub.info)
	f, err := sub.judgeGiven(p, e)
	if err != nil {
		return err
	}
	if f == nil {
		return ctx.Err()
	}
	f = newInquiry(sub, e, []int{p.N}).explain(f)
	f.given = &p
	return sub.conclude(f, nil)
}

// admit returns the reason, if any, that p cannot be put to the solver.
func (s *subject) admit(p solvers.Problem) error {
	switch err := p.Validate(); {
	case err != nil:
		return err
	case p.N > s.info.MaxN:
		return tooLarge(s.info, p.N)
	case p.N > maxSize:
		return unsupported("n = %d is too large: a case takes n up to %d", p.N, maxSize)
	case s.info.OpenOnly && !p.IsOpen():
		return unsupported("%s takes open boards only", s.info.Name)
	}
	return s.ctx.Err()
}

// judgeGiven returns the first failure on p, or an error if p cannot be judged.
func (s *subject) judgeGiven(p solvers.Problem, e effort) (*Failure, error) {
	if s.info.FirstOnly { // one board needs no oracle
		first := listing(openTrial(p.N, e))
		return s.ask(first, first), nil
	}
	boards, searched, err := solveGiven(p)
	if err != nil {
		return nil, err
	}
	c := newTrial(p, boards)
	c.depth, c.pick, c.turn = repeatable, len(boards)/2, mirror
	if searched { // or else the reference would search every row above the queens at fault
		if f := s.checkOracle(c); f != nil {
			return f, nil
		}
	}
	return s.ask(s.callsAbout(c, e)...), nil
}

// shortSearch is the steps of a problem that is asked for in every way. The open board of n = 10 is within it.
const shortSearch = 50_000

// callsAbout returns all that [Case] asks. A run has many cases to spread
// the turns and the options over, and this has one, so it gets them all.
func (s *subject) callsAbout(c *trial, e effort) []call {
	calls := append(s.firstCalls(c), propertiesOf(c, s.info)...)
	isWithin := func(p solvers.Problem, steps int) bool {
		_, ok := e.solve(p, steps)
		return ok
	}
	if !isWithin(c.problem, shortSearch) {
		return calls
	}
	calls = append(calls, variations(c)...)
	// Any turn but the mirror may make a search far longer.
	for t := mirror + 1; t < turns && !s.info.OpenOnly; t++ {
		if isWithin(t.problem(c.problem), shortSearch) {
			calls = append(calls, turnedCalls(c, t)...)
		}
	}
	return append(calls, s.sequencesAbout(c, e)...)
}

// sequencesAbout returns the sequences of a case, end to end.
func (s *subject) sequencesAbout(c *trial, e effort) []call {
	rng, n := rand.New(rand.NewSource(0)), c.problem.N
	given := newFamily(c, 0, e)
	calls := s.randomSequence(rng, given)
	if _, isCheap := e.solve(c.problem, e.steps); !isCheap {
		return calls
	}
	for _, pair := range s.pairs(c) {
		calls = append(calls, pair.on(given)...)
		// The given problem has had its first call, so a new one takes each unusual call first.
		if pair[0] != pair[0].plain() && n >= 1 && n <= maxThorough {
			calls = append(calls, pair.on(drawFamily(rng, n, nil, e))...)
		}
	}
	return calls
}

// solveGiven returns the solutions of p, and whether that took a search, as it does unless a
// placed queen cannot stand. The user chose p and the solver, so unlike solveWithin
// it need not be as slow as the plainest solver.
func solveGiven(p solvers.Problem) (boards []solvers.Board, searched bool, err error) {
	tooMuch := func(format string, amount int) error {
		reason := fmt.Sprintf(format, amount)
		return unsupported("the oracle cannot afford this problem of size %d: %s; place more queens", p.N, reason)
	}
	if countEmptyRows(p) > maxEmpty {
		return nil, false, tooMuch("over %d rows have no queen", maxEmpty)
	}
	o := newOracle(p, caseLimit)
	switch {
	case !o.markPlaced(p):
		return nil, false, nil
	case o.fill(0):
		return o.found, true, nil
	case o.steps > caseLimit.steps:
		return nil, false, tooMuch("backtracking takes over %d steps", caseLimit.steps)
	}
	return nil, false, tooMuch("it has over %d solutions", caseLimit.kept/p.N)
}
