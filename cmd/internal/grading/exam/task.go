package exam

import (
	"math/big"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
)

func promisedTask(f *facts) judge.Expect {
	if f.subject.Returns == "" && f.subject.OwesAll && f.shown != judge.Count {
		return judge.All
	}
	return f.subject.Returns
}

func shownTask(f *facts) judge.Expect { return f.shown }

// A listing is a run that printed boards, with its verdict under each task that takes boards.
type listing struct{ first, last, all judge.Result }

// taskOfRuns goes by how many boards there are, and not by whether they are right,
// so that a listing with boards missing is still held to all of them.
func (f *facts) taskOfRuns() judge.Expect {
	listings, counts := f.listingsAndCounts()
	isComplete := func(l listing) bool { return l.all.OK() && l.all.Stated != nil }
	switch {
	case counts > 0 && every(listings, isComplete): // it may leave the boards out where they are many
		return judge.Count
	case len(listings) == 0:
		return ""
	case every(listings, listing.hasRoomForAll):
		return judge.All
	case every(listings, listing.hasOneSolution) && slices.ContainsFunc(listings, listing.endsSearch):
		return judge.Last
	case every(listings, listing.hasOneSolution) && slices.ContainsFunc(listings, listing.endsWell),
		every(listings, listing.hasOneBoard),
		areSamples(listings),
		judge.LacksCount(listings[0].all.Problem, judge.All):
		return judge.First
	}
	return judge.All
}

// listingsAndCounts returns the answers that have boards, and how many have only a count above 0.
// If none has boards, a count of 0 is one too.
func (f *facts) listingsAndCounts() (listings []listing, counts int) {
	zeros := 0
	for _, found := range f.answersToProbes() {
		first, count := found.Judge(judge.First), found.Count()
		switch {
		case first.Boards > 0 && !isCountInShapeOfBoards(found):
			listings = append(listings, listing{first, found.Judge(judge.Last), found.Judge(judge.All)})
		case count == nil:
		case count.Sign() == 0:
			zeros++
		default:
			counts++
		}
	}
	if len(listings) == 0 {
		counts += zeros
	}
	return listings, counts
}

// answersToProbes returns what each probe has for its size, or for the largest of the sizes that are fixed.
func (f *facts) answersToProbes() (answers []judge.Findings) {
	runs := f.probed()
	if len(f.fixed.sizes) > 0 && f.fixed.count == nil {
		runs = f.runsFor(slices.Max(f.fixed.sizes))
	}
	for _, o := range runs {
		answers = append(answers, f.answerOf(o))
	}
	return answers
}

// isCountInShapeOfBoards reports whether the boards are made of the very numbers that give the
// count, as in a table of sizes and counts. A total that stands beside the boards is not that.
func isCountInShapeOfBoards(found judge.Findings) bool {
	count, first := found.Count(), found.Judge(judge.First)
	if count == nil || first.Distinct > 0 || found.Judge(judge.Count).Boards > 0 {
		return false
	}
	numbersBoards := isSame(count, big.NewInt(first.Boards))
	isCount := func(c judge.Claim) bool { return isSame(c.Value, count) }
	return !numbersBoards && !slices.ContainsFunc(found.Claims(), isCount)
}

func isSame(a, b *big.Int) bool { return a != nil && b != nil && a.Cmp(b) == 0 }

func (l listing) hasRoomForAll() bool { return isSame(big.NewInt(l.first.Boards), l.first.Want) }
func (l listing) hasOneBoard() bool   { return l.first.Boards == 1 }
func (l listing) endsWell() bool      { return l.last.Distinct == 1 }

// hasOneSolution allows for a search that logs its last candidate, and then prints it as the answer.
func (l listing) hasOneSolution() bool { return l.first.Distinct <= 1 && l.first.Repeated <= 1 }

// endsSearch reports whether candidates come before the solution, in its form or in another.
func (l listing) endsSearch() bool {
	return l.endsWell() && (l.first.Invalid > 0 || l.last.OK() && !l.first.OK())
}

func (l listing) hasTrueTotal() bool { return isSame(l.first.Stated, l.first.Want) }

// areSamples reports whether each run prints the same few solutions, or all if there are fewer, and the true total.
func areSamples(listings []listing) bool {
	const mostSamples = 10
	var few int64
	for _, l := range listings {
		few = max(few, l.first.Boards)
	}
	return few <= mostSamples && every(listings, func(l listing) bool {
		return l.hasTrueTotal() && l.first.Distinct == l.first.Boards && (l.first.Boards == few || l.hasRoomForAll())
	})
}

// resultIfTaskIsUnclear withholds the verdict on a program that prints one board
// with no queens, and the true total. That board may only be where it starts.
func resultIfTaskIsUnclear(f *facts, o Observation) (judge.Result, bool) {
	if f.shown != judge.First || f.subject.Kind != Program {
		return judge.Result{}, false
	}
	listings, _ := f.listingsAndCounts()
	isEmptyUnderTotal := func(l listing) bool { return l.first.Flaws[judge.NoQueens] == 1 && l.hasTrueTotal() }
	if !every(listings, isEmptyUnderTotal) {
		return judge.Result{}, false
	}
	advice := judge.Advise("if the count is its answer, use", judge.Expecting, string(judge.Count))
	return unreadable(o.Problem, "it prints a count, and one board that has no queens", advice), true
}
