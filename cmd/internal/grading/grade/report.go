package grade

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/ranges"
)

// A Report is the verdicts of one command.
type Report struct {
	Rows    []Row
	Command string // as a shell would take it
	Date    time.Time
	Sizes   []int  // that programs were asked for
	Sandbox string // says how files were confined; empty if there are none

	// Unscored says why no row has a score, if the files were held to different tasks.
	Unscored string
}

// Formats gives the writer of each format.
var Formats = map[string]func(io.Writer, Report) error{
	"text": writeText,
	"json": writeJSON,
	"csv":  writeCSV,
	"html": writeHTML,
}

func writeJSON(w io.Writer, report Report) error { return cli.WriteJSON(w, report.Rows) }

func (r Row) failedAt() string {
	if r.N == nil {
		return ""
	}
	return strconv.Itoa(*r.N)
}

func (r Row) verdictAt() string {
	if r.N == nil {
		return string(r.Verdict)
	}
	return fmt.Sprintf("%s at n = %d", r.Verdict, *r.N)
}

// percent is rounded down, so that only a file that passed every size has 100.
func (r Row) percent() string {
	if r.Marks == nil || r.Score == nil {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", math.Floor(100**r.Score+1e-9))
}

func (r Row) heldTo() string {
	if r.Marks == nil || r.Expect == "" {
		return "-"
	}
	return heldTo[r.Expect]
}

var heldTo = map[judge.Expect]string{
	judge.All:    "all boards",
	judge.First:  "one board",
	judge.Last:   "its last board",
	judge.Count:  "a count",
	judge.Unique: "unique boards",
}

func sizeList(sizes []int) string { return cmp.Or(ranges.Format(sizes), "none") }

func hasFiles(rows []Row) bool {
	return slices.ContainsFunc(rows, func(r Row) bool { return r.Marks != nil })
}

// writeText gives each failure in full, then the notes, and ends with the table, which
// is then what stays on the screen.
func writeText(w io.Writer, report Report) error {
	rows := report.Rows
	var text, notes strings.Builder
	for _, r := range rows {
		if r.Detail != "" {
			text.WriteString(cli.PrintableLines(r.Detail) + "\n\n")
		}
		if r.Marks != nil && len(r.Notes) > 0 {
			notes.WriteString(cli.Printable(fmt.Sprintf("note: %s: %s", r.Name, strings.Join(r.Notes, "; "))) + "\n")
		}
	}
	if notes.Len() > 0 {
		text.WriteString(notes.String() + "\n")
	}
	writeTable(&text, rows)
	if footer := report.footer(); footer != "" {
		text.WriteString("\n" + cli.PrintableLines(footer))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func writeTable(text *strings.Builder, rows []Row) {
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	headings := "SOLVER\tVERDICT\tCASES\tSIZES PASSED"
	middle := func(r Row) string { return strconv.Itoa(r.Cases) }
	if hasFiles(rows) {
		headings = "FILE\tVERDICT\tSCORE\tHELD TO\tSIZES PASSED"
		middle = func(r Row) string { return r.percent() + "\t" + r.heldTo() }
	}
	// A strings.Builder takes any write.
	_, _ = fmt.Fprintln(table, headings)
	for _, r := range rows {
		passed := sizeList(r.Passed)
		if r.Verdict == judge.Skipped && r.Detail == "" {
			passed += ": " + cli.Printable(r.Reason)
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", cli.Printable(r.Name), r.verdictAt(), middle(r), passed)
	}
	_ = table.Flush()
}

func (r Report) footer() (footer string) {
	if len(r.Rows) == 1 && r.Rows[0].Verdict == judge.OK && r.Rows[0].Reading != "" {
		footer = "read as: " + r.Rows[0].Reading + "\n"
	}
	for _, line := range []string{r.Unscored, r.Sandbox} {
		if line != "" {
			footer += line + "\n"
		}
	}
	return footer
}

func writeCSV(w io.Writer, report Report) error {
	headings := []string{"name", "verdict", "cases", "passed_sizes", "failed_n", "reason", "hints", "read_as", "replay"}
	if hasFiles(report.Rows) {
		headings = append(headings, "score", "failed_sizes", "expect", "fixed_n", "notes", "sandbox")
	}
	records := [][]string{headings}
	for _, r := range report.Rows {
		record := make([]string, len(headings))
		for i, cell := range r.cells() {
			record[i] = cli.CSVCell(cell)
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// cells gives the fields of a row in the order of the CSV's columns.
func (r Row) cells() []string {
	// A spreadsheet would take a range such as 1-10 for a date.
	spaced := func(sizes []int) string { return strings.Trim(fmt.Sprint(sizes), "[]") }
	cells := []string{
		r.Name, string(r.Verdict), strconv.Itoa(r.Cases), spaced(r.Passed),
		r.failedAt(), r.Reason, strings.Join(r.Hints, "; "), r.Reading, r.Replay,
	}
	if r.Marks == nil {
		return cells
	}
	var score, fixedN string
	if r.Score != nil {
		score = strconv.FormatFloat(*r.Score, 'g', 4, 64)
	}
	if r.FixedN > 0 {
		fixedN = strconv.Itoa(r.FixedN)
	}
	notes := strings.Join(r.Notes, "; ")
	return append(cells, score, spaced(r.Failed), string(r.Expect), fixedN, notes, string(r.Sandbox))
}
