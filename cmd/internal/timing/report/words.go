package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/timing"
)

func timesSheet(r *timing.Results, spell judge.Spelling) sheet {
	s := sheet{
		Title:    title(r),
		Machine:  r.Machine.String(),
		Headings: []string{"n", "solver"},
		Notes:    notes(r, spell),
		spare:    []string{"runs", "CPU", "memory", "symmetry", "growth", "95% interval"},
	}
	figures := columns(r)
	for _, c := range figures {
		s.Headings = append(s.Headings, c.heading)
	}
	for _, row := range r.Rows {
		l := line{Cells: []string{strconv.Itoa(row.N), row.Solver}, Remark: remark(r, row)}
		switch {
		case row.Status.IsFault():
			l.Tone = "bad"
		case row.Status == judge.Unreadable, row.Status == judge.Skipped:
			l.Tone = "doubt"
		case row.Figures != nil:
			for _, c := range figures {
				l.Cells = append(l.Cells, c.cell(row))
			}
		}
		s.Lines = append(s.Lines, l)
	}
	return s
}

func workSheet(r *timing.Results) sheet {
	s := sheet{
		Title:    "Work of each search",
		Headings: []string{"n", "solver", "placements", "dead ends", "looks"},
		Notes:    []string{"A look is at one square, flag or set entry, or at the open squares of one line."},
	}
	for _, row := range r.Rows {
		if row.Figures != nil && row.Work != nil {
			steps := strings.Fields(fmt.Sprint(row.Work.Placements, row.Work.DeadEnds, row.Work.Looks))
			s.Lines = append(s.Lines, line{Cells: append([]string{strconv.Itoa(row.N), row.Solver}, steps...)})
		}
	}
	return s
}

// A column is one figure of the tables for people.
type column struct {
	heading string
	cell    func(timing.Row) string // for a row that has a time
}

// columns returns the figures that the results have, in order.
func columns(r *timing.Results) []column {
	all := []column{
		{"wall", func(row timing.Row) string { return timing.Seconds(row.Wall, 3) }},
		{"95% interval", interval},
		{"CPU", func(row timing.Row) string { return timing.Seconds(row.CPU, 3) }},
		{"ratio", ratio},
		{"memory", memory},
	}
	if some(r, func(f *timing.Figures) bool { return f.Growth > 0 }) {
		all = append(all, column{"growth", growth})
	}
	return append(all,
		column{"runs", func(row timing.Row) string { return strconv.Itoa(len(row.Samples)) }},
		column{"symmetry", func(row timing.Row) string { return r.Entrant(row.Solver).Symmetry }})
}

func interval(row timing.Row) string {
	span, layout := row.Range, "(%s-%s %s)"
	if row.Interval != nil {
		span, layout = *row.Interval, "%s-%s %s"
	} else if len(row.Samples) == 1 {
		return "-"
	}
	length, unit := timing.Unit(row.Wall)
	return fmt.Sprintf(layout, timing.Digits(span.Low/length, 3), timing.Digits(span.High/length, 3), unit)
}

func ratio(row timing.Row) string {
	text := timing.Digits(row.Ratio, 3) + "x"
	if span := row.RatioInterval; span != nil {
		text += fmt.Sprintf(" ±%.0f%%", 100*max(span.High/row.Ratio-1, 1-span.Low/row.Ratio))
	}
	return text
}

func memory(row timing.Row) string {
	if row.Memory == 0 {
		return "-"
	}
	text := fmt.Sprintf("%.1f MB", float64(row.Memory)/(1<<20))
	if row.MemoryIsBound {
		return "≤ " + text
	}
	return text
}

func growth(row timing.Row) string {
	if row.Growth == 0 {
		return "-"
	}
	return timing.Digits(row.Growth, 2) + "x"
}

// remark says why a row has no time, or what to keep in mind about the time.
func remark(r *timing.Results, row timing.Row) string {
	if row.Figures == nil {
		return string(row.Status) + ": " + row.Reason
	}
	var remarks []string
	if row.NoiseOf != "" {
		remarks = append(remarks, "within noise of "+row.NoiseOf)
	}
	inProcess := func(other timing.Row) bool { return other.Figures != nil && !r.Entrant(other.Solver).IsWhole() }
	if r.Entrant(row.Solver).IsWhole() && slices.ContainsFunc(r.Rows, inProcess) {
		remarks = append(remarks, "pays for start-up and printing")
	}
	if row.StartUpDominates {
		startUp := min(r.Entrant(row.Solver).StartUp, row.Range.Low) // no run is shorter than its start-up
		remarks = append(remarks, "mostly start-up ("+timing.Seconds(startUp, 2)+")")
	}
	if r.Entrant(row.Solver).ListsAll {
		remarks = append(remarks, "lists every board")
	}
	if slices.ContainsFunc(row.Samples, func(s timing.Sample) bool { return s.Remembered }) {
		remarks = append(remarks, "remembers its answer, so its first call is timed")
	}
	if row.ExtraThreads {
		remarks = append(remarks, fmt.Sprintf("keeps %.1f processors busy", row.CPU/row.Wall))
	}
	return strings.Join(remarks, "; ")
}

// title says what was timed.
func title(r *timing.Results) string {
	task := map[judge.Expect]string{
		judge.Count: "count all solutions",
		judge.All:   "list all solutions",
		judge.First: "find one solution",
	}[timing.Tasks[r.Task]]
	joint := " with "
	if placed := len(r.Constraints.Placed); placed > 0 {
		task, joint = task+joint+counted(placed, "placed queen"), " and "
	}
	if blocked := len(r.Constraints.Blocked); blocked > 0 {
		task += joint + counted(blocked, "blocked square")
	}
	return fmt.Sprintf("Time to %s, %s", task, counted(r.Threads, "thread"))
}

func counted(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}
