package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/queens/queens/solvers"
)

func init() { commands = append(commands, solversCommand) }

func solversCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "solvers",
		Short:   "List the built-in solvers and what each can do",
		Example: "  queens solvers",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var rows strings.Builder
			rows.WriteString("NAME\tMAX N\tLISTS\tSYMMETRY\tMETHOD\n")
			for _, s := range solvers.All() {
				info := s.Info()
				lists, symmetry := "no", "no"
				if info.Ordered {
					lists = "in order"
				} else if info.Lists {
					lists = "own order"
				}
				if info.Symmetry {
					symmetry = "yes"
				}
				fmt.Fprintf(&rows, "%s\t%d\t%s\t%s\t%s\n", info.Name, info.MaxN, lists, symmetry, info.Summary)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			if _, err := io.WriteString(table, rows.String()); err != nil {
				return err
			}
			return table.Flush()
		},
	}
}

func solverNames() []string {
	var names []string
	for _, s := range solvers.All() {
		names = append(names, s.Info().Name)
	}
	return names
}
