package checkpoint

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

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
	if t.shard != Whole && !slices.Contains(f.shards, t.shard) {
		f.shards = append(f.shards, t.shard)
		f.queue(f.count.formatShard(t.shard))
	}
	return f.Keep(ctx, func(ctx context.Context) error {
		return countEach(ctx, f.count, t.left, t.doneCost, opts, f.Add)
	})
}

// progressGap is the time between reports while no batch ends.
const progressGap = 500 * time.Millisecond

// countEach starts the batches in order, and hands each record to finished.
// Those calls never overlap. Progress takes the given cost to be done before.
func countEach(ctx context.Context, plan Plan, batches []int, done uint64, opts solvers.Options, finished func(Record) error) error {
	if opts.Threads < 1 {
		opts.Threads = runtime.GOMAXPROCS(0)
	}
	all, shown := done, done
	for _, batch := range batches {
		all += plan.Cost(batch)
	}
	var taken atomic.Int64
	var mu sync.Mutex // guards done and shown
	report := func(cost uint64) {
		mu.Lock()
		defer mu.Unlock()
		if done += cost; opts.Progress != nil {
			shown = min(max(shown, done+plan.Underway()), all)
			opts.Progress(ratio(shown, all))
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	for range min(opts.Threads, len(batches)) {
		group.Go(func() error {
			for i := int(taken.Add(1)); i <= len(batches); i = int(taken.Add(1)) {
				if err := ctx.Err(); err != nil {
					return err
				}
				value, err := plan.Value(ctx, batches[i-1], solvers.Options{Portable: opts.Portable})
				if err != nil {
					return err
				}
				mu.Lock()
				err = finished(Record{batches[i-1], value})
				mu.Unlock()
				if err != nil {
					return err
				}
				report(plan.Cost(batches[i-1]))
			}
			return nil
		})
	}
	ended := make(chan error, 1)
	go func() { ended <- group.Wait() }()
	for tick := time.Tick(progressGap); ; {
		select {
		case <-tick:
			report(0)
		case err := <-ended:
			return err
		}
	}
}
