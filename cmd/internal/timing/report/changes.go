package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/timing"
)

// ChangeFormats lists those of [Formats] that can set two comparisons side by side.
func ChangeFormats() []string { return []string{"table", "json", "csv", "markdown", "html"} }

// WriteChanges writes the changes from old to r, in one of [ChangeFormats].
func WriteChanges(w io.Writer, r, old *timing.Results, format string, spell judge.Spelling) (err error) {
	changes := r.Changes(old)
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
	s := sheet{
		Title:    title(r) + ", old and new",
		Machine:  r.Machine.String(),
		Headings: []string{"n", "solver", "old", "new", "change", "p", "runs"},
	}
	for _, c := range changes {
		s.Lines = append(s.Lines, changeLine(c))
	}
	var notes noteList
	notes.add("Times are medians. A difference counts where p, from the Mann-Whitney U test, is below 0.05.")
	if slices.ContainsFunc(changes, func(c timing.Change) bool { return c.Finding == timing.TooFewRuns }) {
		notes.add("The test needs %s or more on both sides.", spell(runs(timing.RunsForNoise)))
	}
	if m := old.Machine; m != r.Machine {
		notes.add("The old times are from another machine or build: %v, with %d processors.", m, m.Processors)
	}
	moved := r.MovedFrom(old)
	for _, e := range old.Entrants {
		if name := moved[e.Name]; name != "" {
			notes.add("The old times of %s are those of %s.", name, e.Name)
		}
	}
	s.Notes = notes
	return s
}

func changeLine(c timing.Change) line {
	seconds := func(wall float64) string {
		if wall == 0 {
			return "-"
		}
		return timing.Seconds(wall, 3)
	}
	change, p, runs := "-", "-", fmt.Sprintf("%d+%d", c.OldRuns, c.NewRuns)
	if c.Old > 0 && c.New > 0 {
		change, p = fmt.Sprintf("%+.1f%%", 100*c.Slowdown()), fmt.Sprintf("%.3f", c.P)
	}
	l := line{Remark: cmp.Or(c.Reason, string(c.Finding))}
	l.Cells = []string{strconv.Itoa(c.N), c.Solver, seconds(c.Old), seconds(c.New), change, p, runs}
	if c.Finding == timing.Failed {
		l.Tone = "bad"
	}
	return l
}

func writeChangesCSV(w io.Writer, changes []timing.Change) error {
	number := func(x float64) string {
		if x == 0 {
			return ""
		}
		return timing.Digits(x, 6)
	}
	const headings = "n solver finding reason old_wall_seconds new_wall_seconds old_runs new_runs p"
	records := [][]string{strings.Fields(headings)}
	for _, c := range changes {
		records = append(records, []string{
			strconv.Itoa(c.N), cli.CSVCell(c.Solver), string(c.Finding), cli.CSVCell(c.Reason),
			number(c.Old), number(c.New), strconv.Itoa(c.OldRuns), strconv.Itoa(c.NewRuns), number(c.P),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}
