package verify

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/solvers"
)

// A Failure is a fault that [Solver] found, on a problem that it has shrunk.
type Failure struct {
	Solver   string          // the name of the solver at fault
	Property string          // what did not hold, such as "boards", "count" or "threads"
	Problem  solvers.Problem // what the solver was asked
	Options  solvers.Options // and how
	Board    solvers.Board   // the board that is invalid, repeated or missing, if any
	Got      string
	Want     string
	Hints    []string // guesses at the cause, for an open board
	Replay   Options  // makes Solver find this failure again

	checked solvers.Info // of the solver that Replay is for
	cause   error
	count   *big.Int // that the solver gave, if that is what is wrong
}

func (f *Failure) because(err error) *Failure {
	f.cause = err
	return f
}

// Unwrap returns the solver's own error or a *[BoardError], if there was one.
func (f *Failure) Unwrap() error { return f.cause }

// Error draws the problem, and gives got, want, the hints and the replay, on several lines.
func (f *Failure) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s fails the %s check at n = %d", f.Solver, f.Property, f.Problem.N)
	if f.Options.Threads > 1 {
		fmt.Fprintf(&text, ", on %d threads", f.Options.Threads)
	}
	if f.Options.Portable {
		text.WriteString(", with the portable kernels")
	}
	text.WriteString("\n\n")
	if f.Problem.N > maxTextBoard && !f.Problem.IsOpen() {
		f.describe(&text)
	} else if f.Problem.N > 0 && f.Problem.N <= maxTextBoard && (len(f.Board) > 0 || !f.Problem.IsOpen()) {
		f.draw(&text)
	}
	fmt.Fprintf(&text, "got:    %s\nwant:   %s\n", f.Got, f.Want)
	for _, hint := range f.Hints {
		fmt.Fprintf(&text, "hint:   %s\n", hint)
	}
	text.WriteString("replay: ")

	r, open, openFlag := f.Replay, "", ""
	if r.OpenUpTo != 0 {
		open, openFlag = fmt.Sprintf(", OpenUpTo: %d", r.OpenUpTo), fmt.Sprintf(" --open-up-to %d", r.OpenUpTo)
	}
	if s, err := solvers.Lookup(f.checked.Name); err == nil && s.Info() == f.checked {
		fmt.Fprintf(&text, "queens verify --solver %s --sizes %d --cases %d --seed %d%s\nin Go:  ", f.checked.Name, f.Problem.N, r.Cases, r.Seed, openFlag)
	}
	fmt.Fprintf(&text, "verify.Solver(ctx, solver, verify.Options{Sizes: %#v, Cases: %d, Seed: %d%s})", r.Sizes, r.Cases, r.Seed, open)
	return text.String()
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
	legend := slices.DeleteFunc([]string{"# blocked", "P placed", "B placed and blocked"}, func(entry string) bool { return !strings.Contains(picture, entry[:1]) })
	if len(legend) > 0 {
		fmt.Fprintf(text, "    (%s)\n", strings.Join(legend, ", "))
	}
	text.WriteByte('\n')
}

// describe stands in for the drawing of a large board, most of which is placed queens.
func (f *Failure) describe(text *strings.Builder) {
	fmt.Fprintf(text, "    %d queens are placed\n", len(f.Problem.Placed))
	for _, r := range looseRows(f.Problem) {
		fmt.Fprintf(text, "    row %d is open in the free columns %s\n", r.row, brief(r.cols))
	}
	text.WriteByte('\n')
}

// brief gives the columns of a board, or the first of a large one.
func brief(b solvers.Board) string {
	if len(b) <= maxLoose {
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
