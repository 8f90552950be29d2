package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/solvers"
)

// do counts a job and stores its result. Only then is the job acknowledged, so
// a crash at any point leaves it in the queue.
func (w *worker) do(ctx context.Context, msg jetstream.Msg) error {
	j, ok := w.parseJob(msg.Subject(), w.jobs)
	switch {
	case !strings.HasPrefix(msg.Subject(), w.jobs):
		_ = msg.Nak() // or its lease runs out
		return errReplaced
	case !ok:
		w.note("discarding the malformed job %.80q", msg.Subject())
		_ = msg.Term() // or it comes round again
		return nil
	}
	w.hold(msg, math.MaxInt)
	err := w.ensureResult(ctx, j, msg)
	w.release(msg)
	// If either is lost, the lease runs out and the job comes round again.
	if err != nil {
		_ = msg.Nak()
	} else {
		_ = msg.Ack()
	}
	return err
}

var errReplaced = errors.New("the server now holds another count: start the worker again to join it")

func (w *worker) hold(msg jetstream.Msg, renewalsLeft int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held[msg] = renewalsLeft
}

func (w *worker) release(msg jetstream.Msg) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.held, msg)
}

// ensureResult sees to it that the job has a stored result.
func (w *worker) ensureResult(ctx context.Context, j job, msg jetstream.Msg) error {
	if w.wasStoredBefore(ctx, j, msg) {
		return nil
	}
	records := make([]checkpoint.Record, j.size())
	err := w.count.Values(ctx, j.batches(), solvers.Options{Threads: 1}, func(batch int, value *big.Int) error {
		records[batch-j.first] = checkpoint.Record{Batch: batch, Value: value}
		return nil
	})
	if err != nil {
		return err
	}
	w.counted.Add(int64(j.size()))
	body := w.formatResult(records)
	w.hold(msg, 2*renewals) // if this worker cannot store its result, another may
	return w.retry(ctx, func(ctx context.Context) error { return w.store(ctx, j, body) })
}

// wasStoredBefore reports whether a job has come round again only because its acknowledgement was lost.
func (w *worker) wasStoredBefore(ctx context.Context, j job, msg jetstream.Msg) bool {
	if meta, err := msg.Metadata(); err != nil || meta.NumDelivered <= 1 {
		return false
	}
	err := w.try(ctx, func(ctx context.Context) error {
		_, err := w.storedResult(ctx, j)
		return err
	})
	return err == nil
}

// storedResult fails unless the job has a result, and a sound one.
func (w *worker) storedResult(ctx context.Context, j job) ([]byte, error) {
	msg, err := w.stored.GetLastMsgForSubject(ctx, w.resultSubject(j))
	if err != nil {
		return nil, err
	}
	if _, err := w.parseResult(msg.Subject, msg.Data); err != nil {
		return nil, fmt.Errorf("serve has yet to discard a malformed result for batches %v: %w", j, err)
	}
	return msg.Data, nil
}

// store publishes a result. If there is one already, the two must agree.
func (w *worker) store(ctx context.Context, j job, body []byte) error {
	_, err := w.js.Publish(ctx, w.resultSubject(j), body)
	if !isTaken(err) {
		return err
	}
	first, err := w.storedResult(ctx, j)
	if err != nil {
		return err
	}
	if bytes.Equal(first, body) {
		w.note("batches %v had a result already, and it agrees", j)
		return nil
	}
	if _, err := w.js.Publish(ctx, w.resultSubject(j)+disputed, body); err != nil && !isTaken(err) {
		return err
	}
	err = fmt.Errorf("batches %v had a result already, and it differs: this worker or another has miscounted", j)
	return permanentError{err}
}
