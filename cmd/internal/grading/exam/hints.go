package exam

import (
	"context"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A hint is a likely cause of a failure, or a setting that the program seems to be meant for.
type hint struct {
	from, upTo    int                     // the sizes at which it can be told
	isShownBy     func(judge.Result) bool // of a wrong result
	allowsSuccess bool                    // the program may well be right at some sizes
}

// fitsEverySize asks that every wrong size shows the hint. If some size is right, one wrong
// size could show it by chance, so it takes two, or that no larger size ran.
func fitsEverySize(results []judge.Result, h hint) bool {
	right, wrong, endsWrong := 0, 0, false
	for _, r := range results {
		switch n := r.Problem.N; {
		case n < h.from || n > h.upTo:
		case r.OK():
			right, endsWrong = right+1, false
		case r.Verdict != judge.Wrong:
		case h.isShownBy(r):
			wrong, endsWrong = wrong+1, true
		default:
			return false
		}
	}
	return right == 0 || h.allowsSuccess && (wrong >= 2 || endsWrong)
}

func (d Decision) fits(results []judge.Result, h hint) bool {
	return every(d.rules, func(r rule) bool { return r.fits == nil || r.fits(results, h) })
}

// everyResult returns the results at all sizes that ran, asked for or not, in rising order.
func (d Decision) everyResult() (results []judge.Result) {
	sizes := d.fixed.sizes
	if len(sizes) == 0 {
		sizes = slices.Sorted(maps.Keys(d.seen.BySize))
	}
	for _, n := range sizes {
		if result, ok := d.resultAt(n); ok {
			results = append(results, result)
		}
	}
	return results
}

// fittingAdvice leaves out the advice to expect another task, where other sizes refute it.
func (d Decision) fittingAdvice(failure judge.Result) []judge.Advice {
	if failure.Verdict != judge.Wrong {
		return failure.Advice
	}
	return slices.DeleteFunc(slices.Clone(failure.Advice), func(advice judge.Advice) bool {
		if len(advice.Try) == 0 || advice.Try[0].Option != judge.Expecting {
			return false
		}
		isSame := func(other judge.Advice) bool { return slices.Equal(other.Try, advice.Try) }
		return !d.fits(d.everyResult(), hint{
			from: smallest, upTo: math.MaxInt,
			isShownBy:     func(r judge.Result) bool { return slices.ContainsFunc(r.Advice, isSame) },
			allowsSuccess: advice.Try[0].Value == string(judge.Last),
		})
	})
}

// What a faulty program prints on a smaller board than this fits many faults.
const leastTelling = 5

// Hints names the known faults that have the symptoms of the wrong results. It runs nothing.
func (d Decision) Hints(ctx context.Context) []string {
	results := d.everyResult()
	isTelling := func(r judge.Result) bool { return r.Problem.N >= leastTelling || len(d.fixed.sizes) > 0 }
	i := slices.IndexFunc(results, func(r judge.Result) bool { return r.Verdict == judge.Wrong && isTelling(r) })
	if i < 0 {
		return hintsAtOne(ctx, results)
	}
	first := results[i]
	n := first.Problem.N
	hints := symptoms(first, false).Hints(ctx)
	if len(hints) == 0 { // a limit that it reaches at this size says nothing of the sizes beyond
		isRightBelow := i > 0 && results[i-1].OK() && results[i-1].Problem.N == n-1
		return symptoms(first, isRightBelow).Hints(ctx)
	}
	h := hint{from: min(leastTelling, n), upTo: max(verifyModelsUpTo, n), allowsSuccess: true}
	if first.Boards == 0 && n <= verifyCountsUpTo {
		h.upTo = verifyCountsUpTo
	}
	h.isShownBy = func(r judge.Result) bool { return r.Problem.N == n || len(symptoms(r, false).Hints(ctx)) > 0 }
	if !d.fits(results, h) {
		return nil
	}
	return hints
}

// The largest sizes at which [verify.Symptoms] can tell a faulty search by its boards, and by its count alone.
const verifyModelsUpTo, verifyCountsUpTo = 13, 8

// hintsAtOne gives the hints on a program that finds nothing on the 1 by 1 board, and is right on the others.
func hintsAtOne(ctx context.Context, results []judge.Result) []string {
	if len(results) < 2 || results[0].Problem.N != 1 || results[0].Verdict != judge.Wrong || findsSome(results[0]) {
		return nil
	}
	if !every(results[1:], judge.Result.OK) {
		return nil
	}
	return symptoms(results[0], false).Hints(ctx)
}

func symptoms(r judge.Result, rightBelow bool) verify.Symptoms {
	s := verify.Symptoms{
		N: r.Problem.N, RightBelow: rightBelow, Want: r.Want, Stated: r.Stated,
		Boards: r.Boards, Invalid: r.Invalid, Repeated: r.Repeated, Identical: r.Identical,
		Column:  r.Flaws[judge.SameColumn],
		Falling: r.Flaws[judge.FallingDiagonal],
		Rising:  r.Flaws[judge.RisingDiagonal],
		Emptied: r.Flaws[judge.NoQueens] == r.Boards,
	}
	if r.Expect.OneIsEnough() && r.Boards > 0 {
		s.Want = nil
	}
	fault := r.Fault(judge.Invalid)
	if fault == nil || fault.Example == nil {
		return s
	}
	queens := fault.Example.Queens
	isWiped := slices.ContainsFunc(queens, func(q solvers.Square) bool { return q.Col < 0 })
	s.Emptied = s.Emptied || isWiped && r.Invalid == r.Boards && isSame(big.NewInt(r.Boards), r.Want)
	// Any search whose test of the diagonals is broken, in whatever way, starts with the long diagonal.
	isLongDiagonal := every(queens, func(q solvers.Square) bool { return q.Row == q.Col })
	if r.Boards == 1 && !isLongDiagonal {
		for _, q := range queens {
			s.Only = append(s.Only, q.Col)
		}
	}
	return s
}
