package main

import (
	"cmp"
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
	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/queens-cluster/internal/cluster"
)

// The environment variables that hold secrets.
const (
	tokenVariable    = "QUEENS_TOKEN"
	userVariable     = "QUEENS_USER"
	passwordVariable = "QUEENS_PASSWORD"
)

// accessFlags are the flags that say where a count is and how to get in.
type accessFlags struct {
	url, name                            string
	tokenFile, caFile, certFile, keyFile string
}

func (f *accessFlags) add(cmd *cobra.Command, urlUsage string) {
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	flags := cmd.Flags()
	flags.StringVar(&f.url, "nats", "", urlUsage)
	flags.StringVar(&f.name, "name", "queens", "the count's `NAME`, where several share a NATS cluster")
	flags.StringVar(&f.tokenFile, "token-file", "", "read the token from `FILE` (default: $"+tokenVariable+")")
	flags.StringVar(&f.caFile, "tls-ca", "", "use TLS, and trust the certificates in `FILE`")
	flags.StringVar(&f.certFile, "tls-cert", "", "use TLS, and present the certificate in `FILE`")
	flags.StringVar(&f.keyFile, "tls-key", "", "read that certificate's private key from `FILE`")
}

// access checks the flags and loads the secrets. No error quotes one.
func (f *accessFlags) access() (cluster.Access, error) {
	name, err := cluster.ParseName(f.name)
	if err != nil {
		return cluster.Access{}, cli.Usagef("--name %w", err)
	}
	token, errToken := f.loadToken()
	config, errTLS := f.loadTLS()
	return cluster.Access{
		URL:      f.url,
		Name:     name,
		Token:    token,
		User:     os.Getenv(userVariable),
		Password: os.Getenv(passwordVariable),
		TLS:      config,
	}, cli.Usage(cmp.Or(f.checkURLs(), errToken, errTLS))
}

// remote is access for a command that has no server of its own.
func (f *accessFlags) remote(cmd *cobra.Command) (cluster.Access, error) {
	if f.url == "" {
		example := cmd.CommandPath() + " --nats nats://" + defaultListen
		return cluster.Access{}, cli.Usagef("give the server's URL, as in: %s", example)
	}
	return f.access()
}

func (f *accessFlags) checkURLs() error {
	if f.url == "" {
		return nil
	}
	if strings.ContainsAny(f.url, "@?") {
		return fmt.Errorf("--nats must hold no secret, since other users can see a command line: "+
			"use --token-file, %s, or %s and %s", tokenVariable, userVariable, passwordVariable)
	}
	for text := range strings.SplitSeq(f.url, ",") {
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

func (f *accessFlags) loadToken() (string, error) {
	if f.tokenFile == "" {
		return strings.TrimSpace(os.Getenv(tokenVariable)), nil
	}
	data, err := os.ReadFile(f.tokenFile)
	if err != nil {
		return "", fmt.Errorf("--token-file: %w", err)
	}
	token := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if token == "" || strings.ContainsFunc(token, unicode.IsControl) {
		return "", fmt.Errorf("--token-file %s: want the token alone on one line, in UTF-8", f.tokenFile)
	}
	return token, nil
}

// loadTLS returns nil if no flag asks for TLS.
func (f *accessFlags) loadTLS() (*tls.Config, error) {
	if f.caFile == "" && f.certFile == "" && f.keyFile == "" {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if (f.certFile == "") != (f.keyFile == "") {
		return nil, errors.New("--tls-cert and --tls-key go together")
	}
	if f.certFile != "" {
		pair, err := tls.LoadX509KeyPair(f.certFile, f.keyFile)
		if err != nil {
			return nil, fmt.Errorf("--tls-cert %s and --tls-key %s: %w", f.certFile, f.keyFile, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	if f.caFile != "" {
		data, err := os.ReadFile(f.caFile)
		if err != nil {
			return nil, fmt.Errorf("--tls-ca: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(data) {
			return nil, fmt.Errorf("--tls-ca %s: it holds no certificate in PEM form", f.caFile)
		}
	}
	return config, nil
}

// adviseOnAccess adds the flag that would let a refused connection in.
func adviseOnAccess(err error) error {
	switch {
	case errors.Is(err, cluster.ErrNotAdmitted), errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("%w (unless one user runs them on one machine, "+
			"serve and its clients need the same --token-file or %s)", err, tokenVariable)
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fmt.Errorf("%w (see --tls-ca)", err)
	case errors.Is(err, cluster.ErrNoCount):
		return fmt.Errorf("%w (see --name)", err)
	}
	return err
}
