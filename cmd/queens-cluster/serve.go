package main

import (
	"errors"
	"fmt"
	"math/big"
	"net"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/cmd/queens-cluster/internal/cluster"
)

const (
	defaultListen = "127.0.0.1:4222"
	maxReplicas   = 5 // JetStream's limit
)

type serveFlags struct {
	accessFlags
	listen  string
	options cluster.ServeOptions
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve N --data DIR",
		Short: "Hand out a count to workers, and print its total",
		Long: `Hand out a count to workers, and print its total.

Finished work is kept in DIR/count.ckpt, which queens merge reads. Started again
with the same --data, serve carries on. It counts nothing itself.

With no token, only the same user's workers on this machine are let in.`,
		Example: `  queens-cluster serve 22 --data q22
  queens-cluster serve 25 --data q25 --listen 0.0.0.0:4222 --token-file token \
      --tls-cert cert.pem --tls-key key.pem
  queens-cluster serve 25 --data q25 --nats nats://nats.example:4222`,
		RunE: f.run,
	}
	f.add(cmd, "use the NATS servers at `URL`,... and embed none")
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&o.Dir, "data", "", "keep the count's work in the folder `DIR`")
	flags.StringVar(&o.Plan, "plan", "", "cut a new count into batches by the plan `NAME` (default: the fastest)")
	cli.Complete(cmd, "plan", checkpoint.PlanNames...)
	flags.StringVar(&f.listen, "listen", defaultListen, "listen on `HOST:PORT`; any but loopback needs a token")
	flags.DurationVar(&o.Lease, "lease", 0,
		"hand a job to another worker after `D` of silence (default: as before, or 10s)")
	flags.IntVar(&o.Replicas, "replicas", 0, "with --nats, keep the streams on `R` servers (default: as before, or 1)")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, args []string) (err error) {
	if err := f.check(cmd, args); err != nil {
		return err
	}
	o := f.options
	o.Note = cli.Notes(cmd)
	o.N, err = cli.Size(args[0])
	if err != nil {
		return err
	}
	o.Listen, err = parseListen(f.listen)
	if err != nil {
		return err
	}
	o.Access, err = f.access()
	if err != nil {
		return err
	}
	return f.advise(cluster.Serve(cmd.Context(), o, func(total *big.Int) error {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), total)
		return err
	}))
}

func (f *serveFlags) embeds() bool { return f.url == "" }

func (f *serveFlags) check(cmd *cobra.Command, args []string) error {
	o, given := f.options, cmd.Flags().Changed
	switch {
	case len(args) == 0:
		return cli.Usagef("give the size of the board, as in: %s 22 --data q22", cmd.CommandPath())
	case len(args) > 1:
		return cli.Usagef("unexpected argument %q", args[1])
	case o.Dir == "":
		return cli.Usagef("give a folder for the count's work, with --data DIR")
	case given("plan") && o.Plan == "":
		return cli.Usagef("--plan needs the name of a plan")
	case given("nats") && f.embeds():
		return cli.Usagef("--nats needs a URL")
	case given("listen") && !f.embeds():
		return cli.Usagef("--listen is for the embedded server, and --nats for another: give one")
	case given("lease") && o.Lease < cluster.MinLease:
		return cli.Usagef("--lease %v is below the limit of %v", o.Lease, cluster.MinLease)
	case given("replicas") && (o.Replicas < 1 || o.Replicas > maxReplicas):
		return cli.Usagef("--replicas %d: want a number from 1 to %d", o.Replicas, maxReplicas)
	case o.Replicas > 1 && f.embeds():
		return cli.Usagef("--replicas needs a NATS cluster, named by --nats")
	case f.caFile != "" && f.embeds():
		return cli.Usagef("--tls-ca is for a server named by --nats; the embedded one takes --tls-cert and --tls-key")
	}
	return nil
}

func parseListen(text string) (cluster.Address, error) {
	host, portText, err := net.SplitHostPort(text)
	port, errPort := strconv.ParseUint(portText, 10, 16)
	if err != nil || errPort != nil {
		return cluster.Address{}, cli.Usagef("--listen %q: want HOST:PORT, as in %s", text, defaultListen)
	}
	return cluster.Address{Host: host, Port: uint16(port)}, nil
}

// advise adds what the user can do about an error of serve.
func (f *serveFlags) advise(err error) error {
	switch {
	case errors.Is(err, cluster.ErrNeedsToken):
		return cli.Usagef("--listen %s %w: use --token-file or %s", f.listen, err, tokenVariable)
	case errors.Is(err, cluster.ErrNoLocalToken):
		return fmt.Errorf("%w: give serve and its workers one, with --token-file or %s", err, tokenVariable)
	case errors.Is(err, cluster.ErrForeignData):
		return fmt.Errorf("%w: choose another --data", err)
	case errors.Is(err, cluster.ErrNotClustered):
		return fmt.Errorf("%w: leave out --replicas, or name the servers of one", err)
	case errors.Is(err, cluster.ErrSetUpRefused):
		return fmt.Errorf("%w (the checkpoint holds the finished work: %s)", err, f.adviceOnRefusal())
	case errors.As(err, new(*cluster.UnfinishedError)):
		return fmt.Errorf("%w: finish it, or choose another %s", err, f.flagForAnotherCount())
	case errors.As(err, new(*cluster.MiscountError)):
		return fmt.Errorf("%w: to have it counted again, delete its line from %s, and %s",
			err, filepath.Join(f.options.Dir, cluster.CheckpointFile), f.howToLeaveTheStreams())
	}
	return adviseOnAccess(err)
}

func (f *serveFlags) adviceOnRefusal() string {
	if f.embeds() {
		return f.howToLeaveTheStreams() + " and start again"
	}
	return "have the server's limits changed, or " + f.howToLeaveTheStreams()
}

func (f *serveFlags) flagForAnotherCount() string {
	if f.embeds() {
		return "--data"
	}
	return "--name"
}

func (f *serveFlags) howToLeaveTheStreams() string {
	if f.embeds() {
		return "remove " + filepath.Join(f.options.Dir, cluster.StreamsFolder)
	}
	return "choose another --name"
}
