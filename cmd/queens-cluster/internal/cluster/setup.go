package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// DefaultLease is the lease of a new count.
const DefaultLease = 10 * time.Second

// setUp makes whatever the count lacks on the server, and waits out an election.
func (c *coordinator) setUp(ctx context.Context) error {
	return c.retry(ctx, func(ctx context.Context) error {
		err := c.setUpOnce(ctx)
		if !c.serving && err != nil && errors.Is(c.interpret(err), errNoJetStream) {
			return permanentError{c.interpret(err)}
		} else if isRefusal(err) {
			return permanentError{fmt.Errorf("%w (%s)", err, c.remedy(err))}
		}
		return err
	})
}

// remedy says what to do about a refusal.
func (c *coordinator) remedy(err error) string {
	switch {
	case isFull(err):
		return makeRoom
	case hasCode(err, codeNoCluster):
		return "leave out --replicas, or name the servers of a NATS cluster"
	case c.options.Access.URL == "":
		return "the checkpoint holds the finished work, so you may remove " + c.options.inData(streamsFolder) + " and start again"
	}
	return "the checkpoint holds the finished work: have the server's limits changed, or choose another --name or server"
}

func (c *coordinator) setUpOnce(ctx context.Context) (err error) {
	if err := c.claimName(ctx); err != nil {
		return err
	}
	// Each size leaves room for the subject and the header of every message, and for disputes.
	const perMessage, perRecord, spare = 256, 128, 1 << 20
	name, batches := c.name, int64(c.count.Batches())
	if c.resultStream, err = c.ensure(ctx, writeOnce(name.resultStream(), c.results, jetstream.LimitsPolicy), spare+batches*(perMessage+perRecord)); err != nil {
		return fmt.Errorf("making the stream of results: %w", err)
	}
	if err := c.ensureQueue(ctx, spare+batches*perMessage); err != nil {
		return fmt.Errorf("making the queue: %w", err)
	}
	if _, err = c.ensure(ctx, bucket(name.workersBucket(), c.manifest.Lease), 4*spare); err != nil {
		return fmt.Errorf("making the list of workers: %w", err)
	}
	if _, err = c.ensure(ctx, bucket(name.stateBucket(), 0), spare); err != nil {
		return fmt.Errorf("making the count's state: %w", err)
	}
	if c.state, err = c.js.KeyValue(ctx, name.stateBucket()); err != nil {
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
	case errors.Is(err, errNoCount):
	case err != nil:
		return err
	case held.Header == c.manifest.Header:
		c.manifest.Lease = cmp.Or(c.manifest.Lease, held.Lease)
	case !held.Finished && c.options.Access.URL == "":
		return permanentError{cli.Usagef("%s holds an unfinished count of n = %d: finish it, or choose another --data", c.options.Dir, held.N)}
	case !held.Finished:
		return permanentError{cli.Usagef("the server holds an unfinished count of n = %d named %s: finish it, or choose another --name", held.N, c.name)}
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

// ensure makes a stream, which gets a bound of so many bytes only if the account demands one.
// A stream that is there keeps its settings, but for those that this run must have or was given.
func (c *coordinator) ensure(ctx context.Context, want jetstream.StreamConfig, bytes int64) (jetstream.Stream, error) {
	stream, err := c.js.Stream(ctx, want.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		want.Replicas = c.replicas
		if stream, err = c.js.CreateStream(ctx, want); hasCode(err, codeMaxBytesRequired) {
			want.MaxBytes = bytes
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
func (c *coordinator) ensureQueue(ctx context.Context, bytes int64) error {
	attempt := func() (err error) {
		if c.jobStream, err = c.ensure(ctx, writeOnce(c.name.jobStream(), c.jobs, jetstream.WorkQueuePolicy), bytes); err == nil {
			c.queue, err = c.jobStream.CreateOrUpdateConsumer(ctx, consumerConfig(c.manifest.Lease))
		}
		return err
	}
	err := attempt()
	if !hasCode(err, codeConsumerStore, jetstream.JSErrCodeConsumerCreate) {
		return err
	}
	c.note("the server cannot open the queue, so it is made anew: %v", err)
	if err := c.js.DeleteStream(ctx, c.name.jobStream()); err != nil {
		return err
	}
	return attempt()
}

// announceStart says where the count is served, and how far it is.
func (c *coordinator) announceStart(url string) {
	c.note("serving n = %d at %s", c.manifest.N, url)
	if done := c.file.Done(); done > 0 {
		c.note("resuming: %d of %d batches are done, %s of the work", done, c.count.Batches(), checkpoint.Percent(c.file.Share()))
	}
}
