package verify

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/queens/queens/solvers"
)

// lookSource is printed with a sequence that needs it.
//
//go:embed look.go
var lookSource string

// String spares gopter, which formats every sequence, from printing its problems.
func (calls sequence) String() string { return fmt.Sprintf("%d calls", len(calls)) }

// source returns a Go function that makes the calls. It prints the answers
// at its end, so that one which has changed since it was given shows too.
func (calls sequence) source() string {
	var w sourceWriter
	w.line(0, "func replay(ctx context.Context, solver solvers.Solver) {")
	for i, c := range calls {
		if i == 0 || c.about != calls[i-1].about {
			w.problem(c, i == 0)
		}
		w.call(c, i+1)
		w.line(0, "")
	}
	for i, c := range calls {
		w.line(1, "fmt.Println(%s, err%d) // want %s", c.variable(i+1), i+1, c.wanted())
	}
	w.line(0, "}")
	if slices.ContainsFunc(calls, call.endsAtLook) {
		_, declarations, _ := strings.Cut(strings.ReplaceAll(lookSource, "\r", ""), "\n)\n")
		w.WriteString(declarations)
	}
	return w.String()
}

type sourceWriter struct{ strings.Builder }

func (w *sourceWriter) line(depth int, format string, args ...any) {
	w.WriteString(strings.Repeat("\t", depth) + fmt.Sprintf(format, args...) + "\n")
}

func (w *sourceWriter) problem(c call, isFirst bool) {
	p := c.about.problem
	switch {
	case isFirst:
		w.line(1, "p := %s", problemSource(p))
	case c.inPlace:
		w.line(1, "p.N = %d", p.N)
		w.line(1, "p.Placed = append(p.Placed[:0], %s...)", squaresSource(p.Placed))
		w.line(1, "p.Blocked = append(p.Blocked[:0], %s...)", squaresSource(p.Blocked))
	default:
		w.line(1, "p = %s", problemSource(p))
	}
}

// call writes the call of the given number, which its variables end in.
func (w *sourceWriter) call(c call, number int) {
	arguments := fmt.Sprintf("%s, p, %s", w.context(c, number), c.with.source())
	if c.lists {
		w.listing(c, number, arguments)
		return
	}
	w.line(1, "count%d, err%[1]d := solver.Count(%s)", number, arguments)
	if c.overwrites {
		w.line(1, "count%d.Add(count%[1]d, big.NewInt(1))", number)
	}
}

// context writes the context of a call, and returns its name.
func (w *sourceWriter) context(c call, number int) string {
	if !c.isCancelled() {
		return "ctx"
	}
	made := "context.WithCancel(ctx)"
	switch c.ending {
	case expiredBefore:
		made = "context.WithTimeout(ctx, 0)"
	case cancelledAtLook:
		made = fmt.Sprintf("endAtLook(ctx, %d, context.Canceled)", c.at)
	case expiredAtLook:
		made = fmt.Sprintf("endAtLook(ctx, %d, context.DeadlineExceeded)", c.at)
	}
	w.line(1, "ctx%d, cancel%[1]d := %s", number, made)
	if c.ending == cancelledBefore {
		w.line(1, "cancel%d()", number)
	} else {
		w.line(1, "defer cancel%d()", number)
	}
	return fmt.Sprint("ctx", number)
}

func (w *sourceWriter) listing(c call, number int, arguments string) {
	boards, source := c.variable(number), "solver.Solutions("+arguments+")"
	w.line(1, "var %s []solvers.Board", boards)
	w.line(1, "var err%d error", number)
	if c.twice {
		w.line(1, "listing%d := %s", number, source)
		source = fmt.Sprint("listing", number)
		w.line(1, "for range %s {", source)
		w.line(1, "}")
	}
	w.line(1, "for board, err := range %s {", source)
	w.when(2, "err != nil", fmt.Sprintf("err%d = err", number), "break")
	if c.overwrites || c.with.has(reuseBoard) {
		w.line(2, "%s = append(%[1]s, slices.Clone(board))", boards)
	} else {
		w.line(2, "%s = append(%[1]s, board)", boards)
	}
	if c.overwrites && !c.with.has(reuseBoard) {
		w.line(2, "clear(board)")
	}
	hasEnough := fmt.Sprintf("len(%s) == %d", boards, c.at)
	switch c.ending {
	case stopped:
		w.when(2, hasEnough, "break")
	case cancelledAtBoard:
		w.when(2, hasEnough, fmt.Sprintf("cancel%d()", number))
	}
	w.line(1, "}")
}

func (w *sourceWriter) when(depth int, condition string, statements ...string) {
	w.line(depth, "if %s {", condition)
	for _, statement := range statements {
		w.line(depth+1, "%s", statement)
	}
	w.line(depth, "}")
}

func (c call) variable(number int) string {
	if c.lists {
		return fmt.Sprint("boards", number)
	}
	return fmt.Sprint("count", number)
}

// wanted says what the variable of the call should hold.
func (c call) wanted() string {
	count := c.about.count
	var text string
	switch {
	case count == nil:
		text = "a solution"
	case !c.lists && c.overwrites:
		text = fmt.Sprintf("%v + 1", count)
	case !c.lists:
		text = count.String()
	case c.ending == stopped:
		text = boardCount(min(c.at, int(count.Int64())))
	default:
		text = boardCount(int(count.Int64()))
	}
	if c.isCancelled() {
		text += ", or the context's error"
	}
	return text
}

func problemSource(p solvers.Problem) string {
	text := fmt.Sprintf("solvers.Problem{N: %d", p.N)
	if len(p.Placed) > 0 {
		text += ", Placed: " + squaresSource(p.Placed)
	}
	if len(p.Blocked) > 0 {
		text += ", Blocked: " + squaresSource(p.Blocked)
	}
	return text + "}"
}

func squaresSource(squares []solvers.Square) string {
	var each []string
	for _, s := range squares {
		each = append(each, fmt.Sprintf("{Row: %d, Col: %d}", s.Row, s.Col))
	}
	return "[]solvers.Square{" + strings.Join(each, ", ") + "}"
}

// maxSpelled is the most squares that are written out in a call of [Case].
const maxSpelled = 24

// caseSource returns the call of [Case] for p.
func caseSource(p solvers.Problem) string {
	if squaresOf(p) > maxSpelled {
		return "verify.Case(ctx, solver, problem)"
	}
	return "verify.Case(ctx, solver, " + problemSource(p) + ")"
}

// source returns the call of [Solver] with these options.
func (o Options) source() string {
	var fields []string
	if len(o.Sizes) > 0 {
		fields = append(fields, fmt.Sprintf("Sizes: %#v", o.Sizes))
	}
	fields = append(fields, fmt.Sprintf("Cases: %d, Seed: %d", o.Cases, o.Seed))
	if o.OpenUpTo != 0 {
		fields = append(fields, fmt.Sprintf("OpenUpTo: %d", o.OpenUpTo))
	}
	return "verify.Solver(ctx, solver, verify.Options{" + strings.Join(fields, ", ") + "})"
}

// command returns the command that verifies a built-in solver with these options.
func (o Options) command(solver string) string {
	line := "queens verify --solver " + solver
	if len(o.Sizes) > 0 {
		line += " --sizes " + strings.ReplaceAll(strings.Trim(fmt.Sprint(o.Sizes), "[]"), " ", ",")
	}
	line += fmt.Sprintf(" --cases %d --seed %d", o.Cases, o.Seed)
	if o.OpenUpTo != 0 {
		line += fmt.Sprintf(" --open-up-to %d", o.OpenUpTo)
	}
	return line
}
