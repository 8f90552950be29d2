package main

import (
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/cmd/queens-cluster/internal/cluster"
	"github.com/queens/queens/solvers"
)

const (
	defaultListen = "127.0.0.1:4222"
	maxReplicas   = 5 // JetStream's limit
)

func serveCommand() *cobra.Command {
	var flags accessFlags
	var o cluster.ServeOptions
	cmd := &cobra.Command{
		Use:   "serve N --data DIR",
		Short: "Hand out a count to workers, and print its total",
		Long: `Hand out a count to workers, and print its total.

Finished work is kept in DIR/count.ckpt, which queens merge reads. Started again
with the same --data, serve carries on. It counts nothing itself.`,
		Example: `  queens-cluster serve 22 --data q22
  queens-cluster serve 25 --data q25 --listen 0.0.0.0:4222 --token-file token --tls-cert cert.pem --tls-key key.pem
  queens-cluster serve 25 --data q25 --nats nats://nats.example:4222`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return cli.Usagef("give the size of the board, as in: %s 22 --data q22", cmd.CommandPath())
			case len(args) > 1:
				return cli.Usagef("unexpected argument %q", args[1])
			case o.Dir == "":
				return cli.Usagef("give a folder for the count's work, with --data DIR")
			case cmd.Flags().Changed("nats") && flags.url == "":
				return cli.Usagef("--nats needs a URL")
			case cmd.Flags().Changed("listen") && flags.url != "":
				return cli.Usagef("--listen is for the embedded server, and --nats for another: give one")
			case cmd.Flags().Changed("lease") && o.Lease < cluster.MinLease:
				return cli.Usagef("--lease %v is below the limit of %v", o.Lease, cluster.MinLease)
			case cmd.Flags().Changed("replicas") && (o.Replicas < 1 || o.Replicas > maxReplicas):
				return cli.Usagef("--replicas %d: want a number from 1 to %d", o.Replicas, maxReplicas)
			case o.Replicas > 1 && flags.url == "":
				return cli.Usagef("--replicas needs a NATS cluster, named by --nats")
			}
			n, err := cli.Size(args[0])
			if err != nil {
				return err
			}
			if o.Access, err = flags.access(); err != nil {
				return err
			}
			count, err := checkpoint.NewCount(solvers.Problem{N: n})
			if err != nil {
				return err
			}
			o.Note = cli.Notes(cmd)
			return cluster.Serve(cmd.Context(), count, o, func(total *big.Int) error {
				_, err := fmt.Fprintln(cmd.OutOrStdout(), total)
				return err
			})
		},
	}
	flags.add(cmd, "use the NATS servers at `URL`,... and embed none")
	cmd.Flags().StringVar(&o.Dir, "data", "", "keep the count's work in the folder `DIR`")
	cmd.Flags().StringVar(&o.Listen, "listen", defaultListen, "listen on `HOST:PORT`; any but a loopback address needs a token")
	cmd.Flags().DurationVar(&o.Lease, "lease", 0, "hand a job to another worker after `D` of silence (default: as before, or 10s)")
	cmd.Flags().IntVar(&o.Replicas, "replicas", 0, "with --nats, keep the streams on `R` servers (default: as before, or 1)")
	return cmd
}
