package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// Notes returns a function that prints one line on the standard error of cmd,
// for what the user should know but does not stop the work.
func Notes(cmd *cobra.Command) func(format string, args ...any) {
	return func(format string, args ...any) {
		cmd.PrintErrf("%s: %s\n", cmd.Root().Name(), Printable(fmt.Sprintf(format, args...)))
	}
}
