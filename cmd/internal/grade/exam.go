package grade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// An Exam is what outside programs are asked, and how their answers are read.
type Exam struct {
	Sizes  []int // in rising order
	Expect judge.Expect
	Form   string
}

// An attempt is one run of a program.
type attempt struct {
	program program.Program
	n       int
	passed  []int // the sizes before
	result  program.Result

	// These count only if the program finished.
	answer     *judge.Verdict
	unreadable error
}

// Programs runs each program at each size until it fails. It runs one at a time,
// so that a time-out is never the fault of a neighbour.
func (e Exam) Programs(ctx context.Context, programs []program.Program, progress func(done float64)) ([]Row, error) {
	var rows []Row
	for i, p := range programs {
		row := Row{Name: p.Command, Verdict: OK, Passed: []int{}}
		for j, n := range e.Sizes {
			progress((float64(i) + float64(j)/float64(len(e.Sizes))) / float64(len(programs)))
			a := attempt{program: p, n: n, passed: row.Passed}
			if err := e.run(ctx, &a); err != nil {
				return nil, fmt.Errorf("%s, at n = %d: %w", p.Command, n, err)
			}
			if a.verdict() != OK {
				failed, hints := e.diagnose(ctx, a)
				e.explain(failed, hints, &row)
				break
			}
			row.Cases, row.Passed, row.Reading = j+1, append(row.Passed, n), a.answer.Reading
		}
		rows = append(rows, row)
	}
	return rows, ctx.Err()
}

// maxHeld is the largest limit on output under which all of it is held in memory.
const maxHeld = 128 << 20

// run judges a small output once the program has ended, so that the time of the
// judging is not the program's. A large one is judged as it comes.
func (e Exam) run(ctx context.Context, a *attempt) (err error) {
	check := func(stdout io.Reader) (err error) {
		a.answer, err = judge.Check(ctx, solvers.Problem{N: a.n}, stdout, e.Expect, e.Form)
		if errors.As(err, new(*judge.Unreadable)) || errors.Is(err, judge.ErrTooLong) {
			a.unreadable, err = err, nil // a crash, if that is the cause, is the better verdict
		}
		return err
	}
	if a.program.MaxOutput = outputLimit(a.n); a.program.MaxOutput > maxHeld {
		a.result, err = a.program.Run(ctx, a.n, check)
		return err
	}
	var held []byte
	a.result, err = a.program.Run(ctx, a.n, func(stdout io.Reader) (err error) {
		held, err = io.ReadAll(stdout)
		return err
	})
	if err != nil || a.result.Outcome != program.Finished {
		return err
	}
	return check(bytes.NewReader(held))
}

// outputLimit leaves room for 64 MB of chatter, and for every solution at 64
// bytes a square. A program that prints without end on a small board then gets
// its verdict at once, not a time-out while a gigabyte is read.
func outputLimit(n int) int64 {
	all, _, ok := verify.Published(n)
	if !ok || all.BitLen() > 30 {
		return program.OutputLimit
	}
	const megabyte = 1 << 20
	boards := all.Int64() * int64(n*n) * 64
	return min(program.OutputLimit, (64+boards/megabyte)*megabyte)
}

func (a attempt) verdict() Verdict {
	switch {
	case a.result.Outcome == program.Crashed:
		return Crash
	case a.result.Outcome == program.TimedOut:
		return Timeout
	case a.result.Outcome == program.TooMuchOutput, errors.Is(a.unreadable, judge.ErrTooLong):
		return TooMuchOutput
	case a.unreadable != nil:
		return Unreadable
	case !a.answer.OK():
		return Wrong
	}
	return OK
}

// diagnose returns the attempt to report for a failed one, and its hints.
//
// What a faulty program prints at n = 2 or 3 fits many forms and many faults, so
// a slightly larger size, if the exam has one, gives a second opinion.
func (e Exam) diagnose(ctx context.Context, a attempt) (attempt, []string) {
	found := hints(ctx, a)
	// At n = 4, dropping the column check and dropping the diagonals give the same count.
	larger := slices.DeleteFunc([]int{5, 6, 4}, func(n int) bool { return !slices.Contains(e.Sizes, n) })
	if a.n < 2 || a.n > 3 || len(larger) == 0 || a.verdict() != Wrong && a.verdict() != Unreadable {
		return a, found
	}
	second := attempt{program: a.program, n: larger[0], passed: a.passed}
	if err := e.run(ctx, &second); err != nil || second.verdict() != Wrong {
		return a, found
	}
	better := hints(ctx, second)
	switch {
	case a.verdict() == Unreadable:
		return second, append(better, fmt.Sprintf("its output at n = %d could not be read, and may be wrong too", a.n))
	case len(better) > 0:
		return a, better
	}
	return a, found
}

// stderrLines is how much of a program's standard error the text shows.
const stderrLines = 8

// explain fills in the row of a program that failed.
func (e Exam) explain(a attempt, hints []string, row *Row) {
	row.Verdict, row.N, row.Reading, row.Stderr = a.verdict(), &a.n, "", a.result.Stderr
	row.Hints, row.Replay = hints, a.program.Replay(a.n)
	var text strings.Builder
	fmt.Fprintf(&text, "%s fails at n = %d\n", strings.ReplaceAll(a.program.Command, "\n", `\n`), a.n)
	switch row.Verdict {
	case Wrong:
		row.Reason, row.Reading, row.Board = a.answer.Summary(), a.answer.Reading, boardAtFault(a.answer)
		_ = a.answer.WriteText(&text) // a strings.Builder takes any write
	case Unreadable:
		row.Reason = a.unreadable.Error()
		fmt.Fprintf(&text, "%s: %s\n", row.Verdict, row.Reason)
	default:
		if row.Reason = a.result.Reason; row.Reason == "" {
			row.Reason = judge.ErrTooLong.Error()
		}
		fmt.Fprintf(&text, "%s: %s\n", row.Verdict, row.Reason)
		if last := a.result.LastError(); last != "" && row.Verdict == Crash {
			row.Reason += ": " + last
		}
	}
	if stderr := strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(a.result.Stderr)); stderr != "" {
		lines := strings.Split(stderr, "\n")
		text.WriteString("its standard error ends:\n")
		for _, line := range lines[max(0, len(lines)-stderrLines):] {
			text.WriteString("  | " + line + "\n")
		}
	}
	for _, hint := range row.Hints {
		text.WriteString("hint: " + hint + "\n")
	}
	if row.Verdict == Wrong {
		row.Hints = append(row.Hints, a.answer.Notes...) // the text has them already
	}
	if row.Verdict == Wrong || row.Verdict == Unreadable {
		row.Replay = e.judged(row.Replay, a.n)
	}
	row.Detail = text.String() + "replay: " + row.Replay
}

// judged pipes a shell line into the check that it failed.
func (e Exam) judged(line string, n int) string {
	switch {
	case strings.ContainsAny(line, "#\n"): // a comment would swallow the pipe
		line = "sh -c '" + strings.ReplaceAll(line, "'", `'\''`) + "'"
	case strings.ContainsAny(line, ";&") || strings.Contains(line, "||"):
		line = "( " + line + " )"
	}
	line += fmt.Sprintf(" | queens check %d", n)
	if e.Expect != judge.All {
		line += " --expect " + string(e.Expect)
	}
	if e.Form != judge.Auto {
		line += " --read " + e.Form
	}
	return line
}

// boardAtFault returns the row strings of the first board that shows a fault.
func boardAtFault(v *judge.Verdict) []string {
	n := v.Problem.N
	for _, f := range v.Faults {
		if f.Example == nil || n > maxBoard {
			continue
		}
		rows := make([]string, n)
		for row := range rows {
			squares := []byte(strings.Repeat(".", n))
			for _, q := range f.Example.Queens {
				if q.Row == row && q.Col >= 0 && q.Col < n {
					squares[q.Col] = 'Q'
				}
			}
			rows[row] = string(squares)
		}
		return rows
	}
	return nil
}
