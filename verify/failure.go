package verify

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/queens/queens/solvers"
)

// A Failure is a fault that [Solver] or [Case] found. Solver has shrunk its problem.
// If the fault takes a sequence of calls to show, the fields describe the last, and Error gives them all.
type Failure struct {
	Solver   string          // the name of the solver at fault
	Property string          // what did not hold, such as "boards", "count", "threads" or "sequence"
	Problem  solvers.Problem // what the solver was asked
	Options  solvers.Options // and how
	Board    solvers.Board   // the board that is invalid, repeated or missing, if any
	Got      string
	Want     string
	Hints    []string // guesses at the cause
	Replay   Options  // makes Solver find this failure again; zero from Case

	calls         sequence         // the recent ones, up to the one that failed
	shown         sequence         // the calls that the report writes as Go
	needsWholeRun bool             // to replay, since other sizes may have a part in it
	checked       solvers.Info     // of the solver that Replay is for
	given         *solvers.Problem // to Case, which replays it
	cause         error
	count         *big.Int // that the solver gave, if that is what is wrong
}

// asSequence returns f as the failure of the given calls, of which its own is the last.
func (f *Failure) asSequence(calls sequence) *Failure {
	f.Property, f.shown, f.needsWholeRun = sequenceProperty, calls, true
	f.Hints = []string{hintState}
	return f
}

// conclude returns the error for a failure in a run of the given sizes.
func (s *subject) conclude(f *Failure, sizes []int) error {
	f.checked = s.info
	if errors.Is(f, errInterrupted) {
		return &interruption{f, s.ctx.Err()}
	}
	if f.Hints == nil {
		f.Hints = s.hints(f, sizes)
	}
	return f
}

// An interruption is the end of the context during a call. It names the problem, since the solver
// may have hung on it, but is no Failure, since the solver may as well have been about to answer.
type interruption struct {
	call *Failure
	err  error
}

func (e *interruption) Unwrap() error { return e.err }

func (e *interruption) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%v while %s was working on the %s check", e.err, e.call.Solver, e.call.Property)
	e.call.writeProblem(&text)
	e.call.writeReplay(&text)
	return text.String()
}

// Unwrap returns the solver's own error or a *[BoardError], if there was one.
func (f *Failure) Unwrap() error { return f.cause }

// Error draws the problem, and gives got, want, the hints and the replay, on several lines.
func (f *Failure) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s fails the %s check", f.Solver, f.Property)
	f.writeProblem(&text)
	fmt.Fprintf(&text, "got:    %s\nwant:   %s\n", f.Got, f.Want)
	for _, hint := range f.Hints {
		fmt.Fprintf(&text, "hint:   %s\n", hint)
	}
	f.writeCalls(&text)
	f.writeReplay(&text)
	return text.String()
}

// writeProblem ends the first line with the size and the options, and shows the problem below it.
func (f *Failure) writeProblem(text *strings.Builder) {
	fmt.Fprintf(text, " at n = %d", f.Problem.N)
	if len(f.calls) > 0 {
		text.WriteString(f.calls.last().with.phrase())
	}
	text.WriteString("\n\n")
	isBlank := f.Problem.IsOpen() && len(f.Board) == 0
	switch {
	case f.Problem.N > maxTextBoard && !f.Problem.IsOpen():
		f.describe(text)
	case f.Problem.N > 0 && f.Problem.N <= maxTextBoard && !isBlank:
		f.draw(text)
	}
}

func (f *Failure) writeCalls(text *strings.Builder) {
	if len(f.shown) == 0 {
		return
	}
	if f.Property == sequenceProperty {
		text.WriteString("calls:  it takes these calls, in this order\n\n")
	} else {
		text.WriteString("calls:  an earlier call about this problem may be the cause\n\n")
	}
	for line := range strings.Lines(f.shown.source()) {
		if line != "\n" {
			text.WriteString("    ")
		}
		text.WriteString(strings.ReplaceAll(line, "\t", "    "))
	}
	text.WriteByte('\n')
}

func (f *Failure) writeReplay(text *strings.Builder) {
	text.WriteString("replay: ")
	if f.given != nil {
		text.WriteString(caseSource(*f.given))
		return
	}
	if s, err := solvers.Lookup(f.checked.Name); err == nil && s.Info() == f.checked {
		text.WriteString(f.Replay.command(f.checked.Name) + "\nin Go:  ")
	}
	text.WriteString(f.Replay.source())
	if squaresOf(f.Problem) <= maxSpelled && !f.Problem.IsOpen() && !f.needsWholeRun {
		text.WriteString("\nalone:  " + caseSource(f.Problem))
	}
}

// draw writes the problem, with the board at fault on top of it.
func (f *Failure) draw(text *strings.Builder) {
	var queens, marked []solvers.Square
	for row, col := range f.Board {
		queens = append(queens, solvers.Square{Row: row, Col: col})
	}
	if fault, ok := errors.AsType[*BoardError](f.cause); ok {
		marked = fault.Squares
	}
	picture := strings.Join(Draw(f.Problem, queens, marked), "\n    ")
	text.WriteString("    " + picture + "\n")
	var legend []string
	for _, entry := range []string{"# blocked", "P placed", "B placed and blocked"} {
		if strings.Contains(picture, entry[:1]) {
			legend = append(legend, entry)
		}
	}
	if len(legend) > 0 {
		fmt.Fprintf(text, "    (%s)\n", strings.Join(legend, ", "))
	}
	text.WriteByte('\n')
}

// describe stands in for the drawing of a large board, most of which is placed queens.
func (f *Failure) describe(text *strings.Builder) {
	fmt.Fprintf(text, "    %d queens are placed\n", len(f.Problem.Placed))
	for _, r := range emptyRows(f.Problem) {
		fmt.Fprintf(text, "    row %d is open in the free columns %s\n", r.row, brief(r.cols))
	}
	text.WriteByte('\n')
}

// brief gives the columns of a board, or the first of a large one.
func brief(b solvers.Board) string {
	if len(b) <= maxEmpty {
		return fmt.Sprint([]int(b))
	}
	return strings.TrimSuffix(fmt.Sprint([]int(b[:12])), "]") + " ...]"
}

func boardCount(k int) string {
	if k == 1 {
		return "1 board"
	}
	return strconv.Itoa(k) + " boards"
}
