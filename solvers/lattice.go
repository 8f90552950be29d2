package solvers

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/queens/queens/generated/lattice"
)

// latticeSolver is the generated lattice counter.
type latticeSolver struct{}

func (latticeSolver) Info() Info {
	return Info{
		Name:     "lattice",
		Summary:  "generated: joins the placements on four half-size boards, in vector instructions",
		MaxN:     maxGrid,
		Symmetry: true,
	}
}

func (s latticeSolver) plan(p Problem, name string) (*lattice.Plan, error) {
	if err := s.Info().admit(p); err != nil {
		return nil, err
	}
	plan, err := lattice.NewPlanNamed(p.N, newGrid(p), name)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnsupported, err)
	}
	return plan, nil
}

func (s latticeSolver) Count(ctx context.Context, p Problem, opts Options) (*big.Int, error) {
	plan, err := s.plan(p, planForThreads(p, opts.threads()))
	if err != nil {
		return nil, err
	}
	total, err := plan.Count(ctx, latticeOptions(opts))
	if err == nil {
		opts.report(1)
	}
	return total, err
}

// planForThreads names the plan for a whole count. At n = 20, the limit on memory
// holds lattice-2 to 10 threads and lattice-1 to 48, so many threads do better with that.
func planForThreads(p Problem, threads int) string {
	if p.N == 20 && threads > 16 {
		return "lattice-1"
	}
	return ""
}

func latticeOptions(opts Options) lattice.Options {
	return lattice.Options{Threads: opts.threads(), Portable: opts.Portable, Progress: opts.Progress}
}

func (latticeSolver) Solutions(context.Context, Problem, Options) iter.Seq2[Board, error] {
	return failure(fmt.Errorf("%w: lattice only counts: it cannot list boards", ErrUnsupported))
}
