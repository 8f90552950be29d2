package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/timing"
)

// A line of a table has n, the solver and the figures, if there are any.
type line struct {
	cells  []string
	remark string
}

// nameCell is the place of the solver's name, the one cell that is no figure.
const nameCell = 1

// lines returns the headings, and then a line for each row.
func lines(r *timing.Results) []line {
	figures := columns(r)
	headings := line{cells: []string{"n", "solver"}}
	for _, c := range figures {
		headings.cells = append(headings.cells, c.heading)
	}
	all := []line{headings}
	for _, row := range r.Rows {
		l := line{[]string{strconv.Itoa(row.N), cli.Printable(row.Solver)}, cli.Printable(remark(r, row))}
		if row.Figures != nil {
			for _, c := range figures {
				l.cells = append(l.cells, c.cell(row))
			}
		}
		all = append(all, l)
	}
	return all
}

// table lays the results out for a terminal. The reason that a row has no time
// runs across the empty columns, which text/tabwriter cannot do.
func table(r *timing.Results) string {
	all := lines(r)
	widths := make([]int, len(all[0].cells))
	for _, l := range all {
		for i, cell := range l.cells {
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s (%s)\n\n", title(r), cli.Printable(r.Machine.String()))
	for at, l := range all {
		if at > 1 && l.cells[0] != all[at-1].cells[0] {
			out.WriteString("\n")
		}
		text := ""
		for i, cell := range l.cells {
			if at == 0 {
				cell = strings.ToUpper(cell)
			}
			fill := runewidth.FillLeft
			if i == nameCell {
				fill = runewidth.FillRight
			}
			text += fill(cell, widths[i]) + "  "
		}
		out.WriteString(strings.TrimRight(text+l.remark, " ") + "\n")
	}
	gap := "\n"
	for _, note := range notes(r) {
		out.WriteString(gap + cli.Printable(note) + "\n")
		gap = ""
	}
	return out.String()
}

func markdown(r *timing.Results) string {
	all := lines(r)
	width := len(all[0].cells)
	all[0].remark = "remarks"
	var out strings.Builder
	fmt.Fprintf(&out, "%s (%s)\n\n", title(r), literal(r.Machine.String()))
	for at, l := range all {
		cells := make([]string, width, width+1)
		copy(cells, l.cells)
		cells[nameCell] = literal(cells[nameCell])
		fmt.Fprintf(&out, "| %s |\n", strings.Join(append(cells, literal(l.remark)), " | "))
		if at == 0 {
			out.WriteString("| ---: | --- |" + strings.Repeat(" ---: |", width-nameCell-1) + " --- |\n")
		}
	}
	gap := "\n"
	for _, note := range notes(r) {
		out.WriteString(gap + "- " + literal(note) + "\n")
		gap = ""
	}
	return out.String()
}

// literal keeps Markdown from reading any of text as mark-up.
func literal(text string) string {
	var out strings.Builder
	for _, r := range cli.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>|&~$#", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
