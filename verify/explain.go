package verify

import (
	"context"
	"errors"
	"math/rand"
	"slices"
	"time"

	"github.com/queens/queens/solvers"
)

// An inquiry turns the first wrong answer into the smallest failure that shows the fault.
//
// It must find out whether the call is wrong by itself, or only after others. The solver cannot
// be reset, so a sequence counts as the cause only if it starts where the solver is seen to be sound:
//
//   - If the wrong call is right when it is made again, the damage passes. Shorter sequences are
//     tried on the same problems, each after the solver has been right.
//   - If not, the damage may be held with that problem, as in a cache. Sequences are tried on new problems.
//   - If the solver is now wrong where it was right, nothing can be tried. The last calls are reported.
//   - Otherwise the call is wrong by itself, and its problem and its options are shrunk.
//     If it was once right under the options that remain, only the whole run replays the failure.
type inquiry struct {
	subject *subject
	effort  effort
	sizes   []int // that the solver may be asked
	rng     *rand.Rand

	shrinksProblem bool
	witnesses      []*trial // small problems that the solver may have been right about
}

// patience bounds an inquiry. The verdict is in, and must not wait for a call that hangs.
const patience = time.Minute

func newInquiry(s *subject, e effort, sizes []int) *inquiry {
	return &inquiry{subject: s, effort: e, sizes: sizes, rng: rand.New(rand.NewSource(-1))}
}

func (q *inquiry) explain(f *Failure) *Failure {
	if q.subject.ctx.Err() != nil || f.Property == referenceProperty || f.Property == leakProperty {
		return f
	}
	ctx, cancel := context.WithTimeout(q.subject.ctx, patience)
	defer cancel()
	q.subject = q.subject.within(ctx)
	if q.recovers(f.calls.last()) {
		return q.passingDamage(f)
	}
	cached, isPlain := q.heldDamage(f)
	switch {
	case cached != nil:
		return cached.asSequence(cached.calls)
	case q.hasLostAnAnswer(f.calls.last().plain()):
		return f.asSequence(sinceLastAnswer(f.calls))
	}
	simplest := q.simplestCall(f)
	if c := simplest.calls.last(); c.with != oneThread && q.hasLostAnAnswer(c.plain().under(c.with)) {
		simplest.Hints, simplest.needsWholeRun = []string{hintState}, true
		return simplest
	}
	suspects := suspectCalls(f.calls)
	if isPlain || suspects == nil || simplest.calls.last().about != f.calls.last().about {
		return simplest
	}
	f.shown = suspects
	return f
}

// try makes the calls with none remembered before them. What an ended context causes is no failure.
func (q *inquiry) try(calls ...call) *Failure {
	f := q.subject.within(q.subject.ctx).ask(calls...)
	if q.subject.ctx.Err() != nil {
		return nil
	}
	return f
}

// recovers reports whether the call is right in one of a few more tries.
func (q *inquiry) recovers(c call) bool {
	const tries = 3
	for range tries {
		if q.try(c) == nil {
			return q.subject.ctx.Err() == nil
		}
	}
	return false
}

// passingDamage explains a wrong call that is right when it is made again.
func (q *inquiry) passingDamage(f *Failure) *Failure {
	last := f.calls.last()
	fromSound := func(calls sequence) *Failure {
		if !q.recovers(last) {
			return nil
		}
		return q.try(calls...)
	}
	again := fromSound(f.calls)
	if again == nil || len(again.calls) == 1 {
		again = fromSound(sequence{last, last})
	}
	if again == nil || len(again.calls) == 1 {
		f.Hints = []string{hintChance}
		f.needsWholeRun = true
		return f
	}
	shortest := shorten(again, fromSound)
	if q.shrinksProblem && squaresOf(shortest.Problem) > maxSpelled {
		shortest = sameLength(shortest, fromSound(q.onNewFamily(shortest.calls, q.familySizes(f.Problem.N)[0])))
	}
	return shortest.asSequence(shortest.calls)
}

// heldDamage looks for a sequence that fails on new problems, though its last call alone does not.
// If there is none, it reports whether it has seen a call fail alone.
func (q *inquiry) heldDamage(f *Failure) (found *Failure, isPlain bool) {
	sizes := q.familySizes(f.Problem.N)
	if q.effort.openOnly || sizes[0] == 0 {
		return nil, false // there is only one problem of a size
	}
	found = q.failingSequence(f, sizes[0])
	if found == nil || len(found.calls) == 1 {
		return nil, found != nil
	}
	shortest, isPlain := q.confirm(found, sizes[:1])
	if shortest == nil && len(sizes) > 1 {
		// A cache may tell problems apart by little more than their size.
		shortest, _ = q.confirm(found, sizes[1:])
	}
	return shortest, isPlain
}

// confirm shortens a sequence if it fails again and again on new problems, and its last call
// alone never does. Each try takes the next of the sizes. It reports whether the call failed alone.
func (q *inquiry) confirm(f *Failure, sizes []int) (shortest *Failure, failsAlone bool) {
	turn := 0
	anew := func(calls sequence) *Failure {
		turn++
		return q.try(q.onNewFamily(calls, sizes[turn%len(sizes)])...)
	}
	// A fault of the call itself may show on only some problems, so it gets more chances than the sequence.
	const triesAlone, triesInSequence = 12, 4
	if failures(triesAlone, sequence{f.calls.last()}, anew) > 0 {
		return nil, true
	}
	if 2*failures(triesInSequence, f.calls, anew) < triesInSequence {
		return nil, false
	}
	return shorten(f, anew), false
}

// failingSequence returns f if its calls about the same problems also fail on new ones
// of size n. Otherwise it returns the failure of the first pair of calls that does, if any.
func (q *inquiry) failingSequence(f *Failure, n int) *Failure {
	last := f.calls.last()
	own := *f
	own.calls = slices.DeleteFunc(slices.Clone(f.calls), func(c call) bool {
		return c.family != last.family || c.family == nil && c.about != last.about
	})
	if len(own.calls) > 1 && q.try(q.onNewFamily(own.calls, n)...) != nil {
		return &own
	}
	for _, pair := range q.subject.pairs(last.about) {
		if found := q.try(q.onNewFamily(pair, n)...); found != nil {
			return found
		}
	}
	return nil
}

// failures counts how many of so many tries fail.
func failures(tries int, calls sequence, try func(sequence) *Failure) (count int) {
	for range tries {
		if try(calls) != nil {
			count++
		}
	}
	return count
}

// sameLength returns other if that is a failure of as many calls as f, and else f.
func sameLength(f, other *Failure) *Failure {
	if other != nil && len(other.calls) == len(f.calls) {
		return other
	}
	return f
}

// familySizes returns the sizes at which to look for the sequence behind a failure at size n.
// A small board has too few problems, so the larger ones stand in, of which none has been tried yet.
func (q *inquiry) familySizes(n int) []int {
	larger := slices.DeleteFunc(slices.Clone(q.sizes), func(m int) bool { return m < pairsSize || m > maxThorough })
	if n >= pairsSize || len(larger) == 0 {
		return []int{n}
	}
	return larger
}

func (q *inquiry) onNewFamily(calls sequence, n int) sequence {
	f := drawFamily(q.rng, n, q.sizes, q.effort)
	f.members[openBoard] = f.members[original] // no open board is new
	return calls.on(f)
}

// shorten drops calls, and then whatever is unusual about a call, for as long as the rest still fails.
// It keeps at least two calls, since the last one alone is known to be right.
func shorten(f *Failure, try func(sequence) *Failure) *Failure {
	for shrunk := true; shrunk; {
		shrunk = false
		for _, calls := range f.calls.simpler() {
			if next := try(calls); next != nil && len(next.calls) > 1 {
				f, shrunk = next, true
				break
			}
		}
	}
	return f
}

// simpler returns the sequences that lack some of the calls, or one of the unusual things about a call.
func (calls sequence) simpler() (all []sequence) {
	for _, part := range spansOf(len(calls) - 1) {
		all = append(all, slices.Delete(slices.Clone(calls), part.from, part.to))
	}
	for i, c := range calls {
		for _, simpler := range c.simpler() {
			all = append(all, slices.Replace(slices.Clone(calls), i, i+1, simpler))
		}
	}
	return all
}

// hasLostAnAnswer reports whether the solver now fails the call on a problem where it has passed it.
func (q *inquiry) hasLostAnAnswer(c call) bool {
	for _, about := range append([]*trial{c.about}, q.witnesses...) {
		c.about = about
		if c.wasRight() && q.try(c) != nil {
			return true
		}
	}
	return false
}

// sinceLastAnswer returns the calls from the last earlier one that would have shown the same damage.
func sinceLastAnswer(calls sequence) sequence {
	for i := len(calls) - 2; i > 0; i-- {
		c, last := calls[i], calls.last()
		isTelling := len(c.about.boards) > 0 || c.about.problem.N != last.about.problem.N
		if c.lists == last.lists && c == c.plain() && isTelling {
			return calls[i:]
		}
	}
	return calls
}

// suspectCalls returns the wrong call after the unusual ones that came before any right answer about its
// problem, or nil if there are none. They may be its cause, which no further call can prove or rule out.
func suspectCalls(calls sequence) (suspects sequence) {
	wrong := calls.last()
	if wrong.plain().wasRight() || wrong.ending != complete {
		return nil
	}
	for _, c := range calls[:len(calls)-1] {
		if c.about == wrong.about && (c.ending != complete || c.overwrites) {
			suspects = append(suspects, c)
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	return append(suspects, wrong)
}

// simplestCall shrinks a call that is wrong by itself.
func (q *inquiry) simplestCall(f *Failure) *Failure {
	f = q.plainestCall(f)
	if q.shrinksProblem {
		f = q.plainestCall(q.smallestProblem(f))
	}
	return f
}

// plainestCall leaves out all that the failure does not need. It prefers a listing, which shows more than a count.
func (q *inquiry) plainestCall(f *Failure) *Failure {
	c := f.calls.last()
	simpler := c.simpler()
	if !c.lists && c.about.depth >= listed {
		list := c
		list.lists = true
		simpler = append(simpler, list)
	}
	for _, next := range simpler {
		if plainer := q.try(next); plainer != nil {
			return q.plainestCall(plainer)
		}
	}
	return f
}

// smallestProblem puts the wrong call to ever smaller problems.
func (q *inquiry) smallestProblem(f *Failure) *Failure {
	c := f.calls.last()
	c.law, c.reason = "", ""
	fails := func(p solvers.Problem) bool {
		boards, ok := q.effort.solveAny(p, q.effort.firstCase)
		if !ok || len(boards) == 0 && q.mayMislead(p, f.Problem) {
			return false
		}
		c.about = newTrial(p, boards)
		smaller := q.try(c)
		// An error may only mean that the problem is of a kind that the solver refuses.
		if smaller == nil || errors.Is(smaller, solvers.ErrUnsupported) != errors.Is(f, solvers.ErrUnsupported) {
			return false
		}
		f = smaller
		return true
	}
	g := generator{sizes: q.sizes, effort: q.effort, guide: f.Board}
	g.shrinkWhile(q.subject.ctx, f.Problem, fails)
	if f.Problem.N > q.effort.nearlyOpen && !f.Problem.IsOpen() { // it needs many queens anyway
		return q.fewestSolutions(f)
	}
	return f
}

// fewestSolutions places queens that take solutions away, for as long as the call still fails.
func (q *inquiry) fewestSolutions(f *Failure) *Failure {
	c := f.calls.last()
	about, tried := c.about, map[solvers.Square]bool{}
	for _, b := range about.boards {
		for row, col := range b {
			square := solvers.Square{Row: row, Col: col}
			if tried[square] || !slices.ContainsFunc(about.boards, blockOn(square).admits) {
				continue
			}
			tried[square] = true
			c.about, c.law, c.reason = about.narrowed(queenOn(square)), "", ""
			if fewer := q.try(c); fewer != nil {
				return q.fewestSolutions(fewer)
			}
		}
	}
	return f
}

// mayMislead reports whether p, which has no solution, may be a short search only because two constraints
// clash. A solver that overlooks that could search for years. It has been through the problem before.
func (q *inquiry) mayMislead(p, before solvers.Problem) bool {
	return p.N > q.effort.nearlyOpen && waysOf(p) > max(waysOf(before), bruteForceEffort.ways)
}
