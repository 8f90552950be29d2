package checkpoint

import (
	"cmp"
	"fmt"
	"os"
	"slices"
)

// A Merger joins the records of several checkpoints of one count.
type Merger struct {
	*Ledger
	paths   []string
	origins []origin     // of each batch that is done
	twice   map[int]bool // the batches with several records
}

// An origin is the place of a record.
type origin struct {
	path string
	line int
}

func (o origin) String() string { return fmt.Sprintf("%s line %d", o.path, o.line) }

// A MixedPlansError reports checkpoints of one problem under different plans.
// Their batches hold different terms, so their values cannot be added up.
type MixedPlansError struct {
	Plans []PlanFiles // the plan that is furthest along comes first
}

// PlanFiles are the checkpoints of one plan.
type PlanFiles struct {
	Plan  string
	Paths []string
	Share float64 // of the work that is done
}

func (e *MixedPlansError) Error() string {
	first, second := e.Plans[0], e.Plans[1]
	return fmt.Sprintf("%s has the plan %s, and %s has %s", first.Paths[0], first.Plan, second.Paths[0], second.Plan)
}

// Merge reads one checkpoint or more. It neither locks nor changes them, so
// they may belong to counts that still run.
func Merge(paths []string, note Note) (*Merger, error) {
	var all mergersByPlan
	for _, path := range paths {
		if err := all.read(path, note); err != nil {
			return nil, err
		}
	}
	if len(all.mergers) > 1 {
		return nil, unusable{all.mixed()}
	}
	return all.mergers[0], nil
}

// mergersByPlan sorts the checkpoints of one problem by their plans.
type mergersByPlan struct {
	mergers []*Merger
	seen    []os.FileInfo
}

func (all *mergersByPlan) read(path string, note Note) error {
	in, err := os.Open(path)
	if err != nil {
		return unusable{err}
	}
	defer func() { _ = in.Close() }() // it was only read
	info, err := in.Stat()
	if err != nil {
		return unusable{err}
	}
	if slices.ContainsFunc(all.seen, func(seen os.FileInfo) bool { return os.SameFile(seen, info) }) {
		return nil // naming a file twice is no second count
	}
	all.seen = append(all.seen, info)
	r := newReader(path, in)
	h, err := r.header()
	if err != nil {
		return err
	}
	m, err := all.mergerFor(h)
	if err != nil {
		return r.refuse(err)
	}
	return m.read(r, note)
}

// mergerFor returns the merger that takes the records under h, which may be a new one.
func (all *mergersByPlan) mergerFor(h header) (*Merger, error) {
	for _, m := range all.mergers {
		err := m.count.accept(h)
		if err == nil {
			return m, nil
		}
		differsOnlyInPlan := h.plan != m.count.Name() && h.sameProblem(m.count.Problem()) == nil
		if !differsOnlyInPlan {
			return nil, fmt.Errorf("it does not go with %s: %w", m.paths[0], err)
		}
	}
	c, err := h.count()
	if err != nil {
		return nil, err
	}
	m := &Merger{Ledger: newLedger(c), origins: make([]origin, c.Batches()), twice: map[int]bool{}}
	all.mergers = append(all.mergers, m)
	return m, nil
}

func (all *mergersByPlan) mixed() *MixedPlansError {
	var plans []PlanFiles
	for _, m := range all.mergers {
		plans = append(plans, PlanFiles{m.count.Name(), m.paths, m.Share()})
	}
	slices.SortStableFunc(plans, func(a, b PlanFiles) int { return cmp.Compare(b.Share, a.Share) })
	return &MixedPlansError{plans}
}

// read enters the records that follow a file's header.
func (m *Merger) read(r *reader, note Note) error {
	m.paths = append(m.paths, r.path)
	_, err := r.records(m.Ledger, note, func(record Record) error {
		here := origin{r.path, r.line}
		isNew, err := m.add(record)
		switch {
		case err != nil:
			return fmt.Errorf("%v and %v disagree: %w", m.origins[record.Batch], here, err)
		case isNew:
			m.origins[record.Batch] = here
		default:
			m.twice[record.Batch] = true
		}
		return nil
	})
	return err
}

// Twice returns how many batches have several records, all of which agree.
func (m *Merger) Twice() int { return len(m.twice) }
