package cluster

import (
	"crypto/tls"

	"github.com/nats-io/nats.go"
)

// Access is where a count is, and what it takes to get in.
type Access struct {
	URL  string // one or more, apart by commas; empty for the embedded server
	Name Name

	Token          string // if empty, a server on loopback has a local token
	User, Password string
	TLS            *tls.Config // nil for the system's certificates, where the server asks for TLS
}

// options leaves out a local token.
func (a Access) options() []nats.Option {
	var options []nats.Option
	if a.Token != "" {
		options = append(options, nats.Token(a.Token))
	}
	if a.User != "" {
		options = append(options, nats.UserInfo(a.User, a.Password))
	}
	if a.TLS != nil {
		options = append(options, nats.Secure(a.TLS))
	}
	return options
}
