package judge

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
)

// A Section is the bytes of a text, from Start up to End, that answer for size N.
type Section struct{ N, Start, End int }

// maxSectioned is the longest text that is searched for boards of other sizes.
const maxSectioned = 512 << 10

// A sizing is the boards of a text that have the shape of one size.
type sizing struct {
	n, evidence int
	lines       []int64 // the first and the last of each that has n queens, in order
	hasSolution bool
	explainsAll bool // every board has that shape, and little else is in the text
}

// weight puts a size with a solution before any that has none.
func (s sizing) weight() int {
	if s.hasSolution {
		return s.evidence + math.MaxInt/2
	}
	return s.evidence
}

func (s sizing) spans(line int64) bool { return s.lines[0] <= line && line <= s.lines[len(s.lines)-1] }

var numberOrGlyph = regexp.MustCompile(`\d+|[^\s,|\[\]]`)

// sectionsOf cuts a text by the size of its boards, from 4 on, whether they are right or
// not. It returns nil if there are none. Only what is said of smaller sizes is left out.
func sectionsOf(ctx context.Context, text []byte, form string) []Section {
	lines := bytes.SplitAfter(text, []byte("\n"))
	var all, taken []sizing
	for _, n := range possibleSizes(lines) {
		all = append(all, sizeAt(ctx, text, form, n))
		// Only the next size can explain the same text better, since a list may start with an unused slot.
		if len(all) > 1 && all[len(all)-2].explainsAll {
			break
		}
	}
	// The rows of a large board can pass for small boards, so a line goes to the size with the best evidence.
	slices.SortStableFunc(all, func(a, b sizing) int { return b.weight() - a.weight() })
	for i, s := range all {
		for _, better := range taken {
			s.lines = slices.DeleteFunc(s.lines, better.spans)
		}
		if len(s.lines) > 0 {
			taken = append(taken, s)
		} else if i == 0 && s.evidence > 0 {
			return []Section{{s.n, 0, len(text)}}
		}
	}
	slices.SortFunc(taken, func(a, b sizing) int { return int(a.lines[0] - b.lines[0]) })
	return cutAtTitles(text, lines, taken)
}

// possibleSizes returns the sizes of the boards that would fit in some lines.
func possibleSizes(lines [][]byte) (sizes []int) {
	const smallest, largestTried = 4, 32
	longest := slices.MaxFunc(lines, func(a, b []byte) int { return len(a) - len(b) })
	width := len(numberOrGlyph.FindAll(longest, -1))
	for n := smallest; n <= min(largestTried, max(width, len(lines))); n++ {
		sizes = append(sizes, n)
	}
	if width > largestTried {
		sizes = append(sizes, width, len(bytes.Fields(longest)))
	}
	return sizes
}

// cutAtTitles starts each section at the first line that names its size, or else at its first board.
func cutAtTitles(text []byte, lines [][]byte, sizings []sizing) (sections []Section) {
	after := 0 // the last line of the boards before
	for i, s := range sizings {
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
		sections = append(sections, Section{s.n, start, len(text)})
		after = int(slices.Max(s.lines))
	}
	return sections
}

func titleOf(n int) *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`(?im)(\b(n|size|for)\W*|^)%[1]d(\W*$|\b.*[a-z])|\b%[1]d\W*(x|queen)`, n))
}

// sizeAt weighs the evidence for boards of size n: each queen counts, a full board more, and a solution most.
func sizeAt(ctx context.Context, text []byte, form string, n int) sizing {
	s, t := sizing{n: n}, newTally(Request{Problem: solvers.Problem{N: n}}, "", "")
	isOff := func(q solvers.Square) bool { return !isOnBoard(q, n) }
	boards := 0
	take := func(b printout.Board) {
		boards++
		if b.Defect != "" || slices.ContainsFunc(b.Queens, isOff) {
			return
		}
		s.evidence += len(b.Queens)
		if len(b.Queens) == n {
			s.evidence += n
			s.lines = append(s.lines, b.Line, b.Line+int64(bytes.Count(b.Printed(), []byte("\n"))))
		}
		if t.isSolution(b) {
			s.evidence, s.hasSolution = s.evidence+2*n, true
		}
	}
	forced, _ := printout.ParseForm(form) // Read reports a bad one
	q := printout.Request{N: n, Form: forced, Found: func(_, _ string) func(printout.Board) { return take }}
	said, _ := printout.Read(ctx, bytes.NewReader(text), q) // it fails only with ctx, which the caller sees
	s.explainsAll = s.hasSolution && len(s.lines) == 2*boards && !said.MuchUnread && !said.OtherSizes
	slices.Sort(s.lines)
	return s
}

// mayHoldSeveralSizes reports whether there are signs of another size, and of boards that may be right.
func (r *reading) mayHoldSeveralSizes() bool {
	hasOtherSize := r.said.OtherSizes || r.main().misshapen() > 0 || r.last.misshapen() > 0
	isPromising := r.main().Distinct > 0 || len(r.listings) > 1 || r.said.MuchUnread && r.main().Boards > 0
	return r.said.Doubt == "" && hasOtherSize && (isPromising || r.last.Distinct > 0)
}

// readParts reads each section of a text by itself, if the whole is not right as it stands.
func (r *reading) readParts(ctx context.Context, text []byte, q Request) error {
	if !r.mayHoldSeveralSizes() || q.Expect != "" && r.judge(q.Expect, Meanings{}).OK() {
		return nil
	}
	for _, s := range sectionsOf(ctx, text, q.Form) {
		request := q
		if s.N != q.Problem.N {
			request.Problem = solvers.Problem{N: s.N}
		}
		part, err := readText(ctx, bytes.NewReader(text[s.Start:s.End]), request)
		if err != nil {
			return err
		}
		r.parts = append(r.parts, part)
	}
	return ctx.Err()
}

func (r *reading) isForSameSize(part *reading) bool { return part.problem.N == r.problem.N }

// judgeParts returns the result of the part for the size that was asked for, if every part is right.
func (r *reading) judgeParts(task Expect, m Meanings) (own Result, ok bool) {
	for _, part := range r.parts {
		if LacksCount(part.problem, task) {
			return Result{}, false
		}
		result := part.judge(task, m)
		if !result.OK() {
			return Result{}, false
		}
		if r.isForSameSize(part) {
			own, ok = result, true
			own.Notes = append(own.Notes, Note{OtherSizes, "the text also has other sizes"})
		}
	}
	return own, ok
}
