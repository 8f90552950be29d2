package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/queens/queens/cmd/internal/page"
	"github.com/queens/queens/cmd/internal/timing"
)

//go:embed results.html
var resultsPage string

func writeHTML(w io.Writer, r *timing.Results, sheets ...sheet) error {
	data := struct {
		*timing.Results
		Sideways, Upright template.HTML // the charts escape all text
		Tables            []pageTable
	}{Results: r, Sideways: template.HTML(sidewaysChart(r)), Upright: template.HTML(uprightChart(r))}
	for _, s := range sheets {
		data.Tables = append(data.Tables, pageTable{s})
	}
	return page.New(resultsPage, nil).Execute(w, data)
}

// A pageTable is a sheet, with what only the page shows of it.
type pageTable struct{ sheet }

// Extent says how far a table goes that has some lines, since a screen shows only its start.
func (t pageTable) Extent() string {
	rows, first, last := counted(len(t.Lines), "row"), t.Lines[0].Cells[0], t.Lines[len(t.Lines)-1].Cells[0]
	if first == last {
		return fmt.Sprintf("The table below has %s, for n = %s.", rows, first)
	}
	return fmt.Sprintf("The table below has %s, for the sizes %s to %s.", rows, first, last)
}

// A term explains a heading.
type term struct{ Heading, Meaning string }

var terms = []term{
	{"wall", "The time on the clock. CPU is the time that all processors worked."},
	{"ratio", "The wall time divided by that of the fastest solver at the same n."},
	{"growth", "The factor by which the wall time grew for each step of n, since the size before."},
	{"symmetry", "Whether the solver finds a fraction of the solutions, and mirrors or turns them for the rest."},
}

// Terms explains those headings of the table that need it.
func (t pageTable) Terms() []term {
	return slices.DeleteFunc(slices.Clone(terms), func(e term) bool { return !slices.Contains(t.Headings, e.Heading) })
}

// A group is the lines of one size.
type group struct {
	Lines           []line
	RepeatsHeadings bool
}

// Groups repeats the headings often enough for some to be on the screen. They cannot stay
// at its top, because the table scrolls sideways in a box.
func (t pageTable) Groups() (groups []group) {
	const linesBetween = 8
	sinceHeadings := 0
	for _, lines := range t.Blocks() {
		repeats := sinceHeadings >= linesBetween
		if repeats {
			sinceHeadings = 0
		}
		sinceHeadings += len(lines)
		groups = append(groups, group{lines, repeats})
	}
	return groups
}

// ColumnsAfter returns how many columns a remark has after the given cells.
func (t pageTable) ColumnsAfter(cells []string) int { return len(t.Headings) + 1 - len(cells) }
