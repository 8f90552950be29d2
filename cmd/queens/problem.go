package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/solvers"
)

// problemFlags are the flags that state a problem, for solve, count and check.
type problemFlags struct {
	placed, blocked []string
}

func (f *problemFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.placed, "place", nil, "put a queen on `ROW,COL`, counted from 0 (repeatable)")
	cmd.Flags().StringArrayVar(&f.blocked, "block", nil, "keep queens off `ROW,COL`, counted from 0 (repeatable)")
}

// problem reads a valid problem from the flags and the size at the front of
// args. It returns the arguments that are left, and refuses more than extra.
func (f *problemFlags) problem(cmd *cobra.Command, args []string, extra int) (p solvers.Problem, rest []string, err error) {
	if len(args) == 0 {
		return p, nil, cli.Usagef("give the size of the board, as in: %s 8", cmd.CommandPath())
	}
	if p.N, err = cli.Size(args[0]); err != nil {
		return p, nil, err
	}
	if rest = args[1:]; len(rest) > extra {
		return p, nil, cli.Usagef("unexpected argument %q", rest[extra])
	}
	if p.Placed, err = squares("--place", f.placed); err != nil {
		return p, nil, err
	}
	if p.Blocked, err = squares("--block", f.blocked); err != nil {
		return p, nil, err
	}
	return p, rest, p.Validate()
}

func squares(flag string, texts []string) ([]solvers.Square, error) {
	var all []solvers.Square
	for _, text := range texts {
		rowText, colText, _ := strings.Cut(text, ",")
		row, errRow := strconv.Atoi(strings.TrimSpace(rowText))
		col, errCol := strconv.Atoi(strings.TrimSpace(colText))
		if errRow != nil || errCol != nil {
			return nil, cli.Usagef("%s %q: want ROW,COL, as in 0,3", flag, text)
		}
		all = append(all, solvers.Square{Row: row, Col: col})
	}
	return all, nil
}
