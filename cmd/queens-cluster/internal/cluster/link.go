package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

const (
	callTimeout = 10 * time.Second
	minPause    = 2 * time.Millisecond
	maxPause    = 250 * time.Millisecond // between two tries: the longest that a waiting worker overlooks a server
	noteAfter   = 2 * time.Second        // a wait is noted once it has lasted this long
	noteAgain   = time.Minute            // and is noted again at this interval
)

// A link is a connection to NATS that reconnects when the server comes back.
type link struct {
	name Name
	conn *nats.Conn
	js   jetstream.JetStream
	note checkpoint.Note
	fail context.CancelCauseFunc

	warned atomic.Bool  // of a denied permission that the count does not need
	stuck  atomic.Int32 // calls of retry that have failed for long

	mu         sync.Mutex
	connected  context.Context // ends when the present connection drops
	disconnect context.CancelFunc
}

// newLink returns a link that is not yet connected. It calls fail if the server denies what the work needs.
func newLink(name Name, note checkpoint.Note, fail context.CancelCauseFunc) *link {
	l := &link{name: name, note: note, fail: fail}
	l.connected, l.disconnect = context.WithCancel(context.Background())
	return l
}

// connect makes one try. Once it has worked, the link reconnects by itself.
func (l *link) connect(a Access, more ...nats.Option) (err error) {
	options := append(a.options(),
		nats.Name("queens-cluster"),
		nats.MaxReconnects(-1),
		nats.CustomReconnectDelay(func(int) time.Duration { return maxPause/2 + rand.N(maxPause/2) }),
		nats.ReconnectBufSize(-1), // fail at once while away, for retry to handle
		nats.PingInterval(callTimeout),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { l.dropped() }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.denied(err) }),
	)
	options = append(options, more...)
	if a.Token == "" {
		l.conn, err = connectWithLocalToken(a.URL, options)
	} else {
		l.conn, err = nats.Connect(a.URL, options...)
	}
	if err != nil {
		return explain(a.URL, err)
	}
	l.js, err = jetstream.New(l.conn, jetstream.WithPublishAsyncTimeout(callTimeout))
	return err
}

// close sends what is buffered, and hangs up.
func (l *link) close() {
	if l.conn != nil {
		l.conn.Close()
	}
}

func (l *link) dropped() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.disconnect()
	l.connected, l.disconnect = context.WithCancel(context.Background())
}

// whileConnected returns a context that ends after d, or when the connection drops.
func (l *link) whileConnected(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, d)
	l.mu.Lock()
	defer l.mu.Unlock()
	forget := context.AfterFunc(l.connected, cancel)
	return ctx, func() {
		forget()
		cancel()
	}
}

// try calls request once, and does not wait for an answer that cannot come.
func (l *link) try(ctx context.Context, request func(context.Context) error) error {
	ctx, cancel := l.whileConnected(ctx, callTimeout)
	defer cancel()
	err := request(ctx)
	if err == nil || l.conn == nil {
		return err
	}
	return l.interpret(err)
}

// retry calls request until it works, fails with a permanent error, or ctx ends.
// The pauses grow with the wait, so that a short wait is not made longer.
func (l *link) retry(ctx context.Context, request func(context.Context) error) (err error) {
	start, lastNote, stuck := time.Now(), time.Now(), false
	defer func() {
		if stuck {
			l.endWait(err)
		}
	}()
	for {
		err = l.try(ctx, request)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.As(err, new(permanentError)):
			return err
		case !stuck && time.Since(start) > noteAfter:
			stuck = true
			l.startWait(err)
		case stuck && time.Since(lastNote) > noteAgain:
			lastNote = time.Now()
			l.note("still waiting: %v", err)
		}
		sleep(ctx, min(max(time.Since(start)/4, minPause), maxPause))
	}
}

// startWait notes a cause once, though several calls may be stuck on it.
func (l *link) startWait(cause error) {
	if l.stuck.Add(1) == 1 {
		l.note("waiting: %v", cause)
	}
}

func (l *link) endWait(outcome error) {
	if l.stuck.Add(-1) == 0 && outcome == nil {
		l.note("carrying on")
	}
}

// sleepWhileConnected is sleep that a dropped connection cuts short. A server that comes back
// may stay only long enough to say that its count is over.
func (l *link) sleepWhileConnected(ctx context.Context, d time.Duration) bool {
	sleeping, cancel := l.whileConnected(ctx, d)
	defer cancel()
	<-sleeping.Done()
	return ctx.Err() == nil
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
