// Package judge decides whether what a program printed answers a problem.
//
// [Check] reads the text once, as a stream, and gives a [Verdict]. Text that
// cannot be read is an error, not a verdict: unreadable is not wrong.
package judge

import (
	"errors"
	"math/big"

	"github.com/queens/queens/solvers"
)

// Expect names what a program should print.
type Expect string

// What a program can be asked for.
const (
	All    Expect = "all"    // every solution, once, in any order
	First  Expect = "first"  // at least one solution, if there is one
	Last   Expect = "last"   // one solution, after any number of candidates
	Count  Expect = "count"  // the number of solutions
	Unique Expect = "unique" // one board of each class under the square's symmetries, or their number
)

// OneIsEnough reports whether the text need not have every solution, or their number.
func (e Expect) OneIsEnough() bool { return e == First || e == Last }

// Expectations lists the words that --expect takes.
func Expectations() []string {
	return []string{string(All), string(First), string(Count), string(Unique), string(Last)}
}

// Auto is the form that is inferred from the text. So is the empty form.
const Auto = "auto"

// MaxOutput is the most bytes that [Check] reads.
const MaxOutput = 1 << 30

// ErrTooLong marks text that runs past [MaxOutput].
var ErrTooLong = errors.New("the output is past the limit of 1 GB")

// A Verdict says what was read, and what is wrong with it.
type Verdict struct {
	Problem solvers.Problem
	Expect  Expect

	Reading string   // how the text was read, as in "lists of columns, counted from 1"
	Notes   []string // advice, such as the --expect that the text seems to be meant for
	Faults  []Fault  // at most one of each kind, gravest first; none if the answer is right

	// Boards = Invalid + Repeated + Distinct.
	Boards   int64 // boards read
	Invalid  int64 // those that are no solution
	Repeated int64 // solutions seen before; under Unique, in any rotation or reflection
	Distinct int64 // different solutions

	// Flaws counts the invalid boards that have each flaw. A board may have several.
	Flaws [NumFlaws]int64

	// Identical is set if there are several boards and all are the same.
	Identical bool

	Stated  *big.Int // the count that the text states; nil if it states none
	Want    *big.Int // the true count; nil if the verdict did not need it
	Missing *big.Int // solutions that are not in the text; nil if the verdict did not need it
}

// OK reports whether the answer is right.
func (v *Verdict) OK() bool { return len(v.Faults) == 0 }

// Fault returns the fault of the given kind, or nil.
func (v *Verdict) Fault(kind Kind) *Fault {
	for i := range v.Faults {
		if v.Faults[i].Kind == kind {
			return &v.Faults[i]
		}
	}
	return nil
}

// A Kind is a way for an answer to be wrong.
type Kind string

// The kinds of fault.
const (
	Invalid    Kind = "invalid"  // a board is no solution
	Repeated   Kind = "repeated" // a solution is printed again
	Missing    Kind = "missing"  // a solution is not printed, or the text says that there is none
	WrongCount Kind = "count"    // the stated count is not the true one
)

// A Fault is one way in which an answer is wrong.
type Fault struct {
	Kind    Kind
	Message string   // one line, as in "2 of 10 boards are repeats"
	Example *Example // the first board that shows it; nil if there is none to show
}

// An Example is a board that shows a fault. Its squares count from 0.
type Example struct {
	Number int64            // its place among the boards read, from 1; 0 for a missing board
	Line   int64            // the line of the text on which it starts, from 1; 0 for a missing board
	Queens []solvers.Square // every queen, in order of rows; some may be off the board
	Marked []solvers.Square // the squares at fault: two for an attacking pair
	Flaw   Flaw             // of an invalid board
	Reason string           // as in "the queens on 0,0 and 5,5 share a diagonal"
}

// A Flaw is what keeps a board from being a solution.
type Flaw int

// The flaws.
const (
	NoFlaw          Flaw = iota
	NoQueens             // the board is empty
	QueenCount           // it has queens, but not n
	OffBoard             // a queen is off the board
	SameRow              // two queens share a row
	SameColumn           // two queens share a column
	FallingDiagonal      // two queens have the same row - column
	RisingDiagonal       // two queens have the same row + column
	Constraint           // a placed queen is absent, or a queen is on a blocked square
	WrongSize            // it has too few or too many rows, or a row has too few or too many squares
	NumFlaws
)
