package exam

import (
	"bytes"
	"context"
	"regexp"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

// examined is how many bytes of an output a survey looks at.
const examined = 1 << 20

// findSizes sets the habits that say which sizes a whole program answers for, given its runs at 5 and 6.
func (h *Habits) findSizes(ctx context.Context, five, six *Run, run Runner) error {
	seen, next := five.shown(ctx), six.shown(ctx)
	h.UpToN = len(seen.sizes) > 1 && slices.Equal(slices.Concat(seen.sizes, []int{6}), next.sizes)
	if len(seen.sizes) == 0 || !seen.equal(next) {
		return ctx.Err()
	}
	// A program may take some sizes and fall back on a default for the others.
	other := slices.Max(seen.sizes) + 1
	if other != 9 {
		other = 8
	}
	third, err := run(other)
	if err != nil || !third.shown(ctx).equal(seen) {
		return err
	}
	h.Fixed = seen.sizes
	// The number that it reads is n only if it has no effect, unlike the column of a first queen.
	build := five.candidate.Build
	h.IgnoresN = build != nil && build.ReadsNumber && bytes.Equal(five.withoutRemarks(), six.withoutRemarks())
	return nil
}

// A shown is the sizes that an output is for, in rising order, and its count if it has no boards.
type shown struct {
	sizes []int
	count string
}

func (s shown) equal(other shown) bool {
	return s.count == other.count && slices.Equal(s.sizes, other.sizes)
}

func (r *Run) shown(ctx context.Context) shown {
	if !r.answered() {
		return shown{}
	}
	if sizes := r.sizesInTable(ctx); sizes != nil {
		return shown{sizes: sizes}
	}
	text := r.Head(examined)
	sections := judge.Sections(ctx, text, r.candidate.Form)
	if len(sections) == 0 {
		return r.sizeCounted(ctx)
	}
	var sizes []int
	for _, s := range sections {
		// Damaged boards can pass for those of another size, so several sizes need valid boards for each.
		if len(sections) > 1 && !r.check(ctx, text[s.Start:s.End], s.N, judge.First).OK() {
			longest := slices.MaxFunc(sections, func(a, b judge.Section) int { return (a.End - a.Start) - (b.End - b.Start) })
			return shown{sizes: []int{longest.N}}
		}
		sizes = append(sizes, s.N)
	}
	slices.Sort(sizes)
	return shown{sizes: sizes}
}

// sizesInTable returns the sizes for which the output has a count, if it is a table of
// them. That takes two right counts, and no solution: a table could pass for pairs of a row and a column.
func (r *Run) sizesInTable(ctx context.Context) (sizes []int) {
	const mostLines = 2 * totals.LastPublished
	text, right := r.Head(8<<10), 0
	if bytes.Count(text, []byte("\n")) > mostLines || r.check(ctx, text, r.N, judge.Count).Distinct > 0 {
		return nil
	}
	for n := 1; n <= totals.LastPublished; n++ {
		result := r.check(ctx, text, n, judge.Count)
		if n >= 4 && result.Distinct > 0 {
			return nil
		}
		if result.Stated != nil {
			sizes = append(sizes, n)
		}
		if n >= 4 && result.OK() {
			right++
		}
	}
	if right < 2 {
		return nil
	}
	return sizes
}

// sizeCounted needs more than a count that is right at some size, since a wrong count
// may be just that. The source must name the size. With no source, the count must be too large for chance.
func (r *Run) sizeCounted(ctx context.Context) (first shown) {
	const leastUnnamed = 7
	var sizes []int
	for n := leastUnnamed; n <= totals.LastPublished; n++ {
		sizes = append(sizes, n)
	}
	build := r.candidate.Build
	if build != nil {
		sizes = build.Sizes
	}
	text := r.tail(64 << 10)
	for _, n := range sizes {
		switch result := r.check(ctx, text, n, judge.Count); {
		case result.Stated == nil:
		case result.OK():
			return shown{[]int{n}, result.Stated.String()}
		case first.sizes == nil && build != nil && !build.ReadsNumber:
			first = shown{[]int{n}, result.Stated.String()}
		}
	}
	return first
}

// check gives an empty result for a text that cannot be judged at size n.
func (r *Run) check(ctx context.Context, text []byte, n int, expect judge.Expect) judge.Result {
	result, _ := judge.Check(ctx, bytes.NewReader(text), judge.Request{Problem: solvers.Problem{N: n}, Expect: expect, Form: r.candidate.Form})
	return result
}

// remark matches a line with a word and up to three numbers, such as a time, or a title that repeats the input.
var remark = regexp.MustCompile(`(?m)^[^\d\n]*\pL{3}[^\d\n]*(?:\d[\d.]*[^\d\n]*){1,3}$|^(?:\d[\d.]*[^\d\n]*){1,2}\pL{3}[^\d\n]*$`)

func (r *Run) withoutRemarks() []byte { return remark.ReplaceAll(r.Head(examined), nil) }
