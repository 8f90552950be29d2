package cluster

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

const (
	// syncInterval bounds what a power cut takes from the streams. A sync for
	// each message would make queueing a million jobs take an hour.
	syncInterval = time.Second

	// minUptime lets every worker that was waiting for the server reach it, and
	// learn that a quick count is over.
	minUptime = 2*maxPause + 100*time.Millisecond

	// farewell is how long the workers get to hang up after a count.
	farewell = 2 * time.Second
)

// serverOptions checks the address and the means of protection. It binds nothing.
func serverOptions(listen, dir string, a Access) (*server.Options, error) {
	host, portText, err := net.SplitHostPort(listen)
	port, errPort := strconv.ParseUint(portText, 10, 16)
	if err != nil || errPort != nil {
		return nil, cli.Usagef("--listen %q: want HOST:PORT, as in 127.0.0.1:4222", listen)
	}
	if host == "localhost" {
		host = "127.0.0.1" // whatever the resolver would say
	}
	if !isLoopback(host) && a.token == "" {
		return nil, cli.Usagef("--listen %s is not a loopback address, so it needs a token: use --token-file or %s", listen, TokenVariable)
	}
	options := &server.Options{
		Host:          host,
		Port:          int(port),
		Authorization: a.token,
		JetStream:     true,
		StoreDir:      dir,
		SyncInterval:  syncInterval,
		NoSigs:        true,
	}
	if port == 0 {
		options.Port = server.RANDOM_PORT
	}
	if a.tls != nil {
		if a.tls.RootCAs != nil {
			return nil, cli.Usagef("--tls-ca is for a server named by --nats; the embedded one takes --tls-cert and --tls-key")
		}
		options.TLSConfig, options.TLSTimeout = a.tls, callTimeout.Seconds()
	}
	options.AuthTimeout = callTimeout.Seconds() // a worker's machine may be very busy
	return options, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback()
}

// An embedded is the NATS server inside serve.
type embedded struct {
	*server.Server
	started time.Time
}

// startEmbedded returns once the server listens. If it breaks later, fail is called.
func startEmbedded(ctx context.Context, options *server.Options, note checkpoint.Note, fail context.CancelCauseFunc) (embedded, error) {
	s, err := server.NewServer(options)
	if err != nil {
		return embedded{}, err
	}
	s.SetLogger(serverLog{ctx.Err, note, fail, options.Authorization}, false, false)
	s.Start()
	for s.Addr() == nil && sleep(ctx, minPause) { // ReadyForConnections looks only every 25 ms
		continue
	}
	e := embedded{s, time.Now()}
	if ctx.Err() != nil {
		e.stop()
		return embedded{}, context.Cause(ctx)
	}
	if !isLoopback(options.Host) && options.TLSConfig == nil {
		note("without --tls-cert, the token crosses the network in the clear")
	}
	return e, nil
}

// linger keeps the server up until the workers know that the count is over.
func (e embedded) linger(ctx context.Context) {
	sleep(ctx, minUptime-time.Since(e.started))
	for start := time.Now(); e.NumClients() > 0 && time.Since(start) < farewell && ctx.Err() == nil; {
		sleep(ctx, minPause)
	}
}

func (e embedded) stop() {
	e.Shutdown()
	e.WaitForShutdown()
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
	message := fmt.Sprintf(format, args...)
	if l.token != "" { // a complaint may quote what a client sent
		message = strings.ReplaceAll(message, l.token, "[token]")
	}
	switch {
	case l.ended() != nil:
	case strings.Contains(message, "Critical write error"), strings.Contains(message, "will be DISABLED"), strings.Contains(message, "resource limits exceeded"):
		// The server runs on, but stores nothing more until it is restarted. Only its log says so.
		l.fail(fmt.Errorf("the embedded server: %s (what was stored is safe: mend the cause and run the same command again)", message))
	default:
		l.note("server: %s", message)
	}
}

func (serverLog) Warnf(string, ...any)   {}
func (serverLog) Noticef(string, ...any) {}
func (serverLog) Debugf(string, ...any)  {}
func (serverLog) Tracef(string, ...any)  {}
