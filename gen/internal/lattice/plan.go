package lattice

import (
	"context"
	"errors"
	"fmt"
	"math/big"
)

// twelfths is the weight of one solution in the value of a batch. It makes every weight a whole number.
const twelfths = 12

// A Plan is a count cut into batches, which can be counted in any order and in
// any process. It is safe for concurrent use.
type Plan struct {
	name    string
	n       int
	batches []batch

	// Lists are laid out to suit the kernels, so each kind has its own pool.
	fastest, portable pool
}

// A batch is some terms of one class. Which those are, plan1.go says for a class
// that is counted by units, and plan2.go for one that is counted by cycles.
type batch struct {
	class  *class
	number int // in its plan
	cost   uint64

	// White's rows. By units these are spans of class.rowSets, and by cycles of class.bracelets.
	evens, odds span

	// By cycles only.
	columns span // the bracelets of the crowded colour's sliced columns
	share   share
}

// NewPlan returns the plan lattice-1 for the count of an n by n board on which a
// queen may stand where bit col of open[row] is set. A nil open opens every
// square. It fails if n is not one of the sizes that were generated, or 0.
func NewPlan(n int, open []uint32) (*Plan, error) { return NewPlanNamed(n, open, firstPlan) }

// NewPlanNamed is NewPlan for the plan of the given name. The plan lattice-1 takes
// every board, and lattice-2 takes the open boards of even size from 4.
//
// The empty name stands for the fastest plan for the board, which a later release
// may change. So store the plan's Name with the values of batches.
func NewPlanNamed(n int, open []uint32, name string) (*Plan, error) {
	if n != 0 && !generatedFor(n) {
		return nil, fmt.Errorf("no lattice counter was generated for n = %d", n)
	}
	if open != nil && len(open) != n {
		return nil, fmt.Errorf("the open squares have %d rows, want %d", len(open), n)
	}
	b, isOpen := openBoard(n), n > 0
	for row, squares := range open {
		isOpen = isOpen && squares&b.open[row] == b.open[row]
		b.open[row] &= squares
	}
	hasCycles := isOpen && n%2 == 0 && n >= firstWithCycles
	switch {
	case name == secondPlan && !hasCycles:
		return nil, fmt.Errorf("the plan %s takes only open boards of even size from %d", name, firstWithCycles)
	case name == secondPlan, name == "" && hasCycles && n >= cyclesPayFrom:
		return planOf(secondPlan, n, classesOfSecondPlan(b)), nil
	case name == firstPlan, name == "":
		return planOf(firstPlan, n, newClasses(b, isOpen)), nil
	}
	return nil, fmt.Errorf("there is no plan %q: the plans are %s and %s", name, firstPlan, secondPlan)
}

func planOf(name string, n int, classes []*class) *Plan {
	p := &Plan{name: name, n: n}
	for _, c := range classes {
		if name == secondPlan {
			p.batches = appendSecondBatches(p.batches, c)
		} else {
			p.batches = appendFirstBatches(p.batches, c)
		}
	}
	return p
}

// appendBatch numbers a batch, and appends it. It doubles the room, since append
// would leave far more garbage on the way to the largest plans.
func appendBatch(batches []batch, b batch) []batch {
	b.number = len(batches)
	if len(batches) == cap(batches) {
		batches = append(make([]batch, 0, 2*len(batches)+1), batches...)
	}
	return append(batches, b)
}

// Name identifies how the batches are numbered and weighted. Plans of the same
// name for the same board agree on every batch's cost and value.
func (p *Plan) Name() string { return p.name }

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
	sums, err := pool.count(ctx, task{p.batches[batch]}, kernels, 1)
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
