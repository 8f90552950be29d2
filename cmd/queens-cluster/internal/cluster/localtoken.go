package cluster

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Every user of a machine can reach loopback. So an embedded server that was given no token
// makes a local token, and leaves it in a file that only its own user can read.
//
// Another user may listen on any free address, and must never be sent a token that works.
// Three rules see to that: a token is fresh for each run and belongs to one address, the server
// writes it after it has bound that address, and a client reads it before it dials.

// localTokenPath names the host too, since machines may share a home folder.
func localTokenPath(address netip.AddrPort) (string, error) {
	cache, errCache := os.UserCacheDir()
	host, errHost := os.Hostname()
	address = netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
	name := url.QueryEscape(host + "_" + address.String())
	return filepath.Join(cache, "queens", "tokens", name), errors.Join(errCache, errHost)
}

// readLocalToken returns "" if the address has none.
func readLocalToken(address netip.AddrPort) string {
	path, err := localTokenPath(address)
	if err != nil || !address.Addr().IsLoopback() {
		return ""
	}
	token, _ := os.ReadFile(path) // the server may need none
	return string(token)
}

// A localToken is the server's side.
type localToken struct {
	secret    string
	address   netip.AddrPort
	published chan struct{} // closed once clients can read the secret
}

func newLocalToken() *localToken {
	return &localToken{secret: rand.Text(), published: make(chan struct{})}
}

// Check tells the server whether to admit a client. It refuses none before the
// file is there, so that a client that came too early finds it on its next try.
func (t *localToken) Check(client server.ClientAuthentication) bool {
	<-t.published
	return subtle.ConstantTimeCompare([]byte(client.GetOpts().Token), []byte(t.secret)) == 1
}

// publish writes the file for an address that the server has bound. It replaces that of a server which was killed.
func (t *localToken) publish(address netip.AddrPort) error {
	defer close(t.published)
	t.address = address
	path, err := localTokenPath(address)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "new") // which only the user can read
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone unless a step failed
	_, err = file.WriteString(t.secret)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// withdraw deletes the file, unless the next server on the address has replaced it.
func (t *localToken) withdraw() {
	if path, err := localTokenPath(t.address); err == nil && readLocalToken(t.address) == t.secret {
		_ = os.Remove(path) // a token that is left opens nothing
	}
}

// connectWithLocalToken tries again if it came between the server's binding and its publishing.
func connectWithLocalToken(urls string, options []nats.Option) (*nats.Conn, error) {
	dialer := new(localDialer)
	options = append(options, nats.SetCustomDialer(dialer), nats.TokenHandler(dialer.lastToken))
	for {
		conn, err := nats.Connect(urls, options...)
		if !errors.Is(err, nats.ErrAuthorization) || !dialer.hasNewToken() {
			return conn, err
		}
	}
}

// A localDialer is the client's side. It sends each server the local token of its address, if there is one.
type localDialer struct {
	mu      sync.Mutex
	address netip.AddrPort // the last that was dialled
	token   string
}

// Dial is given an IP address, since the client has looked up the host's name.
func (d *localDialer) Dial(network, address string) (net.Conn, error) {
	parsed, _ := netip.ParseAddrPort(address) // any other has no token
	d.mu.Lock()
	d.address, d.token = parsed, readLocalToken(parsed)
	d.mu.Unlock()
	return net.DialTimeout(network, address, nats.DefaultTimeout)
}

func (d *localDialer) lastToken() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.token
}

// hasNewToken reports whether a token has been published since the last dial.
func (d *localDialer) hasNewToken() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return readLocalToken(d.address) != d.token
}
