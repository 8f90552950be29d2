package solvers

import (
	"context"

	"github.com/queens/queens/generated/nested"
)

func searchNested(ctx context.Context, s subtree, _ bool, visit visitor) (uint64, error) {
	return nested.SearchQueens(ctx, len(s.open), s.open, s.prefix, visit)
}
