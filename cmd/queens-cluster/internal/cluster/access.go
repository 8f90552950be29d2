package cluster

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/nats-io/nats.go"
)

// The environment variables that hold secrets.
const (
	TokenVariable    = "QUEENS_TOKEN"
	UserVariable     = "QUEENS_USER"
	PasswordVariable = "QUEENS_PASSWORD"
)

// AccessFiles names the files that hold secrets and certificates. Each may be empty.
type AccessFiles struct {
	Token, CA, Cert, Key string
}

// Access is where a count is, and what it takes to get in.
type Access struct {
	URL  string // one or more, apart by commas; empty for the embedded server
	Name Name

	token, user, password string
	tls                   *tls.Config // nil if no file for it was named
}

// NewAccess checks the URLs, if any, and loads the secrets. No error quotes one.
func NewAccess(urls string, name Name, files AccessFiles) (a Access, err error) {
	a = Access{URL: urls, Name: name, user: os.Getenv(UserVariable), password: os.Getenv(PasswordVariable)}
	if urls != "" {
		if err := checkURLs(urls); err != nil {
			return a, err
		}
	}
	if a.token, err = loadToken(files.Token); err != nil {
		return a, err
	}
	a.tls, err = loadTLS(files)
	return a, err
}

func checkURLs(urls string) error {
	if strings.ContainsAny(urls, "@?") {
		return fmt.Errorf("--nats must hold no secret, since other users can see a command line: use --token-file, %s, or %s and %s", TokenVariable, UserVariable, PasswordVariable)
	}
	for text := range strings.SplitSeq(urls, ",") {
		full := strings.TrimSpace(text)
		if !strings.Contains(full, "://") {
			full = "nats://" + full
		}
		u, err := url.Parse(full)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) {
			return fmt.Errorf("--nats %q: want a URL such as nats://HOST:4222 or tls://HOST:4222", text)
		}
	}
	return nil
}

func loadToken(path string) (string, error) {
	if path == "" {
		return strings.TrimSpace(os.Getenv(TokenVariable)), nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("--token-file: %w", err)
	}
	token := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if token == "" || strings.ContainsFunc(token, unicode.IsControl) {
		return "", fmt.Errorf("--token-file %s: want the token alone on one line, in UTF-8", path)
	}
	return token, nil
}

func loadTLS(files AccessFiles) (*tls.Config, error) {
	if files.CA == "" && files.Cert == "" && files.Key == "" {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if (files.Cert == "") != (files.Key == "") {
		return nil, errors.New("--tls-cert and --tls-key go together")
	}
	if files.Cert != "" {
		pair, err := tls.LoadX509KeyPair(files.Cert, files.Key)
		if err != nil {
			return nil, fmt.Errorf("--tls-cert %s and --tls-key %s: %w", files.Cert, files.Key, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	if files.CA != "" {
		data, err := os.ReadFile(files.CA)
		if err != nil {
			return nil, fmt.Errorf("--tls-ca: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(data) {
			return nil, fmt.Errorf("--tls-ca %s: it holds no certificate in PEM form", files.CA)
		}
	}
	return config, nil
}

func (a Access) options() []nats.Option {
	var options []nats.Option
	if a.token != "" {
		options = append(options, nats.Token(a.token))
	}
	if a.user != "" {
		options = append(options, nats.UserInfo(a.user, a.password))
	}
	if a.tls != nil {
		options = append(options, nats.Secure(a.tls))
	}
	return options
}
