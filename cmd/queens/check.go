package main

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/judge"
)

func init() { commands = append(commands, checkCommand) }

type checkFlags struct {
	problemFlags
	expect, form string
}

func checkCommand() *cobra.Command {
	f := checkFlags{expect: string(judge.All)}
	cmd := &cobra.Command{
		Use:   "check N [FILE]",
		Short: "Judge what a program printed",
		Long: `Judge what a program printed, in FILE or on standard input.

Boards may be drawn, or given as lists of columns, pairs, chess squares or FEN,
in any order and among other text. The report says how the text was read.

--read overrides that with one of these forms:
  grid      drawn boards; grid:X says that X is the queen
  columns   lists of the column in each row; rows is the other way round
  pairs     the row and column of each queen; xy has the column first
  chess     squares such as b1
  fen       positions such as 1Q2/3Q/Q3/2Q1
  count     no boards, only a count
Add 0 or 1 to columns, rows, pairs or xy to say where counting starts.

A number beside the boards that may be a wrong count makes the text unreadable.
Any --read sets such numbers aside, but a clear total is still judged.

Exit codes: 0 right, 1 wrong, 2 unreadable.`,
		Example: `  python3 mine.py 8 | queens check 8
  queens check 12 out.txt --expect count
  queens check 8 out.txt --expect first --place 0,3
  queens check 8 out.txt --read columns1`,
		RunE: f.check,
	}
	f.add(cmd)
	cli.Choice(cmd, &f.expect, "expect", "what the program should print", judge.Expectations()...)
	addFormFlag(cmd, &f.form)
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, args []string) error {
	if f.instance == "-" && (len(args) == 0 || args[0] == "-") {
		return cli.Usagef("--instance - takes standard input, so name the FILE that holds the program's output")
	}
	p, files, err := f.problem(cmd, args, 1)
	if err != nil {
		return err
	}
	text := cmd.InOrStdin()
	if len(files) > 0 && files[0] != "-" {
		file, err := os.Open(files[0])
		if err != nil {
			return cli.Usage(err)
		}
		defer file.Close() //nolint:errcheck // it is only read
		text = file
	} else if cli.IsTerminal(os.Stdin) {
		cmd.PrintErrln("paste the program's output, then press Ctrl-D (on Windows, Ctrl-Z and Enter)")
	}
	if file, ok := text.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > judge.MaxOutput {
			return cli.Usage(judge.ErrTooLong)
		}
	}
	request := judge.Request{Problem: p, Expect: judge.Expect(f.expect), Form: f.form}
	result, err := judge.Check(cmd.Context(), text, request)
	switch {
	case errors.Is(err, judge.ErrTooLong) || errors.As(err, new(*fs.PathError)):
		return cli.Usage(err)
	case err != nil:
		return err
	case result.Verdict == judge.Unreadable:
		return cli.Usagef("%s: %s", result.Verdict, result.Reason(asFlag))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), cli.PrintableLines(result.Text(asFlag)))
	if err != nil || result.OK() {
		return err
	}
	return cli.ErrReported
}
