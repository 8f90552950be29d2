package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// MinLease is the shortest lease that workers can keep renewed.
const MinLease = 200 * time.Millisecond

// ServeOptions say where and how a count is served.
type ServeOptions struct {
	Access Access // without a URL, the server is embedded
	Listen string // the embedded server's HOST:PORT
	Dir    string
	Note   checkpoint.Note

	// With 0, these stay as an earlier run left them. A new count gets [DefaultLease] and 1.
	Lease    time.Duration
	Replicas int
}

func (o ServeOptions) inData(name string) string { return filepath.Join(o.Dir, name) }

// A coordinator owns one count's streams and its checkpoint.
type coordinator struct {
	*link
	codec
	options  ServeOptions
	file     *checkpoint.File
	manifest manifest
	replicas int  // 0 until it is known
	serving  bool // it has set the count up

	jobStream, resultStream jetstream.Stream
	queue                   jetstream.Consumer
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
	return serve(ctx, count, o, embed, announce)
}

func serve(ctx context.Context, count *checkpoint.Count, o ServeOptions, embed *server.Options, announce func(total *big.Int) error) (err error) {
	file, isNew, err := openData(o.Dir, count, o.Note)
	if err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	c := &coordinator{
		link: newLink(o.Access.Name, o.Note, fail), codec: newCodec(o.Access.Name, count), options: o, file: file, replicas: o.Replicas,
		manifest: manifest{Format: formatVersion, Header: count.Header(), N: count.Problem().N, Plan: count.Name(), Batches: count.Batches(), Lease: o.Lease},
	}
	if embed == nil {
		err = c.runOutside(ctx, announce)
	} else {
		err = c.runEmbedded(ctx, embed, announce)
	}
	if !c.manifest.Finished && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err = errors.Join(err, file.Close()); isNew && !c.serving { // or it would bind the folder to a count that never began
		err = errors.Join(err, os.Remove(o.inData(checkpointFile)))
	}
	return err
}

func (c *coordinator) runOutside(ctx context.Context, announce func(*big.Int) error) error {
	err := c.retry(ctx, func(context.Context) error {
		err := c.connect(c.options.Access)
		if errors.Is(err, errNoServer) { // more likely a wrong URL than a server that is away
			return permanentError{err}
		}
		return err
	})
	if err != nil {
		return err
	}
	return c.run(ctx, c.options.Access.URL, announce)
}

func (c *coordinator) runEmbedded(ctx context.Context, options *server.Options, announce func(*big.Int) error) error {
	server, err := startEmbedded(ctx, options, c.note, c.fail)
	if err != nil {
		return err
	}
	defer server.stop()
	if err := c.connect(Access{token: c.options.Access.token}, nats.InProcessServer(server)); err != nil {
		return err
	}
	if err = c.run(ctx, server.ClientURL(), announce); c.manifest.Finished {
		server.linger(ctx)
	}
	return err
}

// run serves the count on a connected link, and closes that.
func (c *coordinator) run(ctx context.Context, url string, announce func(*big.Int) error) error {
	defer c.close()
	if err := c.setUp(ctx); err != nil {
		return err
	}
	c.serving = true
	c.announceStart(url)
	if err := c.file.Keep(ctx, c.collect); err != nil {
		if _, ok := errors.AsType[*checkpoint.ConflictError](err); ok {
			return fmt.Errorf("%w, so a worker has miscounted: to have it counted again, delete its line from %s, and leave the old results behind: remove %s or, with --nats, choose another --name",
				err, c.options.inData(checkpointFile), c.options.inData(streamsFolder))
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

// finish tells the workers, present and future, that the count is over.
func (c *coordinator) finish(ctx context.Context) error {
	c.manifest.Finished = true
	news, err := json.Marshal(c.manifest)
	if err != nil {
		return err
	}
	return c.retry(ctx, func(ctx context.Context) error {
		if put(ctx, c.state, manifestKey, c.manifest) != nil {
			if err := c.setUpOnce(ctx); err != nil { // the server may have lost the bucket
				return err
			}
		}
		return errors.Join(c.conn.Publish(c.name.finishedSubject(), news), c.conn.FlushWithContext(ctx))
	})
}
