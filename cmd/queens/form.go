package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/printout"
)

// formFlag is --read, for check, verify and compare.
type formFlag struct{ name *string }

func (f formFlag) String() string { return *f.name }
func (f formFlag) Type() string   { return "FORM" }

func (f formFlag) Set(name string) error {
	*f.name = name
	_, err := printout.ParseForm(name)
	return err
}

func addFormFlag(cmd *cobra.Command, name *string) {
	*name = judge.Auto
	forms := strings.Join(printout.Forms(), ", ") + ", or grid:X if X is a queen"
	cmd.Flags().Var(formFlag{name}, "read", "how to read what a program prints: "+forms)
	cli.Complete(cmd, "read", printout.Forms()...)
}
