package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/checkpoint"
)

const (
	callTimeout = 10 * time.Second
	minPause    = 2 * time.Millisecond
	maxPause    = 250 * time.Millisecond // between two tries: the longest that a waiting worker overlooks a server
	noteAfter   = 2 * time.Second        // shorter troubles go unmentioned
)

// A link is a connection to NATS that outlasts the server's absences.
type link struct {
	name Name
	conn *nats.Conn
	js   jetstream.JetStream
	note checkpoint.Note

	stuck atomic.Int32 // calls of retry that have failed for long

	mu       sync.Mutex
	spell    context.Context // ends when the present connection drops
	endSpell context.CancelFunc
}

// lasting marks an error that trying again cannot mend.
type lasting struct{ error }

func (e lasting) Unwrap() error { return e.error }

func newLink(name Name, note checkpoint.Note) *link {
	l := &link{name: name, note: note}
	l.spell, l.endSpell = context.WithCancel(context.Background())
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
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the calls that it affects fail too
	)
	if l.conn, err = nats.Connect(a.URL, append(options, more...)...); err != nil {
		return explain(a.URL, err)
	}
	l.js, err = jetstream.New(l.conn, jetstream.WithPublishAsyncTimeout(callTimeout))
	return err
}

// explain words a failure to connect, and marks it lasting unless the server is only away.
func explain(url string, err error) error {
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, unreachable := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, nats.ErrAuthorization):
		return lasting{fmt.Errorf("%s refused the token or password (see --token-file and %s)", url, TokenVariable)}
	case badCertificate:
		return lasting{fmt.Errorf("%s: %w (see --tls-ca)", url, err)}
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("no server answers at %s", url)
	case errors.Is(err, io.EOF), unreachable:
		return fmt.Errorf("no server answers at %s: %w", url, err)
	}
	return lasting{fmt.Errorf("%s: %w", url, err)}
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
	l.endSpell()
	l.spell, l.endSpell = context.WithCancel(context.Background())
}

// whileConnected returns a context that ends after d, or when the connection drops.
func (l *link) whileConnected(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, d)
	l.mu.Lock()
	defer l.mu.Unlock()
	forget := context.AfterFunc(l.spell, cancel)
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
	switch {
	case err == nil, l.conn == nil:
		return err
	case l.conn.IsClosed():
		return lasting{fmt.Errorf("the server ended the connection for good: %w", cmp.Or(l.conn.LastError(), err))}
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("the server has no JetStream: %w", err)
	case !l.conn.IsConnected() && !errors.As(err, new(lasting)):
		return errors.New("the server is away")
	}
	return err
}

// retry calls request until it works, fails with a lasting error, or ctx ends.
// The pauses grow with the wait, so that a short wait is not made longer.
func (l *link) retry(ctx context.Context, request func(context.Context) error) (err error) {
	start, stuck := time.Now(), false
	for {
		switch err = l.try(ctx, request); {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.As(err, new(lasting)):
			return err
		case !stuck && time.Since(start) > noteAfter:
			// Several calls may be stuck on one cause, which is noted once.
			if stuck = true; l.stuck.Add(1) == 1 {
				l.note("waiting: %v", err)
			}
			defer func() {
				if l.stuck.Add(-1) == 0 && err == nil {
					l.note("carrying on")
				}
			}()
		}
		sleep(ctx, min(max(time.Since(start)/4, minPause), maxPause))
	}
}

// rest is sleep that a dropped connection cuts short. A server that comes back
// may stay only long enough to say that its count is over.
func (l *link) rest(ctx context.Context, d time.Duration) bool {
	resting, cancel := l.whileConnected(ctx, d)
	defer cancel()
	<-resting.Done()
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
