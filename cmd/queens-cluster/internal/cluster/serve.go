package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"path/filepath"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/checkpoint"
	"github.com/queens/queens/cmd/internal/cli"
)

// MinLease is the shortest lease that workers can keep renewed.
const MinLease = 200 * time.Millisecond

// ServeOptions say where and how a count is served.
type ServeOptions struct {
	Access   Access // without a URL, the server is embedded
	Listen   string // the embedded server's HOST:PORT
	Dir      string
	Lease    time.Duration
	Replicas int
	Note     checkpoint.Note
}

// A coordinator owns one count's streams and its checkpoint.
type coordinator struct {
	*link
	codec
	options  ServeOptions
	file     *checkpoint.File
	manifest manifest

	jobStream, resultStream jetstream.Stream
	state                   jetstream.KeyValue
}

// Serve runs a count to its end, and hands the total to announce.
func Serve(ctx context.Context, count *checkpoint.Count, o ServeOptions, announce func(total *big.Int) error) (err error) {
	var embed *server.Options
	if o.Access.URL == "" {
		if embed, err = serverOptions(o.Listen, o.Dir, o.Access); err != nil {
			return err
		}
	}
	file, err := openData(o.Dir, count, o.Note)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	c := &coordinator{
		link: newLink(o.Access.Name, o.Note), codec: newCodec(o.Access.Name, count), options: o, file: file,
		manifest: manifest{Format: formatVersion, Header: count.Header(), N: count.Problem().N, Plan: count.Name(), Batches: count.Batches(), Lease: o.Lease},
	}
	if embed == nil {
		if err := c.connect(o.Access); err != nil {
			return err
		}
		return c.run(ctx, o.Access.URL, announce)
	}

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	server, err := startEmbedded(ctx, embed, o.Note, fail)
	if err != nil {
		return err
	}
	defer server.stop()
	if err := c.connect(Access{token: o.Access.token}, nats.InProcessServer(server)); err != nil {
		return err
	}
	err = c.run(ctx, server.ClientURL(), announce)
	if c.manifest.Finished {
		server.linger(ctx)
	} else if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// run serves the count on a connected link, and closes that.
func (c *coordinator) run(ctx context.Context, url string, announce func(*big.Int) error) error {
	defer c.close()
	if err := c.setUp(ctx); err != nil {
		return err
	}
	c.note("serving n = %d at %s", c.manifest.N, url)
	if done := c.file.Done(); done > 0 {
		c.note("resuming: %d of %d batches are done, %s of the work", done, c.count.Batches(), checkpoint.Percent(c.file.Share()))
	}
	if err := c.file.Keep(ctx, c.collect); err != nil {
		if _, ok := errors.AsType[*checkpoint.ConflictError](err); ok {
			return fmt.Errorf("%w, so a worker has miscounted: to have it counted again, delete its line from %s, and leave the old results behind: remove %s or, with --nats, choose another --name",
				err, filepath.Join(c.options.Dir, checkpointFile), filepath.Join(c.options.Dir, streamsFolder))
		}
		return err
	}
	total, err := c.file.Total()
	if err == nil {
		c.manifest.Total = total.String()
		err = announce(total)
	}
	return errors.Join(err, c.finish(ctx))
}

// setUp makes the streams, or finds them as an earlier run left them.
func (c *coordinator) setUp(ctx context.Context) error {
	name, o := c.name, c.options
	switch held, err := c.readManifest(ctx); {
	case errors.Is(err, errNoCount):
	case errors.As(err, new(lasting)):
		return err
	case err != nil:
		return fmt.Errorf("cannot use JetStream on the server: %w", err)
	case held.Header == c.manifest.Header:
	case !held.Finished:
		return cli.Usagef("the server holds an unfinished count of n = %d named %s: finish it, or choose another --name", held.N, name)
	default: // its total is safe in its own checkpoint
		for _, stream := range []string{name.jobStream(), name.resultStream()} {
			if err := c.js.DeleteStream(ctx, stream); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
				return err
			}
		}
	}
	var err error
	if c.resultStream, err = c.js.CreateOrUpdateStream(ctx, writeOnce(name.resultStream(), c.results, jetstream.LimitsPolicy, o.Replicas)); err != nil {
		return fmt.Errorf("making the stream of results: %w", err)
	}
	if c.jobStream, err = c.js.CreateOrUpdateStream(ctx, writeOnce(name.jobStream(), c.jobs, jetstream.WorkQueuePolicy, o.Replicas)); err != nil {
		return fmt.Errorf("making the queue: %w", err)
	}
	if _, err = c.jobStream.CreateOrUpdateConsumer(ctx, consumerConfig(o.Lease)); err != nil {
		return fmt.Errorf("making the queue's consumer: %w", err)
	}
	if _, err = c.js.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name.workersBucket(), TTL: o.Lease, Replicas: o.Replicas}); err != nil {
		return fmt.Errorf("making the list of workers: %w", err)
	}
	if c.state, err = c.js.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name.stateBucket(), Replicas: o.Replicas}); err != nil {
		return fmt.Errorf("making the count's state: %w", err)
	}
	if err := put(ctx, c.state, progressKey, progress{Done: c.file.Done(), Share: c.file.Share()}); err != nil {
		return err
	}
	return put(ctx, c.state, manifestKey, c.manifest) // last, since workers start on seeing it
}

// finish tells the workers, present and future, that the count is over.
func (c *coordinator) finish(ctx context.Context) error {
	c.manifest.Finished = true
	news, err := json.Marshal(c.manifest)
	if err != nil {
		return err
	}
	return c.retry(ctx, func(ctx context.Context) error {
		if err := put(ctx, c.state, manifestKey, c.manifest); err != nil {
			return err
		}
		return errors.Join(c.conn.Publish(c.name.finishedSubject(), news), c.conn.FlushWithContext(ctx))
	})
}
