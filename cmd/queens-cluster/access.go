package main

import (
	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/queens-cluster/internal/cluster"
)

// accessFlags are the flags that say where a count is and how to get in.
type accessFlags struct {
	url, name string
	files     cluster.AccessFiles
}

func (f *accessFlags) add(cmd *cobra.Command, urlUsage string) {
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	flags := cmd.Flags()
	flags.StringVar(&f.url, "nats", "", urlUsage)
	flags.StringVar(&f.name, "name", "queens", "the count's `NAME`, where several share a NATS cluster")
	flags.StringVar(&f.files.Token, "token-file", "", "read the token from `FILE` (default: $"+cluster.TokenVariable+")")
	flags.StringVar(&f.files.CA, "tls-ca", "", "use TLS, and trust the certificates in `FILE`")
	flags.StringVar(&f.files.Cert, "tls-cert", "", "use TLS, and present the certificate in `FILE`")
	flags.StringVar(&f.files.Key, "tls-key", "", "read that certificate's private key from `FILE`")
}

func (f *accessFlags) access() (cluster.Access, error) {
	name, err := cluster.ParseName(f.name)
	if err != nil {
		return cluster.Access{}, cli.Usagef("--name %w", err)
	}
	access, err := cluster.NewAccess(f.url, name, f.files)
	return access, cli.Usage(err)
}

// remote is access for a command that has no server of its own.
func (f *accessFlags) remote(cmd *cobra.Command) (cluster.Access, error) {
	if f.url == "" {
		return cluster.Access{}, cli.Usagef("give the server's URL, as in: %s --nats nats://%s", cmd.CommandPath(), defaultListen)
	}
	return f.access()
}
