package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
)

// longCountFlags are the flags of count that keep its work in a file.
type longCountFlags struct{}

func (*longCountFlags) add(*cobra.Command)         {}
func (*longCountFlags) wanted(*cobra.Command) bool { return false }
func (*longCountFlags) count(context.Context, *cobra.Command, request) error {
	return errors.ErrUnsupported
}
