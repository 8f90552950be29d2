package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/solvers"
)

// MinLease is the shortest lease that workers can keep renewed.
const MinLease = 200 * time.Millisecond

// ServeOptions say where and how a count is served.
type ServeOptions struct {
	N      int
	Plan   string  // if empty, that of the checkpoint or the streams, or else the fastest
	Access Access  // without a URL, the server is embedded
	Listen Address // of the embedded server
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
	replicas int // 0 until it is known

	planIsOpen bool // neither the user nor a checkpoint has chosen the plan
	serving    bool // it has set the count up

	jobStream, resultStream jetstream.Stream
	queue                   jetstream.Consumer
	state                   jetstream.KeyValue
}

// An Announce takes the total of a count.
type Announce func(total *big.Int) error

// Serve runs a count to its end, and hands the total to announce.
func Serve(ctx context.Context, o ServeOptions, announce Announce) (err error) {
	var embed *server.Options
	if o.Access.URL == "" {
		embed, err = serverOptions(o.Listen, o.Dir, o.Access)
		if err != nil {
			return err
		}
	}
	err = serve(ctx, o, embed, announce)
	if held, ok := errors.AsType[heldUnderPlan](err); ok {
		o.Plan = string(held)
		return serve(ctx, o, embed, announce)
	}
	return err
}

// heldUnderPlan ends a start whose new checkpoint took the fastest plan, though
// the streams hold work on the same board under this one.
type heldUnderPlan string

func (p heldUnderPlan) Error() string {
	return "the streams hold the count under the plan " + string(p)
}

func serve(ctx context.Context, o ServeOptions, embed *server.Options, announce Announce) error {
	count, err := checkpoint.CountFor(o.inData(CheckpointFile), solvers.Problem{N: o.N}, o.Plan)
	if err != nil {
		return err
	}
	file, isNew, err := openData(o.Dir, count, o.Note)
	if err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	c := &coordinator{
		link:       newLink(o.Access.Name, o.Note, fail),
		codec:      newCodec(o.Access.Name, count),
		options:    o,
		file:       file,
		manifest:   newManifest(count, o.Lease),
		replicas:   o.Replicas,
		planIsOpen: isNew && o.Plan == "",
	}
	if embed == nil {
		err = c.runOutside(ctx, announce)
	} else {
		err = c.runEmbedded(ctx, *embed, announce)
	}
	if !c.manifest.Finished && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	err = errors.Join(err, file.Close())
	if isNew && !c.serving { // or it would bind the folder to a count that never began
		err = errors.Join(err, os.Remove(o.inData(CheckpointFile)))
	}
	return err
}

func (c *coordinator) runOutside(ctx context.Context, announce Announce) error {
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

func (c *coordinator) runEmbedded(ctx context.Context, options server.Options, announce Announce) error {
	server, err := startEmbedded(ctx, options, c.note, c.fail)
	if err != nil {
		return err
	}
	defer server.stop()
	if err := c.connect(Access{Token: server.token}, nats.InProcessServer(server)); err != nil {
		return err
	}
	err = c.run(ctx, server.ClientURL(), announce)
	if c.manifest.Finished {
		server.awaitHangUps(ctx)
	}
	return err
}

// run serves the count on a connected link, and closes that.
func (c *coordinator) run(ctx context.Context, url string, announce Announce) error {
	defer c.close()
	if err := c.setUp(ctx); err != nil {
		return err
	}
	c.serving = true
	c.announceStart(url)
	if err := c.file.Keep(ctx, c.collect); err != nil {
		if conflict, ok := errors.AsType[*checkpoint.ConflictError](err); ok {
			return &MiscountError{conflict}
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
	announcement, err := json.Marshal(c.manifest)
	if err != nil {
		return err
	}
	return c.retry(ctx, func(ctx context.Context) error {
		if put(ctx, c.state, manifestKey, c.manifest) != nil {
			if err := c.setUpOnce(ctx); err != nil { // the server may have lost the bucket
				return err
			}
		}
		err := c.conn.Publish(c.name.finishedSubject(), announcement)
		return errors.Join(err, c.conn.FlushWithContext(ctx))
	})
}
