package checkpoint

import (
	"os"
	"path/filepath"

	"github.com/queens/queens/solvers"
)

// PlanNames are the plans that shell completion offers for --plan.
var PlanNames = []string{"lattice-1", "lattice-2"}

// CountFor returns the count of p to keep in the file at path. Unless a plan is named, a
// checkpoint of p keeps its own, and a new file takes the fastest.
func CountFor(path string, p solvers.Problem, plan string) (*Count, error) {
	stored, _, ok := peek(path)
	if plan != "" || !ok || stored.sameProblem(inOrder(p)) != nil {
		return NewCount(p, plan)
	}
	c, err := stored.count()
	if err != nil {
		return nil, unusablef("%s: %w", path, err)
	}
	return c, nil
}

// A Sibling is the checkpoint of another shard of the same count.
type Sibling struct{ Path, Plan string }

// FindSibling looks for the checkpoint whose plan a new file for a shard of p must take, if the
// two are to be merged. That is the first in the same folder with the same extension, problem
// and number of shards. A file that is a checkpoint already has no sibling.
func FindSibling(path string, p solvers.Problem, s Shard) (Sibling, bool) {
	if _, _, started := peek(path); started {
		return Sibling{}, false
	}
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder) // Open reports a folder that is missing
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != filepath.Ext(path) {
			continue
		}
		other := filepath.Join(folder, entry.Name())
		h, shard, ok := peek(other)
		if ok && shard.Of == s.Of && h.sameProblem(inOrder(p)) == nil {
			return Sibling{other, h.plan}, true
		}
	}
	return Sibling{}, false
}

// peek reads the header of a checkpoint, and the shard that it was started for, if any.
// It leaves to Open the reason why a file is not a checkpoint.
func peek(path string) (h header, first Shard, ok bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return header{}, Shard{}, false
	}
	file, err := os.Open(path)
	if err != nil {
		return header{}, Shard{}, false
	}
	defer func() { _ = file.Close() }() // it was only read
	r := newReader(path, file)
	h, err = r.header()
	if err != nil {
		return header{}, Shard{}, false
	}
	line, _ := r.next()
	first, _ = parseShardLine(h.checksum(), line)
	return h, first, true
}
