package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/timing"
)

// Each colour has a contrast of 3 or more with both backgrounds. Shapes repeat
// with another period, so that no reader depends on colour alone.
var (
	colours = []string{
		"#2f7de1", "#d9730d", "#1f9d55", "#e0393e", "#9a62e0",
		"#0e9aa7", "#d6479f", "#8f8f12", "#a5704a", "#7b8794",
	}
	shapes = []string{
		"m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0", // disc
		"m-4-4h8v8h-8z",                     // square
		"m0-6l5.5 10h-11z",                  // triangle
		"m0-6l6 6l-6 6l-6-6z",               // diamond
		"m0 6l5.5-10h-11z",                  // triangle on its point
		"m-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z", // plus
		"m-5-5h10l-10 10h10z",               // hourglass
	}
)

// A series is one entrant's line.
type series struct {
	timing.Entrant
	rows          []timing.Row // one for each size
	last          timing.Row   // the last with a time, if any
	colour, shape string
	shift         float64 // to the right, as a share of the plot's width, where marks would hide each other
}

func allSeries(r *timing.Results) []series {
	var all []series
	for i, e := range r.Entrants {
		s := series{Entrant: e, colour: colours[i%len(colours)], shape: shapes[i%len(shapes)]}
		for _, row := range r.Rows {
			if row.Solver == e.Name {
				s.rows = append(s.rows, row)
				if row.Figures != nil {
					s.last = row
				}
			}
		}
		all = append(all, s)
	}
	// From the slowest, so that the legend runs down as the lines do.
	slices.SortStableFunc(all, func(a, b series) int {
		if a.last.Figures == nil || b.last.Figures == nil {
			return cmp.Compare(a.missing(), b.missing())
		}
		return cmp.Or(cmp.Compare(a.last.N, b.last.N), cmp.Compare(b.last.Wall, a.last.Wall))
	})
	if len(r.Sizes()) == 1 {
		for i := range all {
			all[i].shift = (float64(i)+1)/float64(len(all)+1) - 0.5
		}
	}
	return all
}

// missing is 1 for a series with no time at all, and otherwise 0.
func (s series) missing() int {
	if s.last.Figures == nil {
		return 1
	}
	return 0
}

// caption says what the line alone does not.
func (s series) caption() string {
	var parts []string
	if s.Symmetry == "yes" {
		parts = append(parts, "uses symmetry")
	}
	if s.IsWhole() && s.last.Figures != nil {
		parts = append(parts, "with start-up")
	}
	if i := slices.IndexFunc(s.rows, func(row timing.Row) bool { return row.Figures == nil }); i >= 0 {
		word := "at"
		if status := s.rows[i].Status; i < len(s.rows)-1 && (status == judge.Dropped || status == judge.NotRun) {
			word = "from"
		}
		parts = append(parts, fmt.Sprintf("%s %s n = %d", s.rows[i].Status, word, s.rows[i].N))
	}
	return strings.Join(parts, "; ")
}

func (s series) stroke() string {
	text := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2" stroke-linejoin="round"`, s.colour)
	if s.IsOutside() {
		text += ` stroke-dasharray="6 4"`
	}
	return text
}
