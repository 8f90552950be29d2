package trace

import (
	"slices"

	"github.com/queens/queens/solvers"
)

// A Finding is what a reader must be told of a step, for the step to agree with the board.
// The text and the page only put it into words. player.js lists the findings in the same order.
type Finding uint8

// The findings. Where one speaks of a queen, that is the step's Queen.
const (
	Nothing Finding = iota

	// A look that decides about one square may find these. A solver may look before it checks the
	// blocked squares and the given queens, so a look that finds no queen does not make the square free.

	Refused         // it came upon a queen that attacks the square
	Harmless        // it came upon a queen that does not
	OffBoard        // it was at a square off the board
	OtherIsBlocked  // it was at a blocked square
	GivenNotReached // it was at a line with a given queen, which the search has yet to place
	SquareIsBlocked // it found no queen, but the square is blocked
	GivenAttacks    // it found no queen, but a given queen on another line attacks the square

	// A queen may be placed on an attacked square for these reasons.

	NotChecked     // the solver checks only full boards
	ForcedTogether // it and its attacker were each on the last open square of a line; also of the dead end after

	// Contradiction is for a look at a line, when the given queens cannot all stand.
	Contradiction
)

func attacks(a, b solvers.Square) bool {
	isShared := func(look solvers.StepKind) bool { return share(look, a, b) }
	return a.Row == b.Row || slices.ContainsFunc(lineLooks, isShared)
}

// lineLooks are the looks at the entry for a column or a diagonal.
var lineLooks = []solvers.StepKind{solvers.LookColumn, solvers.LookRising, solvers.LookFalling}

// share reports whether two squares lie on one line of the kind that a look is at.
func share(look solvers.StepKind, a, b solvers.Square) bool {
	switch look {
	case solvers.LookColumn:
		return a.Col == b.Col
	case solvers.LookRising:
		return a.Row+a.Col == b.Row+b.Col
	case solvers.LookFalling:
		return a.Row-a.Col == b.Row-b.Col
	}
	return false
}

// A follower keeps the board of a search, step by step, and so can explain each step.
type follower struct {
	problem        solvers.Problem
	isContradicted bool // the given queens cannot all stand

	standing     []solvers.Square
	placed       Step // the last placement
	looksAtLines bool // the solver places a queen only where it has seen the square open
}

func newFollower(p solvers.Problem) *follower {
	_, _, attack := p.Attack()
	isBlocked := func(s solvers.Square) bool { return slices.Contains(p.Blocked, s) }
	return &follower{problem: p, isContradicted: attack || slices.ContainsFunc(p.Placed, isBlocked)}
}

func (f *follower) follow(s solvers.Step) Step {
	step := Step{Step: s}
	switch s.Kind {
	case solvers.Place:
		step.Finding, step.Queen = f.place(s)
		f.placed = step
	case solvers.Solution:
		step.Board = f.board()
	case solvers.DeadEnd:
		if f.placed.Finding == ForcedTogether {
			step.Finding, step.Queen, step.Square = ForcedTogether, f.placed.Queen, f.placed.Square
		}
	case solvers.LookLine:
		f.looksAtLines = true
		if f.isContradicted && s.Bad {
			step.Finding = Contradiction
		}
	default:
		step.Finding, step.Queen = f.look(s)
	}
	return step
}

func (f *follower) board() solvers.Board {
	board := make(solvers.Board, f.problem.N)
	for _, q := range slices.Concat(f.problem.Placed, f.standing) {
		board[q.Row] = q.Col
	}
	return board
}

func (f *follower) place(s solvers.Step) (Finding, solvers.Square) {
	attacker, isAttacked := find(f.standing[:s.Depth], func(q solvers.Square) bool { return attacks(q, s.Square) })
	f.standing = append(f.standing[:s.Depth], s.Square)
	switch {
	case !isAttacked:
		return Nothing, solvers.Square{}
	case f.looksAtLines:
		return ForcedTogether, attacker
	}
	return NotChecked, attacker
}

// look explains a look that decides about one square.
func (f *follower) look(s solvers.Step) (Finding, solvers.Square) {
	p, atSquare := f.problem, s.Kind == solvers.LookSquare
	isLookedAt := func(q solvers.Square) bool { return atSquare && q == s.Other || share(s.Kind, q, s.Square) }

	// The queens in or below the row of the square may have been taken back, which is no step.
	seen, sawQueen := find(f.standing, func(q solvers.Square) bool { return q.Row < s.Square.Row && isLookedAt(q) })
	given, sawGiven := find(p.Placed, isLookedAt)
	attacksSquare := func(q solvers.Square) bool { return q != s.Square && attacks(q, s.Square) }
	attacker, isAttacked := find(p.Placed, attacksSquare)
	switch {
	case sawQueen && s.Bad:
		return Refused, seen
	case sawQueen:
		return Harmless, seen
	case sawGiven:
		return GivenNotReached, given
	case atSquare && (s.Other.Col < 0 || s.Other.Col >= p.N):
		return OffBoard, solvers.Square{}
	case atSquare && slices.Contains(p.Blocked, s.Other):
		return OtherIsBlocked, solvers.Square{}
	case slices.Contains(p.Blocked, s.Square):
		return SquareIsBlocked, solvers.Square{}
	case isAttacked:
		return GivenAttacks, attacker
	}
	return Nothing, solvers.Square{}
}

func find(queens []solvers.Square, wanted func(solvers.Square) bool) (solvers.Square, bool) {
	if i := slices.IndexFunc(queens, wanted); i >= 0 {
		return queens[i], true
	}
	return solvers.Square{}, false
}
