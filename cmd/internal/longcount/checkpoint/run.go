package checkpoint

import (
	"context"
	"math"
	"math/big"

	"github.com/queens/queens/solvers"
)

// A Task is what a file lacks of one shard.
type Task struct {
	Batches int // how many the shard has

	file           *File
	shard          Shard
	left           []int
	cost, doneCost uint64
}

// Task returns the work that would complete a shard in f.
func (f *File) Task(s Shard) *Task {
	t := &Task{file: f, shard: s}
	for _, batch := range s.batches(f.count) {
		t.Batches++
		t.cost += f.count.Cost(batch)
		if f.Has(batch) {
			t.doneCost += f.count.Cost(batch)
		} else {
			t.left = append(t.left, batch)
		}
	}
	return t
}

// Done returns how many of the shard's batches were done before the task.
func (t *Task) Done() int { return t.Batches - len(t.left) }

// Share returns how much of the shard was done before the task, by cost.
func (t *Task) Share() float64 { return ratio(t.doneCost, t.cost) }

// Run counts the missing batches into the file. Progress is the share of the
// whole shard, earlier runs included.
func (t *Task) Run(ctx context.Context, opts solvers.Options) error {
	f := t.file
	if t.shard != Whole && f.addShard(t.shard) {
		f.queue(f.count.formatShard(t.shard))
	}
	if progress := opts.Progress; progress != nil {
		opts.Progress = func(done float64) {
			left := math.Round((1 - done) * float64(t.cost-t.doneCost))
			progress(ratio(t.cost-min(uint64(left), t.cost), t.cost))
		}
	}
	add := func(batch int, value *big.Int) error { return f.Add(Record{batch, value}) }
	return f.Keep(ctx, func(ctx context.Context) error { return f.count.Values(ctx, t.left, opts, add) })
}
