package verify

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand"
	"slices"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/queens/queens/solvers"
)

// A run is one call of [Solver].
type run struct {
	subject     *subject
	opts        Options
	effort      effort
	sizes       []int          // rising
	open        map[int]*trial // by size, once it has been asked for
	done, total int            // cases that are reported
}

// check returns the outcome of the run. The cases of one size depend on the seed and
// the size, not on the sizes before, so that most failures replay at their size alone.
func (r *run) check() error {
	for _, n := range r.sizes {
		r.total += r.reportedAt(n)
	}
	for _, n := range r.sizes {
		if n > maxAllPairs {
			break
		}
		if err := r.conclude(r.checkFixedCases(n), n); err != nil {
			return err
		}
	}
	for _, n := range r.sizes {
		if err := r.checkSize(n); err != nil {
			return err
		}
	}
	return r.recheckOpenBoards()
}

func (r *run) checkSize(n int) error {
	if n > maxAllPairs {
		if err := r.conclude(r.checkFixedCases(n), n); err != nil {
			return err
		}
	}
	if r.triesOpen(n) {
		r.report(r.openTrial(n))
	}
	if n == 0 {
		return nil
	}
	if err := r.checkRandomCases(n); err != nil {
		return err
	}
	if err := r.conclude(r.checkPairs(n), n); err != nil {
		return err
	}
	return r.checkRandomSequences(n)
}

// conclude explains a failure that was found at size n. It returns nil if there is none and the context has not ended.
func (r *run) conclude(f *Failure, n int) error {
	if f == nil {
		return r.subject.ctx.Err()
	}
	q := newInquiry(r.subject, r.effort, r.sizes)
	q.shrinksProblem = true
	for size := range pairsSize {
		if open := r.open[size]; open != nil {
			q.witnesses = append(q.witnesses, open)
		}
	}
	f = q.explain(f)
	f.Replay = Options{Cases: r.opts.Cases, Seed: r.opts.Seed, OpenUpTo: r.opts.OpenUpTo}
	f.Replay.Sizes = slices.Compact([]int{f.Problem.N, n})
	if f.needsWholeRun {
		f.Replay.Sizes = slices.Clone(r.opts.Sizes)
	}
	return r.subject.conclude(f, r.sizes)
}

func (r *run) triesOpen(n int) bool { return r.effort.openOnly || n <= r.effort.countOpen }

func (r *run) openTrial(n int) *trial {
	if r.open[n] == nil {
		r.open[n] = openTrial(n, r.effort)
	}
	return r.open[n]
}

// plantedAt returns the number of planted cases of size n.
func (r *run) plantedAt(n int) int {
	if r.effort.openOnly || n == 0 {
		return 0
	}
	return r.opts.Cases
}

// reportedAt returns the number of cases of size n that [Options.Passed] is told of.
func (r *run) reportedAt(n int) int {
	if r.triesOpen(n) {
		return r.plantedAt(n) + 1
	}
	return r.plantedAt(n)
}

func (r *run) report(passed *trial) {
	r.done++
	if r.opts.Passed != nil {
		r.opts.Passed(passed.problem, float64(r.done)/float64(r.total))
	}
}

// checkFixedCases runs the cases of size n that are the same for every seed.
func (r *run) checkFixedCases(n int) *Failure {
	if r.triesOpen(n) {
		if f := r.checkOpenBoard(n); f != nil {
			return f
		}
	}
	if n == manySolutions.N && r.effort.countOpen == n-1 && !r.effort.openOnly && !r.isQuick() {
		return r.subject.ask(counting(&trial{problem: manySolutions, count: big.NewInt(manySolutionsCount)}))
	}
	return r.checkSmallProblems(n)
}

// manySolutions has more solutions than 15 bits hold, all with the same first queen, so a narrow subtotal
// wraps on it. It costs a tenth of its open board. TestManySolutions has the oracle count it.
var manySolutions = solvers.Problem{N: 14, Placed: []solvers.Square{{Col: 6}}}

const manySolutionsCount = 36977

const (
	maxVaried      = 7 // the largest open board that is asked for in every way
	maxLeakChecked = 9 // its 352 solutions fill most channels
)

func (r *run) checkOpenBoard(n int) *Failure {
	s, c := r.subject, r.openTrial(n)
	var calls []call
	// On a smaller board the plain calls come first, so that a plain fault is seen as one.
	if n > maxAllPairs {
		calls = s.firstCalls(c)
	}
	if r.effort.openOnly {
		calls = append(calls, r.askingAgain(c)...)
	}
	calls = append(calls, propertiesOf(c, s.info)...)
	if n <= maxVaried && c.depth == repeatable {
		calls = append(calls, variations(c)...)
	}
	if f := s.checkOracle(c); f != nil {
		return f
	}
	f := s.ask(calls...)
	if f == nil && n > maxAllPairs && n <= maxLeakChecked && c.hasBoards() && !s.isBare() {
		f = s.checkLeaks(c)
	}
	return f
}

// askingAgain returns the calls that show the state which a solver of open boards keeps: the
// same board twice, and then a smaller one. Past maxOracle, one size is enough for that.
func (r *run) askingAgain(c *trial) []call {
	n, first := c.problem.N, r.subject.answering(c)
	i := slices.Index(r.sizes, n)
	switch {
	case n > maxOracle && (i > 0 || r.isQuick()):
		return nil
	case i == 0 || n > r.effort.repeatOpen:
		return []call{first} // the properties make the second
	}
	return []call{first, first, r.subject.answering(r.openTrial(r.sizes[i-1]))}
}

// pairsSize is the size at which the pairs of calls are made, if the run has it. It
// is the smallest at which short searches with several solutions are plentiful.
const pairsSize = 8

// checkPairs makes the pairs of calls at one size of the run: the largest up to pairsSize, or else the smallest.
func (r *run) checkPairs(n int) *Failure {
	limit := pairsSize
	if r.effort.openOnly {
		limit = maxVaried - 1 // each call solves the whole board
	}
	above, _ := slices.BinarySearch(r.sizes, limit+1)
	chosen := r.sizes[max(0, above-1)]
	if above < len(r.sizes) && chosen <= maxAllPairs {
		chosen = r.sizes[above]
	}
	if n != chosen || !r.hasSequences(n) {
		return nil
	}
	rng := rand.New(rand.NewSource(int64(n)))
	like := drawFamily(rng, n, r.sizes, r.effort).member(original)
	for _, calls := range r.subject.pairs(like) {
		if f := r.subject.ask(calls.on(drawFamily(rng, n, r.sizes, r.effort))...); f != nil {
			return f
		}
	}
	return nil
}

func (r *run) hasSequences(n int) bool {
	return n > 0 && (!r.effort.openOnly || n <= r.effort.repeatOpen)
}

// seedAt gives each size a seed of its own.
func (r *run) seedAt(n int) int64 { return r.opts.Seed*(maxSize+1) + int64(n) }

// checkRandomCases runs the planted cases of one size, and then the further ones.
func (r *run) checkRandomCases(n int) error {
	if r.effort.openOnly {
		return nil
	}
	planted := r.plantedAt(n)
	further := r.furtherTrials(rand.New(rand.NewSource(r.seedAt(n))), n)
	draw := func(rng *rand.Rand, i int) *trial {
		if i < planted {
			return plantedTrial(rng, n, i, r.effort)
		}
		return further[i-planted]
	}
	check := func(c *trial, i int) *Failure {
		f := r.subject.checkOracle(c)
		if f == nil {
			f = r.subject.ask(propertiesOf(c, r.subject.info)...)
		}
		if f == nil && i < planted && r.subject.ctx.Err() == nil {
			r.report(c)
		}
		return f
	}
	return forAll(r, n, planted+len(further), draw, check)
}

// furtherTrials returns the cases of one size besides the planted ones. Those that cost as much as the
// open board come last, since a replay, which names its size, may have them where the run had none.
func (r *run) furtherTrials(rng *rand.Rand, n int) (trials []*trial) {
	e := r.effort
	hasAllPairs := e.mostConstraints(n) >= 2
	if n > maxAllPairs {
		trials = relationTrials(rng, n, false)
	}
	if r.isQuick() {
		loose := completions(rng, n, min(n/2, mostFree/2), e)
		trials = append(trials, loose[max(0, len(loose)-3):]...) // the loosest, and the two that are made of it
		return append(trials, nearlyOpenTrials(rng, n, nearlyOpenKinds[:1], e)...)
	}
	trials = append(trials, thoroughTrials(rng, n, e)...)
	sets := r.opts.Cases / defaultCases
	for range sets {
		trials = append(trials, completions(rng, n, mostFree, e)...)
	}
	for range sets {
		trials = append(trials, nearlyOpenTrials(rng, n, nearlyOpenKinds, e)...)
	}
	if !hasAllPairs && n <= min(e.barePairs, e.nearlyOpen) {
		trials = append(trials, relationTrials(rng, n, true)...)
	}
	return trials
}

// checkRandomSequences makes a sequence for every three planted cases, and more on the boards where they cost least.
func (r *run) checkRandomSequences(n int) error {
	if !r.hasSequences(n) {
		return nil
	}
	count := (r.opts.Cases + 2) / 3
	if n > maxAllPairs && n <= pairsSize && !r.effort.openOnly {
		count *= 8
	}
	draw := func(rng *rand.Rand, _ int) sequence {
		return r.subject.randomSequence(rng, drawFamily(rng, n, r.sizes, r.effort))
	}
	check := func(calls sequence, _ int) *Failure { return r.subject.ask(calls...) }
	return forAll(r, n, count, draw, check)
}

// forAll has gopter draw and check so many values at size n, and concludes from the first that fails.
func forAll[T *trial | sequence](
	r *run, n, count int, draw func(rng *rand.Rand, index int) T, check func(value T, index int) *Failure,
) error {
	var failure *Failure
	passed := 0
	values := func(params *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(draw(params.Rng, passed), gopter.NoShrinker)
	}
	holds := func(value T) bool {
		failure = check(value, passed)
		if failure != nil || r.subject.ctx.Err() != nil {
			return false
		}
		passed++
		return true
	}
	params := gopter.DefaultTestParametersWithSeed(r.seedAt(n))
	params.MinSuccessfulTests, params.Workers = count, 1
	result := prop.ForAllNoShrink(holds, values).Check(params)
	if err := r.conclude(failure, n); err != nil {
		return err
	}
	if !result.Passed() || passed != count {
		return errors.Join(fmt.Errorf("verify: only %d of %d cases ran at n = %d", passed, count, n), result.Error)
	}
	return nil
}

// recheckOpenBoards asks a solver of open boards for the small ones again, from the
// largest down, since what one call leaves behind may only spoil a smaller board.
func (r *run) recheckOpenBoards() error {
	for _, n := range slices.Backward(r.sizes[:len(r.sizes)-1]) {
		if !r.effort.openOnly || n > maxOracle {
			continue
		}
		if err := r.conclude(r.subject.ask(r.subject.answering(r.openTrial(n))), n); err != nil {
			return err
		}
	}
	return nil
}
