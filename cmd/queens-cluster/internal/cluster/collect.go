package cluster

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/cli"
)

const (
	tick       = 250 * time.Millisecond // how often serve stores its progress and looks at the queue
	logGap     = time.Minute            // between lines of progress, where there is no terminal for a bar
	queueChunk = 1024                   // jobs published before waiting for their acknowledgements

	longestUnwatched = 5 * time.Second // between two looks at whether the server still holds the count
)

// A collector is the one goroutine that moves results into the checkpoint and keeps the
// queue filled. It lasts for a round, which ends when the server's store has changed under it.
type collector struct {
	*coordinator
	open    []job  // not known to be done
	unsent  []job  // to be queued, unless they are done by then
	sent    bool   // the queue has been filled in this round
	seen    uint64 // the stream's number of the last result read
	backlog uint64 // the stream's number of the last result from before this round
	meter   meter
	stored  progress

	lastRead     time.Time // when a result last came, or none was waiting
	delivered    uint64    // the jobs that the queue has handed out
	lastWork     time.Time // when a worker was last seen to hold one
	lastIdleNote time.Time
}

// collect returns when every batch is in the checkpoint. Each round starts from the
// checkpoint alone, and assumes nothing of what the server held before.
func (c *coordinator) collect(ctx context.Context) error {
	bar := cli.StartBar("counting", c.file.Share())
	defer bar.Stop()
	for {
		k := &collector{
			coordinator: c,
			open:        cutJobs(c.count),
			backlog:     c.resultStream.CachedInfo().State.LastSeq,
			lastRead:    time.Now(),
			lastWork:    time.Now(),
		}
		err := k.round(ctx, bar)
		if !errors.As(err, new(storeChanged)) {
			return err
		}
		c.note("%v, so the count is set up again from the checkpoint", err)
		if err := c.setUp(ctx); err != nil {
			return err
		}
	}
}

func (k *collector) round(ctx context.Context, bar *cli.Bar) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	arrivals, stop, err := k.follow(ctx)
	if err != nil {
		return err
	}
	defer stop()
	ticks, logs := time.Tick(tick), time.Tick(logGap)
	watches := time.Tick(min(k.manifest.Lease/2, longestUnwatched))
	always := make(chan struct{})
	close(always)

	k.restartMeter()
	err = k.review(ctx)
	for err == nil && !k.file.Complete() {
		var canSend <-chan struct{}
		if len(k.unsent) > 0 {
			canSend = always
		}
		select {
		case msg := <-arrivals:
			err = k.take(ctx, msg)
		case <-canSend:
			err = k.send(ctx)
		case <-ticks:
			err = k.report(ctx)
			if err == nil {
				err = k.review(ctx)
			}
		case <-watches:
			err = k.watch(ctx)
		case <-logs:
			k.log()
		case <-ctx.Done():
			err = ctx.Err()
		}
		bar.Set(k.file.Share())
	}
	return err
}

// take enters a result. A malformed one is deleted, to free its subject for a sound one.
func (k *collector) take(ctx context.Context, msg jetstream.Msg) error {
	meta, err := msg.Metadata()
	if err != nil {
		return err
	}
	k.seen, k.lastRead = meta.Sequence.Stream, time.Now()
	records, err := k.parseResult(msg.Subject(), msg.Data())
	if err != nil {
		k.note("discarding the malformed result %.80q: %v", msg.Subject(), err)
		k.sent = false // its job is expected to be missing
		return k.call(ctx, func(ctx context.Context) error {
			if _, err := k.resultStream.GetMsg(ctx, k.seen); errors.Is(err, jetstream.ErrMsgNotFound) {
				return nil // an earlier try worked
			}
			return k.resultStream.DeleteMsg(ctx, k.seen)
		})
	}
	for _, r := range records {
		if err := k.file.Add(r); err != nil {
			return err
		}
	}
	if k.seen <= k.backlog {
		k.restartMeter() // old results say nothing of the present rate
	}
	return nil
}

func (k *collector) restartMeter() {
	k.meter = meter{samples: []sample{{time.Now(), k.file.Done(), k.file.Share()}}}
}

func (k *collector) isDone(j job) bool {
	for batch := j.first; batch <= j.last; batch++ {
		if !k.file.Has(batch) {
			return false
		}
	}
	return true
}

// send queues the next chunk of jobs.
func (k *collector) send(ctx context.Context) error {
	chunk := k.unsent[:min(queueChunk, len(k.unsent))]
	k.unsent = k.unsent[len(chunk):]
	return k.call(ctx, func(ctx context.Context) error {
		var sent []jetstream.PubAckFuture
		for _, j := range chunk {
			if k.isDone(j) {
				continue
			}
			future, err := k.js.PublishAsync(k.jobSubject(j), nil)
			if err != nil {
				return err
			}
			sent = append(sent, future)
		}
		for _, future := range sent {
			select {
			case <-future.Ok():
			case err := <-future.Err():
				if !isTaken(err) {
					return err
				}
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
}

// report stores the progress for status.
func (k *collector) report(ctx context.Context) error {
	now := k.meter.read(time.Now(), k.file.Done(), k.file.Share())
	if now == k.stored {
		return nil
	}
	k.stored = now
	return k.call(ctx, func(ctx context.Context) error { return put(ctx, k.state, progressKey, now) })
}

func (k *collector) log() {
	if !cli.IsTerminal(os.Stderr) {
		k.note("%s; %s", k.describeDone(k.stored.Done, k.stored.Share), timeLeft(k.stored.secondsLeft()))
	}
}
