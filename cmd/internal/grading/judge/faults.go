package judge

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/verify"
)

// A taskCase is a reading, seen as the answer to one task.
type taskCase struct {
	*reading
	task   Expect
	boards listing   // that are the answer
	others []listing // in other forms
	claims []Claim   // that are left to explain
}

func (r *reading) caseFor(task Expect, m Meanings) taskCase {
	c := taskCase{reading: r, task: task, boards: r.main(), others: r.listings[1:]}
	if task == Last {
		c.boards, c.others = r.last, nil
	}
	c.claims = c.openClaims(m)
	return c
}

// An answer is what a text gives for its task, set beside the truth.
type answer struct {
	readAs  string
	faults  []Fault
	advice  []Advice // that goes with the faults
	notes   []Note
	missing *big.Int // the solutions that it lacks, if that matters
	stated  *big.Int // its count, if that is judged

	unexplained *Claim // the first number that is not a true count
	lack        *doubt // why the text has no answer
}

// judge makes the verdict, once: unreadable if there is a doubt, and otherwise wrong if there is a fault.
func (r *reading) judge(task Expect, m Meanings) Result {
	c := r.caseFor(task, m)
	a := c.answer()
	result := Result{
		Problem: r.problem, Expect: task, Reading: a.readAs,
		Counts: c.boards.Counts, Stated: a.stated, Want: r.want, Missing: a.missing,
	}
	if d := c.firstDoubt(a); d != nil {
		result.Verdict, result.Cause, result.Advice = Unreadable, d.cause, d.advice
		return result
	}
	result.Verdict, result.Faults, result.Advice = OK, a.faults, a.advice
	if len(a.faults) > 0 {
		result.Verdict = Wrong
	}
	result.Notes = slices.Concat(a.notes, c.notesOnOtherForms())
	return result
}

// answer takes the boards for the answer, unless the task is a count or the text has none.
func (c taskCase) answer() answer {
	if c.boards.Boards > 0 && c.task != Count {
		return c.withTotal(c.boardsAnswer(), nil)
	}
	count, unclear := c.chooseCount()
	wantsNumber := c.task == Count || c.task == Unique
	switch {
	case wantsNumber && unclear != nil:
		return c.lacking(unclear)
	case wantsNumber && count != nil:
		return c.countAnswer(count)
	case c.boards.Boards == 0 && unclear != nil: // the lack of boards matters more
		return c.noBoardsAnswer(nil)
	case c.boards.Boards == 0:
		return c.noBoardsAnswer(count)
	case c.boards.Distinct == 0:
		return c.boardsAnswer()
	}
	fitting := All
	if c.boards.Boards == 1 {
		fitting = First
	}
	return c.lacking(doubtf("the text has %s but no count", counted(c.boards.Boards, "board")).
		with("to check that, use", Expecting, string(fitting)))
}

func (c taskCase) lacking(d *doubt) answer { return answer{readAs: c.boards.description, lack: d} }

func (c taskCase) countAnswer(count *Claim) answer {
	a := answer{readAs: "a count"}
	if c.boards.Invalid > 0 {
		a.notes = []Note{{InvalidBesideCount, "only the count was judged, but the text also has " + c.boards.brief()}}
	}
	return c.withTotal(a, count)
}

// noBoardsAnswer judges a text that has no board, which is right only where there is no solution.
func (c taskCase) noBoardsAnswer(count *Claim) answer {
	deniesAny := count == nil && c.said.None > 0
	if count != nil {
		mayBeSquare := c.problem.N == 1 && count.Rank == printout.Vague // as in "Queen 0 stands in place 0"
		deniesAny = equals(count.Value, 0) && !count.Recurs && !mayBeSquare
	}
	isPlainCount := count != nil && (count.Rank == printout.Bare || count.Rank == printout.Total)
	isUnsolvable := equals(c.want, 0)
	switch {
	case c.said.Blank && c.task == Count:
		return c.lacking(doubtf("the text is empty, and a count was asked for"))
	case isUnsolvable && isPlainCount:
		return c.withTotal(answer{readAs: "a count", missing: c.want}, count)
	case isUnsolvable:
		return c.withTotal(answer{readAs: c.boards.description, missing: c.want}, nil)
	case deniesAny:
		fault := Fault{Missing, "the text says that there is no solution, but there is", c.unprinted}
		return answer{readAs: "a statement that there is no solution", missing: c.want, faults: []Fault{fault}}
	case count != nil:
		return c.lacking(doubtf("the text has no board, but looks like a count (%v)", count.Value).
			with("to check that, use", Expecting, string(Count)))
	case c.said.Blank:
		return c.lacking(doubtf("the text is empty, and there are solutions"))
	case c.task == Count:
		return c.lacking(doubtf("the text has no count for n = %d", c.problem.N))
	}
	return c.lacking(doubtf("the text has no board for n = %d, and does not say that there is none", c.problem.N))
}

func (c taskCase) boardsAnswer() answer {
	b := c.boards
	a := answer{readAs: b.description}
	if b.Invalid > 0 {
		a.faults = []Fault{{Invalid, partOf(b.Invalid, b.Boards, "board", "invalid"), b.invalid}}
		a.advice = c.adviceOnInvalid()
	}
	if c.task.OneIsEnough() || c.task == Count {
		return a
	}
	lack := c.missingFault()
	switch {
	case b.Invalid == 0 && lack == nil && c.listsTwice():
		text := fmt.Sprintf("a second listing, as complete, starts on line %d", b.repeated.Line)
		a.notes = []Note{{SecondListing, text}}
	case b.Repeated > 0:
		a.faults = append(a.faults, Fault{Repeated, partOf(b.Repeated, b.Boards, "board", "repeated"), b.repeated})
	}
	if lack != nil {
		a.faults = append(a.faults, *lack)
	}
	if c.want != nil {
		a.missing = new(big.Int).Sub(c.want, big.NewInt(b.Distinct))
	}
	if b.Invalid == 0 && len(a.faults) > 0 {
		a.advice = c.adviceOnValid(lack != nil)
	}
	return a
}

// listsTwice reports whether every solution is printed once more, under a title of its own.
func (c taskCase) listsTwice() bool {
	b := c.boards
	return b.Distinct > 1 && b.Repeated == b.Distinct && b.twice == b.Distinct && c.repeatsUnderTitle()
}

func (c taskCase) missingFault() *Fault {
	distinct := c.boards.Distinct
	if c.want == nil {
		message := fmt.Sprintf("solutions are missing: there are more than the %d printed", distinct)
		return &Fault{Missing, message, c.unprinted}
	}
	if c.want.Cmp(big.NewInt(distinct)) <= 0 {
		return nil
	}
	noun := "solution"
	if c.task == Unique {
		noun = "class"
	}
	return &Fault{Missing, partOf(c.want.Int64()-distinct, c.want.Int64(), noun, "missing"), c.unprinted}
}

func (c taskCase) adviceOnInvalid() (advice []Advice) {
	swapped := map[string]string{"columns": "rows", "pairs": "xy"}[c.boards.form]
	if swapped != "" && c.boards.transposed == c.boards.Invalid {
		const lead = "with rows and columns swapped those boards would be valid: if the program means that, use"
		advice = append(advice, Advise(lead, ReadingAs, swapped))
	}
	if c.task == First && c.endsWell {
		const lead = "the last board is valid: if those before it are a search's candidates, use"
		advice = append(advice, Advise(lead, Expecting, string(Last)))
	}
	return advice
}

// adviceOnValid names the other tasks that a listing of valid boards may be meant for.
func (c taskCase) adviceOnValid(lacksSome bool) (advice []Advice) {
	b := c.boards
	if c.task == Unique && b.Repeated > 0 && !lacksSome {
		return []Advice{Advise("if the program prints every solution, use", Expecting, string(All))}
	}
	if b.Boards == 1 {
		const lead = "the one board is valid: if the program stops at its first solution, use"
		advice = append(advice, Advise(lead, Expecting, string(First)))
	}
	_, classes, _ := verify.Published(c.problem.N)
	if b.Repeated == 0 && c.task == All && c.problem.IsOpen() && equals(classes, b.Boards) {
		const lead = "if the program leaves out rotations and reflections, use"
		advice = append(advice, Advise(lead, Expecting, string(Unique)))
	}
	return advice
}

func (c taskCase) notesOnOtherForms() (notes []Note) {
	if c.task == Count {
		return nil
	}
	for _, other := range c.others {
		text := fmt.Sprintf("the text also has %s: %s", other.description, other.brief())
		notes = append(notes, Note{OtherForm, text})
	}
	return notes
}

// partOf says, as in "2 of 10 boards are repeated", that part of whole are in a state.
func partOf(part, whole int64, noun, state string) string {
	switch {
	case whole == 1:
		return fmt.Sprintf("the one %s is %s", noun, state)
	case part == 1:
		return fmt.Sprintf("1 of %s is %s", counted(whole, noun), state)
	}
	return fmt.Sprintf("%d of %s are %s", part, counted(whole, noun), state)
}
