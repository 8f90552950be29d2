package solvers

import (
	"context"

	"github.com/queens/queens/generated/sweep"
)

func searchSweep(ctx context.Context, s subtree, portable bool, visit visitor) (uint64, error) {
	return sweep.Search(ctx, sweep.Task{N: len(s.open), Open: s.open, Prefix: s.prefix, Portable: portable}, visit)
}
