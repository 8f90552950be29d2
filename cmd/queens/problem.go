package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/solvers"
)

// problemFlags are the flags that state a problem, for the commands that take one.
type problemFlags struct {
	placed, blocked []string
	instance        string
	diagonals       int
}

func (f *problemFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.placed, "place", nil, "put a queen on `ROW,COL`, counted from 0 (repeatable)")
	flags.StringArrayVar(&f.blocked, "block", nil, "keep queens off `ROW,COL`, counted from 0 (repeatable)")
	setInstance := func(path string) error {
		if cmd.Flags().Changed("instance") {
			return fmt.Errorf("a board has one instance, and that is %s already", f.instance)
		}
		f.instance = path
		return nil
	}
	flags.Func("instance", "read the board from `FILE` (a drawing, Essence, JSON or ASP), in place of N", setInstance)
	const diagonalsUsage = "take only the first `D` excluded diagonals of --instance (default: all)"
	flags.IntVar(&f.diagonals, "diagonals", 0, diagonalsUsage)
}

// problem reads a valid problem from the flags and, without --instance, the size
// at the front of args. It returns the arguments that are left, and refuses more
// than extra.
func (f *problemFlags) problem(cmd *cobra.Command, args []string, extra int) (solvers.Problem, []string, error) {
	var (
		p    solvers.Problem
		rest []string
		err  error
	)
	switch {
	case cmd.Flags().Changed("instance") && len(args) > extra:
		err = cli.Usagef("unexpected argument %q: --instance gives the size", args[0])
	case cmd.Flags().Changed("instance"):
		rest = args
		p, err = f.readInstance(cmd)
	case cmd.Flags().Changed("diagonals"):
		err = cli.Usagef("--diagonals needs --instance with a file of excluded diagonals")
	case len(args) == 0:
		err = cli.Usagef("give the size of the board, as in: %s 8", cmd.CommandPath())
	case len(args) > 1+extra:
		err = cli.Usagef("unexpected argument %q", args[1+extra])
	default:
		rest = args[1:]
		p.N, err = cli.Size(args[0])
	}
	if err != nil {
		return p, nil, err
	}
	placed, err := squares("--place", f.placed)
	if err != nil {
		return p, nil, err
	}
	blocked, err := squares("--block", f.blocked)
	if err != nil {
		return p, nil, err
	}
	p.Placed, p.Blocked = append(p.Placed, placed...), append(p.Blocked, blocked...)
	return p, rest, p.Validate()
}

// arguments returns the words for the shell that state the same problem at size n.
func (f *problemFlags) arguments(cmd *cobra.Command, n int) string {
	words := []string{strconv.Itoa(n)}
	if cmd.Flags().Changed("instance") {
		words = []string{"--instance", program.QuotePath(f.instance)}
		if f.instance == "-" {
			words[1] = "FILE"
		}
	}
	if cmd.Flags().Changed("diagonals") {
		words = append(words, "--diagonals", strconv.Itoa(f.diagonals))
	}
	for _, square := range f.placed {
		words = append(words, "--place", program.Quote(square))
	}
	for _, square := range f.blocked {
		words = append(words, "--block", program.Quote(square))
	}
	return strings.Join(words, " ")
}

// readInstance reads the file of --instance, or standard input for "-".
func (f *problemFlags) readInstance(cmd *cobra.Command) (solvers.Problem, error) {
	diagonals := solvers.AllDiagonals
	if cmd.Flags().Changed("diagonals") {
		diagonals = f.diagonals
		if diagonals < 0 {
			return solvers.Problem{}, cli.Usagef("--diagonals %d is negative", diagonals)
		}
	}
	name, in := "standard input", cmd.InOrStdin()
	if f.instance != "-" {
		file, err := os.Open(f.instance)
		if err != nil {
			return solvers.Problem{}, cli.Usagef("--instance: %w", err)
		}
		defer func() { _ = file.Close() }() // it was only read
		name, in = f.instance, file
	}
	p, err := solvers.ReadInstance(in, diagonals)
	if err != nil {
		return p, cli.Usagef("%s: %w", name, err)
	}
	return p, nil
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
