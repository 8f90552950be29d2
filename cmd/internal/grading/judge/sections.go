package judge

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
)

// A Section is the bytes of a text, from Start up to End, whose boards are of size N.
type Section struct{ N, Start, End int }

// maxSectioned is the longest text that [Check] searches for boards of other sizes.
const maxSectioned = 512 << 10

// A sizing is the boards of a text that have the shape of one size.
type sizing struct {
	n, evidence int
	lines       []int64 // the first and the last of those with n queens
}

var numberOrGlyph = regexp.MustCompile(`\d+|[^\s,|\[\]]`)

// Sections cuts a text by the size of its boards, from 4 on, whether they are right or
// not. It returns nil if there are none. Only what is said of smaller sizes is left out.
func Sections(ctx context.Context, text []byte, form string) (sections []Section) {
	const smallest, largestTried = 4, 32
	lines := bytes.SplitAfter(text, []byte("\n"))
	longest := slices.MaxFunc(lines, func(a, b []byte) int { return len(a) - len(b) })
	width := len(numberOrGlyph.FindAll(longest, -1))
	var all, taken []sizing
	for n := smallest; n <= min(largestTried, max(width, len(lines))); n++ {
		all = append(all, sizeAt(ctx, text, form, n))
	}
	if width > largestTried {
		all = append(all, sizeAt(ctx, text, form, width), sizeAt(ctx, text, form, len(bytes.Fields(longest))))
	}
	// The rows of a large board can pass for small boards, so a line goes to the size with the best evidence.
	slices.SortStableFunc(all, func(a, b sizing) int { return b.evidence - a.evidence })
	for i, s := range all {
		for _, t := range taken {
			s.lines = slices.DeleteFunc(s.lines, func(line int64) bool { return line >= t.lines[0] && line <= slices.Max(t.lines) })
		}
		if len(s.lines) > 0 {
			taken = append(taken, s)
		} else if i == 0 && s.evidence > 0 {
			return []Section{{s.n, 0, len(text)}}
		}
	}
	slices.SortFunc(taken, func(a, b sizing) int { return int(a.lines[0] - b.lines[0]) })
	after := 0
	for i, s := range taken {
		// A section starts at the first line that names its size, or else at its first board.
		first := min(int(s.lines[0])-1, len(lines))
		if title := slices.IndexFunc(lines[min(after, first):first], titleOf(s.n).Match); title >= 0 {
			first = after + title
		}
		start := len(bytes.Join(lines[:first], nil))
		if i > 0 {
			sections[i-1].End = start
		} else if !titleOf(s.n - 1).Match(text[:start]) {
			start = 0
		}
		sections, after = append(sections, Section{s.n, start, len(text)}), int(slices.Max(s.lines))
	}
	return sections
}

func titleOf(n int) *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`(?im)(\b(n|size|for)\W*|^)%[1]d(\W*$|\b.*[a-z])|\b%[1]d\W*(x|queen)`, n))
}

func sizeAt(ctx context.Context, text []byte, form string, n int) sizing {
	s, t := sizing{n: n}, newTally(Request{Problem: solvers.Problem{N: n}}, "", "")
	forced, _ := printout.ParseForm(form) // Check reports a bad one
	take := func(b printout.Board) {
		if b.Defect != "" || slices.ContainsFunc(b.Queens, func(q solvers.Square) bool { return uint(q.Row) >= uint(n) || uint(q.Col) >= uint(n) }) {
			return
		}
		if s.evidence += len(b.Queens); len(b.Queens) == n {
			s.evidence, s.lines = s.evidence+n, append(s.lines, b.Line, b.Line+int64(bytes.Count(b.Printed(), []byte("\n"))))
		}
		if t.isSolution(b) {
			s.evidence += 2 * n
		}
	}
	_, _ = printout.Read(ctx, bytes.NewReader(text), printout.Request{N: n, Form: forced, Found: func(_, _ string) func(printout.Board) { return take }})
	slices.Sort(s.lines)
	return s
}

// judgeSections returns the result of the section for the size that was asked for, if every section is right, and else whole.
func judgeSections(ctx context.Context, text []byte, q Request, whole Result) (Result, error) {
	own := whole
	for _, s := range Sections(ctx, text, q.Form) {
		part := q
		if s.N != q.Problem.N {
			part.Problem = solvers.Problem{N: s.N}
		}
		t, err := judgeText(ctx, bytes.NewReader(text[s.Start:s.End]), part)
		if err != nil || !t.OK() {
			return whole, ctx.Err()
		}
		if s.N == q.Problem.N {
			own = t.Result
			own.Notes = append(own.Notes, "the text also has other sizes")
		}
	}
	return own, ctx.Err()
}
