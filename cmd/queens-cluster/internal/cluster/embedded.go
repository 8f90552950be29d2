package cluster

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

const (
	// syncInterval bounds what a power cut takes from the streams. A sync for
	// each message would make queueing a million jobs take an hour.
	syncInterval = time.Second

	// minUptime lets every worker that was waiting for the server reach it, and
	// learn that a quick count is over.
	minUptime = 2*maxPause + 100*time.Millisecond

	// hangUpTime is how long the workers get to hang up after a count.
	hangUpTime = 2 * time.Second
)

// An Address is where the embedded server listens. Port 0 picks a free one.
type Address struct {
	Host string
	Port uint16
}

func (a Address) isLoopback() bool {
	ip, err := netip.ParseAddr(a.Host)
	return err == nil && ip.IsLoopback()
}

// serverOptions binds nothing.
func serverOptions(listen Address, dir string, a Access) (*server.Options, error) {
	if listen.Host == "localhost" {
		listen.Host = "127.0.0.1" // whatever the resolver would say
	}
	if !listen.isLoopback() && a.Token == "" {
		return nil, ErrNeedsToken
	}
	options := &server.Options{
		Host:          listen.Host,
		Port:          cmp.Or(int(listen.Port), server.RANDOM_PORT),
		Authorization: a.Token,
		AuthTimeout:   callTimeout.Seconds(), // a worker's machine may be very busy
		JetStream:     true,
		StoreDir:      dir,
		SyncInterval:  syncInterval,
		NoSigs:        true,
	}
	if a.TLS != nil {
		options.TLSConfig, options.TLSTimeout = a.TLS, callTimeout.Seconds()
	}
	return options, nil
}

// An embedded is the NATS server inside serve.
type embedded struct {
	*server.Server
	token   string
	local   *localToken // nil if the token was given
	started time.Time
}

// startEmbedded returns once the server admits clients. If it breaks later, fail is called.
func startEmbedded(
	ctx context.Context, options server.Options, note checkpoint.Note, fail context.CancelCauseFunc,
) (e embedded, err error) {
	e.token = options.Authorization
	if e.token == "" {
		e.local = newLocalToken()
		e.token, options.CustomClientAuthentication = e.local.secret, e.local
	}
	e.Server, err = server.NewServer(&options)
	if err != nil {
		return embedded{}, err
	}
	e.SetLogger(serverLog{ctx.Err, note, fail, e.token}, false, false)
	e.Start()
	if err := e.admitClients(ctx); err != nil {
		e.stop()
		return embedded{}, err
	}
	e.started = time.Now()
	if !(Address{Host: options.Host}).isLoopback() && options.TLSConfig == nil {
		note("without TLS, the token crosses the network in the clear")
	}
	return e, nil
}

// admitClients waits until the server has bound its address, and then publishes a local token.
func (e embedded) admitClients(ctx context.Context) error {
	for e.Addr() == nil && sleep(ctx, minPause) { // ReadyForConnections looks only every 25 ms
		continue
	}
	if address, bound := e.Addr().(*net.TCPAddr); bound && e.local != nil {
		if err := e.local.publish(address.AddrPort()); err != nil {
			return fmt.Errorf("%w: %w", ErrNoLocalToken, err)
		}
	}
	return context.Cause(ctx)
}

// awaitHangUps keeps the server up until the workers know that the count is over.
func (e embedded) awaitHangUps(ctx context.Context) {
	sleep(ctx, minUptime-time.Since(e.started))
	for start := time.Now(); e.NumClients() > 0 && time.Since(start) < hangUpTime && ctx.Err() == nil; {
		sleep(ctx, minPause)
	}
}

func (e embedded) stop() {
	e.Shutdown()
	e.WaitForShutdown()
	if e.local != nil {
		e.local.withdraw()
	}
}

// serverLog passes on the server's errors. Debug and trace lines, which could
// hold a secret, are never switched on.
type serverLog struct {
	ended func() error // not nil once serve is stopping
	note  checkpoint.Note
	fail  context.CancelCauseFunc
	token string
}

func (l serverLog) Fatalf(format string, args ...any) {
	l.fail(fmt.Errorf("the embedded server: %s", fmt.Sprintf(format, args...)))
}

func (l serverLog) Errorf(format string, args ...any) {
	message := strings.ReplaceAll(fmt.Sprintf(format, args...), l.token, "[token]") // it may quote what a client sent
	switch {
	case l.ended() != nil:
	case containsAny(message, "Critical write error", "will be DISABLED", "resource limits exceeded"):
		// The server runs on, but stores nothing more until it is restarted. Only its log says so.
		l.fail(fmt.Errorf("the embedded server: %s (%s)", message, checkpoint.StoredIsSafe))
	default:
		l.note("server: %s", message)
	}
}

func (serverLog) Warnf(string, ...any)   {}
func (serverLog) Noticef(string, ...any) {}
func (serverLog) Debugf(string, ...any)  {}
func (serverLog) Tracef(string, ...any)  {}
