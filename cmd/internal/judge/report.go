package judge

import (
	"fmt"
	"io"
	"strings"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// Summary gives the verdict in a line: what is right, or every fault.
func (v *Verdict) Summary() string {
	if !v.OK() {
		messages := make([]string, len(v.Faults))
		for i, f := range v.Faults {
			messages[i] = f.Message
		}
		return strings.Join(messages, "; ")
	}
	switch {
	case v.Boards == 0 && (v.Stated == nil || v.Stated.Sign() == 0) && v.Want != nil && v.Want.Sign() == 0:
		return "there is no solution, and none is printed"
	case (v.Boards == 0 || v.Expect == Count) && v.Stated != nil:
		return fmt.Sprintf("the count, %v, is right", v.Stated)
	case v.Expect == Last:
		return "the last board is valid"
	case v.Expect == First:
		return counted(v.Distinct, "valid board", "valid boards")
	case v.Expect == Unique && v.Distinct == 1:
		return "a board of the one class under symmetry"
	case v.Expect == Unique:
		return fmt.Sprintf("one board of each of the %d classes under symmetry", v.Distinct)
	case v.Distinct == 1:
		return "the one solution"
	}
	return fmt.Sprintf("all %d solutions, each once", v.Distinct)
}

// WriteText writes the whole verdict for a person to read, with its boards drawn.
func (v *Verdict) WriteText(w io.Writer) error {
	var text strings.Builder
	if v.OK() {
		fmt.Fprintf(&text, "ok: %s\n", v.Summary())
	}
	for _, f := range v.Faults {
		fmt.Fprintf(&text, "wrong: %s\n", f.Message)
		if f.Example != nil {
			text.WriteString(f.Example.Text(v.Problem.N) + "\n")
		}
	}
	fmt.Fprintf(&text, "read as: %s\n", v.Reading)
	for _, note := range v.Notes {
		fmt.Fprintf(&text, "note: %s\n", note)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// Text says which board of size n this is and draws it, in indented lines.
func (e *Example) Text(n int) string {
	caption := e.Reason
	if e.Number > 0 {
		caption = fmt.Sprintf("board %d, line %d: %s", e.Number, e.Line, e.Reason)
	}
	var text strings.Builder
	text.WriteString("  " + caption + "\n")
	for _, line := range verify.Draw(solvers.Problem{N: n}, e.Queens, e.Marked) {
		text.WriteString("    " + line + "\n")
	}
	return text.String()
}

// counted gives a number with the words that agree with it.
func counted(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
