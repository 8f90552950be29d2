package cluster

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/checkpoint"
	"github.com/queens/queens/cmd/internal/cli"
)

const (
	tick       = 250 * time.Millisecond // how often serve stores its progress and looks at the queue
	logGap     = time.Minute            // between lines of progress, where there is no terminal for a bar
	queueChunk = 1024                   // jobs published before waiting for their acknowledgements
)

// A collector is the one goroutine that moves results into the checkpoint and
// keeps the queue filled.
type collector struct {
	*coordinator
	open    []job  // not known to be done
	unsent  []job  // to be queued, unless they are done by then
	seen    uint64 // the stream's number of the last result read
	backlog uint64 // and of the last that was there before this run
	meter   meter
	stored  progress
}

// collect returns when every batch is in the checkpoint.
func (c *coordinator) collect(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	arrivals, stop, err := c.follow(ctx)
	if err != nil {
		return err
	}
	defer stop()
	bar := cli.StartBar("counting", c.file.Share())
	defer bar.Stop()
	ticks, logs := time.NewTicker(tick), time.NewTicker(logGap)
	defer ticks.Stop()
	defer logs.Stop()
	always := make(chan struct{})
	close(always)

	k := &collector{coordinator: c, open: cutJobs(c.count), backlog: c.resultStream.CachedInfo().State.LastSeq}
	k.restartMeter()
	for err = k.review(ctx); err == nil && !c.file.Complete(); bar.Set(c.file.Share()) {
		var canSend <-chan struct{}
		if len(k.unsent) > 0 {
			canSend = always
		}
		select {
		case msg := <-arrivals:
			err = k.take(ctx, msg)
		case <-canSend:
			err = k.send(ctx)
		case <-ticks.C:
			err = errors.Join(k.report(ctx), k.review(ctx))
		case <-logs.C:
			k.log()
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

// follow delivers every stored result, from the first, and then each new one.
func (c *coordinator) follow(ctx context.Context) (<-chan jetstream.Msg, func(), error) {
	consumer, err := c.resultStream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{})
	if err != nil {
		return nil, nil, err
	}
	arrivals := make(chan jetstream.Msg, queueChunk)
	consuming, err := consumer.Consume(func(msg jetstream.Msg) {
		select {
		case arrivals <- msg:
		case <-ctx.Done():
		}
	}, jetstream.PullHeartbeat(time.Second))
	if err != nil {
		return nil, nil, err
	}
	return arrivals, consuming.Stop, nil
}

// take enters a result. A malformed one is deleted, to free its subject for a sound one.
func (k *collector) take(ctx context.Context, msg jetstream.Msg) error {
	meta, err := msg.Metadata()
	if err != nil {
		return err
	}
	k.seen = meta.Sequence.Stream
	records, err := k.parseResult(msg.Subject(), msg.Data())
	if err != nil {
		k.note("discarding the malformed result %.80q: %v", msg.Subject(), err)
		return k.retry(ctx, func(ctx context.Context) error {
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

// review has every unfinished job sent if the queue lacks some: at the start,
// and after a lost or malformed result. Sending one that is there does no harm,
// since its subject takes one message, and its lease stays.
func (k *collector) review(ctx context.Context) error {
	if len(k.unsent) > 0 {
		return nil
	}
	return k.retry(ctx, func(ctx context.Context) error {
		// In this order: a job leaves the queue only after its result is stored.
		queue, err := k.jobStream.Info(ctx)
		if err != nil || queue.State.Msgs >= uint64(len(k.open)) {
			return err
		}
		results, err := k.resultStream.Info(ctx)
		if err != nil {
			return err
		}
		if results.State.Msgs > 0 && results.State.LastSeq > k.seen {
			// A result that an earlier run deleted keeps its number, so ask for the last one left.
			last, err := k.resultStream.GetLastMsgForSubject(ctx, k.results+">")
			if err != nil || last.Sequence > k.seen {
				return err
			}
		}
		k.open = slices.DeleteFunc(k.open, k.isDone)
		if queue.State.Msgs < uint64(len(k.open)) {
			k.unsent = k.open
		}
		return nil
	})
}

// send queues the next chunk of jobs.
func (k *collector) send(ctx context.Context) error {
	chunk := k.unsent[:min(queueChunk, len(k.unsent))]
	k.unsent = k.unsent[len(chunk):]
	return k.retry(ctx, func(ctx context.Context) error {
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
	return k.retry(ctx, func(ctx context.Context) error { return put(ctx, k.state, progressKey, now) })
}

func (k *collector) log() {
	if !cli.IsTerminal(os.Stderr) {
		k.note("%d of %d batches are done, %s of the work; %s", k.stored.Done, k.count.Batches(), checkpoint.Percent(k.stored.Share), timeLeft(k.stored.secondsLeft()))
	}
}
