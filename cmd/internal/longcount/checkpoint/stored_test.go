package checkpoint

import (
	"errors"
	"flag"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"github.com/queens/queens/solvers"
)

var update = flag.Bool("update", false, "write the stored checkpoints again; never after their release")

// The stored checkpoints stand for users' files: every later release must
// resume them. A new format or plan gets new files beside these.
func TestStoredCheckpoints(t *testing.T) {
	const folder = "../../../../testdata/checkpoint"
	half := Shard{1, 2}
	for name, p := range map[string]solvers.Problem{
		"v1-even.ckpt":        {N: 12},
		"v1-odd.ckpt":         {N: 13},
		"v1-constrained.ckpt": {N: 13, Placed: []solvers.Square{{Row: 2, Col: 5}}, Blocked: []solvers.Square{{Row: 7, Col: 1}, {Row: 0, Col: 0}}},
	} {
		t.Run(name, func(t *testing.T) {
			stored, c := filepath.Join(folder, name), newCount(t, p)
			if *update {
				must(t, os.MkdirAll(folder, 0o777))
				if err := os.Remove(stored); !errors.Is(err, fs.ErrNotExist) {
					must(t, err)
				}
				mustResume(t, stored, c, half)
			}
			m := mustMerge(t, stored)
			if recounted, err := m.Audit(t.Context(), c.Batches(), 1, solvers.Options{}); err != nil || recounted == 0 || recounted != len(half.batches(c)) {
				t.Fatalf("recounted %d records of the shard's %d: %v", recounted, len(half.batches(c)), err)
			}
			want := bitmaskCount(t, p)

			otherHalf := tempPath(t)
			mustResume(t, otherHalf, c, Shard{2, 2})
			wantTotal(t, mustMerge(t, stored, otherHalf).Ledger, want)

			resumed := tempPath(t)
			write(t, resumed, read(t, stored))
			wantTotal(t, mustResume(t, resumed, c, Whole), want)
		})
	}
}

func bitmaskCount(t *testing.T, p solvers.Problem) *big.Int {
	t.Helper()
	bitmask, err := solvers.Lookup("bitmask")
	must(t, err)
	count, err := bitmask.Count(t.Context(), p, solvers.Options{})
	must(t, err)
	return count
}
