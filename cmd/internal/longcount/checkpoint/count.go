// Package checkpoint keeps the record of finished work that checkpoints, shards
// and the cluster share: which count it belongs to, the value of each batch,
// and the append-only file that holds them. docs/long-counts.md gives the format.
package checkpoint

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/big"

	"github.com/queens/queens/cmd/internal/longcount/memory"
	"github.com/queens/queens/solvers"
)

// A Plan is what this package needs of a [solvers.Plan].
type Plan interface {
	Name() string
	Batches() int
	Cost(batch int) uint64
	Memory(threads int) uint64
	Values(ctx context.Context, batches []int, opts solvers.Options, counted func(int, *big.Int) error) error
	Total(sum *big.Int) (*big.Int, error)
}

// A Count is a problem and the plan that cuts it into batches.
type Count struct {
	Plan
	header header
	seed   uint32 // the header's checksum, which every record's checksum continues
	cost   uint64 // of all the batches
}

// NewCount returns the count of p under the named plan, or under the fastest if the name is empty.
func NewCount(p solvers.Problem, planName string) (*Count, error) {
	if err := memory.OwnRoom().AdmitPlan(p); err != nil {
		return nil, err
	}
	p = inOrder(p)
	plan, err := solvers.NewPlanNamed(p, planName)
	if err != nil {
		return nil, err
	}
	return countOf(p, plan), nil
}

func countOf(p solvers.Problem, plan Plan) *Count {
	c := &Count{Plan: plan, header: header{problem: p, plan: plan.Name(), batches: plan.Batches()}}
	costs := make([]byte, 0, 8*plan.Batches())
	for batch := range plan.Batches() {
		cost := plan.Cost(batch)
		c.cost += cost
		costs = binary.BigEndian.AppendUint64(costs, cost)
	}
	c.header.costs = crc32.ChecksumIEEE(costs)
	c.seed = c.header.checksum()
	return c
}

// ParseCount returns the count that a line from [Count.Header] names. It fails
// unless this release has the very same plan.
func ParseCount(line string) (*Count, error) {
	h, err := parseHeader(line)
	if err != nil {
		return nil, err
	}
	return h.count()
}

// Header returns the line that names the count, with its checksum.
func (c *Count) Header() string { return withChecksum(0, c.header.String()) }

// ID is a short name for the count: the checksum of its header.
func (c *Count) ID() string { return fmt.Sprintf("%08x", c.seed) }

// Problem returns what is counted, with its squares in order and each once.
func (c *Count) Problem() solvers.Problem { return c.header.problem }

// Fit returns how many of the wanted threads the memory of this process has room for, and enforces that room.
func (c *Count) Fit(wanted int, note Note) (threads int, err error) {
	room := memory.OwnRoom()
	room.Enforce()
	return room.Threads(c.Problem().N, c.Memory, wanted, note)
}

// count builds the plan that h names.
func (h header) count() (*Count, error) {
	c, err := NewCount(h.problem, h.plan)
	if err != nil {
		if _, errAnyPlan := NewCount(h.problem, ""); errAnyPlan != nil {
			return nil, errAnyPlan
		}
		return nil, fmt.Errorf("its plan %q is unknown to this release: use a newer one", h.plan)
	}
	if err := c.accept(h); err != nil {
		return nil, err
	}
	return c, nil
}

// accept returns the reason, if any, that records under h do not belong to c.
func (c *Count) accept(h header) error {
	ours := c.header
	if err := h.sameProblem(ours.problem); err != nil {
		return err
	}
	switch {
	case h.plan != ours.plan:
		return fmt.Errorf("it was started under the plan %q, and cannot change to %q", h.plan, ours.plan)
	case h.batches != ours.batches, h.costs != ours.costs:
		return fmt.Errorf("its plan %q has other batches than this release's plan of that name", h.plan)
	}
	return nil
}
