package cluster

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

func useOwnHome(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, home)
	}
}

func published(t *testing.T, address netip.AddrPort) *localToken {
	t.Helper()
	token := newLocalToken()
	if err := token.publish(address); err != nil {
		t.Fatal(err)
	}
	return token
}

// Nothing is dialled here: the addresses only name files.
func TestLocalTokenBelongsToOneLoopbackAddress(t *testing.T) {
	useOwnHome(t)
	own, remote := netip.MustParseAddrPort("127.0.0.1:4222"), netip.MustParseAddrPort("192.0.2.1:4222")
	token := published(t, own)
	published(t, remote)
	for address, want := range map[string]string{
		own.String(): token.secret, "[::ffff:127.0.0.1]:4222": token.secret,
		"127.0.0.1:4223": "", "127.0.0.2:4222": "", "[::1]:4222": "", remote.String(): "",
	} {
		if got := readLocalToken(netip.MustParseAddrPort(address)); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}

	next := published(t, own)
	token.withdraw()
	if readLocalToken(own) != next.secret || next.secret == token.secret {
		t.Error("the next server has no fresh token")
	}
}

// Whoever held the address at the time of the dial must not get the token of a later server.
func TestLocalTokenIsReadBeforeTheDial(t *testing.T) {
	useOwnHome(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	var dialer localDialer
	conn, err := dialer.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	published(t, listener.Addr().(*net.TCPAddr).AddrPort())
	if dialer.lastToken() != "" {
		t.Error("the later token would be sent")
	}
}

func TestClientThatComesBeforeTheTokenGetsIn(t *testing.T) {
	useOwnHome(t)
	token := newLocalToken()
	s, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true,
		AuthTimeout: time.Minute.Seconds(), CustomClientAuthentication: token,
	})
	if err != nil {
		t.Fatal(err)
	}
	s.Start()
	defer s.Shutdown()
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server does not start")
	}
	outcome := make(chan error, 1)
	go func() {
		conn, err := connectWithLocalToken(s.ClientURL(), []nats.Option{nats.Timeout(time.Minute)})
		conn.Close()
		outcome <- err
	}()
	for s.NumClients() == 0 && len(outcome) == 0 {
		time.Sleep(minPause)
	}
	if err := token.publish(s.Addr().(*net.TCPAddr).AddrPort()); err != nil {
		t.Fatal(err)
	}
	if err := <-outcome; err != nil {
		t.Error(err)
	}
}
