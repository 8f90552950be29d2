package checkpoint

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/queens/queens/solvers"
)

// A Merger joins the records of several checkpoints of one count.
type Merger struct {
	*Ledger
	paths   []string
	origins []origin     // of each batch that is done
	twice   map[int]bool // the batches with several records
	seen    []os.FileInfo
}

// An origin is the place of a record: an index into paths, and a line.
type origin struct{ file, line int }

// Merge reads one checkpoint or more. It neither locks nor changes them, so
// they may belong to counts that still run.
func Merge(paths []string, note Note) (*Merger, error) {
	m := &Merger{paths: paths, twice: map[int]bool{}}
	for file := range paths {
		if err := m.read(file, note); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *Merger) read(file int, note Note) error {
	in, err := os.Open(m.paths[file])
	if err != nil {
		return unusable{err}
	}
	defer func() { _ = in.Close() }() // it was only read
	info, err := in.Stat()
	if err != nil {
		return unusable{err}
	}
	if slices.ContainsFunc(m.seen, func(seen os.FileInfo) bool { return os.SameFile(seen, info) }) {
		return nil // naming a file twice is no second count
	}
	m.seen = append(m.seen, info)
	r := newReader(m.paths[file], in)
	h, err := r.header()
	if err != nil {
		return err
	}
	if m.Ledger == nil {
		c, err := h.count()
		if err != nil {
			return r.refuse(err)
		}
		m.Ledger, m.origins = newLedger(c), make([]origin, c.Batches())
	}
	if err := m.count.accept(h); err != nil {
		return r.refuse(fmt.Errorf("it does not go with %s: %w", m.paths[0], err))
	}
	_, err = r.records(m.Ledger, note, func(record Record) error {
		here := origin{file, r.line}
		isNew, err := m.add(record)
		if err != nil {
			return fmt.Errorf("%s and %s disagree: %w", m.place(m.origins[record.Batch]), m.place(here), err)
		}
		if isNew {
			m.origins[record.Batch] = here
		} else {
			m.twice[record.Batch] = true
		}
		return nil
	})
	return err
}

// Twice returns how many batches have several records, all of which agree.
func (m *Merger) Twice() int { return len(m.twice) }

func (m *Merger) place(o origin) string { return fmt.Sprintf("%s line %d", m.paths[o.file], o.line) }

// Audit recounts k records, or all if there are fewer, on the portable kernels.
// The seed picks them. It returns how many it recounted.
func (m *Merger) Audit(ctx context.Context, k int, seed uint64, opts solvers.Options) (int, error) {
	var batches []int
	for _, batch := range rand.New(rand.NewPCG(seed, 0)).Perm(len(m.values)) {
		if len(batches) < k && m.Has(batch) {
			batches = append(batches, batch)
		}
	}
	opts.Portable = true
	return len(batches), m.count.Values(ctx, batches, opts, func(batch int, value *big.Int) error {
		if held := m.values[batch]; held.Cmp(value) != 0 {
			return fmt.Errorf("audit: %s gives batch %d the value %v, but a recount gives %v", m.place(m.origins[batch]), batch, held, value)
		}
		return nil
	})
}
