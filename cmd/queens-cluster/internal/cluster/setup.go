package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// DefaultLease is the lease of a new count.
const DefaultLease = 10 * time.Second

// setUp makes whatever the count lacks on the server, and waits out an election.
func (c *coordinator) setUp(ctx context.Context) error {
	return c.retry(ctx, func(ctx context.Context) error {
		err := c.setUpOnce(ctx)
		switch {
		case err == nil:
			return nil
		case !c.serving && errors.Is(c.interpret(err), errNoJetStream):
			return permanentError{c.interpret(err)}
		case !isRefusal(err):
			return err
		case isFull(err):
			return permanentError{fmt.Errorf("%w (%s)", err, makeRoom)}
		case hasCode(err, codeNoCluster):
			return permanentError{fmt.Errorf("%w: %w", ErrNotClustered, err)}
		}
		return permanentError{fmt.Errorf("%w: %w", ErrSetUpRefused, err)}
	})
}

func (c *coordinator) setUpOnce(ctx context.Context) (err error) {
	if err := c.claimName(ctx); err != nil {
		return err
	}
	// Each size leaves room for the subject and the header of every message, and for disputes.
	const perMessage, perRecord, spare = 256, 128, 1 << 20
	name, batches := c.name, int64(c.count.Batches())
	results := writeOnce(name.resultStream(), c.results, jetstream.LimitsPolicy)
	c.resultStream, err = c.ensure(ctx, results, spare+batches*(perMessage+perRecord))
	if err != nil {
		return fmt.Errorf("making the stream of results: %w", err)
	}
	if err := c.ensureQueue(ctx, spare+batches*perMessage); err != nil {
		return fmt.Errorf("making the queue: %w", err)
	}
	if _, err := c.ensure(ctx, bucket(name.workersBucket(), c.manifest.Lease), 4*spare); err != nil {
		return fmt.Errorf("making the list of workers: %w", err)
	}
	if _, err := c.ensure(ctx, bucket(name.stateBucket(), 0), spare); err != nil {
		return fmt.Errorf("making the count's state: %w", err)
	}
	c.state, err = c.js.KeyValue(ctx, name.stateBucket())
	if err != nil {
		return err
	}
	if err := put(ctx, c.state, progressKey, progress{Done: c.file.Done(), Share: c.file.Share()}); err != nil {
		return err
	}
	return put(ctx, c.state, manifestKey, c.manifest) // last, since workers start on seeing it
}

// claimName refuses a name that an unfinished count has, and clears away a finished one.
// It takes the lease from an earlier run of this count, unless one was given.
func (c *coordinator) claimName(ctx context.Context) error {
	held, err := c.readManifest(ctx)
	switch {
	case errors.Is(err, ErrNoCount):
	case err != nil:
		return err
	case held.Header == c.manifest.Header:
		c.manifest.Lease = cmp.Or(c.manifest.Lease, held.Lease)
	case c.planIsOpen && !c.serving && held.N == c.manifest.N && held.Plan != c.manifest.Plan:
		return permanentError{heldUnderPlan(held.Plan)}
	case !held.Finished:
		return permanentError{&UnfinishedError{held.N, held.Plan}}
	default:
		c.note("replacing the finished count of n = %d, whose total was %s", held.N, cmp.Or(held.Total, "refused"))
		for _, stream := range []string{c.name.jobStream(), c.name.resultStream()} {
			if err := c.js.DeleteStream(ctx, stream); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
				return err
			}
		}
	}
	c.manifest.Lease = cmp.Or(c.manifest.Lease, DefaultLease)
	return nil
}

// ensure makes a stream, which gets a bound of size bytes only if the account demands one.
// A stream that is there keeps its settings, but for those that this run must have or was given.
func (c *coordinator) ensure(ctx context.Context, want jetstream.StreamConfig, size int64) (jetstream.Stream, error) {
	stream, err := c.js.Stream(ctx, want.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		want.Replicas = c.replicas
		stream, err = c.js.CreateStream(ctx, want)
		if hasCode(err, codeMaxBytesRequired) {
			want.MaxBytes = size
			return c.js.CreateStream(ctx, want)
		}
	}
	if err != nil {
		return nil, err
	}
	config := stream.CachedInfo().Config
	c.replicas = cmp.Or(c.replicas, config.Replicas)
	if config.Replicas > c.replicas && config.Name == c.name.resultStream() {
		c.note("lowering the replicas from %d to %d", config.Replicas, c.replicas)
	}
	if config.Replicas == c.replicas && config.MaxAge == want.MaxAge && slices.Equal(config.Subjects, want.Subjects) {
		return stream, nil
	}
	config.Replicas, config.MaxAge, config.Subjects, config.Duplicates = c.replicas, want.MaxAge, want.Subjects, 0
	return c.js.UpdateStream(ctx, config)
}

// ensureQueue makes the queue and its consumer. They hold nothing that the checkpoint
// cannot give again, so if the server cannot open them, they are made anew.
func (c *coordinator) ensureQueue(ctx context.Context, size int64) error {
	err := c.openQueue(ctx, size)
	if !hasCode(err, codeConsumerStore, jetstream.JSErrCodeConsumerCreate) {
		return err
	}
	c.note("the server cannot open the queue, so it is made anew: %v", err)
	if err := c.js.DeleteStream(ctx, c.name.jobStream()); err != nil {
		return err
	}
	return c.openQueue(ctx, size)
}

func (c *coordinator) openQueue(ctx context.Context, size int64) (err error) {
	c.jobStream, err = c.ensure(ctx, writeOnce(c.name.jobStream(), c.jobs, jetstream.WorkQueuePolicy), size)
	if err != nil {
		return err
	}
	c.queue, err = c.jobStream.CreateOrUpdateConsumer(ctx, consumerConfig(c.manifest.Lease))
	return err
}

// announceStart says where the count is served, and how far it is.
func (c *coordinator) announceStart(url string) {
	c.note("serving n = %d at %s", c.manifest.N, url)
	c.note("the plan is %s, with %d batches", c.count.Name(), c.count.Batches())
	if done := c.file.Done(); done > 0 {
		c.note("resuming: %s", c.describeDone(done, c.file.Share()))
	}
}

func (c *coordinator) describeDone(batches int, share float64) string {
	return fmt.Sprintf("%d of %d batches are done, %s of the work",
		batches, c.count.Batches(), checkpoint.Percent(share))
}
