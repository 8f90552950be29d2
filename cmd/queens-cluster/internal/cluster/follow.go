package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A storeChanged says that the server no longer holds what a round relies on.
type storeChanged string

func (c storeChanged) Error() string { return string(c) }

// follow delivers every stored result, from the first, and then each new one.
func (k *collector) follow(ctx context.Context) (arrivals <-chan jetstream.Msg, stop func(), err error) {
	// A server's max_request_batch shows in the settings that it gives each consumer.
	const usualBatch = 500
	batch := min(usualBatch, cmp.Or(k.queue.CachedInfo().Config.MaxRequestBatch, usualBatch))
	messages := make(chan jetstream.Msg, queueChunk)
	deliver := func(msg jetstream.Msg) {
		select {
		case messages <- msg:
		case <-ctx.Done():
		}
	}
	var reader jetstream.Consumer
	var reading jetstream.ConsumeContext
	err = k.call(ctx, func(ctx context.Context) (err error) {
		reader, err = k.newReader(ctx)
		if err != nil {
			return err
		}
		reading, err = reader.Consume(deliver, jetstream.PullHeartbeat(time.Second), jetstream.PullMaxMessages(batch))
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return messages, func() {
		reading.Stop()
		k.deleteReader(ctx, reader)
	}, nil
}

// newReader makes a consumer of the results.
func (k *collector) newReader(ctx context.Context) (jetstream.Consumer, error) {
	reader, err := k.resultStream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{InactiveThreshold: callTimeout})
	switch {
	case hasCode(err, codeMaxConsumers): // that of a serve which was killed soon expires
		return nil, fmt.Errorf("reading the results: %w", err)
	case isRefusal(err) && !errors.Is(err, jetstream.ErrStreamNotFound):
		return nil, permanentError{fmt.Errorf("reading the results: %w", err)}
	}
	return reader, err
}

func (k *collector) deleteReader(ctx context.Context, reader jetstream.Consumer) {
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), maxPause)
	defer cancel()
	if info := reader.CachedInfo(); info != nil {
		_ = k.resultStream.DeleteConsumer(leaving, info.Name) // else it expires
	}
}

// call is retry, but ends the round if the request fails because the server has lost the count.
func (k *collector) call(ctx context.Context, request func(context.Context) error) error {
	return k.retry(ctx, func(ctx context.Context) error {
		err := request(ctx)
		if err != nil && !errors.As(err, new(permanentError)) {
			if _, loss := k.inspect(ctx); errors.As(loss, new(storeChanged)) {
				return loss
			}
		}
		return err
	})
}

// inspect sees that all parts of the count are still on the server, and gives the state of the queue.
func (k *collector) inspect(ctx context.Context) (*jetstream.ConsumerInfo, error) {
	queue, errQueue := k.queue.Info(ctx)
	results, errResults := k.resultStream.Info(ctx)
	_, errWorkers := k.js.KeyValue(ctx, k.name.workersBucket())
	held, errState := k.readManifest(ctx)
	err := errors.Join(errQueue, errResults, errWorkers, errState)
	lost := []error{jetstream.ErrStreamNotFound, jetstream.ErrConsumerNotFound, jetstream.ErrBucketNotFound, ErrNoCount}
	switch {
	case isAny(err, lost...):
		return nil, permanentError{storeChanged("the server has lost some of the count's streams")}
	case err != nil:
		return nil, cmp.Or(errQueue, errResults, errWorkers, errState)
	case held.Header != k.manifest.Header || held.Finished || results.State.LastSeq < k.seen:
		return nil, permanentError{storeChanged("the server has gone back to an older store")}
	}
	return queue, nil
}

// watch inspects the server, and says so when no worker has held a job for a lease.
func (k *collector) watch(ctx context.Context) error {
	return k.call(ctx, func(ctx context.Context) error {
		queue, err := k.inspect(ctx)
		switch {
		case err != nil:
			return err
		case queue.Delivered.Consumer != k.delivered || queue.NumAckPending > 0 && k.hasWorkers(ctx):
			k.delivered, k.lastWork = queue.Delivered.Consumer, time.Now()
		case time.Since(k.lastWork) > max(k.manifest.Lease, noteAfter) && k.lastWork.After(k.lastIdleNote):
			k.lastIdleNote = time.Now()
			k.note("waiting: no worker is taking jobs; " +
				"start one with queens-cluster work, or see what those that run have printed")
		}
		return nil
	})
}

// hasWorkers reports whether any has been heard from within a lease.
func (k *collector) hasWorkers(ctx context.Context) bool {
	list, err := k.js.Stream(ctx, bucket(k.name.workersBucket(), 0).Name)
	return err == nil && list.CachedInfo().State.Msgs > 0
}

// review has every unfinished job sent if the queue lacks some: at the start,
// and after a lost or malformed result. Sending one that is there does no harm,
// since its subject takes one message, and its lease stays.
//
// Only the first review of a round may send. A later shortfall may also mean that results
// are stored but were never read, as when the server has used their numbers a second time.
func (k *collector) review(ctx context.Context) error {
	if len(k.unsent) > 0 {
		return nil
	}
	return k.call(ctx, func(ctx context.Context) error {
		// In this order: a job leaves the queue only after its result is stored.
		queue, err := k.jobStream.Info(ctx)
		if err != nil || queue.State.Msgs >= uint64(len(k.open)) {
			k.lastRead = time.Now()
			return err
		}
		if unread, err := k.hasUnread(ctx); err != nil || unread {
			if err == nil && time.Since(k.lastRead) > max(k.manifest.Lease, callTimeout/2) {
				return permanentError{storeChanged("stored results are not arriving")}
			}
			return err
		}
		k.open, k.lastRead = slices.DeleteFunc(k.open, k.isDone), time.Now()
		switch {
		case queue.State.Msgs >= uint64(len(k.open)):
		case k.sent:
			return permanentError{storeChanged("some jobs are neither done nor queued")}
		default:
			k.unsent = k.open
		}
		k.sent = true
		return nil
	})
}

func (k *collector) hasUnread(ctx context.Context) (bool, error) {
	results, err := k.resultStream.Info(ctx)
	if err != nil || results.State.Msgs == 0 || results.State.LastSeq <= k.seen {
		return false, err
	}
	// A result that an earlier run deleted keeps its number, so ask for the last one left.
	last, err := k.resultStream.GetLastMsgForSubject(ctx, k.results+">")
	return err == nil && last.Sequence > k.seen, err
}
