// Queens counts, lists, checks and compares solutions of the N-Queens problem.
// Run queens --help for its commands.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
)

// commands holds a constructor for each subcommand. Each file adds its own.
var commands []func() *cobra.Command

func main() {
	root := &cobra.Command{
		Use:   "queens",
		Short: "Count, list and check solutions of the N-Queens problem",
		Long: `Count, list and check solutions of the N-Queens problem.

Rows and columns count from 0, with row 0 on top.

Exit codes: 0 done ("no solution" is an answer too), 1 a fault was found or the
work failed, 2 bad usage or unreadable input, 3 the answer is unknown, 130 interrupted.`,
		Example: `  queens count 18
  queens solve 8 --limit 1
  python3 mine.py 8 | queens check 8
  queens verify --exec 'python3 mine.py {n}'
  queens compare 12`,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	os.Exit(cli.Run(root))
}
