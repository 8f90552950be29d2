package checkpoint

import (
	"flag"
	"math/big"
	"path/filepath"
	"testing"

	"github.com/queens/queens/solvers"
)

var update = flag.Bool("update", false, "write the stored checkpoints that are missing")

// The stored checkpoints stand for users' files: every later release must
// resume them. A new format or plan gets new files beside these.
func TestStoredCheckpoints(t *testing.T) {
	constrained := solvers.Problem{
		N:       13,
		Placed:  []solvers.Square{{Row: 2, Col: 5}},
		Blocked: []solvers.Square{{Row: 7, Col: 1}, {Row: 0, Col: 0}},
	}
	for _, stored := range []storedCheckpoint{
		{"v1-even.ckpt", solvers.Problem{N: 12}, "lattice-1"},
		{"v1-odd.ckpt", solvers.Problem{N: 13}, "lattice-1"},
		{"v1-constrained.ckpt", constrained, "lattice-1"},
		{"v1-lattice-2.ckpt", solvers.Problem{N: 14}, "lattice-2"},
	} {
		t.Run(stored.name, stored.test)
	}
}

// A storedCheckpoint holds the first of two shards.
type storedCheckpoint struct {
	name    string
	problem solvers.Problem
	plan    string
}

func (s storedCheckpoint) test(t *testing.T) {
	path, half := filepath.Join("../../../../testdata/checkpoint", s.name), Shard{1, 2}
	if *update { // a file that exists is resumed, and so stays as it is
		c, err := NewCount(s.problem, s.plan)
		must(t, err)
		mustResume(t, path, c, half)
	}
	c, err := CountFor(path, s.problem, "")
	must(t, err)
	if c.Name() != s.plan {
		t.Fatalf("it resumes under %s, want %s", c.Name(), s.plan)
	}
	audit, err := mustMerge(t, path).Audit(t.Context(), c.Batches(), 1, solvers.Options{})
	if err != nil || audit.Recounted == 0 || audit.Recounted != len(half.batches(c)) {
		t.Fatalf("recounted %d records of the shard's %d: %v", audit.Recounted, len(half.batches(c)), err)
	}
	want := bitmaskCount(t, s.problem)

	otherHalf := tempPath(t)
	mustResume(t, otherHalf, c, Shard{2, 2})
	wantTotal(t, mustMerge(t, path, otherHalf).Ledger, want)

	resumed := tempPath(t)
	write(t, resumed, read(t, path))
	wantTotal(t, mustResume(t, resumed, c, Whole), want)
}

func bitmaskCount(t *testing.T, p solvers.Problem) *big.Int {
	t.Helper()
	bitmask, err := solvers.Lookup("bitmask")
	must(t, err)
	count, err := bitmask.Count(t.Context(), p, solvers.Options{})
	must(t, err)
	return count
}
