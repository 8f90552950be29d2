// Package judge decides whether what a program printed answers a problem.
//
// [Read] reads a text as a stream, and keeps counts and examples as [Findings].
// [Findings.Judge] then only computes: it looks for faults (faults.go) and for doubts
// (doubts.go), and makes a [Result] once. [Check] does both. Every command that judges
// a solver holds its verdict in a Result, and has [Result.Text] and [Result.Reason] word it.
package judge

import (
	"errors"
	"math/big"
	"slices"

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

// Expectations lists the values of Expect.
func Expectations() []string {
	return []string{string(All), string(First), string(Count), string(Unique), string(Last)}
}

// Auto is the form that is inferred from the text. So is the empty form.
const Auto = "auto"

// MaxOutput is the most bytes that [Check] reads.
const MaxOutput = 1 << 30

// ErrTooLong marks text that runs past [MaxOutput].
var ErrTooLong = errors.New("the output is past the limit of 1 GB")

// A Verdict says in a word or two how a solver fared.
type Verdict string

// The verdicts.
const (
	OK            Verdict = "ok"
	Unreadable    Verdict = "unreadable" // neither right nor wrong
	Wrong         Verdict = "wrong"
	Crash         Verdict = "crash"
	TimeOut       Verdict = "time-out"
	TooMuchOutput Verdict = "too much output"
	CompileError  Verdict = "compile error"
	Skipped       Verdict = "skipped" // it could not be tried at all
	NotRun        Verdict = "not run" // it does not take this problem
	Dropped       Verdict = "dropped" // it is too slow for this size
)

// IsFault reports whether the solver is known to have failed.
func (v Verdict) IsFault() bool {
	return v == Wrong || v == Crash || v == TimeOut || v == TooMuchOutput || v == CompileError
}

// A Result says how a solver fared on one problem, and why.
type Result struct {
	Verdict Verdict
	Problem solvers.Problem
	Expect  Expect

	Faults []Fault // of a wrong answer: at most one of each kind, gravest first
	Cause  string  // of any other verdict but OK, as in "exit code 3"
	Stderr string  // the end of the program's standard error, or the compiler's words

	Reading string // how the text was read, as in "lists of columns, counted from 1"
	Notes   []Note
	Advice  []Advice // the settings that the text seems to be meant for

	Counts

	Stated  *big.Int // the count that the text states; nil if it states none
	Want    *big.Int // the true count; nil if the verdict did not need it
	Missing *big.Int // solutions that are not in the text; nil if the verdict did not need it
}

// Counts sum up the boards of an answer. Boards = Invalid + Repeated + Distinct.
type Counts struct {
	Boards   int64 // boards read
	Invalid  int64 // those that are no solution
	Repeated int64 // solutions seen before; under Unique, in any rotation or reflection
	Distinct int64 // different solutions

	// Flaws counts the invalid boards that have each flaw. A board may have several.
	Flaws [NumFlaws]int64

	// Identical is set if there are several boards and all are the same.
	Identical bool
}

// A Note is something that was seen, and does not change the verdict.
type Note struct {
	About Topic
	Text  string
}

// A Topic is what the notes of several sizes have in common, whatever their figures.
type Topic int

// The topics.
const (
	OtherForm Topic = iota
	OtherSizes
	SecondListing
	InvalidBesideCount
	OddEnding
)

// Failed returns the result of a solver whose answer, if it gave one, was not judged.
func Failed(v Verdict, p solvers.Problem, cause string) Result {
	return Result{Verdict: v, Problem: p, Cause: cause}
}

// OK reports whether the answer is right.
func (r Result) OK() bool { return r.Verdict == OK }

// Fault returns the fault of the given kind, or nil.
func (r Result) Fault(kind Kind) *Fault {
	if i := slices.IndexFunc(r.Faults, func(f Fault) bool { return f.Kind == kind }); i >= 0 {
		return &r.Faults[i]
	}
	return nil
}

// Advice is a sentence that may end in settings, of which the user should try one.
type Advice struct {
	Lead string // as in "if the program stops at its first solution, use"
	Try  []Setting
}

// Advise returns the advice to give an option one of some values, or with none, to look at the option.
func Advise(lead string, option Option, values ...string) Advice {
	if len(values) == 0 {
		values = []string{""}
	}
	advice := Advice{Lead: lead}
	for _, value := range values {
		advice.Try = append(advice.Try, Setting{option, value})
	}
	return advice
}

// A Setting is an option with its value, if it has one.
type Setting struct {
	Option Option
	Value  string
}

// An Option is a choice that a command leaves to its user.
type Option int

// The options.
const (
	Expecting     Option = iota // what a program must print
	ReadingAs                   // the form of its output
	AtSizes                     // the sizes to try
	TimeLimit                   // of a run
	RunCount                    // how many runs are timed
	AcceptingExit               // exit codes that are no crash
	AsCommand                   // a shell command in place of a file
	Unconfined                  // no sandbox
	Naming                      // the function to call
)

// A Spelling writes a setting as the user of a command would type it.
type Spelling func(Setting) string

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
	Number  int64            // its place among the boards read, from 1; 0 for a missing board
	Line    int64            // the line of the text on which it starts, from 1; 0 for a missing board
	Queens  []solvers.Square // in order of rows, up to 65,536; some may be off the board
	Marked  []solvers.Square // the squares at fault: two for an attacking pair
	Printed []string         // its lines as the program printed them, raw
	Flaw    Flaw             // of an invalid board
	Reason  string           // as in "the queens on 0,0 and 5,5 share a diagonal"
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
