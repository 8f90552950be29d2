package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
)

// shardFiles counts n = 12 in shards.
func shardFiles(t *testing.T, of int) (*Count, []string) {
	t.Helper()
	c := newCount(t, solvers.Problem{N: 12})
	var paths []string
	for index := 1; index <= of; index++ {
		paths = append(paths, tempPath(t))
		mustResume(t, paths[index-1], c, Shard{index, of})
	}
	return c, paths
}

func mustMerge(t *testing.T, paths ...string) *Merger {
	t.Helper()
	m, err := Merge(paths, quiet)
	must(t, err)
	return m
}

// miscount adds to the value on line 4, the first record of a shard, and
// gives it a sound checksum.
func miscount(t *testing.T, c *Count, path string, by int64) Record {
	t.Helper()
	text := read(t, path)
	line := strings.Split(text, "\n")[3]
	r, ok := c.ParseRecord(line)
	if !ok {
		t.Fatalf("%q is no record", line)
	}
	r.Value.Add(r.Value, big.NewInt(by))
	write(t, path, strings.Replace(text, line, c.FormatRecord(r), 1))
	return r
}

func TestMergeCountsARepeatedBatchOnce(t *testing.T) {
	_, thirds := shardFiles(t, 3)
	_, halves := shardFiles(t, 2)
	m := mustMerge(t, thirds[2], halves[0], thirds[0], thirds[1], thirds[0])
	wantTotal(t, m.Ledger, big.NewInt(14200))
	if want := len(Shard{1, 2}.batches(m.count)); m.Twice() != want {
		t.Errorf("%d batches were counted twice, want %d", m.Twice(), want)
	}
}

// Valid checksums say nothing of the values.
func TestNonsenseOnALargeBoardIsRefused(t *testing.T) {
	for n, why := range map[int]string{28: "the published count", 29: "not within a quarter"} {
		l := newLedger(newCount(t, solvers.Problem{N: n}))
		for batch := range l.count.Batches() {
			_, err := l.add(Record{batch, big.NewInt(96)})
			must(t, err)
		}
		_, err := l.Total()
		wantError(t, err, why)
		wantError(t, err, fmt.Sprint("comes to ", 8*l.count.Batches()))
	}
}

func TestMergeNamesTheGaps(t *testing.T) {
	c, paths := shardFiles(t, 4)
	_, err := mustMerge(t, paths[0], paths[3]).Total()
	wantError(t, err, "unfinished shards of 4: 2-3")

	text := read(t, paths[2])
	write(t, paths[2], text[:len(text)-3])
	lines := strings.Split(strings.TrimSpace(text), "\n")
	torn, _, _ := strings.Cut(lines[len(lines)-1], " ")
	_, err = mustMerge(t, paths...).Total()
	wantError(t, err, fmt.Sprintf("1 of %d batches are missing: %s; unfinished shards of 4: 3", c.Batches(), torn))
}

func TestMergeFailsOnDisagreement(t *testing.T) {
	c, paths := shardFiles(t, 2)
	_, again := shardFiles(t, 2)
	wrong := miscount(t, c, again[1], 1)
	_, err := Merge(append(paths, again[1]), quiet)
	wantError(t, err, fmt.Sprintf("%s line 4 and %s line 4 disagree", paths[1], again[1]))
	wantError(t, err, fmt.Sprintf("batch %d has two values", wrong.Batch))
}

func TestWrongValueIsCaught(t *testing.T) {
	c, paths := shardFiles(t, 2)
	audit, err := mustMerge(t, paths...).Audit(t.Context(), 3, 1, solvers.Options{})
	if err != nil || audit.Recounted != 3 || audit.Records != c.Batches() || audit.Share <= 0 || audit.Share >= 1 {
		t.Fatalf("an audit of 3 sound records: %+v, %v", audit, err)
	}
	wrong := miscount(t, c, paths[1], 48) // a multiple of any weight, so the plan cannot tell
	m := mustMerge(t, paths...)
	_, err = m.Total()
	wantError(t, err, "the published count for n = 12 is 14200")
	if !errors.As(err, new(interface{ NeedsAudit() })) {
		t.Errorf("no audit is advised for %v", err)
	}
	_, err = m.Audit(t.Context(), 1<<30, 1, solvers.Options{})
	wantError(t, err, fmt.Sprintf("%s line 4 gives batch %d the value %v", paths[1], wrong.Batch, wrong.Value))

	caught := 0
	for seed := range uint64(20) {
		if _, err := m.Audit(t.Context(), c.Batches()/2, seed, solvers.Options{}); err != nil {
			caught++
		}
	}
	if caught == 0 || caught == 20 {
		t.Errorf("%d of 20 audits of half the records met the wrong one", caught)
	}
}

type portableOnly struct{ Plan }

func (p portableOnly) Values(ctx context.Context, batches []int, opts solvers.Options, counted counter) error {
	if !opts.Portable {
		return counted(batches[0], big.NewInt(-1))
	}
	return p.Plan.Values(ctx, batches, opts, counted)
}

func TestAuditIsPortable(t *testing.T) {
	_, paths := shardFiles(t, 2)
	m := mustMerge(t, paths[0])
	m.count.Plan = portableOnly{m.count.Plan}
	audit, err := m.Audit(t.Context(), 1<<30, 1, solvers.Options{})
	if want := (Audit{m.Done(), m.Done(), 1}); audit != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", audit, err, want)
	}
}

// Drawing the samples shows that the number is right, and that no smaller one is.
func TestAuditExcludesWhatSamplesMeet(t *testing.T) {
	const trials = 20_000
	random := rand.New(rand.NewPCG(1, 1))
	for _, audit := range []Audit{
		{Recounted: 5, Records: 19},
		{Recounted: 20, Records: 60},
		{Recounted: 9, Records: 9},
	} {
		wrong := audit.Excludes(0.95)
		var met, metFewer float64
		for range trials {
			lowest := slices.Min(random.Perm(audit.Records)[:audit.Recounted])
			if lowest < wrong {
				met++
			}
			if lowest < wrong-1 {
				metFewer++
			}
		}
		if met/trials < 0.95 || metFewer/trials >= 0.95 {
			t.Errorf("%+v: %d wrong records were met %v times, and one fewer %v times", audit, wrong, met, metFewer)
		}
	}
}
