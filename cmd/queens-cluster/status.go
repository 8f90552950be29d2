package main

import (
	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/queens-cluster/internal/cluster"
)

func statusCommand() *cobra.Command {
	var flags accessFlags
	format := "text"
	cmd := &cobra.Command{
		Use:   "status --nats URL",
		Short: "Show what is done, the workers, the rate and the time left",
		Example: `  queens-cluster status --nats nats://127.0.0.1:4222
  queens-cluster status --nats nats://127.0.0.1:4222 --format json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			access, err := flags.remote(cmd)
			if err != nil {
				return err
			}
			status, err := cluster.ReadStatus(cmd.Context(), access)
			if err != nil {
				return adviseOnAccess(err)
			}
			if format == "text" {
				return status.WriteText(cmd.OutOrStdout())
			}
			return cli.WriteJSON(cmd.OutOrStdout(), status)
		},
	}
	flags.add(cmd, "ask the server at `URL`")
	cli.Choice(cmd, &format, "format", "how to show it", "text", "json")
	return cmd
}
