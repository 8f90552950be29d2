package judge

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/verify"
)

// A Claim is a number that no role explains, and so may be a count of solutions.
type Claim = printout.Claim

func equals(count *big.Int, value int64) bool {
	return count != nil && count.IsInt64() && count.Int64() == value
}

func same(a, b *big.Int) bool { return a != nil && b != nil && a.Cmp(b) == 0 }

func mayBeCount(c Claim) bool { return c.Rank > printout.Mention }

// openClaims returns the claims that neither the meanings nor the boards explain.
func (c taskCase) openClaims(m Meanings) (claims []Claim) {
	for _, claim := range c.said.Claims {
		isSearchLog := c.task == Last && claim.Recurs && claim.Rank < printout.Total
		switch {
		case slices.Contains(m.Statistics, claim.Label), c.numbersBoards(claim):
			continue
		case slices.Contains(m.Totals, claim.Label):
			claim.Rank, claim.Whole = printout.Total, true
		case isSearchLog:
			continue
		}
		claims = append(claims, claim)
	}
	return claims
}

// numbersBoards reports whether a claim only numbers the few boards that are printed, as "Answer: 1" does.
func (c taskCase) numbersBoards(claim Claim) bool {
	b := c.boards
	hasFew := b.Boards == 1 || b.Boards > 0 && c.task.OneIsEnough()
	if !hasFew || c.task == Count || !claim.Serial || claim.Rank == printout.Total || claim.Value == nil {
		return false
	}
	precedes := claim.Line <= b.lastLine
	isFirst := precedes && equals(claim.Value, 1) || claim.Line == b.lastLine && equals(claim.Value, 0)
	picksOne := b.Boards == 1 && claim.Titles && precedes && c.want != nil && claim.Value.Cmp(c.want) <= 0
	return equals(claim.Value, b.Boards) || isFirst || picksOne
}

// isTrue reports whether a claim is the true count, a bound on it, or the count of the other kind.
func (c taskCase) isTrue(claim Claim) bool {
	switch {
	case claim.Value == nil:
		return false
	case claim.Bound:
		return claim.Value.Cmp(cmp.Or(c.want, big.NewInt(c.boards.Distinct))) <= 0
	case same(claim.Value, c.want):
		return true
	case !c.problem.IsOpen():
		return false
	}
	all, classes, _ := verify.Published(c.problem.N)
	if c.task == Unique && same(claim.Value, all) {
		return true
	}
	// An unmarked 1 or 2 is the count of classes too often by chance.
	return same(claim.Value, classes) && (claim.Classes || claim.Rank <= printout.Vague && classes.BitLen() > 2)
}

// withTotal adds to an answer the verdict on its numbers. The count is the whole answer, or nil if the boards are.
func (c taskCase) withTotal(a answer, count *Claim) answer {
	mustBeTrue := func(claim Claim) bool {
		isSetAside := c.formStated && claim.Rank < printout.Total
		isQuoted := count != nil && a.missing == nil && !mayBeCount(claim)
		return !isSetAside && !isQuoted
	}
	if i := slices.IndexFunc(c.claims, func(k Claim) bool { return mustBeTrue(k) && !c.isTrue(k) }); i >= 0 {
		a.unexplained = &c.claims[i]
	}
	if count == nil {
		count = c.totalBesideBoards()
	}
	if count == nil {
		return a
	}
	a.stated = count.Value
	if !same(a.stated, c.want) {
		message := fmt.Sprintf("the stated count is %v, but the true count is %v", a.stated, c.want)
		a.faults = append(a.faults, Fault{Kind: WrongCount, Message: message})
		a.advice = append(a.advice, c.adviceOnCount(a.stated)...)
	}
	return a
}

// totalBesideBoards returns a clear total that is the true count, or else the first that is false, or nil.
func (c taskCase) totalBesideBoards() (total *Claim) {
	for i, claim := range c.claims {
		// Under first, "Solutions found: 1" may count only what was printed.
		mayCountPrinted := !claim.Whole && c.task.OneIsEnough() && equals(claim.Value, c.boards.Boards)
		switch {
		case claim.Rank < printout.Total, claim.Value == nil, c.want == nil, mayCountPrinted:
		case same(claim.Value, c.want):
			return &c.claims[i]
		case total == nil && !c.isTrue(claim):
			total = &c.claims[i]
		}
	}
	return total
}

func (c taskCase) adviceOnCount(stated *big.Int) []Advice {
	all, classes, _ := verify.Published(c.problem.N)
	switch {
	case c.boards.Boards > 0 || !c.problem.IsOpen():
	case same(stated, all):
		return []Advice{Advise("that is the count of all solutions: to check it, use", Expecting, string(Count))}
	case same(stated, classes):
		const lead = "that is the count up to rotation and reflection: if that is meant, use"
		return []Advice{Advise(lead, Expecting, string(Unique))}
	}
	return nil
}

// chooseCount returns the number that the text most plainly calls its count, or nil.
// There is a doubt if another is as plain, or if the number is not exact.
func (c taskCase) chooseCount() (*Claim, *doubt) {
	if !slices.ContainsFunc(c.claims, mayBeCount) {
		return nil, nil
	}
	plainness := func(claim Claim) int {
		if claim.Rank >= printout.Likely && claim.Classes == (c.task == Unique) {
			return int(claim.Rank + printout.Total)
		}
		return int(claim.Rank)
	}
	best := slices.MaxFunc(c.claims, func(a, b Claim) int { return plainness(a) - plainness(b) })
	if best.Value == nil {
		return &best, doubtf("the count on line %d has a fraction or a multiplier: print all its digits", best.Line)
	}
	for _, rival := range c.claims {
		if plainness(rival) == plainness(best) && !same(rival.Value, best.Value) {
			const cause = `two readings differ: the count may be %v (line %d) or %s (line %d); ` +
				`print it once, as in "solutions: 92"`
			return &best, doubtf(cause, best.Value, best.Line, rival.Number, rival.Line)
		}
	}
	return &best, nil
}
