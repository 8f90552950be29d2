package solvers

import (
	"context"
	"math/big"

	"github.com/queens/queens/generated/lattice"
)

// A Plan cuts a count into numbered batches that can be counted in any order,
// by any process on any machine. It is safe for concurrent use.
//
// Two plans with the same name, for the same problem, have the same batches
// with the same costs and values, in every release.
type Plan struct{ plan *lattice.Plan }

// NewPlan returns the plan lattice-1 for counting p, a board of size up to 32.
func NewPlan(p Problem) (*Plan, error) { return NewPlanNamed(p, "lattice-1") }

// NewPlanNamed returns the plan of the given name for counting p, a board of size
// up to 32. The plan lattice-1 takes every such board, and lattice-2 takes the open
// boards of even size from 4.
//
// The empty name stands for the fastest plan for p, which a later release may
// change. So store [Plan.Name] with the values of batches.
func NewPlanNamed(p Problem, name string) (*Plan, error) {
	plan, err := latticeSolver{}.plan(p, name)
	if err != nil {
		return nil, err
	}
	return &Plan{plan}, nil
}

// Name identifies how the batches are numbered and weighted.
func (p *Plan) Name() string { return p.plan.Name() }

// Batches returns how many batches there are, which may be none. They are
// numbered from 0. Neighbours share tables, so rising order is fastest.
func (p *Plan) Batches() int { return p.plan.Batches() }

// Cost estimates the work in a batch. It is at least 1, and means something
// only beside the plan's other costs, whose sum is below 2^63.
func (p *Plan) Cost(batch int) uint64 { return p.plan.Cost(batch) }

// Value counts one batch on the calling goroutine; of the options it heeds only
// Portable. A value is a weighted subtotal, not a number of solutions.
func (p *Plan) Value(ctx context.Context, batch int, opts Options) (*big.Int, error) {
	return p.plan.Value(ctx, batch, opts.Portable)
}

// Values counts the given batches on the threads of opts, in an order of its own,
// and passes each one's value to counted. That is faster than a call of Value for
// each, since neighbours are counted together. Calls of counted never overlap, and
// its first error ends the count. Progress is the share of those batches.
func (p *Plan) Values(
	ctx context.Context, batches []int, opts Options, counted func(batch int, value *big.Int) error,
) error {
	return p.plan.Values(ctx, batches, latticeOptions(opts), counted)
}

// Memory estimates the most bytes that counting takes on the given number of threads.
func (p *Plan) Memory(threads int) uint64 { return p.plan.Memory(threads) }

// Underway estimates how much of their cost is done in the batches that are being
// counted now. It lets progress move while a batch takes an hour.
func (p *Plan) Underway() uint64 { return p.plan.Underway() }

// Total returns the number of solutions, given the sum of every batch's value.
// It fails on a sum that no complete count can have.
func (p *Plan) Total(sum *big.Int) (*big.Int, error) { return p.plan.Total(sum) }
