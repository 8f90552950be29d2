package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/queens-cluster/internal/cluster"
)

func workCommand() *cobra.Command {
	var flags accessFlags
	o := cluster.WorkOptions{Threads: runtime.GOMAXPROCS(0)}
	cmd := &cobra.Command{
		Use:   "work --nats URL",
		Short: "Count for a server until its count is done",
		Long: `Count for a server until its count is done.

A worker may join and leave at any time, and waits for a server that is away.`,
		Example: `  queens-cluster work --nats nats://127.0.0.1:4222
  queens-cluster work --nats tls://head.example:4222 --token-file token --tls-ca cert.pem`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if o.Patience < 0 {
				return cli.Usagef("--patience %v is negative", o.Patience)
			}
			o.Access, err = flags.remote(cmd)
			if err != nil {
				return err
			}
			o.Note = cli.Notes(cmd)
			err = cluster.Work(cmd.Context(), o)
			if errors.Is(err, cluster.ErrOutOfPatience) {
				return fmt.Errorf("--patience ran out: %w", err)
			}
			return adviseOnAccess(err)
		},
	}
	flags.add(cmd, "work for the server at `URL`")
	cli.Threads(cmd, &o.Threads)
	cmd.Flags().DurationVar(&o.Patience, "patience", 0,
		"exit 1 when the server has been away for `D`, such as 30m (default: wait for ever)")
	return cmd
}
