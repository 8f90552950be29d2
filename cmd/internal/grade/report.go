package grade

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/queens/queens/cmd/internal/cli"
)

// Formats gives the writer for each word that --format takes.
var Formats = map[string]func(io.Writer, []Row) error{"text": writeText, "json": writeJSON, "csv": writeCSV}

func (r Row) failedAt() string {
	if r.N == nil {
		return ""
	}
	return strconv.Itoa(*r.N)
}

// writeText gives each failure in full, and ends with the table, which is then
// what stays on the screen.
func writeText(w io.Writer, rows []Row) error {
	var text strings.Builder
	for _, r := range rows {
		if r.Detail == "" {
			continue
		}
		for line := range strings.SplitSeq(r.Detail+"\n", "\n") {
			text.WriteString(cli.Printable(line) + "\n")
		}
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	// A strings.Builder takes any write.
	_, _ = fmt.Fprintln(table, "SOLVER\tVERDICT\tCASES\tSIZES PASSED")
	for _, r := range rows {
		verdict := string(r.Verdict)
		if r.N != nil {
			verdict += " at n = " + r.failedAt()
		}
		passed := cmp.Or(ranges(r.Passed), "none")
		if r.Verdict == Skipped {
			passed += ": " + r.Reason
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", cli.Printable(r.Name), verdict, r.Cases, passed)
	}
	_ = table.Flush()
	if len(rows) == 1 && rows[0].Verdict == OK && rows[0].Reading != "" {
		fmt.Fprintf(&text, "\nread as: %s\n", cli.Printable(rows[0].Reading))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func writeJSON(w io.Writer, rows []Row) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(rows)
}

func writeCSV(w io.Writer, rows []Row) error {
	records := [][]string{{"name", "verdict", "cases", "passed_sizes", "failed_n", "reason", "hints", "read_as", "replay"}}
	for _, r := range rows {
		// A spreadsheet would take a range such as 1-10 for a date.
		passed := strings.Trim(fmt.Sprint(r.Passed), "[]")
		record := []string{r.Name, string(r.Verdict), strconv.Itoa(r.Cases), passed, r.failedAt(), r.Reason, strings.Join(r.Hints, "; "), r.Reading, r.Replay}
		for i, cell := range record {
			record[i] = cli.CSVCell(cell)
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}
