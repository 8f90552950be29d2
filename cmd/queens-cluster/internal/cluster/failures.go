package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// This file sorts errors into those that waiting may fix, and those that it cannot.

// permanentError marks an error that trying again cannot fix.
type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

// Those of the server's error codes that its client has no name for.
const (
	codeAccountFull      jetstream.ErrorCode = 10002
	codeNoPeers          jetstream.ErrorCode = 10005
	codeNoLeader         jetstream.ErrorCode = 10008
	codeServerFull       jetstream.ErrorCode = 10023
	codeMaxConsumers     jetstream.ErrorCode = 10026
	codeNoCluster        jetstream.ErrorCode = 10074
	codeNoStorage        jetstream.ErrorCode = 10047
	codeConsumerStore    jetstream.ErrorCode = 10104
	codeMaxBytesRequired jetstream.ErrorCode = 10113
	codeStreamOffline    jetstream.ErrorCode = 10118
	codeConsumerOffline  jetstream.ErrorCode = 10119
)

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	answer, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, answer.ErrorCode)
}

// isRefusal reports whether JetStream answered no, and not just because some of its servers are away.
func isRefusal(err error) bool {
	serversAreAway := hasCode(err, codeNoPeers, codeNoLeader, codeStreamOffline, codeConsumerOffline)
	return errors.As(err, new(*jetstream.APIError)) && !serversAreAway
}

func isFull(err error) bool {
	streamIsFull := refusedWith(err, "maximum bytes", "maximum messages exceeded")
	return streamIsFull || hasCode(err, codeAccountFull, codeServerFull, codeNoStorage)
}

const makeRoom = "make room on the server's disk, or raise its limits on storage"

// isTaken reports whether a publish failed because its subject has a message.
func isTaken(err error) bool { return refusedWith(err, "maximum messages per subject") }

// refusedWith looks at the words of a refusal to store, since JetStream has one code for all of them.
func refusedWith(err error, phrases ...string) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && containsAny(refusal.Description, phrases...)
}

func containsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}

// errNoServer marks an address at which nothing listens.
var errNoServer = errors.New("no server answers")

// explain words a failure to connect, and marks it permanent unless the server is only away or busy.
func explain(url string, err error) error {
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, unreachable := errors.AsType[net.Error](err)
	switch words := strings.ToLower(err.Error()); {
	case errors.Is(err, nats.ErrAuthorization):
		return permanentError{fmt.Errorf("%s %w", url, ErrNotAdmitted)}
	case badCertificate:
		return permanentError{fmt.Errorf("%s: %w", url, err)}
	case containsAny(words, nats.MAX_CONNECTIONS_ERR, nats.MAX_ACCOUNT_CONNECTIONS_ERR):
		return fmt.Errorf("%s has its maximum connections: close some, or raise max_connections", url)
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("%w at %s", errNoServer, url)
	case errors.Is(err, io.EOF), unreachable:
		return fmt.Errorf("no server answers at %s: %w", url, err)
	}
	return permanentError{fmt.Errorf("%s: %w", url, err)}
}

// denied handles an error that the server sends by itself. A request that it forbids gets no
// other answer, and would be tried for ever. Only a few subjects can be done without.
func (l *link) denied(err error) {
	if !errors.Is(err, nats.ErrPermissionViolation) {
		return // the calls that it affects fail too
	}
	optional := []string{`"` + l.name.finishedSubject(), `"$KV.` + l.name.workersBucket(), `"$JS.API.CONSUMER.DELETE`}
	if !containsAny(err.Error(), optional...) {
		l.fail(permanentError{fmt.Errorf("%w: have it granted to this login, as docs/cluster.md lists", err)})
	} else if !l.warned.Swap(true) {
		l.note("carrying on, though the server denies a permission: %v", err)
	}
}

// interpret words the failure of a request.
func (l *link) interpret(err error) error {
	switch {
	case errors.As(err, new(permanentError)):
		return err
	case l.conn.IsClosed():
		cause := cmp.Or(l.conn.LastError(), err)
		return permanentError{fmt.Errorf("the server ended the connection for good: %w", cause)}
	case !l.conn.IsConnected():
		return errors.New("the server is away")
	case l.lacksJetStream(err):
		return fmt.Errorf("%w: %w", errNoJetStream, err)
	case isFull(err):
		return fmt.Errorf("%w: %s", err, makeRoom)
	case isUnanswered(err):
		return fmt.Errorf("JetStream does not answer (%w): see that serve runs, and most of the NATS servers", err)
	}
	return err
}

func (l *link) lacksJetStream(err error) bool {
	if isAny(err, jetstream.ErrJetStreamNotEnabledForAccount, jetstream.ErrJetStreamNotEnabled) {
		return true
	}
	// In a NATS cluster, other servers may have it.
	hasJetStream, _ := l.conn.ConnectedServerJetStream()
	return errors.Is(err, nats.ErrNoResponders) && !hasJetStream && l.conn.ConnectedClusterName() == ""
}

func isUnanswered(err error) bool {
	noAnswer := isAny(err, nats.ErrNoResponders, jetstream.ErrNoStreamResponse, context.DeadlineExceeded)
	return noAnswer || hasCode(err, codeNoLeader)
}

var errNoJetStream = errors.New("the server has no JetStream")
