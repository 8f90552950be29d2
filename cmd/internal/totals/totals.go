// Package totals checks the total of a whole count before anybody relies on it.
package totals

import (
	"fmt"
	"math/big"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// LastPublished is the largest size that [verify.Published] knows.
const LastPublished = 28

// A Basis is what a total was checked against. For a constrained board it is empty.
type Basis struct {
	Published *big.Int // the published count, if there is one
	Estimate  float64  // or else an estimate from samples of the search tree
}

// A Refusal is a total that cannot be right.
type Refusal struct {
	N     int
	Total *big.Int
	Basis
	Indivisible bool // it fails the congruence
}

func (r *Refusal) Error() string {
	start := fmt.Sprintf("the total comes to %v, ", r.Total)
	switch {
	case r.Published != nil:
		return start + fmt.Sprintf("but the published count for n = %d is %v", r.N, r.Published)
	case r.Indivisible:
		return start + fmt.Sprintf("but the count for n = %d must be a multiple of 8", r.N)
	}
	return start + fmt.Sprintf("which is not within a quarter of %.3g, an independent estimate for n = %d",
		r.Estimate, r.N)
}

// Check returns a *[Refusal] if total cannot be the number of solutions of p, or
// with unique, of their classes under symmetry.
func Check(p solvers.Problem, total *big.Int, unique bool) (Basis, error) {
	if !p.IsOpen() {
		return Basis{}, nil
	}
	all, classes, published := verify.Published(p.N)
	if !published {
		return checkUnpublished(p.N, total, unique)
	}
	if unique {
		all = classes
	}
	if total.Cmp(all) != 0 {
		return Basis{}, &Refusal{N: p.N, Total: total, Basis: Basis{Published: all}}
	}
	return Basis{Published: all}, nil
}

// checkUnpublished takes n from 29 to 32.
//
// Eight times the classes is all the solutions, plus those that a half turn
// keeps, plus twice those that a quarter turn keeps. The last two are published
// (OEIS A032522 and A033148), and at these sizes they are multiples of 8. So the
// total is one too.
func checkUnpublished(n int, total *big.Int, unique bool) (Basis, error) {
	basis := Basis{Estimate: estimate(n)}
	if unique {
		basis.Estimate /= 8
	}
	size, _ := total.Float64()
	indivisible := !unique && total.Sign() != 0 && total.TrailingZeroBits() < 3
	if indivisible || size < 0.75*basis.Estimate || size > 1.25*basis.Estimate {
		return Basis{}, &Refusal{n, total, basis, indivisible}
	}
	return basis, nil
}
