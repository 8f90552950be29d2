package judge

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strconv"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

// ShownSizes returns the sizes that a text answers for, in rising order: those of its boards, or
// those that it names beside a count. A count alone shows no size. The text may be only the start
// of the one in which own was found. Each section is the whole text, unless it has boards of several sizes.
func ShownSizes(ctx context.Context, text []byte, own Findings, form string) []Section {
	wholeText := func(sizes ...int) (sections []Section) {
		for _, n := range sizes {
			sections = append(sections, Section{n, 0, len(text)})
		}
		return sections
	}
	if own.isForItsSizeAlone() {
		return wholeText(own.Problem.N)
	}
	sections, solved := sectionsOf(ctx, text, form), 0
	for _, s := range sections {
		if readAt(ctx, text[s.Start:s.End], s.N, First, form).readingFor(First).main().Distinct > 0 {
			solved++
		}
	}
	// A table of sizes and counts can pass for pairs of a row and a column, but not for a solution.
	if solved == 0 {
		counted, right := countedSizes(ctx, text, form)
		if right >= 2 || len(counted) == 1 && len(sections) == 0 {
			return wholeText(counted...)
		}
	}
	// Damaged boards can pass for those of another size, so several sizes need a solution for each.
	if solved < len(sections) || len(sections) == 1 {
		longest := slices.MaxFunc(sections, func(a, b Section) int { return (a.End - a.Start) - (b.End - b.Start) })
		return wholeText(longest.N)
	}
	slices.SortFunc(sections, func(a, b Section) int { return a.N - b.N })
	return sections
}

// isForItsSizeAlone spares the search for other sizes in a text that has a solution, and no sign of another.
func (f Findings) isForItsSizeAlone() bool {
	r := f.readingFor(First)
	isMisshapen := func(l listing) bool { return l.misshapen() > 0 }
	if r.said.OtherSizes || isMisshapen(r.last) || slices.ContainsFunc(r.listings, isMisshapen) {
		return false
	}
	mayBeRow := func(c Claim) bool { return r.said.MuchUnread && c.Recurs && c.Rank <= printout.Bare }
	return r.main().Distinct > 0 && !slices.ContainsFunc(r.said.Claims, mayBeRow)
}

// readAt gives no findings if ctx has ended, which the caller sees.
func readAt(ctx context.Context, text []byte, n int, task Expect, form string) Findings {
	q := Request{Problem: solvers.Problem{N: n}, Expect: task, Form: form}
	r, _ := readText(ctx, bytes.NewReader(text), q)
	return Findings{Problem: q.Problem, asBoards: r, asCount: r}
}

var digits = regexp.MustCompile(`\d+`)

// countedSizes returns the sizes that a short text names and gives a count for, and how
// many of those counts from n = 4 on are right.
func countedSizes(ctx context.Context, text []byte, form string) (sizes []int, right int) {
	const longest = 8 << 10
	if len(text) > longest {
		return nil, 0
	}
	var numbers []int
	for _, number := range digits.FindAll(text, -1) {
		if n, err := strconv.Atoi(string(number)); err == nil && n >= 1 && n <= totals.LastPublished {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	for _, n := range slices.Compact(numbers) {
		found := readAt(ctx, text, n, Count, form)
		if !found.readingFor(Count).said.NamesN || found.Count() == nil {
			continue
		}
		sizes = append(sizes, n)
		if n >= 4 && found.Judge(Count).OK() {
			right++
		}
	}
	return sizes, right
}
