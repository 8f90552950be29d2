package verify

import (
	"context"
	"math/rand"
	"slices"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/queens/queens/solvers"
)

// A candidate makes a smaller problem when it is asked. Most are never asked, since gopter starts over after each step.
type candidate func() solvers.Problem

// shrinkWhile offers fails ever smaller problems, starting from p, and goes on from each that it accepts.
func (g generator) shrinkWhile(ctx context.Context, p solvers.Problem, fails func(solvers.Problem) bool) {
	// A smaller size is the longest step, and spares all the short ones at this size.
	for _, smaller := range g.smallerSizes(p) {
		if ctx.Err() != nil {
			return
		}
		if next := smaller(); fails(next) {
			p = next
			break
		}
	}
	isFirst := true // p is known to fail
	holds := func(p solvers.Problem) bool {
		defer func() { isFirst = false }()
		return !isFirst && !fails(p)
	}
	start := func(*gopter.GenParameters) *gopter.GenResult { return gopter.NewGenResult(p, g.shrinker(ctx)) }
	prop.ForAll(holds, start).Check(gopter.DefaultTestParametersWithSeed(0))
}

// shrinker offers problems with fewer squares, and then those of a smaller size, until ctx ends.
// The sizes come last since they are the most work. No problem is more work than one that is drawn.
func (g generator) shrinker(ctx context.Context) gopter.Shrinker {
	return func(value any) gopter.Shrink {
		p := value.(solvers.Problem)
		if p.Validate() != nil || p.N > maxSize || countEmptyRows(p) > maxEmpty { // the caller has mapped it
			return gopter.NoShrink
		}
		candidates := slices.Concat(g.queensForBlocks(p), fewerSquares(p), g.smallerSizes(p))
		return func() (any, bool) {
			for len(candidates) > 0 && ctx.Err() == nil {
				next := candidates[0]()
				candidates = candidates[1:]
				isSmaller := next.N < p.N || squaresOf(next) < squaresOf(p)
				if isSmaller && g.mayReplace(p, next) {
					return next, true
				}
			}
			return nil, false
		}
	}
}

// mayReplace reports whether next is a short search. If it has more queens, it may be a step on the way to one.
func (g generator) mayReplace(p, next solvers.Problem) bool {
	steps := g.effort.steps
	if len(next.Placed) > len(p.Placed) {
		steps = g.effort.firstCase
	}
	_, ok := g.effort.solveAny(next, steps)
	return ok
}

// smallerSizes offers problems of each size below that of p, from the smallest up: the open board, the
// corner of p, and new ones, since a corner seldom keeps what made a problem fail.
func (g generator) smallerSizes(p solvers.Problem) (candidates []candidate) {
	const smallDraws, largeDraws = 20, 2
	for _, n := range g.sizes {
		if n >= p.N {
			break
		}
		candidates = append(candidates,
			func() solvers.Problem { return solvers.Problem{N: n} },
			func() solvers.Problem { return cropped(p, n) },
		)
		if g.effort.openOnly {
			continue
		}
		count := smallDraws
		if n > maxNearlyOpen {
			count = largeDraws
		}
		for draw := range count {
			candidates = append(candidates, func() solvers.Problem {
				return g.draw(rand.New(rand.NewSource(int64(n*smallDraws+draw))), n)
			})
		}
	}
	return candidates
}

// cropped returns the top left corner of p, of size n.
func cropped(p solvers.Problem, n int) solvers.Problem {
	p = cloneProblem(p)
	outside := func(s solvers.Square) bool { return max(s.Row, s.Col) >= n }
	p.N, p.Placed, p.Blocked = n, slices.DeleteFunc(p.Placed, outside), slices.DeleteFunc(p.Blocked, outside)
	return p
}

// queensForBlocks offers p with more queens in place of the blocked squares of their rows and columns.
// On a large board those squares cannot just go, since the search would be too long without them.
func (g generator) queensForBlocks(p solvers.Problem) (candidates []candidate) {
	if p.N <= g.effort.nearlyOpen || len(p.Blocked) == 0 {
		return nil
	}
	boards, _ := solveWithin(p, g.effort.firstCase)
	if len(g.guide) == p.N && slices.Min(g.guide) >= 0 && slices.Max(g.guide) < p.N {
		boards = []solvers.Board{g.guide}
	}
	var queens []solvers.Square
	for _, r := range emptyRows(p) {
		switch {
		case len(boards) > 0:
			queens = append(queens, solvers.Square{Row: r.row, Col: boards[0][r.row]})
		case len(r.cols) > 0:
			queens = append(queens, solvers.Square{Row: r.row, Col: r.cols[0]})
		}
	}
	// The blocked squares of her column may still be what keeps the search short, so they may stay.
	for _, withColumns := range []bool{true, false} {
		for _, part := range spansOf(len(queens)) {
			candidates = append(candidates, func() solvers.Problem {
				next := p
				next.Placed = slices.Concat(p.Placed, queens[part.from:part.to])
				return tidy(next, withColumns)
			})
		}
	}
	return candidates
}

// tidy returns p without the blocked squares in the rows, and perhaps the columns, of placed
// queens, but for those under a queen. That leaves its solutions as they are.
func tidy(p solvers.Problem, withColumns bool) solvers.Problem {
	p = cloneProblem(p)
	rowTaken, colTaken := placedLines(p)
	p.Blocked = slices.DeleteFunc(p.Blocked, func(s solvers.Square) bool {
		return (rowTaken[s.Row] || withColumns && colTaken[s.Col]) && !slices.Contains(p.Placed, s)
	})
	return p
}

func squaresOf(p solvers.Problem) int { return len(p.Placed) + len(p.Blocked) }

// fewerSquares offers p without some of its blocked squares, and then without some of its queens.
func fewerSquares(p solvers.Problem) (candidates []candidate) {
	for _, part := range spansOf(len(p.Blocked)) {
		candidates = append(candidates, func() solvers.Problem {
			fewer := cloneProblem(p)
			fewer.Blocked = slices.Delete(fewer.Blocked, part.from, part.to)
			return fewer
		})
	}
	// No case has more than maxEmpty rows without a queen, so the last so many are enough to try.
	kept := max(0, len(p.Placed)-maxEmpty)
	for _, part := range spansOf(len(p.Placed) - kept) {
		candidates = append(candidates, func() solvers.Problem {
			fewer := cloneProblem(p)
			fewer.Placed = slices.Delete(fewer.Placed, kept+part.from, kept+part.to)
			return fewer
		})
	}
	return candidates
}

type span struct{ from, to int }

// spansOf returns the whole of a list of the given length, then its halves, its quarters, and so on to each element.
func spansOf(length int) (spans []span) {
	for size := length; size > 0; size /= 2 {
		for from := 0; from < length; from += size {
			spans = append(spans, span{from, min(from+size, length)})
		}
	}
	return spans
}
