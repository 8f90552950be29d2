package judge

import (
	"fmt"
	"strings"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// Reason gives the grounds of the verdict in a line: what is right, every fault, or the cause.
func (r Result) Reason(spell Spelling) string {
	var parts []string
	switch r.Verdict {
	case OK:
		return r.whatIsRight()
	case Wrong:
		for _, f := range r.Faults {
			parts = append(parts, f.Message)
		}
		return strings.Join(parts, "; ")
	}
	for _, advice := range r.Advice {
		parts = append(parts, advice.Text(spell))
	}
	if r.Verdict == Unreadable && len(parts) > 0 { // the advice follows from the cause
		return r.Cause + ": " + strings.Join(parts, "; ")
	}
	return strings.Join(append([]string{r.Cause}, parts...), "; ")
}

func (r Result) whatIsRight() string {
	switch {
	case r.Boards == 0 && (r.Stated == nil || r.Stated.Sign() == 0) && r.Want != nil && r.Want.Sign() == 0:
		return "there is no solution, and none is printed"
	case (r.Boards == 0 || r.Expect == Count) && r.Stated != nil:
		return fmt.Sprintf("the count, %v, is right", r.Stated)
	case r.Expect == Last:
		return "the last board is valid"
	case r.Expect == First:
		return counted(r.Distinct, "valid board")
	case r.Expect == Unique && r.Distinct == 1:
		return "a board of the one class under symmetry"
	case r.Expect == Unique:
		return fmt.Sprintf("one board of each of the %d classes under symmetry", r.Distinct)
	case r.Distinct == 1:
		return "the one solution"
	}
	return fmt.Sprintf("all %d solutions, each once", r.Distinct)
}

// Remarks returns the notes, and the advice that [Result.Reason] leaves out.
func (r Result) Remarks(spell Spelling) []string {
	var remarks []string
	for _, note := range r.Notes {
		remarks = append(remarks, note.Text)
	}
	if r.Verdict == OK || r.Verdict == Wrong {
		for _, advice := range r.Advice {
			remarks = append(remarks, advice.Text(spell))
		}
	}
	return remarks
}

// Text gives the whole result for a person to read, with its boards drawn. What it
// quotes of a program is raw, so each line must be escaped before it is shown.
func (r Result) Text(spell Spelling) string {
	var text strings.Builder
	if r.Verdict != Wrong {
		fmt.Fprintf(&text, "%s: %s\n", r.Verdict, r.Reason(spell))
	}
	for _, f := range r.Faults {
		fmt.Fprintf(&text, "%s: %s\n", Wrong, f.Message)
		if f.Example != nil {
			text.WriteString(f.Example.text(r.Problem.N) + "\n")
		}
	}
	if r.Reading != "" {
		fmt.Fprintf(&text, "read as: %s\n", r.Reading)
	}
	for _, remark := range r.Remarks(spell) {
		fmt.Fprintf(&text, "note: %s\n", remark)
	}
	return text.String()
}

// Text gives the advice as a sentence.
func (a Advice) Text(spell Spelling) string {
	text, joint := a.Lead, " "
	for _, setting := range a.Try {
		text, joint = text+joint+spell(setting), " or "
	}
	return text
}

// text says which board of size n this is and draws it, in indented lines.
func (e *Example) text(n int) string {
	caption := e.Reason
	if e.Number > 0 {
		caption = fmt.Sprintf("board %d, line %d: %s", e.Number, e.Line, e.Reason)
	}
	var text strings.Builder
	text.WriteString("  " + caption + "\n")
	for _, line := range verify.Draw(solvers.Problem{N: n}, e.Queens, e.Marked) {
		text.WriteString("    " + line + "\n")
	}
	if len(e.Printed) > 0 {
		text.WriteString("  it was printed as:\n  | " + strings.Join(e.Printed, "\n  | ") + "\n")
	}
	return text.String()
}

// counted gives a number with a noun that agrees with it.
func counted(n int64, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
