// Package stateful has solvers that keep state between calls. They are a package
// so that a program can run the sequences which verify prints for them.
package stateful

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/queens/queens/solvers"
)

// Right returns a solver with a cache that is never wrong.
func Right() solvers.Solver { return with(func(*cache) {})() }

// Faults makes each faulty solver anew. Each is right in its first call, whatever that is.
var Faults = map[string]func() solvers.Solver{
	"keeps a stopped listing":         with(func(c *cache) { c.keepsStopped = func(solvers.Problem) bool { return true } }),
	"keeps a stopped open listing":    with(func(c *cache) { c.keepsStopped = solvers.Problem.IsOpen }),
	"keeps a cancelled search":        with(func(c *cache) { c.keepsCancelled = true }),
	"shares its boards":               with(func(c *cache) { c.sharesBoards = true }),
	"has one count for all":           with(func(c *cache) { c.count = new(big.Int) }),
	"loses a board after a stop":      with(func(c *cache) { c.spoiltByStop = true }),
	"has a key of the size":           keyedBy(func(p solvers.Problem) string { return fmt.Sprint(p.N) }),
	"has a key without the blocks":    keyedBy(func(p solvers.Problem) string { return fmt.Sprint(p.N, p.Placed) }),
	"has a key with the lists as one": keyedBy(joinedKey),
}

func joinedKey(p solvers.Problem) string { return fmt.Sprint(p.N, slices.Concat(p.Placed, p.Blocked)) }

func with(plant func(*cache)) func() solvers.Solver {
	return func() solvers.Solver {
		c := &cache{known: map[string][]solvers.Board{}}
		c.key = func(p solvers.Problem) string { return fmt.Sprint(p) }
		c.keepsStopped = func(solvers.Problem) bool { return false }
		plant(c)
		return c
	}
}

func keyedBy(key func(solvers.Problem) string) func() solvers.Solver {
	return with(func(c *cache) { c.key = key })
}

type cache struct {
	known map[string][]solvers.Board
	key   func(solvers.Problem) string

	keepsStopped                               func(solvers.Problem) bool
	keepsCancelled, sharesBoards, spoiltByStop bool
	count                                      *big.Int // that every call returns, if set

	spoilt bool
}

func (*cache) Info() solvers.Info {
	return solvers.Info{Name: "mine", MaxN: 32, Lists: true, Ordered: true, Slow: true}
}

func (c *cache) solve(ctx context.Context, p solvers.Problem) ([]solvers.Board, error) {
	boards, known := c.known[c.key(p)]
	if known {
		return boards, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	bitmask, err := solvers.Lookup("bitmask")
	if err != nil {
		return nil, err
	}
	for b, failed := range bitmask.Solutions(ctx, p, solvers.Options{Threads: 1}) {
		err = failed
		if err == nil {
			boards = append(boards, b)
		}
	}
	if err == nil || c.keepsCancelled {
		c.known[c.key(p)] = boards
	}
	return boards, err
}

func (c *cache) Count(ctx context.Context, p solvers.Problem, _ solvers.Options) (*big.Int, error) {
	boards, err := c.solve(ctx, p)
	if err != nil {
		return nil, err
	}
	if c.count != nil {
		return c.count.SetInt64(int64(len(boards))), nil
	}
	return big.NewInt(int64(len(boards))), nil
}

func (c *cache) Solutions(ctx context.Context, p solvers.Problem, _ solvers.Options) iter.Seq2[solvers.Board, error] {
	return func(yield func(solvers.Board, error) bool) {
		_, wasKnown := c.known[c.key(p)]
		boards, err := c.solve(ctx, p)
		if err != nil {
			yield(nil, err)
			return
		}
		if c.spoilt && len(boards) > 0 {
			boards, c.spoilt = boards[1:], false
		}
		for i, b := range boards {
			if !c.sharesBoards {
				b = slices.Clone(b)
			}
			if yield(b, nil) {
				continue
			}
			c.spoilt = c.spoiltByStop
			if !wasKnown && c.keepsStopped(p) {
				c.known[c.key(p)] = boards[:i+1]
			}
			return
		}
	}
}
