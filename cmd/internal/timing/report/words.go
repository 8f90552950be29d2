package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/timing"
)

func timesSheet(r *timing.Results, spell judge.Spelling) sheet {
	s := sheet{Title: title(r), Machine: r.Machine.String(), Headings: []string{"n", "solver"}, Notes: notes(r, spell),
		spare: []string{"runs", "CPU", "memory", "symmetry", "growth", "95% interval"}}
	figures := columns(r)
	for _, c := range figures {
		s.Headings = append(s.Headings, c.heading)
	}
	for _, row := range r.Rows {
		l := line{Cells: []string{strconv.Itoa(row.N), row.Solver}, Remark: remark(r, row)}
		switch {
		case row.Status.IsFault():
			l.Tone = "bad"
		case row.Status == judge.Unreadable:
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
	s := sheet{Title: "Work of each search", Headings: []string{"n", "solver", "placements", "dead ends", "looks"},
		Notes: []string{"A look is at one square, flag or set entry, or at the open squares of one line."}}
	for _, row := range r.Rows {
		if row.Figures != nil && row.Work != nil {
			w := row.Work
			s.Lines = append(s.Lines, line{Cells: []string{strconv.Itoa(row.N), row.Solver, fmt.Sprint(w.Placements), fmt.Sprint(w.DeadEnds), fmt.Sprint(w.Looks)}})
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
	task := map[judge.Expect]string{judge.Count: "count all solutions", judge.All: "list all solutions", judge.First: "find one solution"}[timing.Tasks[r.Task]]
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

// squares lists the first few, and says that there are more.
func squares(pairs [][2]int) string {
	const most = 12
	var words []string
	for _, pair := range pairs[:min(most, len(pairs))] {
		words = append(words, fmt.Sprintf("%d,%d", pair[0], pair[1]))
	}
	if len(pairs) > most {
		words = append(words, fmt.Sprintf("and %d more", len(pairs)-most))
	}
	return strings.Join(words, " ")
}

func runs(number int) judge.Setting {
	return judge.Setting{Option: judge.RunCount, Value: strconv.Itoa(number)}
}

// notes returns what a reader of a table needs to know, each with its remedy.
func notes(r *timing.Results, spell judge.Spelling) []string {
	var all []string
	add := func(applies bool, format string, args ...any) {
		if applies {
			all = append(all, fmt.Sprintf(format, args...))
		}
	}
	anyRow := func(test func(timing.Row, timing.Entrant) bool) bool {
		return slices.ContainsFunc(r.Rows, func(row timing.Row) bool { return test(row, r.Entrant(row.Solver)) })
	}
	problem := r.Constraints
	add(problem.Instance != "", "The problem is from %s.", problem.Instance)
	add(len(problem.Placed) > 0, "Placed: %s", squares(problem.Placed))
	add(len(problem.Blocked) > 0, "Blocked: %s", squares(problem.Blocked))
	add(problem.ID() != "" && anyRow(func(row timing.Row, e timing.Entrant) bool { return row.Status == judge.Wrong && e.Command != "" }),
		"A command is given only n, so it must name the placed queens and blocked squares itself.")
	add(r.Sandbox == sandbox.None, "Sandbox: none. The files ran with the user's rights.")
	add(r.Sandbox != sandbox.None && r.Sandbox != "", "Sandbox: %s.", r.Sandbox)
	add(r.Interrupted, "The comparison was cut short: the larger sizes are absent.")
	add(some(r, func(*timing.Figures) bool { return true }),
		"Times are medians, and each answer was checked. Memory is the peak of a whole process.")
	add(some(r, func(f *timing.Figures) bool { return f.NoiseOf != "" }),
		"Within noise: these runs cannot tell the two apart. Use more %s, on a quiet machine.", spell(judge.Setting{Option: judge.RunCount}))
	add(some(r, func(f *timing.Figures) bool { return f.Interval == nil }),
		"A 95%% interval needs %s or more. Brackets hold the fastest and the slowest run.", spell(runs(timing.RunsForInterval)))
	add(some(r, func(f *timing.Figures) bool { return len(f.Samples) < timing.RunsForNoise }),
		"With fewer than %d runs, a small difference may be noise even where no remark says so.", timing.RunsForNoise)
	add(some(r, func(f *timing.Figures) bool { return f.StartUpDominates }),
		"Mostly start-up: over half of the time goes on starting the program. Use a larger n.")
	add(anyRow(func(row timing.Row, e timing.Entrant) bool {
		return row.Figures != nil && row.StartUpDominates && e.File != ""
	}),
		"A file that is only a function, totalNQueens or solveNQueens, is timed without start-up.")
	add(some(r, func(f *timing.Figures) bool { return f.ExtraThreads }),
		"The number of threads does not bind an outside program. Compare CPU times, or give it its own option.")
	add(anyRow(func(row timing.Row, _ timing.Entrant) bool {
		return row.Status == judge.Dropped || row.Status == judge.TimeOut
	}),
		"To wait longer for a slow solver, raise %s.", spell(judge.Setting{Option: judge.TimeLimit}))
	for _, e := range r.Entrants {
		add(e.IsOutside() && e.Name != e.Command+e.File, "%s is: %s", e.Name, e.Command+e.File)
		first := slices.IndexFunc(r.Rows, func(row timing.Row) bool { return row.Solver == e.Name && row.Replay != "" })
		if first >= 0 {
			add(true, "To see %s fail, run: %s", e.Name, r.Rows[first].Replay)
		}
	}
	return all
}

// some reports whether the figures of any row pass the test.
func some(r *timing.Results, test func(*timing.Figures) bool) bool {
	return slices.ContainsFunc(r.Rows, func(row timing.Row) bool { return row.Figures != nil && test(row.Figures) })
}
