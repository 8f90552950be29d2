package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/cmd/internal/source"
)

// outsideFlags are the flags with which verify and compare take other people's programs.
type outsideFlags struct {
	commands []string
	form     string
	timeout  time.Duration // what it holds at first is the default
	okExit   []int
}

func (f *outsideFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.commands, "exec", nil, "run the shell `COMMAND`; {n} is the size, which otherwise goes to its input (repeatable)")
	flags.DurationVar(&f.timeout, "timeout", f.timeout, "allow each run `D`, such as 30s or 10m; 0 is no limit")
	flags.IntSliceVar(&f.okExit, "ok-exit", nil, "accept the exit codes `CODE,...` from programs, besides 0")
	addFormFlag(cmd, &f.form)
}

// limits checks the flags, and returns a program that lacks only its command.
func (f *outsideFlags) limits() (program.Program, error) {
	if f.timeout < 0 {
		return program.Program{}, cli.Usagef("--timeout %v is negative", f.timeout)
	}
	for _, code := range f.okExit {
		if code < 0 || code > 255 {
			return program.Program{}, cli.Usagef("--ok-exit %d: want an exit code from 0 to 255", code)
		}
	}
	for _, command := range f.commands {
		if strings.TrimSpace(command) == "" {
			return program.Program{}, cli.Usagef("--exec is empty: give a command, as in --exec 'python3 mine.py {n}'")
		}
	}
	return program.Program{Timeout: f.timeout, OKExit: f.okExit}, nil
}

// sourceFiles returns the files that the paths name, and says which it leaves out.
func sourceFiles(cmd *cobra.Command, paths []string) ([]string, error) {
	files, others, err := source.Find(paths)
	if len(others) > 0 {
		const named = 5
		list := strings.Join(others[:min(named, len(others))], ", ")
		if len(others) > named {
			list += ", ..."
		}
		cli.Notes(cmd)("left out, as no source file of a known language (%d in all): %s", len(others), list)
	}
	return files, cli.Usage(err)
}
