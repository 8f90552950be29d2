package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/timing"
)

// ChangeFormats lists those of [Formats] that can set two comparisons side by side.
func ChangeFormats() []string { return []string{"table", "json", "csv", "markdown", "html"} }

// WriteChanges writes the changes from old to r, in one of [ChangeFormats].
func WriteChanges(w io.Writer, r, old *timing.Results, changes []timing.Change, format string, spell judge.Spelling) (err error) {
	switch s := changesSheet(r, old, changes, spell); format {
	case "json":
		return cli.WriteJSON(w, changes)
	case "csv":
		return writeChangesCSV(w, changes)
	case "html":
		return writeHTML(w, r, s, timesSheet(r, spell))
	case "markdown":
		_, err = io.WriteString(w, s.markdown())
	default:
		_, err = io.WriteString(w, s.text(cli.Width(w)))
	}
	return err
}

func changesSheet(r, old *timing.Results, changes []timing.Change, spell judge.Spelling) sheet {
	s := sheet{Title: title(r) + ", old and new", Machine: r.Machine.String(), Headings: []string{"n", "solver", "old", "new", "change", "p", "runs"},
		Notes: []string{"Times are medians. A difference counts where p, from the Mann-Whitney U test, is below 0.05."}}
	seconds := func(wall float64) string {
		if wall == 0 {
			return "-"
		}
		return timing.Seconds(wall, 3)
	}
	for _, c := range changes {
		l := line{Remark: cmp.Or(c.Reason, string(c.Finding))}
		l.Cells = []string{strconv.Itoa(c.N), c.Solver, seconds(c.Old), seconds(c.New), "-", "-", fmt.Sprintf("%d+%d", c.OldRuns, c.NewRuns)}
		if c.Old > 0 && c.New > 0 {
			l.Cells[4], l.Cells[5] = fmt.Sprintf("%+.1f%%", 100*c.Slowdown()), fmt.Sprintf("%.3f", c.P)
		}
		if c.Finding == timing.Failed {
			l.Tone = "bad"
		}
		s.Lines = append(s.Lines, l)
	}
	if slices.ContainsFunc(changes, func(c timing.Change) bool { return c.Finding == timing.TooFewRuns }) {
		s.Notes = append(s.Notes, fmt.Sprintf("The test needs %s or more on both sides.", spell(runs(timing.RunsForNoise))))
	}
	if old.Machine != r.Machine {
		s.Notes = append(s.Notes, fmt.Sprintf("The old times are from another machine or build: %v, with %d processors.", old.Machine, old.Machine.Processors))
	}
	return s
}

func writeChangesCSV(w io.Writer, changes []timing.Change) error {
	number := func(x float64) string {
		if x == 0 {
			return ""
		}
		return timing.Digits(x, 6)
	}
	records := [][]string{{"n", "solver", "finding", "reason", "old_wall_seconds", "new_wall_seconds", "old_runs", "new_runs", "p"}}
	for _, c := range changes {
		records = append(records, []string{strconv.Itoa(c.N), cli.CSVCell(c.Solver), string(c.Finding), cli.CSVCell(c.Reason),
			number(c.Old), number(c.New), strconv.Itoa(c.OldRuns), strconv.Itoa(c.NewRuns), number(c.P)})
	}
	return csv.NewWriter(w).WriteAll(records)
}
