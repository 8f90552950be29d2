package lattice

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// A Plan is a count cut into batches, which can be counted in any order and in
// any process. It is safe for concurrent use.
type Plan struct {
	n       int
	batches []batch

	// Lists are laid out to suit the kernels, so each kind has its own pool.
	fastest, portable pool
}

// NewPlan is the general entry: it plans the count of an n by n board on which a
// queen may stand where bit col of open[row] is set. A nil open opens every
// square. It fails if n is not one of the sizes that were generated, or 0.
func NewPlan(n int, open []uint32) (*Plan, error) {
	if n != 0 && !generatedFor(n) {
		return nil, fmt.Errorf("no lattice counter was generated for n = %d", n)
	}
	if open != nil && len(open) != n {
		return nil, fmt.Errorf("the open squares have %d rows, want %d", len(open), n)
	}
	all := uint32(uint64(1)<<n - 1)
	b := board{n, slices.Repeat([]uint32{all}, n)}
	symmetric := n > 0
	for row, squares := range open {
		b.open[row] &= squares
		symmetric = symmetric && b.open[row] == all
	}
	return planOf(n, newClasses(b, symmetric)), nil
}

// NewPlanNamed is NewPlan for the plan of the given name. The empty name stands
// for the fastest plan for the board.
func NewPlanNamed(n int, open []uint32, name string) (*Plan, error) {
	if name != "" && name != "lattice-1" {
		return nil, fmt.Errorf("there is no plan %q: the plans are lattice-1", name)
	}
	return NewPlan(n, open)
}

func planOf(n int, classes []*class) *Plan {
	p := &Plan{n: n}
	for _, c := range classes {
		height, run := batchShape(c)
		p.batches = cutBatches(p.batches, c, height, run)
	}
	return p
}

// Name identifies how the batches are numbered and weighted. Plans of the same
// name for the same board agree on every batch's cost and value.
func (*Plan) Name() string { return "lattice-1" }

// Batches returns how many batches there are. They are numbered from 0, and are
// counted fastest in rising order.
func (p *Plan) Batches() int { return len(p.batches) }

// Cost estimates the work in a batch, beside the plan's others. It is at least 1.
func (p *Plan) Cost(batch int) uint64 { return p.batches[batch].cost }

// Value counts one batch on the calling goroutine, without assembly if portable
// is set. A value is a weighted subtotal: see Total.
func (p *Plan) Value(ctx context.Context, batch int, portable bool) (*big.Int, error) {
	if err := p.check(batch); err != nil {
		return nil, err
	}
	pool, kernels := p.poolFor(portable)
	sums, err := pool.count(ctx, task{p.batches[batch]}, kernels)
	if err != nil {
		return nil, err
	}
	return sums[0].big(), nil
}

func (p *Plan) check(batch int) error {
	if batch < 0 || batch >= len(p.batches) {
		return fmt.Errorf("there is no batch %d among %d", batch, len(p.batches))
	}
	return nil
}

func (p *Plan) poolFor(portable bool) (*pool, *kernels) {
	if portable {
		return &p.portable, &portableKernels
	}
	return &p.fastest, fastestKernels()
}

// Underway estimates how much of their cost is done in the batches that are
// being counted now.
func (p *Plan) Underway() uint64 { return p.fastest.underway() + p.portable.underway() }

// Total returns the number of solutions, given the sum of every batch's value.
// It fails on a sum that no complete count can have.
func (*Plan) Total(sum *big.Int) (*big.Int, error) {
	total, rest := new(big.Int).QuoRem(sum, big.NewInt(twelfths), new(big.Int))
	if rest.Sign() != 0 || total.Sign() < 0 {
		return nil, errors.New("the batches do not add up to a whole number of solutions")
	}
	return total, nil
}
