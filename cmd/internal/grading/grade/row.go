// Package grade gives a verdict on each of several solvers, built in or
// outside, over a range of sizes, and writes the verdicts as text, JSON, CSV or HTML.
package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// A Row is the verdict on one solver. The fields from N to Detail describe the
// smallest size that failed, and are empty if none did.
type Row struct {
	Name    string        `json:"name"` // of a built-in solver, or the command, or the path
	Verdict judge.Verdict `json:"verdict"`
	Cases   int           `json:"cases"`             // that passed
	Passed  []int         `json:"passed_sizes"`      // in rising order
	Reading string        `json:"read_as,omitempty"` // how a program's last output was read

	N      *int     `json:"failed_n,omitempty"`
	Reason string   `json:"reason,omitempty"`
	Board  []string `json:"board,omitempty"` // the board at fault, as row strings
	Hints  []string `json:"hints,omitempty"`
	Stderr string   `json:"stderr,omitempty"`
	Replay string   `json:"replay,omitempty"`

	// Detail is the failure in full, for a person, on several lines.
	Detail string `json:"detail,omitempty"`

	*Marks // nil unless the row is a file's

	example *judge.Example // the board at fault
}

// Marks are what only a file's row has.
type Marks struct {
	Score   *float64      `json:"score,omitempty"` // the share of the sizes that passed; nil if that means nothing
	Failed  []int         `json:"failed_sizes,omitempty"`
	Expect  judge.Expect  `json:"expect,omitempty"` // what it was held to
	FixedN  int           `json:"fixed_n,omitempty"`
	Notes   []string      `json:"notes,omitempty"`
	Sandbox sandbox.Level `json:"sandbox"`

	// AtFixedSize says that it was judged only at the sizes that it solves by itself.
	AtFixedSize bool `json:"-"`

	task judge.Expect // that was stated, or that its runs showed
}

// passes returns the row, but for its failure.
func (g *grader) passes() Row {
	row := Row{Name: g.name, Verdict: judge.OK, Passed: g.passedSizes()}
	for _, result := range g.results {
		if result.OK() {
			row.Cases, row.Reading = row.Cases+1, result.Reading
		}
	}
	return row
}

// markedRow returns the row of a file, but for its failure and its score.
func (g *grader) markedRow() Row {
	row := g.passes()
	row.Marks = &g.marks
	for _, result := range g.results {
		if !result.OK() {
			row.Failed = append(row.Failed, result.Problem.N)
		}
	}
	row.Notes = append(row.Notes, g.notesOfPasses()...)
	return row
}

// notesOfPasses gives, for each topic, the note on the largest size that is right.
func (g *grader) notesOfPasses() (notes []string) {
	seen := map[judge.Topic]bool{}
	for _, result := range slices.Backward(g.results) {
		for _, note := range result.Notes {
			if result.OK() && !seen[note.About] {
				seen[note.About], notes = true, append(notes, note.Text)
			}
		}
	}
	return notes
}

// untried returns the row of a submission that was never run.
func (g *grader) untried(result judge.Result) Row {
	row := Row{Name: g.name, Verdict: result.Verdict, Passed: []int{}, Marks: &g.marks}
	row.Reason, row.Stderr = result.Reason(g.Spell), result.Stderr
	switch result.Verdict {
	case judge.CompileError:
		row.Score = new(0.0)
		row.Detail = oneLine(g.name) + " does not compile\n" + quoted(result.Stderr, true)
	case judge.Unreadable:
		row.Detail = oneLine(g.name) + " cannot be run\n" + strings.TrimSpace(result.Text(g.Spell))
	}
	return row
}

// explain fills in the row of a program that failed.
func (g *grader) explain(row *Row, failed judge.Result, hints []judge.Advice) {
	n := failed.Problem.N
	row.Verdict, row.N, row.Reason = failed.Verdict, &n, failed.Reason(g.Spell)
	row.Reading, row.Stderr, row.Replay = failed.Reading, failed.Stderr, g.Replay(g.candidate, failed)
	hasExample := func(f judge.Fault) bool { return f.Example != nil }
	if i := slices.IndexFunc(failed.Faults, hasExample); i >= 0 && n <= maxBoard {
		row.example = failed.Faults[i].Example
		row.Board = rowStrings(n, row.example)
	}
	var text strings.Builder
	outcome := "fails"
	if !failed.Verdict.IsFault() {
		outcome = "cannot be judged"
	}
	fmt.Fprintf(&text, "%s %s at n = %d\n%s", oneLine(row.Name), outcome, n, failed.Text(g.Spell))
	if strings.TrimSpace(failed.Stderr) != "" {
		fmt.Fprintf(&text, "its standard error ends:\n%s\n", quoted(failed.Stderr, false))
	}
	for _, hint := range hints {
		row.Hints = append(row.Hints, hint.Text(g.Spell))
		fmt.Fprintf(&text, "hint: %s\n", hint.Text(g.Spell))
	}
	row.Hints = append(row.Hints, failed.Remarks(g.Spell)...) // the text has them already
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
