package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/cmd/internal/longcount/memory"
)

const (
	renewals  = 4               // in the length of one lease
	fetchWait = 5 * time.Second // the longest that one request for jobs stands

	// Each job is counted by a call of its own, so the plan's own cap on threads never applies.
	// This many keep a small board within [memory.Bound], and count the largest in about a second.
	mostBoundedThreads = 6
)

// WorkOptions say where and how a worker counts.
type WorkOptions struct {
	Access   Access
	Threads  int
	Patience time.Duration // how long the server may be away; 0 for ever
	Note     checkpoint.Note
}

// A worker takes jobs from the queue, one for each thread.
type worker struct {
	*link
	codec
	options WorkOptions
	lease   atomic.Int64 // a time.Duration; a restarted serve may change it
	counted atomic.Int64 // batches

	queue   jetstream.Consumer
	stored  jetstream.Stream // the results
	workers jetstream.KeyValue

	emptySince time.Time // of the queue, as fetch has seen it; zero if it is not

	mu   sync.Mutex
	held map[jetstream.Msg]int // the jobs in hand, and how many more times each lease may be renewed
}

// errFinished ends a worker's context when the count is over.
var errFinished = errors.New("the count is finished")

// Work counts jobs until the count is finished.
func Work(ctx context.Context, o WorkOptions) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	w := &worker{link: newLink(o.Access.Name, o.Note, stop), options: o, held: map[jetstream.Msg]int{}}
	defer w.close()
	stop(w.run(ctx, stop))
	if err := context.Cause(ctx); !errors.Is(err, errFinished) {
		return err
	}
	w.note("the count is finished; this worker counted %d batches", w.counted.Load())
	return nil
}

func (w *worker) run(ctx context.Context, stop context.CancelCauseFunc) error {
	if err := w.join(ctx, stop); err != nil {
		return err
	}
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { w.renew(ctx) })
	running.Go(func() { stop(w.keepListed(ctx)) })

	// Asking only for as many jobs as there are idle threads leaves the rest to other workers.
	idle := make(chan struct{}, w.options.Threads)
	for range w.options.Threads {
		idle <- struct{}{}
	}
	start := func(msg jetstream.Msg) {
		<-idle
		running.Go(func() {
			if err := w.do(ctx, msg); err != nil {
				stop(err)
			}
			idle <- struct{}{}
		})
	}
	fetch := func(ctx context.Context) error { return w.fetch(ctx, len(idle), start) }
	for ctx.Err() == nil {
		select {
		case <-idle:
			idle <- struct{}{}
			if err := w.retry(ctx, fetch); err != nil {
				stop(err)
			}
		case <-ctx.Done():
		}
	}
	return nil
}

// awaitCount waits for a server with a count. It calls stop on the news that a count is finished.
func (w *worker) awaitCount(ctx context.Context, stop context.CancelCauseFunc) (m manifest, err error) {
	var subscription *nats.Subscription
	onFinished := func(msg *nats.Msg) {
		if m, err := parseManifest(msg.Data); err == nil && m.Finished {
			stop(errFinished)
		}
	}
	err = w.retryWithinPatience(ctx, func(ctx context.Context) (err error) {
		if w.conn == nil {
			if err := w.connect(w.options.Access); err != nil {
				return err
			}
		}
		// Subscribing first leaves no moment in which the end could be missed.
		if subscription == nil {
			subscription, err = w.conn.Subscribe(w.name.finishedSubject(), onFinished)
			if err != nil {
				return err
			}
		}
		m, err = w.readManifest(ctx)
		return err
	})
	return m, err
}

// join builds the plan of the server's count, and opens its streams.
func (w *worker) join(ctx context.Context, stop context.CancelCauseFunc) error {
	m, err := w.awaitCount(ctx, stop)
	if err != nil {
		return err
	}
	if m.Finished {
		return errFinished
	}
	count, err := checkpoint.ParseCount(m.Header)
	if err != nil {
		return cli.Usagef("refusing the server's count: %w", err)
	}
	w.options.Threads, err = w.threadsFor(count)
	if err != nil {
		return err
	}
	w.codec = newCodec(w.name, count)
	w.lease.Store(int64(m.Lease))
	w.note("counting n = %d under the plan %s; threads: %d", count.Problem().N, count.Name(), w.options.Threads)
	return w.retryWithinPatience(ctx, func(ctx context.Context) error {
		var errQueue, errStored, errWorkers error
		w.queue, errQueue = w.js.Consumer(ctx, w.name.jobStream(), consumerName)
		w.stored, errStored = w.js.Stream(ctx, w.name.resultStream())
		w.workers, errWorkers = w.js.KeyValue(ctx, w.name.workersBucket())
		return cmp.Or(errQueue, errStored, errWorkers)
	})
}

// threadsFor returns how many of the wanted threads have the memory for a count.
func (w *worker) threadsFor(count *checkpoint.Count) (int, error) {
	wanted := w.options.Threads
	if memory.IsBounded(count.Problem().N) {
		wanted = min(wanted, mostBoundedThreads)
	}
	return count.Fit(wanted, w.note)
}

// retryWithinPatience is retry, for no longer than the worker's patience.
func (w *worker) retryWithinPatience(ctx context.Context, request func(context.Context) error) error {
	if patience := w.options.Patience; patience > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, patience, w.outOfPatience("served no count"))
		defer cancel()
	}
	return w.retry(ctx, request)
}

func (w *worker) outOfPatience(why string) error {
	return fmt.Errorf("%s has %s for %v, so %w", w.options.Access.URL, why, w.options.Patience, ErrOutOfPatience)
}

// fetch hands up to limit jobs to start, as they come.
func (w *worker) fetch(ctx context.Context, limit int, start func(jetstream.Msg)) error {
	waiting, cancel := context.WithTimeout(ctx, min(fetchWait, max(time.Duration(w.lease.Load()), time.Second)))
	defer cancel()
	// The server answers nothing to a request for more than its max_request_batch.
	limit = min(limit, cmp.Or(w.queue.CachedInfo().Config.MaxRequestBatch, limit))
	batch, err := w.queue.Fetch(limit, jetstream.FetchContext(waiting))
	if err != nil {
		return err
	}
	got := 0
	for msg := range batch.Messages() {
		start(msg)
		got++
	}
	if got > 0 {
		w.emptySince = time.Time{}
	} else if err := w.askWhyIdle(ctx); err != nil {
		return err
	}
	if errors.Is(batch.Error(), context.DeadlineExceeded) {
		return nil
	}
	return batch.Error()
}

// askWhyIdle looks at a queue that gave no job. It may be gone, or have another limit. If it
// stays empty and nobody holds a job, only serve can fill it or end the count.
func (w *worker) askWhyIdle(ctx context.Context) error {
	queue, err := w.queue.Info(ctx)
	switch patience := w.options.Patience; {
	case err != nil:
		return fmt.Errorf("the queue: %w", err)
	case queue.NumPending > 0 || queue.NumAckPending > 0:
		w.emptySince = time.Time{}
	case w.emptySince.IsZero():
		w.emptySince = time.Now()
		w.note("waiting: the queue is empty, but the count is not finished; see that serve runs")
	case patience > 0 && time.Since(w.emptySince) > patience:
		return permanentError{w.outOfPatience("had no job to give")}
	}
	return nil
}

func (w *worker) renewalGap() time.Duration { return time.Duration(w.lease.Load()) / renewals }

// renew keeps the leases of the jobs in hand. It never waits for the server.
func (w *worker) renew(ctx context.Context) {
	for sleep(ctx, w.renewalGap()) {
		w.mu.Lock()
		for msg, left := range w.held {
			if left > 0 {
				w.held[msg]--
				_ = msg.InProgress() // at worst, the job is done twice
			}
		}
		w.mu.Unlock()
	}
}

// keepListed keeps the worker on the list that status shows, and returns once the
// count is finished or replaced: the news of that may have been missed.
func (w *worker) keepListed(ctx context.Context) error {
	key := rand.Text()
	defer func() {
		leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), maxPause)
		defer cancel()
		_ = w.workers.Delete(leaving, key) // else it expires
	}()
	for {
		err := w.retryWithinPatience(ctx, func(ctx context.Context) error {
			m, err := w.readManifest(ctx)
			switch {
			case err != nil:
				return err
			case m.Header != w.count.Header():
				return permanentError{errReplaced}
			case m.Finished:
				return permanentError{errFinished}
			}
			w.lease.Store(int64(m.Lease))
			listing, cancel := context.WithTimeout(ctx, noteAfter)
			defer cancel()
			_ = put(listing, w.workers, key, w.describe()) // only status needs it
			return nil
		})
		if err != nil {
			return err
		}
		if !w.sleepWhileConnected(ctx, w.renewalGap()) {
			return nil
		}
	}
}

func (w *worker) describe() Worker {
	host, _ := os.Hostname() // only a label
	w.mu.Lock()
	defer w.mu.Unlock()
	return Worker{
		Host:    host,
		PID:     os.Getpid(),
		Threads: w.options.Threads,
		Busy:    len(w.held),
		Batches: int(w.counted.Load()),
	}
}
