package solvers

import (
	"context"

	"github.com/queens/queens/generated/unrolled"
)

func searchUnrolled(ctx context.Context, s subtree, _ bool, visit visitor) (uint64, error) {
	return unrolled.SearchQueens(ctx, len(s.open), s.open, s.prefix, visit)
}
