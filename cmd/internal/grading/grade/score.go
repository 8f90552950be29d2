package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
)

// smallest is the first size at which a program must search to be right.
const smallest = 4

// hasScore reports whether the share of the sizes that passed would be a fair mark.
func hasScore(row Row, d exam.Decision) bool {
	wasHindered := slices.ContainsFunc(d.Results, func(r judge.Result) bool { return r.Verdict == judge.Skipped })
	return row.Verdict != judge.Unreadable && !wasHindered && !d.AtFixedSize && len(d.Sizes) > 0
}

// score is the share of the sizes that passed. A program can be right at the small
// ones without a search, so they count only beside a larger one, if one was asked.
func score(passed, asked []int) float64 {
	isLarge := func(n int) bool { return n >= smallest }
	if slices.ContainsFunc(asked, isLarge) && !slices.ContainsFunc(passed, isLarge) {
		return 0
	}
	return float64(len(passed)) / float64(len(asked))
}

// WithholdMixedScores takes the scores from the rows, and says why, if their programs were held to different tasks.
func (r *Report) WithholdMixedScores(spell judge.Spelling) {
	var tasks []judge.Expect
	var names []string
	for _, row := range r.Rows {
		if row.Marks != nil && row.task != "" && !slices.Contains(tasks, row.task) {
			tasks, names = append(tasks, row.task), append(names, heldTo[row.task])
		}
	}
	if exam.CanBeScored(tasks) {
		return
	}
	const cause = "the programs were held to different tasks (%s), so none has a score until %s says which was set"
	r.Unscored = fmt.Sprintf(cause, strings.Join(names, ", "), spell(judge.Setting{Option: judge.Expecting}))
	for _, row := range r.Rows {
		if row.Marks != nil {
			row.Score = nil
		}
	}
}
