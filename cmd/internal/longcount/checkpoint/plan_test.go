package checkpoint

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/queens/queens/solvers"
)

// A toyPlan has uneven costs, values past 2^64, and takes no time.
type toyPlan struct {
	name    string
	batches int
	counted atomic.Int64
}

func (p *toyPlan) Name() string    { return p.name }
func (p *toyPlan) Batches() int    { return p.batches }
func (*toyPlan) Memory(int) uint64 { return 0 }
func (p *toyPlan) Cost(batch int) uint64 {
	return 1 + uint64(batch%97)*uint64(batch%13)*uint64(batch%5)
}

// A counter takes the value of a batch.
type counter = func(batch int, value *big.Int) error

func (p *toyPlan) Values(ctx context.Context, batches []int, opts solvers.Options, counted counter) error {
	var all, done uint64
	for _, batch := range batches {
		all += p.Cost(batch)
	}
	for _, batch := range batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.counted.Add(1)
		if err := counted(batch, new(big.Int).Lsh(big.NewInt(int64(batch)), 64)); err != nil {
			return err
		}
		done += p.Cost(batch)
		if opts.Progress != nil {
			opts.Progress(ratio(done, all))
		}
	}
	return nil
}

func (p *toyPlan) Total(sum *big.Int) (*big.Int, error) { return sum, nil }

func (p *toyPlan) want() *big.Int {
	return new(big.Int).Lsh(big.NewInt(int64(p.batches)*int64(p.batches-1)/2), 64)
}

// toy returns a count of a problem whose total nothing can check.
func toy(batches int) (*Count, *toyPlan) {
	plan := &toyPlan{name: "toy-1", batches: batches}
	return countOf(solvers.Problem{N: 30, Blocked: []solvers.Square{{}}}, plan), plan
}

func newCount(tb testing.TB, p solvers.Problem) *Count {
	tb.Helper()
	c, err := NewCount(p, "")
	must(tb, err)
	return c
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(tb testing.TB, err error, words string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		tb.Fatalf("got the error %v, want one with %q", err, words)
	}
}

func quiet(string, ...any) {}

// notes collects what it is told.
type notes struct{ strings.Builder }

func (n *notes) note(format string, args ...any) { fmt.Fprintf(&n.Builder, format+"\n", args...) }

func tempPath(tb testing.TB) string { return filepath.Join(tb.TempDir(), "count.ckpt") }

func read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	must(tb, err)
	return string(data)
}

func write(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, os.WriteFile(path, []byte(text), 0o666))
}

// unsynced spares tests that open thousands of files the wait for the disk.
type unsynced struct{ disk }

func (unsynced) Sync() error { return nil }

// resume counts what the file at path lacks of a shard.
func resume(tb testing.TB, path string, c *Count, s Shard, note Note) (*Ledger, error) {
	tb.Helper()
	f, err := Open(path, c, note)
	if err != nil {
		return nil, err
	}
	defer func() { must(tb, f.Close()) }()
	f.disk = unsynced{f.disk}
	return f.Ledger, f.Task(s).Run(tb.Context(), solvers.Options{Threads: 1})
}

func mustResume(tb testing.TB, path string, c *Count, s Shard) *Ledger {
	tb.Helper()
	l, err := resume(tb, path, c, s, quiet)
	must(tb, err)
	return l
}

func wantTotal(tb testing.TB, l *Ledger, want *big.Int) {
	tb.Helper()
	if got, err := l.Total(); err != nil || got.Cmp(want) != 0 {
		tb.Fatalf("the total is %v, %v; want %v", got, err, want)
	}
}
