package judge

import (
	"math/big"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
)

// Findings are what [Read] found in a text: counts and examples, and not the text itself.
// They never change, and their methods only compute. The zero value holds no text.
type Findings struct {
	Problem solvers.Problem

	// A few numbers may be a small board or a count, so the reading depends on the task.
	asBoards, asCount *reading

	meanings Meanings
}

// Meanings say what some numbers of a text are, each by its [Claim.Label].
type Meanings struct {
	Totals     []string // counts of solutions, which must be right
	Statistics []string // anything else, which is set aside
}

// Meaning returns the findings with the meanings of some of their numbers settled.
func (f Findings) Meaning(m Meanings) Findings {
	f.meanings = m
	return f
}

func (f Findings) readingFor(task Expect) *reading {
	switch {
	case f.asBoards == nil:
		return &reading{problem: f.Problem, listings: []listing{{}}, said: printout.Statement{Doubt: "it was not read"}}
	case task == Count:
		return f.asCount
	}
	return f.asBoards
}

// Judge gives the verdict on the text as an answer to a task, for which it must have been read.
// The verdict is [OK], [Wrong] or [Unreadable].
func (f Findings) Judge(task Expect) Result {
	if LacksCount(f.Problem, task) {
		return Result{Verdict: Unreadable, Problem: f.Problem, Expect: task, Cause: pastPublished}
	}
	whole := f.readingFor(task)
	result := whole.judge(task, f.meanings)
	if result.OK() {
		return result
	}
	if own, ok := whole.judgeParts(task, f.meanings); ok {
		return own
	}
	return result
}

// Claims returns the numbers that neither their words nor the boards explain.
// Of a text with a part for each of several sizes, it takes the part for its own.
func (f Findings) Claims() []Claim {
	r := f.readingFor(First)
	if i := slices.IndexFunc(r.parts, r.isForSameSize); i >= 0 {
		r = r.parts[i]
	}
	return r.caseFor(First, f.meanings).claims
}

// Count returns the number that the text most plainly calls its count of solutions, or nil.
func (f Findings) Count() *big.Int {
	count, unclear := f.readingFor(Count).caseFor(Count, f.meanings).chooseCount()
	if count == nil || unclear != nil {
		return nil
	}
	return count.Value
}

// FirstBoard returns the queens of the first board, valid or not. The caller must not change them.
func (f Findings) FirstBoard() []solvers.Square { return f.readingFor(First).main().first }

// IsBlank reports whether the text has nothing but white space and prompts.
func (f Findings) IsBlank() bool { return f.readingFor(First).said.Blank }

// ReportsCrash reports whether the text holds a runtime's report of a crash.
func (f Findings) ReportsCrash() bool { return f.readingFor(First).said.Crash }

// IsSilent reports whether the text has no answer, and nothing that may be one in an unknown form.
// Words that are not understood are no answer, and nor is n among them.
func (f Findings) IsSilent(task Expect) bool {
	c, n := f.readingFor(task).caseFor(task, f.meanings), f.Problem.N
	mayBeAnswer := func(claim Claim) bool {
		repeatsN := claim.Rank <= printout.Vague && equals(claim.Value, int64(n))
		return task == Count || !repeatsN
	}
	said := c.said
	speaks := said.Doubt != "" || said.None > 0 || said.Success > 0 || said.UnreadTotal > 0
	hasBoards := f.readingFor(First).main().Boards > 0
	return !speaks && !hasBoards && said.Marks < n && !slices.ContainsFunc(c.claims, mayBeAnswer)
}

// JudgeSilence gives the verdict on a silent text, where silence is known to mean that no solution was found.
func (f Findings) JudgeSilence(task Expect) Result {
	r := *f.readingFor(task)
	result := Result{Verdict: OK, Problem: f.Problem, Expect: task, Want: r.want, Missing: r.want}
	if !equals(r.want, 0) {
		const message = "it gives no answer, though there are solutions, and though it answers at a larger size"
		result.Verdict, result.Faults = Wrong, []Fault{{Missing, message, r.unprinted}}
	}
	return result
}
