package exam

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A fixedness says whether a program solves the same sizes, whatever it is given.
type fixedness struct {
	sizes []int    // in rising order; empty if it does not
	count *big.Int // its answer, if that is a count that shows no size

	ignoresN bool   // it takes n all the same
	doubt    string // why the sizes may not be what it is meant for

	agreeing  int  // the probes that answer, if all give the same answer
	lacksRuns bool // they are too few to tell, since the others failed
}

const (
	// leastAgreeing runs show that n is fixed.
	leastAgreeing = 3

	// classic is the one size that a count shows by itself. Any other count may be that of a
	// program for the next size which is off by one.
	classic = 8
)

// isGuess reports whether nothing but its count suggests the size.
func (x fixedness) isGuess() bool { return x.count != nil && x.doubt != "" && x.sizes[0] != classic }

// A gist is what a run answers, as far as that is the same for every run with a fixed n.
type gist struct {
	sizes []int
	count *big.Int // unless it has a solution, beside which a number may be a statistic
}

// gistOf reports false for a run that has no answer.
func gistOf(o Observation) (gist, bool) {
	g, found := gist{sizes: o.shownSizes()}, o.answer()
	if len(o.Shown) > 0 {
		found = o.Shown[len(o.Shown)-1]
	}
	boards := found.Judge(judge.First)
	if boards.Distinct == 0 {
		g.count = found.Count()
	}
	// Boards of no size at all are an answer, and are never the same one.
	if len(g.sizes) == 0 && boards.Boards > 0 && !isCountInShapeOfBoards(found) {
		g.sizes = []int{o.Problem.N}
	}
	return g, len(g.sizes) > 0 || g.count != nil
}

func (g gist) equals(other gist) bool {
	return slices.Equal(g.sizes, other.sizes) && (g.count == nil || other.count == nil || isSame(g.count, other.count))
}

// agreeingProbes returns the probes that answer, and their gist. It returns none if two of them differ.
func (f *facts) agreeingProbes() (runs []Observation, common gist) {
	for _, o := range f.probed() {
		g, answers := gistOf(o)
		if !answers {
			continue
		}
		if len(runs) > 0 && !g.equals(common) {
			return nil, gist{}
		}
		runs, common = append(runs, o), g
	}
	return runs, common
}

func findFixed(f *facts) fixedness {
	if f.subject.Kind == Function {
		return fixedness{}
	}
	runs, common := f.agreeingProbes()
	x := fixedness{agreeing: len(runs)}
	if len(runs) < leastAgreeing {
		hasFailed := func(n int) bool { return f.seen.BySize[n].failed() }
		isOwnSize := len(runs) == 1 && slices.Equal(common.sizes, []int{runs[0].Problem.N})
		x.lacksRuns = len(runs) > 0 && !isOwnSize && !f.sizesAreNamed() && slices.ContainsFunc(probes, hasFailed)
		return x
	}
	x.sizes = common.sizes
	if len(x.sizes) == 0 {
		x.sizes, x.count = f.sizesOfCount(common.count), common.count
	}
	if len(x.sizes) == 0 || f.sizesAreNamed() {
		return x
	}
	x.ignoresN, x.doubt = f.useOfN(runs, common)
	if x.count != nil && x.sizes[0] != classic && !x.ignoresN {
		x.doubt = fmt.Sprintf("it prints the count %v whatever it is given, and does not say for which size", x.count)
	}
	return x
}

// sizesOfCount returns the size that a count which never changes may be meant for, or none if it is wrong at any.
func (f *facts) sizesOfCount(count *big.Int) []int {
	if f.sizesAreNamed() && len(f.stated.Sizes) == 1 {
		return f.stated.Sizes
	}
	for n := smallest; n <= totals.LastPublished; n++ {
		want, classes, _ := verify.Published(n)
		if f.stated.Task == judge.Unique {
			want = classes
		}
		if isSame(count, want) && (n == classic || !f.sizesAreNamed()) {
			return []int{n}
		}
	}
	return nil
}

// useOfN tells from the bare run whether a program with fixed sizes takes n. If it cannot, it says why.
func (f *facts) useOfN(runs []Observation, common gist) (ignoresN bool, doubt string) {
	var bare Observation
	if f.seen.Bare != nil {
		bare = *f.seen.Bare
	}
	g, answers := gistOf(bare)
	answers = answers && g.equals(common)
	tookInput := slices.ContainsFunc(runs, func(o Observation) bool { return o.Process.TookInput })
	// An argument that changes the answer, such as a seed, is not ignored.
	hasSameBoard := func(o Observation) bool { return slices.Equal(o.firstBoard(), runs[0].firstBoard()) }
	switch {
	case answers && (!tookInput || bare.Ending.wantsInput()): // it reads only after its answer, if at all
		return false, ""
	case tookInput:
		return false, "its answer is for the same size whatever it is given, but it reads its input, which may be n"
	case f.seen.Bare != nil && !bare.timedOut() && every(runs, hasSameBoard):
		return true, ""
	}
	return false, "its answer is for the same size whatever it is given, but it may take n as its argument"
}

func (o Observation) firstBoard() []solvers.Square {
	if len(o.Shown) == 0 {
		return nil
	}
	return o.Shown[0].FirstBoard()
}

// runsFor returns the runs that stand for size n. If n is fixed, those are the probes that showed it.
func (f *facts) runsFor(n int) []Observation {
	x := f.fixed
	isToBeRun := x.count != nil && x.doubt == "" && slices.Contains(x.sizes, n)
	if len(x.sizes) == 0 || isToBeRun {
		if o, ran := f.seen.BySize[n]; ran {
			return []Observation{o}
		}
		return nil
	}
	runs, _ := f.agreeingProbes()
	for i, o := range runs {
		runs[i] = o.as(n)
	}
	return runs
}

func resultIfFixed(f *facts, o Observation) (judge.Result, bool) {
	x, p := f.fixed, o.Problem
	if len(x.sizes) == 0 || o.failed() {
		return judge.Result{}, false
	}
	sizes := ranges.Format(x.sizes)
	isOwn := slices.Contains(x.sizes, p.N)
	switch {
	case !isOwn && x.ignoresN:
		return wrongSize(p, "it takes n, but always solves n = "+sizes), true
	case !isOwn:
		advice := judge.Advise("n is fixed at "+sizes+": to test it there, use", judge.AtSizes, sizes)
		return wrongSize(p, "it solves n = "+sizes+", whatever size it is given", advice), true
	case x.doubt != "" && (x.count != nil || f.judgeText(o).OK()): // wrong boards are wrong in any case
		advice := judge.Advise("if it is meant for n = "+sizes+" alone, use", judge.AtSizes, sizes)
		return unreadable(p, x.doubt, advice), true
	}
	return judge.Result{}, false
}

func wrongSize(p solvers.Problem, message string, advice ...judge.Advice) judge.Result {
	faults := []judge.Fault{{Kind: judge.Missing, Message: message}}
	return judge.Result{Verdict: judge.Wrong, Problem: p, Faults: faults, Advice: advice}
}
