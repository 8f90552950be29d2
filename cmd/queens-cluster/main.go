// Queens-cluster counts the solutions of the N-Queens problem on many machines.
// Run queens-cluster --help for its commands.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
)

func main() {
	root := &cobra.Command{
		Use:   "queens-cluster",
		Short: "Count solutions of the N-Queens problem on many machines",
		Long: `Count solutions of the N-Queens problem on many machines.

Start one serve, and a worker on each machine. Any of them may be stopped or
killed and started again: the total stays exact.

Exit codes: 0 done, 1 the work failed, 2 bad usage or unreadable input, 130 interrupted.`,
		Example: `  queens-cluster serve 22 --data q22
  queens-cluster work --nats nats://127.0.0.1:4222
  queens-cluster status --nats nats://127.0.0.1:4222`,
	}
	root.AddCommand(serveCommand(), workCommand(), statusCommand())
	os.Exit(cli.Run(root))
}
