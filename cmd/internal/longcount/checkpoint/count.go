// Package checkpoint keeps the record of finished work that checkpoints, shards
// and the cluster share: which count it belongs to, the value of each batch,
// and the append-only file that holds them. docs/long-counts.md gives the format.
package checkpoint

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/big"
	"slices"
	"strings"

	"github.com/queens/queens/solvers"
)

// A Plan is what this package needs of a [solvers.Plan].
type Plan interface {
	Name() string
	Batches() int
	Cost(batch int) uint64
	Values(ctx context.Context, batches []int, opts solvers.Options, counted func(batch int, value *big.Int) error) error
	Total(sum *big.Int) (*big.Int, error)
}

// A Count is a problem and the plan that cuts it into batches.
type Count struct {
	Plan
	header header
	seed   uint32 // the header's checksum, which every record's checksum continues
	cost   uint64 // of all the batches
}

// NewCount returns the count of p under this release's plan.
func NewCount(p solvers.Problem) (*Count, error) {
	p.Placed, p.Blocked = sorted(p.Placed), sorted(p.Blocked)
	plan, err := solvers.NewPlan(p)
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
	c.seed = crc32.ChecksumIEEE([]byte(c.header.String()))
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
func (c *Count) Header() string { return seal(0, c.header.String()) }

// ID is a short name for the count: the checksum of its header.
func (c *Count) ID() string { return fmt.Sprintf("%08x", c.seed) }

// Problem returns what is counted, with its squares in order and each once.
func (c *Count) Problem() solvers.Problem { return c.header.problem }

// A header identifies a count without building its plan.
type header struct {
	problem solvers.Problem
	plan    string
	batches int
	costs   uint32 // a checksum of every batch's cost, which exposes a plan that changed under its name
}

const headerLayout = "count n %d placed %s blocked %s plan %s batches %d costs %08x"

func (h header) String() string {
	return fmt.Sprintf(headerLayout, h.problem.N, formatSquares(h.problem.Placed), formatSquares(h.problem.Blocked), h.plan, h.batches, h.costs)
}

var errHeader = errors.New("the line that names the count is damaged")

func parseHeader(line string) (h header, err error) {
	text, ok := unseal(0, line)
	var placed, blocked string
	_, err = fmt.Sscanf(text, headerLayout, &h.problem.N, &placed, &blocked, &h.plan, &h.batches, &h.costs)
	h.problem.Placed, h.problem.Blocked = parseSquares(placed), parseSquares(blocked)
	if !ok || err != nil || h.String() != text {
		return h, errHeader
	}
	return h, nil
}

func (h header) count() (*Count, error) {
	c, err := NewCount(h.problem)
	if err != nil {
		return nil, err
	}
	if err := c.accept(h); err != nil {
		return nil, err
	}
	return c, nil
}

// accept returns the reason, if any, that records under h do not belong to c.
func (c *Count) accept(h header) error {
	ours := c.header
	switch {
	case h.problem.N != ours.problem.N:
		return fmt.Errorf("it is of another problem: n = %d, not %d", h.problem.N, ours.problem.N)
	case !slices.Equal(h.problem.Placed, ours.problem.Placed):
		return fmt.Errorf("it is of another problem: its placed queens are %s, not %s", brief(h.problem.Placed), brief(ours.problem.Placed))
	case !slices.Equal(h.problem.Blocked, ours.problem.Blocked):
		return fmt.Errorf("it is of another problem: its blocked squares are %s, not %s", brief(h.problem.Blocked), brief(ours.problem.Blocked))
	case h.plan != ours.plan:
		return fmt.Errorf("its plan %q is unknown to this release, which has %q: use a newer one", h.plan, ours.plan)
	case h.batches != ours.batches, h.costs != ours.costs:
		return fmt.Errorf("its plan %q has other batches than this release's plan of that name", h.plan)
	}
	return nil
}

func sorted(squares []solvers.Square) []solvers.Square {
	return slices.Compact(slices.SortedFunc(slices.Values(squares), func(a, b solvers.Square) int {
		return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
	}))
}

func formatSquares(squares []solvers.Square) string {
	texts := make([]string, len(squares))
	for i, s := range squares {
		texts[i] = fmt.Sprintf("%d,%d", s.Row, s.Col)
	}
	return cmp.Or(strings.Join(texts, ";"), "none")
}

// parseSquares skips what it cannot read; parseHeader notices, as it writes the line again.
func parseSquares(text string) []solvers.Square {
	var squares []solvers.Square
	for part := range strings.SplitSeq(text, ";") {
		var s solvers.Square
		if _, err := fmt.Sscanf(part, "%d,%d", &s.Row, &s.Col); err == nil {
			squares = append(squares, s)
		}
	}
	return squares
}

// named is how many items of a list a message spells out.
const named = 8

func brief(squares []solvers.Square) string {
	if len(squares) > named {
		return fmt.Sprintf("%s and %d more", formatSquares(squares[:named]), len(squares)-named)
	}
	return formatSquares(squares)
}
