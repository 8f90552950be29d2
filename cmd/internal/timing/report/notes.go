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

// A noteList holds the sentences under a table.
type noteList []string

func (l *noteList) add(format string, args ...any) { *l = append(*l, fmt.Sprintf(format, args...)) }

// notes returns what a reader of a table needs to know, each with its remedy.
func notes(r *timing.Results, spell judge.Spelling) []string {
	var l noteList
	l.addProblem(r)
	if r.Sandbox == sandbox.None {
		l.add("Sandbox: none. The files ran with the user's rights.")
	} else if r.Sandbox != "" {
		l.add("Sandbox: %s.", r.Sandbox)
	}
	if r.Interrupted {
		l.add("The comparison was cut short: the larger sizes are absent.")
	}
	l.addNoise(r, spell)
	l.addUnfairness(r, spell)
	if anyRow(r, func(row timing.Row) bool { return row.Status == judge.Dropped || row.Status == judge.TimeOut }) {
		l.add("To wait longer for a slow solver, raise %s.", spell(judge.Setting{Option: judge.TimeLimit}))
	}
	for _, e := range r.Entrants {
		if e.IsOutside() && e.Name != e.Source() {
			l.add("%s is: %s", e.Name, e.Source())
		}
		first := slices.IndexFunc(r.Rows, func(row timing.Row) bool { return row.Solver == e.Name && row.Replay != "" })
		if first >= 0 {
			l.add("To see %s fail, run: %s", e.Name, r.Rows[first].Replay)
		}
	}
	return l
}

func (l *noteList) addProblem(r *timing.Results) {
	problem := r.Constraints
	if problem.Instance != "" {
		l.add("The problem is from %s.", problem.Instance)
	}
	if len(problem.Placed) > 0 {
		l.add("Placed: %s", squares(problem.Placed))
	}
	if len(problem.Blocked) > 0 {
		l.add("Blocked: %s", squares(problem.Blocked))
	}
	isWrongCommand := func(row timing.Row) bool {
		return row.Status == judge.Wrong && r.Entrant(row.Solver).Command != ""
	}
	if problem.ID() != "" && anyRow(r, isWrongCommand) {
		l.add("A command is given only n, so it must name the placed queens and blocked squares itself.")
	}
}

func (l *noteList) addNoise(r *timing.Results, spell judge.Spelling) {
	if some(r, func(*timing.Figures) bool { return true }) {
		l.add("Times are medians, and each answer was checked. Memory is the peak of a whole process.")
	}
	if some(r, func(f *timing.Figures) bool { return f.NoiseOf != "" }) {
		more := spell(judge.Setting{Option: judge.RunCount})
		l.add("Within noise: these runs cannot tell the two apart. Use more %s, on a quiet machine.", more)
	}
	if some(r, func(f *timing.Figures) bool { return f.Interval == nil }) {
		enough := spell(runs(timing.RunsForInterval))
		l.add("A 95%% interval needs %s or more. Brackets hold the fastest and the slowest run.", enough)
	}
	if few := timing.RunsForNoise; some(r, func(f *timing.Figures) bool { return len(f.Samples) < few }) {
		l.add("With fewer than %d runs, a small difference may be noise even where no remark says so.", few)
	}
}

// addUnfairness says where a time holds more or less than the task.
func (l *noteList) addUnfairness(r *timing.Results, spell judge.Spelling) {
	if some(r, func(f *timing.Figures) bool { return f.StartUpDominates }) {
		l.add("Mostly start-up: over half of the time goes on starting the program. Use a larger n.")
	}
	isSlowToStart := func(row timing.Row) bool {
		return row.Figures != nil && row.StartUpDominates && r.Entrant(row.Solver).File != ""
	}
	if anyRow(r, isSlowToStart) {
		l.add("A function is timed without start-up: name it with %s.", spell(judge.Setting{Option: judge.Naming}))
	}
	if some(r, func(f *timing.Figures) bool { return f.ExtraThreads }) {
		l.add("The number of threads does not bind an outside program. Compare CPU times, or give it its own option.")
	}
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

func anyRow(r *timing.Results, test func(timing.Row) bool) bool {
	return slices.ContainsFunc(r.Rows, test)
}

// some reports whether the figures of any row pass the test.
func some(r *timing.Results, test func(*timing.Figures) bool) bool {
	return anyRow(r, func(row timing.Row) bool { return row.Figures != nil && test(row.Figures) })
}
