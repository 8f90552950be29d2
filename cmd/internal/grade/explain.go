package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/exam"
	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
)

// explain fills in the row of a program that failed.
func (g *grader) explain(a exam.Attempt, hints []string, row *Row) {
	row.Verdict, row.N, row.Reason, row.Reading, row.Stderr = a.Verdict, &a.N, a.Reason(), "", a.Result.Stderr
	row.Hints, row.Replay = hints, g.replay(a)
	var text strings.Builder
	fmt.Fprintf(&text, "%s fails at n = %d\n", oneLine(row.Name), a.N)
	switch a.Verdict {
	case exam.Wrong:
		row.Reading = a.Answer.Reading
		if i := slices.IndexFunc(a.Answer.Faults, func(f judge.Fault) bool { return f.Example != nil }); i >= 0 && a.Answer.Problem.N <= maxBoard {
			row.example = a.Answer.Faults[i].Example
			row.Board = rowStrings(a.Answer.Problem.N, row.example)
		}
		_ = a.Answer.WriteText(&text) // a strings.Builder takes any write
	case exam.Unreadable:
		row.Reason = a.Unreadable.Error()
		text.WriteString(row.Reason + "\n")
	default:
		fmt.Fprintf(&text, "%s: %s\n", a.Verdict, a.Result.Reason)
	}
	if strings.TrimSpace(a.Result.Stderr) != "" {
		text.WriteString("its standard error ends:\n" + quoted(a.Result.Stderr, false) + "\n")
	}
	for _, hint := range row.Hints {
		text.WriteString("hint: " + hint + "\n")
	}
	if a.Verdict == exam.Wrong {
		row.Hints = append(row.Hints, a.Answer.Notes...) // the text has them already
	}
	row.Detail = text.String() + "replay: " + row.Replay
}

func oneLine(name string) string { return strings.ReplaceAll(name, "\n", `\n`) }

// quoted sets off the first or the last lines of what another program wrote.
func quoted(text string, first bool) string {
	const shown = 12
	lines := strings.Split(strings.Trim(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text), "\n"), "\n")
	if first {
		lines = lines[:min(shown, len(lines))]
	}
	return "  | " + strings.Join(lines[max(0, len(lines)-shown):], "\n  | ")
}

// replay returns the shell line that shows a failure again.
func (g *grader) replay(a exam.Attempt) string {
	line := g.candidate.Replay(a.N)
	switch b := g.candidate.Build; {
	case b != nil:
		line = fmt.Sprintf("queens verify %s --sizes %d", program.QuotePath(b.Path), a.N)
		if a.Verdict == exam.TimeOut {
			line += " --timeout " + g.Limits.Timeout.String()
		}
	case a.Verdict != exam.Wrong && a.Verdict != exam.Unreadable:
		return line
	default:
		line = fmt.Sprintf("%s | queens check %d", program.Group(line), a.N)
	}
	if g.Expect != judge.All || g.candidate.Build != nil {
		line += " --expect " + string(g.Expect)
	}
	if g.Form != judge.Auto {
		line += " --read " + program.Quote(g.Form)
	}
	return line
}

func rowStrings(n int, board *judge.Example) []string {
	rows := make([]string, n)
	for row := range rows {
		squares := []byte(strings.Repeat(".", n))
		for _, q := range board.Queens {
			if q.Row == row && q.Col >= 0 && q.Col < n {
				squares[q.Col] = 'Q'
			}
		}
		rows[row] = string(squares)
	}
	return rows
}
